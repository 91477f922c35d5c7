//! Moves a scale towards the inputs, until constants take it up: attention's into the weights and
//! bias of its queries.

use super::accuracy::{
    can_carry, format_of, harmless_offset, may_postpone, may_scale, sums_in_f16,
};
use super::changes::{Changes, MAX_VISITED_OPS, Stored, Update};
use super::numbers::Numbers;
use super::product::{Product, is_linear, is_matrix_product};
use super::step::{Effect, Step};
use crate::dialect::{Op, OpKind, Param, Value};
use crate::tensor::FloatFormat;

pub fn plan(op: Op<'_>) -> Option<Changes<'_>> {
    let step = Step::of(op)?;
    if step.effect == Effect::Offset {
        return into_minuend(&step);
    }
    let mut search = Search { format: step.format, changes: Changes::dropping(&step), visited: 0 };
    search.scale(step.input, &step.numbers)?;
    Some(search.changes)
}

/// `(c - x) + d` is `(c + d) - x`. Other offsets merge by moving forward.
fn into_minuend<'m>(step: &Step<'m>) -> Option<Changes<'m>> {
    let difference = step.input.producer(OpKind::Sub).filter(|_| step.input.users().len() == 1)?;
    let mut changes = Changes::dropping(step);
    changes.push(Stored::operand(difference, 0)?, Update::LaterOffset(step.numbers.clone()))?;
    Some(changes)
}

struct Search<'m> {
    /// That in which the model applies the scale.
    format: FloatFormat,
    changes: Changes<'m>,
    visited: usize,
}

impl<'m> Search<'m> {
    /// Finds the changes that multiply `value` by `factors`. No other user may see that.
    fn scale(&mut self, value: Value<'m>, factors: &Numbers) -> Option<()> {
        if value.users().len() == 1 { self.scale_for_all(value, factors) } else { None }
    }

    /// It leaves no change behind if it fails.
    fn scale_for_all(&mut self, value: Value<'m>, factors: &Numbers) -> Option<()> {
        self.visited += 1;
        if self.visited > MAX_VISITED_OPS
            || !factors.fits(value.ty())
            || !can_carry(value, self.format)
        {
            return None;
        }
        let count = self.changes.count();
        let outcome = self.scale_result(value.op()?, factors);
        if outcome.is_none() {
            self.changes.truncate(count);
        }
        outcome
    }

    fn scale_result(&mut self, op: Op<'m>, factors: &Numbers) -> Option<()> {
        match op.kind() {
            OpKind::Mul if op.int(Param::Shift) == Some(0) => self.scale_either(op, factors),
            OpKind::Add | OpKind::Sub => self.scale_terms(op, factors),
            OpKind::Cast | OpKind::Negate => self.scale(op.input(0), factors),
            OpKind::Reshape | OpKind::Transpose => self.scale(op.input(0), &factors.before(op)?),
            OpKind::Slice => {
                self.scale_for_all(op.input(0), &within_slice(op, factors.uniform()?)?)
            }
            _ if is_linear(op) => self.scale_product(op, factors),
            _ => None,
        }
    }

    /// An operand that is no constant then takes values that the model never had.
    fn scale_operand(&mut self, op: Op<'m>, index: usize, factors: &Numbers) -> Option<()> {
        let operand = op.input(index);
        match Stored::operand(op, index) {
            Some(stored) => self.changes.push(stored, Update::Scale(factors.clone())),
            None if may_scale(operand, factors.magnitudes()) => self.scale(operand, factors),
            None => None,
        }
    }

    fn scale_terms(&mut self, sum: Op<'m>, factors: &Numbers) -> Option<()> {
        let limit = harmless_offset(format_of(sum.result())?);
        let is_harmless = |constant| {
            let offsets = Numbers::of(constant, sum.ty());
            offsets
                .is_some_and(|offsets| offsets.magnitudes()[1] * factors.magnitudes()[1] <= limit)
        };
        // Scaled apart, the two terms of `x - 1013.0` would round before they cancel.
        let mut constants = sum.inputs().filter_map(|input| Numbers::of(input, sum.ty()));
        if !factors.are_powers_of_two() && constants.any(|it| !may_postpone(sum.result(), &it)) {
            return None;
        }
        // Beside a small constant, the other term is about as large as the sum.
        match sum.inputs().position(is_harmless) {
            Some(index) if !sum.input(1 - index).is_constant() => {
                self.scale_operand(sum, index, factors)?;
                self.scale(sum.input(1 - index), factors)
            }
            _ => (0..2).try_for_each(|index| self.scale_operand(sum, index, factors)),
        }
    }

    /// A constant operand is tried first, since it is the nearest.
    fn scale_either(&mut self, op: Op<'m>, factors: &Numbers) -> Option<()> {
        let first = usize::from(op.input(1).is_constant());
        self.scale_operand(op, first, factors)
            .or_else(|| self.scale_operand(op, 1 - first, factors))
    }

    fn scale_product(&mut self, op: Op<'m>, factors: &Numbers) -> Option<()> {
        if sums_in_f16(op) && factors.magnitudes()[1] > 1.0 {
            return None;
        }
        if is_matrix_product(op)
            && let Some(factor) = factors.uniform()
        {
            let uniform = |index| {
                Some(Numbers::along(
                    &[factor],
                    0,
                    op.input(index).ty().rank().filter(|&rank| rank > 0)?,
                ))
            };
            return self
                .scale_operand(op, 1, &uniform(1)?)
                .or_else(|| self.scale_operand(op, 0, &uniform(0)?));
        }
        if is_matrix_product(op) && factors.are_per_row() && factors.fits(op.input(0).ty()) {
            return self.scale_operand(op, 0, factors);
        }
        let product = Product::of(op)?;
        self.changes
            .push(Stored::operand(op, 1)?, Update::Scale(product.scaling_outputs(factors)?))?;
        if product.has_bias() {
            let per_channel = Numbers::along(&factors.per_channel()?, 0, 1);
            self.changes.push(Stored::operand(op, 2)?, Update::Scale(per_channel))?;
        }
        Some(())
    }
}

/// Factors for the input of `slice` that scale just what it takes. The input's other users must be
/// slices that lie beside it along one axis, as those of queries, keys and values do.
fn within_slice(slice: Op, factor: f64) -> Option<Numbers> {
    const MAX_AXIS_SIZE: usize = 1 << 16;
    let input = slice.input(0);
    let rank = input.ty().rank().filter(|_| input.users().len() <= MAX_VISITED_OPS)?;
    let stretch = |op: Op, axis: usize| {
        if op.kind() != OpKind::Slice {
            return None;
        }
        let start = *op.sizes(Param::Start)?.get(axis)?;
        Some(start..start + op.ty().size(axis)?)
    };
    (0..rank).find_map(|axis| {
        let own = stretch(slice, axis)?;
        let is_beside = |other: Op| {
            other.id == slice.id
                || stretch(other, axis).is_some_and(|it| it.end <= own.start || own.end <= it.start)
        };
        let size = input
            .ty()
            .size(axis)
            .filter(|&size| size <= MAX_AXIS_SIZE && input.users().all(is_beside))?;
        let list: Vec<_> =
            (0..size).map(|index| if own.contains(&index) { factor } else { 1.0 }).collect();
        Some(Numbers::along(&list, axis, rank))
    })
}
