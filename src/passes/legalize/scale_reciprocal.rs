//! `tosa-scale-reciprocal`: keeps quotients right where a subnormal reciprocal is flushed to zero.
//!
//! With `s = |b| > 2^96 ? 2^-32 : 1`, the quotient `a / b` is `s * (a * reciprocal(b * s))`.

use foldhash::HashMap;

use crate::dialect::{Expr, Module, NewOp, Op, OpKind, Param, Value};
use crate::ir::{OpId, ValueId};
use crate::passes::context::{Context, PassResult};
use crate::passes::rules::build::broadcast_constant;
use crate::rewrite::{Edit, Patch, Planned, Policy, Rewriter, Rule};
use crate::tensor::{ElementType, Scalar};

pub struct Options {
    /// The error that the program allows.
    pub max_ulp: f64,
    /// Whether the program needs subnormal results.
    pub needs_denormals: bool,
}

/// The error bound of the scaled form.
pub const ULP: f64 = 2.5;
const HUGE: f64 = (1u128 << 96) as f64;
const SCALE: f64 = 1.0 / (1u64 << 32) as f64;

const QUOTIENT: Rule = Rule::rounding("scale-quotient");
const RECIPROCAL: Rule = Rule::rounding("scale-reciprocal");

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    if options.max_ulp < ULP {
        return Ok(());
    }
    let mut scaler = Scaler { denormals: options.needs_denormals, ..Scaler::default() };
    context.under(Policy::with_rounding, |context| {
        let mut rewriter = context.rewriter(module);
        for op in rewriter.module().op_ids() {
            scaler.visit(&mut rewriter, op);
        }
    });
    scaler.bypassed.into_iter().for_each(|value| module.erase_if_dead(value));
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Numerator {
    One,
    MinusOne,
    /// Every element is 1 or -1, but they differ or they broadcast the result.
    Units,
    Other,
}

/// What all the quotients with one divisor share.
#[derive(Clone)]
struct Scaled {
    is_huge: Planned,
    scale: Planned,
    /// Of the divisor times the scale.
    reciprocal: Planned,
    /// One over the divisor, once something has asked for it.
    inverse: Option<Planned>,
}

#[derive(Default)]
struct Scaler {
    denormals: bool,
    /// By the original reciprocal.
    scaled: HashMap<OpId, Scaled>,
    /// The keys of `scaled` whose entries the patch in the making has added to.
    pending: Vec<OpId>,
    /// Whether every element of a constant is 1 or -1. Many quotients may share it.
    has_units: HashMap<ValueId, bool>,
    /// Values that may have lost their last user.
    bypassed: Vec<ValueId>,
}

impl Scaler {
    fn visit(&mut self, rewriter: &mut Rewriter, id: OpId) {
        let divisor = divisor_position(rewriter.module().op(id));
        if self.denormals
            && let Some(patch) = self.scale_reciprocals(rewriter.module().op(id), divisor)
        {
            self.apply(rewriter, RECIPROCAL, patch);
        }
        let op = rewriter.module().op(id);
        if let Some(patch) = divisor.and_then(|divisor| self.scale_quotient(op, divisor)) {
            self.bypassed.extend(op.operands().filter(|it| it.is_constant()).map(|it| it.id));
            self.apply(rewriter, QUOTIENT, patch);
        }
    }

    /// Keeps the shared values that the patch has made, for the quotients that come later.
    fn apply(&mut self, rewriter: &mut Rewriter, rule: Rule, patch: Patch) {
        let inserted = rewriter.apply(rule, patch);
        for reciprocal in self.pending.drain(..) {
            match (&inserted, self.scaled.get_mut(&reciprocal)) {
                (Ok(inserted), Some(Scaled { is_huge, scale, reciprocal, inverse })) => {
                    [is_huge, scale, reciprocal]
                        .into_iter()
                        .chain(inverse)
                        .for_each(|it| it.resolve(inserted));
                }
                _ => _ = self.scaled.remove(&reciprocal),
            }
        }
    }

    /// For a product whose input at `divisor` is a reciprocal.
    fn scale_quotient(&mut self, op: Op, divisor: usize) -> Option<Patch> {
        let reciprocal = plain_reciprocal(op.input(divisor))?;
        let numerator = op.input(1 - divisor);
        let mut patch = Patch::new(op);
        let product = |a: Expr, b: Expr| Expr::from(NewOp::new(OpKind::Mul, [a, b], op.ty()));
        let quotient = match (self.denormals, self.classify(numerator, op, reciprocal)) {
            (true, Numerator::Other) | (false, Numerator::Units) => return None,
            (false, Numerator::One) => reciprocal.result().into(),
            (false, Numerator::MinusOne) => {
                NewOp::new(OpKind::Negate, [reciprocal.result()], op.ty()).into()
            }
            (true, Numerator::One) => self.inverse(&mut patch, reciprocal).into(),
            (true, Numerator::MinusOne) => {
                let scaled = self.scaled(&mut patch, reciprocal);
                product(choose_scale(&scaled.is_huge, -1.0).into(), Expr::from(&scaled.reciprocal))
            }
            (true, Numerator::Units) | (false, Numerator::Other) => {
                let scaled = self.scaled(&mut patch, reciprocal);
                product(
                    Expr::from(&scaled.scale),
                    product(numerator.into(), Expr::from(&scaled.reciprocal)),
                )
            }
        };
        patch.edit(op.id, Edit::replace(quotient));
        Some(patch)
    }

