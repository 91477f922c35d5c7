//! What each `?` in the arguments' types stands for.

use super::argument::Argument;
use crate::tensor::{BLOCK_SIZE, ElementType, Shape};

/// A function is often defined for only some sizes. These are tried until one fits.
const FIRST_SIZES: [usize; 6] = [2, 1, 3, 4, 16, BLOCK_SIZE];
/// At most this many `?` get a size of their own.
const MAX_VARIED: usize = 16;

/// Which of the `?` have another size than the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    All,
    /// Those at this axis of any argument, such as the batch.
    Axis(usize),
    /// The one at this axis of this argument.
    One {
        argument: usize,
        axis: usize,
    },
}

#[derive(Clone, Copy)]
pub struct Sizes {
    usual: usize,
    part: Part,
    of_part: usize,
}

impl Sizes {
    /// The choices for the first set of arguments, in order.
    pub fn first(arguments: &[Argument]) -> impl Iterator<Item = Self> + use<> {
        let count = if dynamic_axes(arguments).next().is_some() { FIRST_SIZES.len() } else { 1 };
        FIRST_SIZES.into_iter().take(count).map(|size| Self {
            usual: size,
            part: Part::All,
            of_part: size,
        })
    }

    /// The choices of a second size for `part`, in order. A larger one shows more.
    pub fn second(self, part: Part) -> impl Iterator<Item = Self> {
        let sizes = [self.usual + 1, 2 * self.usual, 1].into_iter();
        sizes.filter(move |&size| size != self.usual).map(move |size| self.with(part, size))
    }

    /// A size of 1 broadcasts, and an odd one leaves a remainder.
    pub fn unusual(self) -> [Self; 3] {
        [1, 2 * self.usual + 1, 4 * self.usual].map(|size| self.with(Part::All, size))
    }

    fn with(self, part: Part, size: usize) -> Self {
        Self { part, of_part: size, ..self }
    }

    /// The shape of the argument at `index`.
    pub fn shape(self, index: usize, argument: &Argument) -> Shape {
        let size = |axis: usize| {
            let parts = [Part::All, Part::Axis(axis), Part::One { argument: index, axis }];
            if parts.contains(&self.part) { self.of_part } else { self.usual }
        };
        let ty = &argument.ty;
        let mut shape: Shape = match ty.dims() {
            Some(dims) => {
                dims.iter().enumerate().map(|(axis, dim)| dim.unwrap_or(size(axis))).collect()
            }
            None => ty.shape_length().or(ty.is_tensor().then_some(size(0))).into_iter().collect(),
        };
        let has_dynamic_rows = ty.dims().is_some_and(|dims| dims.last() == Some(&None));
        match shape.last_mut() {
            Some(last) if ty.block_scaled().is_some() => *last = last.next_multiple_of(BLOCK_SIZE),
            // Separate scales have one element for each block of their data.
            Some(last) if argument.element() == ElementType::SCALE && has_dynamic_rows => {
                *last = last.div_ceil(BLOCK_SIZE)
            }
            _ => {}
        }
        shape
    }
}

/// The groups of `?` that may be independent of the others. The first is all of them.
pub fn parts(arguments: &[Argument]) -> Vec<Part> {
    let dynamic: Vec<_> = dynamic_axes(arguments).take(MAX_VARIED).collect();
    let mut parts = Vec::from_iter(dynamic.first().map(|_| Part::All));
    for &(argument, axis) in &dynamic {
        let sharing = dynamic.iter().filter(|other| other.1 == axis).count();
        if sharing < dynamic.len() && !parts.contains(&Part::Axis(axis)) {
            parts.push(Part::Axis(axis));
        }
        if sharing > 1 {
            parts.push(Part::One { argument, axis });
        }
    }
    parts
}

/// The argument and the axis of each `?`. An unranked tensor is drawn with one axis.
fn dynamic_axes(arguments: &[Argument]) -> impl Iterator<Item = (usize, usize)> {
    let tensors = arguments.iter().enumerate().filter(|(_, argument)| argument.ty.is_tensor());
    tensors.flat_map(|(index, argument)| {
        let dims = argument.ty.dims().unwrap_or(&[None]).iter().enumerate();
        dims.filter(|(_, dim)| dim.is_none()).map(move |(axis, _)| (index, axis))
    })
}
