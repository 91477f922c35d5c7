//! The custom syntax of the dialects that TOSA is lowered to, as data for the parser and the printer.
//!
//! An op that its format cannot show is no error. It passes through in generic form, as the ops of
//! any other dialect do.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Form, Op, OpDef, Release, Value};
use crate::ir::{AffineMap, Attr, Name, Type};
use crate::tensor::ElementType;

/// Stands for an operand in a list of sizes.
pub const DYNAMIC: i64 = i64::MIN;

/// The property that holds the size of each group, where several groups have no fixed size.
pub const SEGMENTS: Name = "operandSegmentSizes";

/// The property that holds the `output_shape` of a `tensor.expand_shape`.
pub const OUTPUT_SIZES: Name = "static_output_shape";

#[derive(Debug, PartialEq, Eq)]
pub struct Format {
    /// The operands, in order.
    pub groups: &'static [(Arity, Typing)],
    pub results: Typing,
    pub pieces: &'static [Piece],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Many,
    /// One of two groups of the same size.
    Half,
}

/// Where the parser learns the type of an operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Written,
    Fixed(ElementType),
    /// The type of the operand in this group.
    Like(usize),
    ElementOf(usize),
    /// The shape of the operand in this group, with `i1` elements.
    BoolsLike(usize),
    ElementOfResult,
    /// One result for each tensor in the last group.
    Outputs,
}

/// A piece of text. Numbers are those of groups, or of the row's properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(&'static str),
    Operands(usize),
    /// `[%a, %b]`, unless the group is empty.
    Subscripts(usize),
    Types(usize),
    /// ` %a, %b : types`, unless the group is empty.
    Typed(usize),
    /// ` ins(%a, %b : types)`, unless the group is empty.
    Clause(&'static str, usize),
    Results,
    /// ` -> types`, unless there are no results.
    Arrow,
    /// `(types) -> types`, of an op with one group.
    Signature,
    /// The type of a `select`'s values, after that of its condition unless that is `i1`.
    SelectTypes,
    Property(usize),
    PropertiesFrom(usize),
    /// The properties of a `linalg.generic`, as a dictionary.
    Traits,
    /// The attributes that no other piece shows, after this text.
    Attrs(&'static str),
    Body,
    /// `(%in: type, %init: type) {…}` on a line of its own, unless [`Self::Combiner`] says it all.
    Reducer,
    /// `{ arith.addf }`, for a body that is just that op.
    Combiner,
}

/// An attribute that belongs to the op: one that the generic form shows in `<{…}>`.
#[derive(Clone, Copy, Debug)]
pub struct Property {
    pub name: Name,
    /// The text before the value. Its first word tells whether an optional property is there.
    pub lead: &'static str,
    pub notation: Notation,
    pub is_required: bool,
    /// The first release that has it.
    pub since: Release,
    /// The first release whose generic form spells out the default.
    pub spelled_since: Option<Release>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// It stands in the op's dictionary.
    Entry,
    Unit,
    Attr,
    Integer(ElementType),
    /// `[1, 0]`.
    Integers,
    /// `[1, %a]`, with the operands of this group.
    Mixed(usize),
    /// A word for each number from 0 on.
    Case(ElementType, &'static [&'static str]),
    /// The `<nnan,ninf>` of an attribute that starts with this text. The default is `<none>`.
    Flags(&'static str),
    /// Indexing maps, which by default pick these loops.
    Maps(&'static [&'static [usize]]),
}

/// Which operands are in each group.
pub type Groups = SmallVec<[Range<usize>; 5]>;

impl Format {
    pub fn is_segmented(&self) -> bool {
        self.groups.iter().filter(|group| group.0 == Arity::Many).count() > 1
    }
}

impl Typing {
    /// The type that follows from the first one of each group and from the first result's.
    pub fn derive(
        self,
        operand: impl Fn(usize) -> Option<Type>,
        result: Option<Type>,
    ) -> Option<Type> {
        match self {
            Self::Written | Self::Outputs => None,
            Self::Fixed(number) => Some(number.into()),
            Self::Like(group) => operand(group),
            Self::ElementOf(group) => operand(group).map(Type::element),
            Self::BoolsLike(group) => operand(group).map(|ty| ty.with_element(ElementType::I1)),
            Self::ElementOfResult => result.map(Type::element),
        }
    }
}

impl Property {
    pub fn default(&self) -> Option<Attr> {
        match self.notation {
            Notation::Flags(prefix) => Some(Attr::opaque(format!("{prefix}<none>"))),
            Notation::Maps(operands) => {
                let loops = operands.iter().copied().flatten().max().map_or(0, |last| last + 1);
                let map = |dims: &&[usize]| AffineMap::picking(loops, dims.iter().copied()).into();
                Some(Attr::List(operands.iter().map(map).collect()))
            }
            _ => None,
        }
    }

