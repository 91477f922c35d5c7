//! How the operands of a core dialect's op divide into named groups, and which types follow from
//! which.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Op, Value};
use crate::ir::{Attr, Type};
use crate::tensor::ElementType;

/// Stands for an operand in a list of sizes.
pub const DYNAMIC: i64 = i64::MIN;
/// The property that holds the size of each group, where several groups have no fixed size.
pub const SEGMENTS: &str = "operandSegmentSizes";

pub struct Grouping {
    /// In the order of the operands.
    pub groups: &'static [Group],
    pub results: Typing,
}

pub struct Group {
    pub name: &'static str,
    pub arity: Arity,
    pub typing: Typing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    One,
    Many,
    /// One of two groups of the same size.
    Half,
}

/// What the type of an operand or a result follows from. The names are those of groups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    Free,
    Fixed(ElementType),
    Like(&'static str),
    ElementOf(&'static str),
    /// That group's shape, with `i1` elements.
    BoolsLike(&'static str),
    LikeResult,
    ElementOfResult,
    /// One result for each tensor in the last group.
    Outputs,
}

/// The indices of the operands in each group.
pub type GroupRanges = SmallVec<[Range<usize>; 5]>;

impl Grouping {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.groups.iter().position(|group| group.name == name)
    }

    pub fn has_segments(&self) -> bool {
        self.groups.iter().filter(|group| group.arity == Arity::Many).count() > 1
    }

    /// The type that follows from the first one of each group and from the first result's.
    pub fn derive<'t>(
        &self,
        typing: Typing,
        first_of_group: impl Fn(usize) -> Option<&'t Type>,
        result: Option<&Type>,
    ) -> Option<Type> {
        let operand = |name| first_of_group(self.index_of(name)?);
        match typing {
            Typing::Free | Typing::Outputs => None,
            Typing::Fixed(number) => Some(number.into()),
            Typing::Like(group) => operand(group).cloned(),
            Typing::ElementOf(group) => Some(operand(group)?.element().clone()),
            Typing::BoolsLike(group) => Some(operand(group)?.with_element(ElementType::I1)),
            Typing::LikeResult => result.cloned(),
            Typing::ElementOfResult => Some(result?.element().clone()),
        }
    }
}

impl Op<'_> {
    /// `None` unless the op has a grouping, and operands that fit it.
    pub fn group_ranges(self) -> Option<GroupRanges> {
        let grouping = self.def().grouping?;
        let count = self.operands().len();
        let singles = grouping.groups.iter().filter(|group| group.arity == Arity::One).count();
        let others = count.checked_sub(singles)?;
        let segments = match self.attrs().get(SEGMENTS) {
            _ if !grouping.has_segments() => None,
            Some(Attr::Array(sizes))
                if sizes.len() == grouping.groups.len() && !sizes.element_type().is_float() =>
            {
                Some(sizes)
            }
            _ => return None,
        };
        let mut sizes = SmallVec::<[i128; 5]>::new();
        if let Some(segments) = segments {
            sizes.resize(segments.len(), 0);
            segments.load(0, &mut sizes, &mut Vec::new());
        }
        let mut segments = sizes.into_iter();
        let mut ranges = GroupRanges::new();
        let mut start = 0usize;
        for group in grouping.groups {
            let size = match (group.arity, segments.next()) {
                (Arity::One, _) => 1,
                (Arity::Many, Some(size)) => size.try_into().ok()?,
                (Arity::Many, None) => others,
                (Arity::Half, _) => others / 2,
            };
            ranges.push(start..start.checked_add(size)?);
            start += size;
        }
        (start == count).then_some(ranges)
    }

    /// Whether each type that the grouping derives from others is the one that the op has.
    pub fn has_derived_types(self, grouping: &Grouping, ranges: &GroupRanges) -> bool {
        let operand = |index: usize| self.input(index).ty();
        let mut results = self.results().map(Value::ty);
        let result = results.clone().next();
        let derive = |typing| {
            grouping.derive(typing, |group| ranges[group].clone().next().map(operand), result)
        };
        let operands_fit = grouping.groups.iter().zip(ranges).all(|(group, range)| {
            derive(group.typing).is_none_or(|ty| range.clone().all(|index| *operand(index) == ty))
        });
        let results_fit = match (grouping.results, ranges.last()) {
            (Typing::Outputs, Some(last)) => {
                results.eq(last.clone().map(operand).filter(|ty| ty.is_tensor()))
            }
            (typing, _) => derive(typing).is_none_or(|ty| results.all(|result| *result == ty)),
        };
        operands_fit && results_fit
    }
}
