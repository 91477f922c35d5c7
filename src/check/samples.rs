//! Seeded random arguments for a function, chosen to reach all of it.

use std::ops::RangeInclusive;

use crate::dialect::{Op, OpKind, Param};
use crate::eval::{EvalError, check_size, convert, element_of};
use crate::ir::Type;
use crate::tensor::{BLOCK_SIZE, ElementType, Scalar, Shape, Tensor};

/// The largest random argument, in elements.
const MAX_ELEMENTS: usize = 1 << 28;
/// What each `?` stands for, in the order tried.
const DYNAMIC_SIZES: [usize; 6] = [2, 1, 3, 4, 16, BLOCK_SIZE];
const MAX_THRESHOLDS: usize = 16;
/// A float beyond this stands for "no bound", as in a ReLU that is written as a `clamp`.
const LARGEST_FLOAT_THRESHOLD: f64 = 1e18;

/// Where the elements of one set of arguments come from.
#[derive(Clone)]
pub enum Draw {
    /// Floats and integers from these ranges, as far as their types go.
    Between(RangeInclusive<f64>, RangeInclusive<i128>),
    /// Each is one of these numbers, or a neighbour of one.
    Around(Vec<f64>),
    /// All are this number, or its neighbour that many steps away.
    All(f64, i8),
}

pub struct Samples {
    /// Those of the first function, with what the second's tell of sizes and of range.
    types: Vec<(Type, RangeInclusive<i128>)>,
    thresholds: Vec<f64>,
    /// Whether one function compares with a constant that the other does not.
    have_thresholds_changed: bool,
}

impl Samples {
    pub fn new(functions: [Op; 2], thresholds: Vec<f64>) -> Self {
        let [first, second] = functions.map(|function| function.signature().0);
        let [ours, theirs] = functions.map(|function| self::thresholds(ops_in(function)));
        Self {
            have_thresholds_changed: ours.len() != theirs.len()
                || ours.iter().any(|it| !theirs.contains(it)),
            types: first.iter().zip(second).map(|(a, b)| common_type(a, b)).collect(),
            thresholds,
        }
    }

    /// What `?` can stand for. A function is often defined for only some sizes.
    pub fn sizes(&self) -> &'static [usize] {
        let is_static =
            self.types.iter().all(|(ty, _)| !ty.is_tensor() || ty.static_shape().is_some());
        &DYNAMIC_SIZES[..if is_static { 1 } else { DYNAMIC_SIZES.len() }]
    }

    /// The sets that are always tried.
    pub fn usual(&self) -> Vec<Draw> {
        let mut draws = vec![Draw::Between(-1.0..=1.0, -128..=255)];
        if self.types.is_empty() {
            return draws;
        }
        // For logarithms and roots, and for integers that are indices, shifts or divisors.
        draws.push(Draw::Between(0.05..=2.0, 0..=7));
        if self
            .types
            .iter()
            .any(|(ty, _)| ty.storage().is_some_and(|it| !it.is_float() && it.bits() > 1))
        {
            draws.push(Draw::Between(-1.0..=1.0, i128::MIN..=i128::MAX));
        }
        if !self.thresholds.is_empty() {
            draws.push(Draw::Around(self.thresholds.clone()));
        }
        // Behind a scale, only large arguments reach a bound such as that of a ReLU6.
        if self.have_thresholds_changed {
            draws.push(Draw::Between(-1000.0..=1000.0, -128..=255));
        }
        draws
    }

    /// The sets that are tried for as long as a function is undefined, or a part of it unseen.
    pub fn spare(&self) -> Vec<Draw> {
        if self.types.is_empty() {
            return Vec::new();
        }
        let mut draws = vec![
            Draw::Between(0.25..=1.0, 1..=3),
            Draw::Between(0.25..=1.0, 0..=1),
            Draw::Between(0.25..=1.0, 0..=0),
            Draw::Between(-2.0..=-0.05, -8..=-1),
            Draw::Between(2.0..=100.0, 8..=100),
            Draw::All(1.0, 0),
            Draw::All(0.0, 0),
        ];
        for &threshold in &self.thresholds {
            draws.extend([1, -1, 0].map(|steps| Draw::All(threshold, steps)));
        }
        draws
    }

    /// The same `seed` gives the same arguments.
    pub fn draw(&self, draw: &Draw, size: usize, seed: usize) -> Result<Vec<Tensor>, EvalError> {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        self.types.iter().map(|(ty, range)| sample(ty, range, size, draw, &mut random)).collect()
    }
}