    fn can_show(&self, attr: &Attr, groups: &Groups) -> bool {
        match (self.notation, attr) {
            (Notation::Entry, _) | (Notation::Unit, Attr::Unit) => true,
            (Notation::Attr | Notation::Maps(_), Attr::List(_)) => true,
            (Notation::Integer(ty), Attr::Number(number)) => number.ty() == ty,
            (Notation::Case(ty, cases), Attr::Number(number)) => {
                number.ty() == ty && number.bits() < cases.len() as u64
            }
            (Notation::Integers, Attr::Array(array)) => array.element_type() == ElementType::I64,
            (Notation::Mixed(group), Attr::Array(array)) => {
                let holes = array.scalars().filter(|size| size.bits() == DYNAMIC as u64);
                array.element_type() == ElementType::I64 && holes.count() == groups[group].len()
            }
            (Notation::Flags(prefix), Attr::Opaque(text, None)) => {
                text.strip_prefix(prefix.as_bytes()).is_some_and(|flags| flags.starts_with(b"<"))
            }
            _ => false,
        }
    }
}

impl OpDef {
    pub fn format(&self) -> Option<&'static Format> {
        if let Form::Pieces(format) = self.form { Some(format) } else { None }
    }

    pub fn has_property(&self, name: &str) -> bool {
        self.properties.iter().any(|property| property.name == name)
            || name == SEGMENTS && self.format().is_some_and(Format::is_segmented)
    }
}

impl Op<'_> {
    /// How the operands divide, if the op has a format and that can show all of it.
    pub fn groups(self) -> Option<Groups> {
        let format = self.def().format()?;
        let groups = self.divide(format)?;
        let is_shown = |property: &Property| match (self.attrs().get(property.name), property) {
            (Some(attr), _) => property.can_show(attr, &groups),
            (None, &Property { notation: Notation::Mixed(group), is_required: false, .. }) => {
                groups[group].is_empty()
            }
            (None, _) => !property.is_required,
        };
        let has_single_blocks = self.module[self.id]
            .regions()
            .iter()
            .all(|&region| self.module.blocks(region).len() == 1);
        let fits = has_single_blocks
            && self.def().properties.iter().all(is_shown)
            && self.has_implied_types(format, &groups);
        fits.then_some(groups)
    }

    fn divide(self, format: &Format) -> Option<Groups> {
        let count = self.operands().len();
        let singles = format.groups.iter().filter(|group| group.0 == Arity::One).count();
        let others = count.checked_sub(singles)?;
        let segments = match self.attrs().get(SEGMENTS) {
            _ if !format.is_segmented() => None,
            Some(Attr::Array(sizes)) if sizes.len() == format.groups.len() => Some(sizes),
            _ => return None,
        };
        let mut segments = segments.into_iter().flat_map(|sizes| sizes.scalars());
        let (mut groups, mut start) = (Groups::new(), 0usize);
        for &(arity, _) in format.groups {
            let size = match (arity, segments.next()) {
                (Arity::One, _) => 1,
                (Arity::Many, Some(size)) => size.as_int()?.try_into().ok()?,
                (Arity::Many, None) => others,
                (Arity::Half, _) => others / 2,
            };
            groups.push(start..start.checked_add(size)?);
            start += size;
        }
        (start == count).then_some(groups)
    }

    fn has_implied_types(self, format: &Format, groups: &Groups) -> bool {
        let operand = |index: usize| self.input(index).ty();
        let mut results = self.results().map(Value::ty);
        let result = results.clone().next();
        let derive = |typing: Typing| {
            typing.derive(|group| groups[group].clone().next().map(operand), result)
        };
        let operands_fit = format.groups.iter().zip(groups).all(|(&(_, typing), group)| {
            derive(typing).is_none_or(|ty| group.clone().all(|index| operand(index) == ty))
        });
        operands_fit
            && match (format.results, groups.last()) {
                (Typing::Outputs, Some(last)) => {
                    results.eq(last.clone().map(operand).filter(|ty| ty.is_tensor()))
                }
                (typing, _) => derive(typing).is_none_or(|ty| results.all(|result| result == ty)),
            }
    }
}

const ITERATOR_TYPE: &[u8] = b"#linalg.iterator_type<";

/// The attribute that makes a loop of a `linalg.generic` `parallel` or a `reduction`.
pub fn iterator_type(case: &[u8]) -> Attr {
    Attr::opaque([ITERATOR_TYPE, case, b">"].concat())
}

/// Undoes [`iterator_type`].
pub fn iterator_case(attr: &Attr) -> Option<&[u8]> {
    let Attr::Opaque(text, _) = attr else { return None };
    text.strip_prefix(ITERATOR_TYPE)?.strip_suffix(b">")
}
