//! The constants that absorb a step, and the patch that changes them.

use std::collections::BTreeMap;

use super::numbers::{Numbers, joint_shape};
use super::step::{Effect, Step, is_wide_float};
use crate::dialect::{Expr, NewOp, Op, OpKind, Value};
use crate::eval;
use crate::passes::common::{FoldState, SMALL_RESULT, Scaling, growth};
use crate::rewrite::{Edit, Patch};
use crate::tensor::{ElementType, Tensor};

/// A search gives up after this many ops.
pub const MAX_VISITED_OPS: usize = 64;

/// The values in `f16` between a step and where it goes may grow or shrink by these factors, and
/// move by this much. A step that does more is there to keep them in range.
const F16_FACTORS: std::ops::RangeInclusive<f64> = 1.0 / 64.0..=16.0;
const F16_OFFSET: f64 = 16.0;

pub fn is_f16(value: Value) -> bool {
    value.ty().number() == Some(ElementType::F16)
}

pub fn may_scale_by(value: Value, factors: impl FnOnce() -> [f64; 2]) -> bool {
    is_wide_float(value) && (!is_f16(value) || factors().iter().all(|it| F16_FACTORS.contains(it)))
}

pub fn may_move_by(value: Value, offsets: &Numbers) -> bool {
    is_wide_float(value) && (!is_f16(value) || offsets.magnitudes()[1] <= F16_OFFSET)
}

/// An operand that is a constant.
pub struct Stored<'m> {
    user: Op<'m>,
    index: usize,
    pub data: Tensor,
}

impl<'m> Stored<'m> {
    /// It looks through the cast that widens the weight of an `f16` model.
    pub fn operand(user: Op<'m>, index: usize) -> Option<Self> {
        let value = user.input(index);
        if let Some(cast) = value.producer(OpKind::Cast).filter(|_| value.users().len() == 1) {
            return Self::direct(cast, 0);
        }
        Self::direct(user, index)
    }

    fn direct(user: Op<'m>, index: usize) -> Option<Self> {
        let value = Some(user.input(index)).filter(|&value| is_wide_float(value))?;
        Some(Self { user, index, data: value.constant()? })
    }

    /// The bytes that go away if it is replaced.
    fn freed_bytes(&self) -> usize {
        let value = self.user.input(self.index);
        if value.users().len() == 1 && value.has_own_data() { self.data.stored_bytes() } else { 0 }
    }
}

struct Change<'m> {
    stored: Stored<'m>,
    effect: Effect,
    numbers: Numbers,
    /// The constant's data in the rank of `numbers`.
    old: Tensor,
    added_bytes: usize,
}

#[derive(Default)]
pub struct Changes<'m> {
    constants: Vec<Change<'m>>,
    /// A product that gets an `add` of these numbers after it.
    pub new_bias: Option<(Op<'m>, Numbers)>,
}

impl<'m> Changes<'m> {
    pub fn count(&self) -> usize {
        self.constants.len()
    }

    /// Forgets all but the first `count`, after a search has failed on one of its ways.
    pub fn truncate(&mut self, count: usize) {
        self.constants.truncate(count);
    }

    /// Fails if a large constant would grow, or be held twice.
    pub fn push(&mut self, stored: Stored<'m>, effect: Effect, numbers: Numbers) -> Option<()> {
        let is_same = |other: &Change| {
            (other.stored.user.id, other.stored.index) == (stored.user.id, stored.index)
        };
        let rank = numbers.tensor().shape().len();
        let ty = stored.user.input(stored.index).ty().raised_to(rank);
        let old = stored.data.reshaped(&ty.static_shape().filter(|shape| shape.len() == rank)?);
        let shape = joint_shape(&old, numbers.tensor());
        let stays_splat = old.as_splat().is_some() && numbers.uniform().is_some();
        let count = shape.iter().try_fold(1usize, |count, &size| count.checked_mul(size))?;
        let added_bytes = old.element_type().stored_bytes(count, stays_splat);

        let is_affordable = added_bytes
            <= SMALL_RESULT.max(stored.freed_bytes()).max(numbers.tensor().stored_bytes());
        // The result of a cast has the shape of its input.
        let keeps_types = stored.user.kind() != OpKind::Cast || shape == stored.data.shape();
        if !is_affordable || !keeps_types || self.constants.iter().any(is_same) {
            return None;
        }
        self.constants.push(Change { stored, effect, numbers, old, added_bytes });
        Some(())
    }

