//! Moves a scale or an offset towards the results, until constants take it up: a norm's into the
//! weights and bias of the products that read it.

use foldhash::HashSet;

use super::changes::{Changes, MAX_VISITED_OPS, Stored, is_f16, may_move_by, may_scale_by};
use super::numbers::Numbers;
use super::product::{Product, is_linear};
use super::step::{Effect, Step};
use crate::dialect::{Op, OpKind, Param, Value};
use crate::ir::OpId;

pub fn plan<'m>(step: &Step<'m>) -> Option<Changes<'m>> {
    // Moving an offset past a product saves nothing by itself, but lets the scale before it follow.
    let before = step.input.op().and_then(Step::of).filter(|_| step.input.users().len() == 1);
    let may_add_bias = before.is_some_and(|before| before.effect == Effect::Scale);
    let mut search = Search {
        may_add_bias,
        effect: step.effect,
        changes: Changes::default(),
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
        let stays_in_range = match self.effect {
            Effect::Scale => may_scale_by(value, || numbers.magnitudes().map(f64::recip)),
            Effect::Offset => may_move_by(value, numbers),
        };
        (stays_in_range && numbers.fits(value.ty())).then_some(())
    }

    fn make_up_in(&mut self, user: Op<'m>, value: Value<'m>, numbers: &Numbers) -> Option<()> {
        if let Some(step) = Step::of(user) {
            return self.make_up_in_step(&step, numbers);
        }
        let passed_on = match user.kind() {
            OpKind::Cast | OpKind::Slice => numbers.clone(),
            OpKind::Mul if self.effect == Effect::Scale && passes_scale_on(user, numbers) => {
                numbers.clone()
            }
            OpKind::Sub if self.effect == Effect::Offset && user.input(1) == value => {
                return self.changes.push(
                    Stored::operand(user, 0)?,
                    Effect::Offset,
                    numbers.negated()?,
                );
            }
            OpKind::MatMul if self.effect == Effect::Scale && user.input(1) == value => {
                return self.changes.push(
                    Stored::operand(user, 0)?,
                    Effect::Scale,
                    on_left_weight(user, numbers)?,
                );
            }
            OpKind::Reshape => numbers.reshaped(value.ty(), user.ty())?,
            OpKind::Transpose => numbers.transposed(&user.sizes(Param::Perms)?)?,
            _ => {
                let product = Product::of(user).filter(|_| user.input(0) == value)?;
                return self.make_up_in_product(user, &product, numbers);
            }
        };
        // After a slice, they fit only if they are the same along each axis that it cuts.
        if passed_on.fits(user.ty()) { self.make_up_for(user.result(), &passed_on) } else { None }
    }

    fn make_up_in_step(&mut self, step: &Step<'m>, numbers: &Numbers) -> Option<()> {
        match (self.effect, step.effect) {
            (Effect::Scale, Effect::Offset) => None,
            (Effect::Offset, Effect::Scale) => {
                self.make_up_for(step.op.result(), &numbers.times(&step.numbers)?)
            }
            _ => {
                let numbers = if step.op.kind() == OpKind::Sub {
                    numbers.negated()?
                } else {
                    numbers.clone()
                };
                self.changes.push(
                    Stored::operand(step.op, step.constant_index)?,
                    self.effect,
                    numbers,
                )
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
            return self.changes.push(weight, Effect::Scale, product.scaling_inputs(numbers)?);
        }
        let offsets = product.offsets_of_outputs(numbers, &weight.data)?;
        if product.has_bias() {
            return self.changes.push(
                Stored::operand(op, 2)?,
                Effect::Offset,
                Numbers::along(&offsets, 0, 1),
            );
        }
        let rank = op.ty().rank()?;
        let offsets = Numbers::along(&offsets, rank.checked_sub(1)?, rank);
        if !offsets.fits(op.ty()) {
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

/// In `f16`, factors are scaled down so that their product fits. Only GELU's half is harmless.
fn passes_scale_on(product: Op, factors: &Numbers) -> bool {
    let is_scaled =
        |input: &Value| input.op().and_then(Step::of).is_some_and(|it| it.effect == Effect::Scale);
    let is_harmless =
        || factors.magnitudes()[0] >= 0.5 && product.inputs().filter(is_scaled).count() <= 1;
    product.int(Param::Shift) == Some(0) && (!is_f16(product.result()) || is_harmless())
}

/// The factors for the columns of a left operand that scale the rows of the right one by `factors`.
fn on_left_weight(product: Op, factors: &Numbers) -> Option<Numbers> {
    let rank = factors.tensor().shape().len();
    let swap: Vec<_> = (0..rank.checked_sub(2)?).chain([rank - 1, rank - 2]).collect();
    let swapped =
        factors.transposed(&swap).filter(|_| is_linear(product) && factors.are_per_row())?;
    swapped.fits(product.input(0).ty()).then_some(swapped)
}