    fn classify(&mut self, numerator: Value, product: Op, reciprocal: Op) -> Numerator {
        let Some(data) = numerator.constant() else { return Numerator::Other };
        let keeps_shape = product.ty() == reciprocal.ty()
            && (data.len() == 1 && product.ty().rank().is_some()
                || product.ty().static_shape().is_some());
        let has_units = || data.scalars().all(|element| element.to_float().abs() == 1.0);
        match data.as_splat().map(Scalar::to_float) {
            Some(1.0) if keeps_shape => Numerator::One,
            Some(-1.0) if keeps_shape => Numerator::MinusOne,
            Some(1.0 | -1.0) => Numerator::Units,
            None if *self.has_units.entry(numerator.id).or_insert_with(has_units) => {
                Numerator::Units
            }
            _ => Numerator::Other,
        }
    }

    /// A reciprocal that is not an op's divisor is a quotient of its own, with the numerator 1.
    fn scale_reciprocals(&mut self, op: Op, divisor: Option<usize>) -> Option<Patch> {
        let mut patch = Patch::new(op);
        let mut operands: Vec<_> = op.operands().map(Expr::from).collect();
        let mut has_any = false;
        for (index, operand) in
            op.operands().enumerate().filter(|&(index, _)| Some(index) != divisor)
        {
            if let Some(reciprocal) = plain_reciprocal(operand) {
                operands[index] = self.inverse(&mut patch, reciprocal).into();
                patch.subject = reciprocal.id;
                has_any = true;
            }
        }
        has_any.then(|| {
            patch.edit(op.id, Edit::Amend(operands, op.attrs().clone()));
            patch
        })
    }

    fn inverse(&mut self, patch: &mut Patch, reciprocal: Op) -> Planned {
        self.pending.push(reciprocal.id);
        let scaled = self.scaled(patch, reciprocal);
        let product = NewOp::new(OpKind::Mul, [&scaled.scale, &scaled.reciprocal], reciprocal.ty());
        scaled.inverse.get_or_insert_with(|| patch.insert_before(reciprocal.id, product)).clone()
    }

    fn scaled(&mut self, patch: &mut Patch, reciprocal: Op) -> &mut Scaled {
        self.scaled.entry(reciprocal.id).or_insert_with(|| {
            self.pending.push(reciprocal.id);
            self.bypassed.push(reciprocal.result().id);
            scale_divisor(patch, reciprocal)
        })
    }
}

/// Builds in front of the original `reciprocal`, where all its users can see the result.
fn scale_divisor(patch: &mut Patch, reciprocal: Op) -> Scaled {
    let divisor = reciprocal.input(0);
    let ty = divisor.ty();
    let mut insert = |new| patch.insert_before(reciprocal.id, new);
    let magnitude = NewOp::new(OpKind::Abs, [divisor], ty).into();
    let huge = broadcast_constant(Scalar::from_float(ElementType::F32, HUGE), ty);
    let is_huge =
        insert(NewOp::new(OpKind::Greater, [magnitude, huge], &ty.with_element(ElementType::I1)));
    let scale = insert(choose_scale(&is_huge, 1.0));
    let reduced = NewOp::new(OpKind::Mul, [divisor.into(), Expr::from(&scale)], ty);
    let reciprocal = insert(NewOp::new(OpKind::Reciprocal, [reduced], reciprocal.ty()));
    Scaled { is_huge, scale, reciprocal, inverse: None }
}

fn choose_scale(is_huge: &Planned, sign: f64) -> NewOp {
    let ty = is_huge.ty.with_element(ElementType::F32);
    let constant = |scale| broadcast_constant(Scalar::from_float(ElementType::F32, scale), &ty);
    NewOp::new(OpKind::Select, [is_huge.into(), constant(sign * SCALE), constant(sign)], &ty)
}

/// Which input of a product is the reciprocal of its divisor. Of two, the second.
fn divisor_position(op: Op) -> Option<usize> {
    let is_product = op.kind() == OpKind::Mul
        && op.inputs().chain(op.results()).all(is_f32)
        && op.int(Param::Shift) == Some(0)
        && !op.inputs().any(is_scale);
    (0..2).rfind(|&index| is_product && op.input(index).producer(OpKind::Reciprocal).is_some())
}

/// The f32 reciprocal that gives `value`, unless its input is scaled already.
fn plain_reciprocal(value: Value<'_>) -> Option<Op<'_>> {
    value.producer(OpKind::Reciprocal).filter(|op| {
        let product = op.input(0).producer(OpKind::Mul);
        is_f32(value)
            && is_f32(op.input(0))
            && !product.is_some_and(|mul| mul.inputs().any(is_scale))
    })
}

/// Whether [`choose_scale`] made it.
fn is_scale(value: Value) -> bool {
    let is = |value: Value, size| value.splat().is_some_and(|found| found.to_float().abs() == size);
    value.producer(OpKind::Select).is_some_and(|select| {
        let test = select.input(0).producer(OpKind::Greater);
        test.is_some_and(|test| is(test.input(1), HUGE))
            && is(select.input(1), SCALE)
            && is(select.input(2), 1.0)
    })
}

fn is_f32(value: Value) -> bool {
    value.ty().number() == Some(ElementType::F32)
}