pub fn ops_in<'m>(function: Op<'m>) -> impl Iterator<Item = Op<'m>> {
    let module = function.module;
    module.descendants(function.id).into_iter().map(|op| module.op(op))
}

/// The constants that `ops` compare with.
pub fn thresholds<'m>(ops: impl Iterator<Item = Op<'m>>) -> Vec<f64> {
    use OpKind::*;
    let constants_of = |op: Op| -> Vec<Scalar> {
        match op.kind() {
            Equal | Greater | GreaterEqual | Maximum | Minimum => {
                let constants = op.inputs().filter_map(|input| input.uncast().constant());
                constants.flat_map(|it| it.stored_scalars().take(MAX_THRESHOLDS / 4)).collect()
            }
            Clamp => {
                [Param::MinVal, Param::MaxVal].into_iter().filter_map(|it| op.scalar(it)).collect()
            }
            _ => Vec::new(),
        }
    };
    let mut found = Vec::new();
    for number in ops.flat_map(constants_of).map(Scalar::to_float) {
        if found.len() < MAX_THRESHOLDS
            && number.abs() < LARGEST_FLOAT_THRESHOLD
            && !found.contains(&number)
        {
            found.push(number);
        }
    }
    found
}

/// A pass may have pinned the sizes of an argument, or narrowed it on the promise that it fits.
fn common_type(first: &Type, second: &Type) -> (Type, RangeInclusive<i128>) {
    let dims = match (first.dims(), second.dims()) {
        (Some(a), Some(b)) => Some(a.iter().zip(b).map(|(a, b)| a.or(*b)).collect()),
        (a, b) => a.or(b).map(<[_]>::to_vec),
    };
    let integers =
        [first, second].into_iter().filter_map(Type::storage).filter(|ty| !ty.is_float());
    let range = integers.min_by_key(|ty| ty.bits()).unwrap_or(ElementType::I32).range();
    (if first.is_tensor() { first.with_dims(dims) } else { first.clone() }, range)
}

fn sample(
    ty: &Type,
    range: &RangeInclusive<i128>,
    dynamic: usize,
    draw: &Draw,
    random: &mut fastrand::Rng,
) -> Result<Tensor, EvalError> {
    let wanted = element_of(ty)?;
    // The scale of a block follows from its numbers.
    let element = if ty.block_scaled().is_some() { ElementType::F32 } else { wanted };
    let shape = shape_of(ty, element, dynamic);
    let count = check_size(&shape, 1)?;
    if count > MAX_ELEMENTS {
        return Err(EvalError::TooLarge("2^28 elements for a random argument"));
    }
    let limited = |number: i128| number.clamp(*range.start(), *range.end());
    let near = |number: f64, steps: i8| {
        if !element.is_float() {
            return Scalar::from_int(element, limited(number as i128 + i128::from(steps)));
        }
        // A step is wide enough to be seen in `bf16`.
        Scalar::from_float(element, number + f64::from(steps) * number.abs().max(0.1) / 64.0)
    };
    let scalar = |_| match draw {
        Draw::Between(floats, _) if element.is_float() => Scalar::from_float(
            element,
            floats.start() + (floats.end() - floats.start()) * random.f64(),
        ),
        Draw::Between(_, integers) => Scalar::from_int(
            element,
            random.i128(limited(*integers.start())..=limited(*integers.end())),
        ),
        Draw::Around(numbers) => near(numbers[random.usize(..numbers.len())], random.i8(-1..=1)),
        Draw::All(number, steps) => near(*number, *steps),
    };
    convert(&Tensor::from_scalars(element, &shape, (0..count).map(scalar)), wanted)
}

fn shape_of(ty: &Type, element: ElementType, dynamic: usize) -> Shape {
    let mut shape: Shape = match ty.dims() {
        Some(dims) => dims.iter().map(|dim| dim.unwrap_or(dynamic)).collect(),
        None => ty.shape_length().or(ty.is_tensor().then_some(dynamic)).into_iter().collect(),
    };
    let has_dynamic_rows = ty.dims().is_some_and(|dims| dims.last() == Some(&None));
    match shape.last_mut() {
        Some(last) if ty.block_scaled().is_some() => *last = last.next_multiple_of(BLOCK_SIZE),
        // Separate scales have one element for each block of their data.
        Some(last) if element == ElementType::SCALE && has_dynamic_rows => {
            *last = last.div_ceil(BLOCK_SIZE)
        }
        _ => {}
    }
    shape
}
