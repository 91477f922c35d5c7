//! Numbers that vary along one axis of a tensor at most, as scales and biases do.

use crate::dialect::{Family, Op, OpKind, Param, Value};
use crate::eval::{Limits, evaluate};
use crate::ir::Type;
use crate::rewrite::SMALL_RESULT;
use crate::tensor::Tensor;

/// The type of a splat may claim any size.
const MAX_COUNT: usize = 1 << 24;

/// The element at the row-major position `i` has the number `i / stride % count`. So a reshape
/// changes nothing.
#[derive(Clone)]
pub struct Channels {
    /// Just one, if they are all equal.
    numbers: Vec<f64>,
    stride: usize,
}

impl Channels {
    pub fn uniform(number: f64) -> Self {
        Self { numbers: vec![number], stride: 1 }
    }

    pub fn new(mut numbers: Vec<f64>, stride: usize) -> Self {
        if numbers.iter().all(|&number| number == numbers[0]) {
            numbers.truncate(1);
        }
        Self { numbers, stride }
    }

    /// The finite constant `value`, as it broadcasts to a `ty`.
    pub fn of(value: Value, ty: &Type) -> Option<Self> {
        let shape = value.ty().static_shape().filter(|shape| !shape.contains(&0))?;
        let mut long_axes = (0..shape.len()).filter(|&axis| shape[axis] > 1);
        let channels = match (value.splat(), long_axes.next(), long_axes.next()) {
            (Some(number), ..) => Self::uniform(number.to_float()),
            (None, axis, None) => {
                let stride = match axis {
                    Some(axis) => stride_of(ty, (ty.rank()? + axis).checked_sub(shape.len())?)?,
                    None => 1,
                };
                let numbers = computed_constant(value)?.stored_scalars();
                Self::new(numbers.map(|number| number.to_float()).collect(), stride)
            }
            _ => return None,
        };
        channels.all(f64::is_finite).then_some(channels)
    }

    /// For a binary op with such a constant, the other input and the constant. That input has the
    /// result's shape, and in a `sub` it comes first.
    pub fn split_off(op: Op<'_>) -> Option<(Value<'_>, Self)> {
        let mut orders = vec![(op.input(0), op.input(1))];
        if op.kind() != OpKind::Sub {
            orders.push((op.input(1), op.input(0)));
        }
        // A dequantized vector is constant too, and its scale is the operand that is written out.
        orders.sort_by_key(|(_, constant)| !constant.is_constant());
        orders.retain(|(data, _)| data.ty().dims() == op.ty().dims());
        orders.into_iter().find_map(|(data, constant)| Some((data, Self::of(constant, op.ty())?)))
    }

    pub fn as_uniform(&self) -> Option<f64> {
        if let [number] = self.numbers[..] { Some(number) } else { None }
    }

    pub fn is(&self, number: f64) -> bool {
        self.as_uniform() == Some(number)
    }

    /// A scale and its reciprocal are each rounded to a float, so their product is not quite 1.
    pub fn is_about_one(&self) -> bool {
        self.all(|number| (number - 1.0).abs() < 1e-6)
    }

    pub fn all(&self, holds: impl Fn(f64) -> bool) -> bool {
        self.numbers.iter().copied().all(holds)
    }

    /// The largest absolute value.
    pub fn magnitude(&self) -> f64 {
        self.numbers.iter().fold(0.0, |largest, number| number.abs().max(largest))
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(self.numbers.iter().copied().map(change).collect(), self.stride)
    }

    /// `None` if the two vary along different axes.
    pub fn zip(&self, other: &Self, combine: impl Fn(f64, f64) -> f64) -> Option<Self> {
        let Self { numbers, stride } = if self.as_uniform().is_some() { other } else { self };
        let [ours, theirs] = [self, other].map(|it| it.listed(numbers.len(), *stride));
        let combined = ours?.into_iter().zip(theirs?).map(|(a, b)| combine(a, b));
        Some(Self::new(combined.collect(), *stride))
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        self.zip(other, |a, b| a * b)
    }

