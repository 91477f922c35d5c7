//! `--tosa-scale-reciprocal`: keeps quotients right where a subnormal reciprocal is flushed to zero.
//!
//! With `s = |b| > 2^96 ? 2^-32 : 1`, the quotient `a / b` is `s * (a * reciprocal(b * s))`.

use foldhash::HashMap;

use crate::dialect::{Builder, Module, NewOp, Op, OpKind, Param, Value};
use crate::ir::{OpId, ValueId};
use crate::passes::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use crate::tensor::{ElementType, Scalar};

pub static PASS: PassDef = PassDef {
    name: "tosa-scale-reciprocal",
    summary: "Keep f32 reciprocals clear of subnormals",
    options: &[OptionDef::new("max-ulp", OptionKind::Float, "2.5"), OptionDef::flag("denormals")],
    run,
};

/// The error bound of the scaled form.
const ULP: f64 = 2.5;
const HUGE: f64 = (1u128 << 96) as f64;
const SCALE: f64 = 1.0 / (1u64 << 32) as f64;

fn run(module: &mut Module, options: &Options, _: &mut Context) -> PassResult {
    if options.number("max-ulp").is_some_and(|allowed: f64| allowed >= ULP) {
        let mut scaler = Scaler { denormals: options.flag("denormals"), ..Scaler::default() };
        for op in module.op_ids() {
            scaler.visit(module, op);
        }
        scaler.bypassed.into_iter().for_each(|value| module.erase_if_dead(value));
    }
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
#[derive(Clone, Copy)]
struct Scaled {
    is_huge: ValueId,
    scale: ValueId,
    /// Of the divisor times the scale.
    reciprocal: ValueId,
}

#[derive(Default)]
struct Scaler {
    denormals: bool,
    scaled: HashMap<OpId, Scaled>,
    /// The replacement of each reciprocal where it is not a divisor.
    bare: HashMap<OpId, ValueId>,
    /// Whether every element of a constant is 1 or -1. Many quotients may share it.
    has_units: HashMap<ValueId, bool>,
    /// Values that have lost a user.
    bypassed: Vec<ValueId>,
}

impl Scaler {
    /// `None` where it leaves the op as it is.
    fn visit(&mut self, module: &mut Module, id: OpId) -> Option<()> {
        let divisor = divisor_position(module.op(id));
        if self.denormals {
            self.scale_bare_operands(module, id, divisor)?;
        }
        let op = module.op(id);
        let (reciprocal, numerator) =
            (plain_reciprocal(op.input(divisor?))?, op.input(1 - divisor?));
        let (ty, kind) = (op.ty(), self.classify(numerator, op, reciprocal));
        let (plain, reciprocal) = (reciprocal.result().id, reciprocal.id);
        let numerator = numerator.id;
        let quotient = match (self.denormals, kind) {
            (true, Numerator::Other) | (false, Numerator::Units) => return None,
            (false, Numerator::One) => plain,
            (false, Numerator::MinusOne) => {
                Builder::before(module, id).value(NewOp::new(OpKind::Negate, [plain], ty)).ok()?
            }
            (true, Numerator::One) => self.bare(module, reciprocal)?,
            (true, Numerator::MinusOne) => {
                let scaled = self.scaled(module, reciprocal)?;
                let mut builder = Builder::before(module, id);
                let scale = choose_scale(&mut builder, scaled.is_huge, -1.0)?;
                builder.value(NewOp::new(OpKind::Mul, [scale, scaled.reciprocal], ty)).ok()?
            }
            (true, Numerator::Units) | (false, Numerator::Other) => {
                let scaled = self.scaled(module, reciprocal)?;
                let mut builder = Builder::before(module, id);
                let product = NewOp::new(OpKind::Mul, [numerator, scaled.reciprocal], ty);
                let product = builder.value(product).ok()?;
                builder.value(NewOp::new(OpKind::Mul, [scaled.scale, product], ty)).ok()?
            }
        };
        let operands: Vec<_> = module[id].operands().collect();
        self.bypassed
            .extend(operands.into_iter().filter(|&operand| module.value(operand).is_constant()));
        module.supersede(id, quotient);
        Some(())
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
    fn scale_bare_operands(
        &mut self,
        module: &mut Module,
        id: OpId,
        divisor: Option<usize>,
    ) -> Option<()> {
        let mut operands: Vec<_> = module[id].operands().collect();
        for (index, operand) in operands.iter_mut().enumerate() {
            if let Some(reciprocal) = plain_reciprocal(module.value(*operand))
                && Some(index) != divisor
            {
                *operand = self.bare(module, reciprocal.id)?;
            }
        }
        module.set_operands(id, &operands);
        Some(())
    }

    fn bare(&mut self, module: &mut Module, op: OpId) -> Option<ValueId> {
        if let Some(&known) = self.bare.get(&op) {
            return Some(known);
        }
        let Scaled { scale, reciprocal, .. } = self.scaled(module, op)?;
        let quotient = NewOp::new(OpKind::Mul, [scale, reciprocal], module.op(op).ty());
        let quotient = Builder::before(module, op).value(quotient).ok()?;
        self.bare.insert(op, quotient);
        Some(quotient)
    }

    /// Builds before the reciprocal `op`, where all its users can see the result.
    fn scaled(&mut self, module: &mut Module, op: OpId) -> Option<Scaled> {
        if let Some(&known) = self.scaled.get(&op) {
            return Some(known);
        }
        let divisor = module.op(op).input(0);
        let (divisor, ty, result_ty) = (divisor.id, divisor.ty(), module.op(op).ty());
        let mut builder = Builder::before(module, op);
        let magnitude = builder.value(NewOp::new(OpKind::Abs, [divisor], ty)).ok()?;
        let huge = builder.broadcastable(Scalar::from_float(ElementType::F32, HUGE), ty);
        let test = NewOp::new(OpKind::Greater, [magnitude, huge], ty.with_element(ElementType::I1));
        let is_huge = builder.value(test).ok()?;
        let scale = choose_scale(&mut builder, is_huge, 1.0)?;
        let reduced = NewOp::new(OpKind::Mul, [divisor, scale], ty);
        let reciprocal =
            builder.value(NewOp::new(OpKind::Reciprocal, [reduced], result_ty)).ok()?;
        let scaled = Scaled { is_huge, scale, reciprocal };
        self.scaled.insert(op, scaled);
        self.bypassed.push(module.op(op).result().id);
        Some(scaled)
    }
}

fn choose_scale(builder: &mut Builder, is_huge: ValueId, sign: f64) -> Option<ValueId> {
    let ty = builder.module.type_of(is_huge).with_element(ElementType::F32);
    let [small, one] = [sign * SCALE, sign]
        .map(|scale| builder.broadcastable(Scalar::from_float(ElementType::F32, scale), ty));
    builder.value(NewOp::new(OpKind::Select, [is_huge, small, one], ty)).ok()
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
