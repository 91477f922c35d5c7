//! Which dynamic sizes are sure to be equal when the model runs.

use foldhash::HashMap;

use crate::dialect::{Family, Module, Op, OpKind, Param, Value, shape};
use crate::ir::{Dim, ValueId};

/// The one dynamic size of a tensor: that of `source`, times a fraction in its lowest terms.
#[derive(Clone, Copy, PartialEq)]
struct DynamicSize {
    source: ValueId,
    times: u128,
    over: u128,
}

/// Follows each tensor that has one dynamic size back to the first that has it.
#[derive(Default)]
pub struct DynamicSizes(HashMap<ValueId, DynamicSize>);

impl DynamicSizes {
    pub fn of(module: &Module) -> Self {
        let mut sizes = Self::default();
        for op in module.ops().filter(|op| op.def().is_tosa() && op.results().len() == 1) {
            if let Some(size) = sizes.of_result(op) {
                sizes.0.insert(op.result().id, size);
            }
        }
        sizes
    }

    /// Whether each value has one dynamic size, and the two are equal.
    pub fn are_equal(&self, a: Value, b: Value) -> bool {
        self.get(a).is_some_and(|size| Some(size) == self.get(b))
    }

    fn get(&self, value: Value) -> Option<DynamicSize> {
        dynamic_axis(value.ty().dims()?)?;
        let own = DynamicSize { source: value.id, times: 1, over: 1 };
        Some(self.0.get(&value.id).copied().unwrap_or(own))
    }

    fn of_result(&self, op: Op) -> Option<DynamicSize> {
        let axis = dynamic_axis(op.ty().dims()?)?;
        let mut inputs = op.inputs().filter(|input| input.ty().static_shape().is_none());
        let first = inputs.next()?;
        let size = self.get(first)?;
        if op.kind() == OpKind::Reshape {
            return size.scaled(static_count(first)?, static_count(op.result())?);
        }
        // A type may be vaguer than it need be, and then its `?` is not the input's.
        let is_inherited = shape::infer(op).ok()??.get(axis) == Some(&None);
        let is_kept = is_inherited
            && keeps_size(op, axis)
            && inputs.all(|input| self.get(input) == Some(size));
        is_kept.then_some(size)
    }
}

impl DynamicSize {
    fn scaled(self, times: u128, over: u128) -> Option<Self> {
        let times = self.times.checked_mul(times)?;
        let over = self.over.checked_mul(over)?;
        let common = num_integer::gcd(times, over);
        Some(Self { times: times.checked_div(common)?, over: over / common, ..self })
    }
}

/// Whether a dynamic size at this axis of the result is an input's, unchanged.
fn keeps_size(op: Op, axis: usize) -> bool {
    use OpKind::*;
    let is = |param, value| op.ints(param).is_some_and(|list| list.get(axis) == Some(&value));
    match op.kind() {
        Rescale | Table | Transpose | Reverse | MatMul | MatMulT | Gather => true,
        Conv2d | Conv3d | DepthwiseConv2d | AvgPool2d | MaxPool2d | Resize => axis == 0,
        Concat => op.axis() != Some(axis),
        Slice => is(Param::Start, 0) && is(Param::Size, -1),
        Tile => is(Param::Multiples, 1),
        _ => matches!(op.family(), Family::Unary | Family::Broadcast | Family::Reduction),
    }
}

/// `None` unless there is exactly one.
fn dynamic_axis(dims: &[Dim]) -> Option<usize> {
    let axis = dims.iter().position(Option::is_none)?;
    (!dims[axis + 1..].contains(&None)).then_some(axis)
}

/// The product of its static sizes.
fn static_count(value: Value) -> Option<u128> {
    value
        .ty()
        .dims()?
        .iter()
        .flatten()
        .try_fold(1u128, |count, &size| count.checked_mul(size as u128))
}