    /// Changes the constants, and drops `step`. What they grow by draws on the allowance of `fold`.
    pub fn patch(self, step: &Step, fold: &mut FoldState) -> Result<Patch, &'static str> {
        let added = self.constants.iter().map(|change| change.added_bytes).sum();
        let own = Stored::direct(step.op, step.constant_index);
        let freed = self
            .constants
            .iter()
            .map(|change| &change.stored)
            .chain(&own)
            .map(Stored::freed_bytes)
            .sum();
        if growth(added, freed) > fold.room(step.op.module) {
            return Err("the module's allowance for growth is used up");
        }

        let mut operands = BTreeMap::new();
        for change in &self.constants {
            let Stored { user, index, .. } = change.stored;
            let of_user: &mut Vec<_> = operands
                .entry(user.id)
                .or_insert_with(|| user.operands().map(Expr::from).collect());
            of_user[index] = Expr::constant(change.compute()?, user.input(index).ty());
        }
        let mut patch = Patch::new(step.op);
        if let Some((product, offsets)) = &self.new_bias {
            patch.edit(product.id, Edit::replace(with_bias(*product, offsets)?));
        }
        fold.allowance.record(added, freed);
        for (user, operands) in operands {
            patch.edit(user, Edit::Amend(operands, step.op.module.op(user).attrs().clone()));
        }
        patch.edit(step.op.id, Edit::replace(step.input));
        Ok(patch)
    }
}

fn with_bias(product: Op, offsets: &Numbers) -> Result<NewOp, &'static str> {
    let ty = product.ty();
    let bias = ty.number().and_then(|element| eval::convert(offsets.tensor(), element).ok());
    let bias = bias.filter(is_finite).ok_or("an offset would not be finite")?;
    Ok(NewOp::new(OpKind::Add, [NewOp::like(product).into(), Expr::constant(bias, ty)], ty))
}

fn is_finite(numbers: &Tensor) -> bool {
    numbers.stored_scalars().all(|number| number.to_float().is_finite())
}

impl Change<'_> {
    fn compute(&self) -> Result<Tensor, &'static str> {
        const TOO_LARGE: &str = "a constant is too large";
        let numbers = self.numbers.tensor();
        let shape = joint_shape(&self.old, numbers);
        if self.effect == Effect::Offset {
            let sum =
                eval::combine([&self.old, numbers], self.old.element_type(), &shape, |a, b| a + b);
            let sum = sum.map_err(|_| TOO_LARGE)?;
            return if is_finite(&sum) { Ok(sum) } else { Err("an offset would not be finite") };
        }
        let old = eval::broadcast(&self.old, &shape).map_err(|_| TOO_LARGE)?;
        let new = eval::multiply(&old, numbers).map_err(|_| TOO_LARGE)?;
        check_range(&old, &new, numbers)?;
        Ok(new)
    }
}

/// The elements that share a factor count as a channel.
fn check_range(before: &Tensor, after: &Tensor, factors: &Tensor) -> Result<(), &'static str> {
    let ElementType::Float(format) = before.element_type() else { return Err("it is no float") };
    if let (Some(before), Some(after), Some(factor)) =
        (before.as_splat(), after.as_splat(), factors.as_splat())
    {
        let factors = &[factor.to_float()];
        return Scaling {
            format,
            before: &before.into(),
            after: &after.into(),
            factors,
            channels: 1,
            run: 1,
        }
        .check();
    }
    let shape = before.shape();
    let varies = |axis: &usize| factors.shape()[*axis] != 1;
    let first = (0..shape.len()).find(varies).unwrap_or(shape.len() - 1);
    let end = (0..shape.len()).rfind(varies).map_or(first, |last| last + 1);
    let mut channels = vec![1; shape.len()];
    channels[first..end].copy_from_slice(&shape[first..end]);
    let factors: Vec<f64> =
        eval::broadcast(factors, &channels).map_err(|_| "a constant is too large")?.to_lanes();
    let run = shape[end..].iter().product();
    Scaling { format, before, after, factors: &factors, channels: factors.len(), run }.check()
}
