//! Moves a scale or an offset towards the results, until constants take it up: a norm's into the
//! weights and bias of the products that read it.

use foldhash::HashSet;

use super::accuracy::{can_carry, format_of, may_postpone, may_scale, sums_in_f16};
use super::changes::{Changes, MAX_VISITED_OPS, Stored, Update};
use super::numbers::Numbers;
use super::product::{Product, is_linear};
use super::step::{Effect, Step};
use crate::dialect::{Op, OpKind, Param, Value};
use crate::ir::OpId;

pub fn plan(op: Op<'_>) -> Option<Changes<'_>> {
    let step = Step::of(op)?;
    // Moving an offset past a product saves nothing by itself, but lets the scale before it follow.
    let before = step.input.op().and_then(Step::of).filter(|_| step.input.users().len() == 1);
    let may_add_bias = before.is_some_and(|before| before.effect == Effect::Scale);
    let mut search = Search {
        may_add_bias,
        effect: step.effect,
        changes: Changes::dropping(&step),
        visited: HashSet::default(),
    };
    search.make_up_for(step.op.result(), &step.numbers)?;
    Some(search.changes)
}

struct Search<'m> {
    effect: Effect,
    may_add_bias: bool,
    changes: Changes<'m>,
    visited: HashSet<OpId>,
}

impl<'m> Search<'m> {
    /// Finds the changes with which every user gives what it does now, although `value` is not yet
    /// scaled or offset by `numbers`.
    fn make_up_for(&mut self, value: Value<'m>, numbers: &Numbers) -> Option<()> {
        for user in value.users() {
            // An op that is reached twice would get the numbers twice.
            if !self.visited.insert(user.id) || self.visited.len() > MAX_VISITED_OPS {
                return None;
            }
            self.make_up_in(user, value, numbers)?;
        }
        numbers.fits(value.ty()).then_some(())
    }

    fn make_up_in(&mut self, user: Op<'m>, value: Value<'m>, numbers: &Numbers) -> Option<()> {
        if let Some(step) = Step::of(user) {
            return self.make_up_in_step(&step, numbers);
        }
        let passed_on = match user.kind() {
            OpKind::Cast if can_carry(user.result(), format_of(value)?) => numbers.clone(),
            OpKind::Slice => numbers.clone(),
            OpKind::Mul if self.effect == Effect::Scale && passes_scale_on(user, numbers) => {
                numbers.clone()
            }
            OpKind::Sub if self.effect == Effect::Offset && user.input(1) == value => {
                let offsets = numbers.negated(&user.module.workspace)?;
                return self
                    .changes
                    .push(Stored::operand(user, 0)?, Update::EarlierOffset(offsets));
            }
            OpKind::MatMul if self.effect == Effect::Scale && user.input(1) == value => {
                return self.changes.push(
                    Stored::operand(user, 0)?,
                    Update::Scale(on_left_weight(user, numbers)?),
                );
            }
            OpKind::Reshape | OpKind::Transpose => numbers.after(user)?,
            _ => {
                let product = Product::of(user).filter(|_| user.input(0) == value)?;
                return self.make_up_in_product(user, &product, numbers);
            }
        };
        // After a slice, they fit only if they are the same along each axis that it cuts.
        if passed_on.fits(user.ty()) { self.make_up_for(user.result(), &passed_on) } else { None }
    }

    fn make_up_in_step(&mut self, step: &Step<'m>, numbers: &Numbers) -> Option<()> {
        let workspace = &step.op.module.workspace;
        let own = || Stored::operand(step.op, step.constant_index);
        match (self.effect, step.effect) {
            (Effect::Scale, Effect::Offset) => None,
            (Effect::Scale, Effect::Scale) => {
                self.changes.push(own()?, Update::Scale(numbers.clone()))
            }
            (Effect::Offset, Effect::Scale) => {
                let scaled = numbers.times(workspace, &step.numbers)?;
                if !may_postpone(step.input, numbers) || !may_postpone(step.op.result(), &scaled) {
                    return None;
                }
                self.make_up_for(step.op.result(), &scaled)
            }
            (Effect::Offset, Effect::Offset) => {
                let is_subtracted = step.op.kind() == OpKind::Sub;
                let offsets =
                    if is_subtracted { numbers.negated(workspace)? } else { numbers.clone() };
                self.changes.push(own()?, Update::EarlierOffset(offsets))
            }
        }
    }

    fn make_up_in_product(
        &mut self,
        op: Op<'m>,
        product: &Product,
        numbers: &Numbers,
    ) -> Option<()> {
        let weight = Stored::operand(op, 1)?;
        if self.effect == Effect::Scale {
            return self.changes.push(weight, Update::Scale(product.scaling_inputs(numbers)?));
        }
        if sums_in_f16(op) || !may_postpone(op.input(0), numbers) {
            return None;
        }
        let offsets = product.offsets_of_outputs(numbers, &weight.data)?;
        if product.has_bias() {
            return self.changes.push(
                Stored::operand(op, 2)?,
                Update::EarlierOffset(Numbers::along(&offsets, 0, 1)),
            );
        }
        let rank = op.ty().rank()?;
        let offsets = Numbers::along(&offsets, rank.checked_sub(1)?, rank);
        if !offsets.fits(op.ty()) || !may_postpone(op.result(), &offsets) {
            return None;
        }
        let count = self.changes.count();
        let may_add_bias = std::mem::replace(&mut self.may_add_bias, false);
        if self.make_up_for(op.result(), &offsets).is_some() {
            self.may_add_bias = may_add_bias;
            return Some(());
        }
        self.changes.truncate(count);
        may_add_bias.then(|| self.changes.new_bias = Some((op, offsets)))
    }
}

/// Without its scale, a product takes values that the model never had. If both its operands are
/// scaled, the two moves would add up.
fn passes_scale_on(product: Op, factors: &Numbers) -> bool {
    let is_scaled =
        |input: &Value| input.op().and_then(Step::of).is_some_and(|it| it.effect == Effect::Scale);
    product.int(Param::Shift) == Some(0)
        && may_scale(product.result(), factors.magnitudes().map(f64::recip))
        && product.inputs().filter(is_scaled).count() <= 1
}

/// The factors for the columns of a left operand that scale the rows of the right one by `factors`.
fn on_left_weight(product: Op, factors: &Numbers) -> Option<Numbers> {
    let rank = factors.tensor().shape().len();
    let swap: Vec<_> = (0..rank.checked_sub(2)?).chain([rank - 1, rank - 2]).collect();
    let swapped = factors
        .transposed(&product.module.workspace, &swap)
        .filter(|_| is_linear(product) && factors.are_per_row())?;
    swapped.fits(product.input(0).ty()).then_some(swapped)
}