    /// One number for each of `count` channels that are `stride` elements apart.
    pub fn listed(&self, count: usize, stride: usize) -> Option<Vec<f64>> {
        match self.as_uniform() {
            Some(number) => (count <= MAX_COUNT).then(|| vec![number; count]),
            None => {
                (self.numbers.len() == count && self.stride == stride).then(|| self.numbers.clone())
            }
        }
    }

    /// One number, or one for each index on the last axis of a `ty`.
    pub fn on_last_axis(&self, ty: &Type) -> Option<&[f64]> {
        let fits = self.as_uniform().is_some() || self.axis_in(ty)? + 1 == ty.rank()?;
        fits.then_some(&self.numbers)
    }

    /// Its numbers, and the shape in which they broadcast to a `ty`.
    pub fn broadcast_to(&self, ty: &Type) -> Option<(&[f64], Vec<usize>)> {
        let mut shape = vec![1; ty.rank()?];
        if self.as_uniform().is_none() {
            shape[self.axis_in(ty)?] = self.numbers.len();
        }
        Some((&self.numbers, shape))
    }

    fn axis_in(&self, ty: &Type) -> Option<usize> {
        (0..ty.rank()?).find(|&axis| {
            ty.size(axis) == Some(self.numbers.len()) && stride_of(ty, axis) == Some(self.stride)
        })
    }

    /// For the result of a layout op, given those for its input.
    pub fn after(&self, op: Op) -> Option<Self> {
        if self.as_uniform().is_some() || op.kind() == OpKind::Reshape {
            return Some(self.clone());
        }
        let axis = self.axis_in(op.input(0).ty())?;
        let (axis, numbers) = match op.kind() {
            OpKind::Transpose => {
                let perms = op.sizes(Param::Perms)?;
                (perms.iter().position(|&from| from == axis)?, &self.numbers[..])
            }
            OpKind::Slice => {
                let start = *op.sizes(Param::Start)?.get(axis)?;
                (axis, self.numbers.get(start..)?.get(..op.ty().size(axis)?)?)
            }
            _ => return None,
        };
        Some(Self::new(numbers.to_vec(), stride_of(op.ty(), axis)?))
    }

    /// For the input of an op that picks elements, given those for its result.
    pub fn before(&self, op: Op) -> Option<Self> {
        if self.as_uniform().is_some() || op.kind() == OpKind::Reshape {
            return Some(self.clone());
        }
        let perms = op.sizes(Param::Perms)?;
        let axis = *perms.get(self.axis_in(op.ty())?)?;
        Some(Self::new(self.numbers.clone(), stride_of(op.input(0).ty(), axis)?))
    }
}

fn stride_of(ty: &Type, axis: usize) -> Option<usize> {
    let inner = ty.dims()?.get(axis + 1..)?;
    inner.iter().try_fold(1usize, |stride, &size| stride.checked_mul(size?))
}

/// The elements of a constant, or of a few elementwise and layout ops on constants.
pub fn computed_constant(value: Value) -> Option<Tensor> {
    const MAX_DEPTH: usize = 6;
    computed_within(value, MAX_DEPTH)
}

fn computed_within(value: Value, depth: usize) -> Option<Tensor> {
    const WIDEST_CAST: usize = 8;
    let op = value.op()?;
    if !matches!(op.family(), Family::Unary | Family::Broadcast | Family::Layout) {
        return value.constant();
    }
    let depth = depth.checked_sub(1).filter(|_| op.kind() != OpKind::Concat)?;
    let operands: Vec<_> =
        op.operands().map(|operand| computed_within(operand, depth)).collect::<Option<_>>()?;
    // An op that multiplies the data is for folding to weigh.
    let stored = operands.iter().map(Tensor::stored_bytes).fold(SMALL_RESULT, usize::max);
    let bytes = Limits::FOLDING.admit(op, &operands).ok()?;
    if bytes > WIDEST_CAST * stored {
        return None;
    }
    evaluate(op, &operands).ok()?.pop()
}
