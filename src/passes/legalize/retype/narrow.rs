//! `tosa-narrow-i64-to-i32`, `-f64-to-f32` and `-f32-to-f16`. They change nothing unless that is
//! safe for every op, or the user accepts the risk.

use super::change::Change;
use super::safe_floats::{FloatSafety, is_held_by, largest};
use super::safe_integers::IntegerSafety;
use super::safety::{Safety, Scope};
use crate::diagnostic::{Diagnostic, Setting};
use crate::dialect::{Family, Module, Op, OpKind};
use crate::ir::Type;
use crate::passes::context::{Context, PassResult};
use crate::tensor::{ElementType, Scalar, Tensor};

pub struct Options {
    /// Whether to narrow every op, safe or not. Strict floats overrule it.
    pub accepts_risk: bool,
    /// Whether functions and calls get the narrow type too, instead of casts at them.
    pub converts_signatures: bool,
    /// Whether floats may round even in a function that has the wide type in its signature.
    pub rounds_anywhere: bool,
}

pub fn narrow_integers(
    module: &mut Module,
    context: &mut Context,
    options: &Options,
) -> PassResult {
    let scope = scope(context, options, ElementType::I64, ElementType::I32);
    let safety = IntegerSafety::new(module, scope);
    narrow(module, context, options, scope, &safety)
}

pub fn narrow_floats(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let scope = scope(context, options, ElementType::F64, ElementType::F32);
    narrow_floats_in(module, context, options, scope)
}

pub fn narrow_to_halves(
    module: &mut Module,
    context: &mut Context,
    options: &Options,
) -> PassResult {
    let scope = scope(context, options, ElementType::F32, ElementType::F16);
    narrow_floats_in(module, context, options, scope)
}

fn narrow_floats_in(
    module: &mut Module,
    context: &Context,
    options: &Options,
    scope: Scope,
) -> PassResult {
    // A function whose signature has only floats that the narrow type holds promises no more precision.
    let is_precise =
        |ty: &Type| ty.number().is_some_and(|it| it.is_float() && !is_held_by(it, scope.narrow));
    let may_round = |function: Op| {
        let (inputs, results) = function.signature();
        let hides_precision = inputs.iter().chain(results).all(|ty| !is_precise(ty));
        !context.policy.is_strict() && (options.rounds_anywhere || hides_precision)
    };
    let rounding =
        module.functions().filter(|&function| may_round(function)).map(|it| it.id).collect();
    let safety = FloatSafety::new(module, scope, rounding);
    narrow(module, context, options, scope, &safety)
}

fn scope(context: &Context, options: &Options, wide: ElementType, narrow: ElementType) -> Scope {
    let converts_signatures = options.converts_signatures;
    Scope {
        wide,
        narrow,
        converts_signatures,
        trusts_arguments: converts_signatures || context.policy.emulates(),
    }
}

fn narrow(
    module: &mut Module,
    context: &Context,
    options: &Options,
    scope: Scope,
    safety: &dyn Safety,
) -> PassResult {
    let is_checked = !options.accepts_risk || context.policy.is_strict();
    let refusal = |op: Op, why: String| refusal(op, &why, scope, context);
    let numbers = |op: Op, numbers: &Tensor, narrow| {
        let mut lost = numbers.stored_scalars().filter(|&it| !safety.may_convert(op, it));
        match is_checked.then(|| lost.next()).flatten() {
            Some(number) => Err(refusal(op, format!("{narrow} cannot hold {number}"))),
            None => Ok(saturate(numbers, narrow)),
        }
    };
    let change = Change {
        element: narrowing(scope.wide),
        includes: &|op| scope.includes(op),
        numbers: &numbers,
    };
    let check = |op: Op| {
        let is_trusted = !is_checked || context.policy.emulates() && mlir_opt_trusts(op);
        if is_trusted { Ok(()) } else { safety.check(op).map_err(|why| refusal(op, why)) }
    };
    Ok(change.apply_if(module, check)?)
}

fn narrowing(wide: ElementType) -> fn(&Type) -> Option<ElementType> {
    match wide {
        ElementType::F64 => |ty| (ty.number()? == ElementType::F64).then_some(ElementType::F32),
        ElementType::F32 => |ty| (ty.number()? == ElementType::F32).then_some(ElementType::F16),
        _ => |ty| (ty.number()? == ElementType::I64).then_some(ElementType::I32),
    }
}

/// `mlir-opt` takes for granted that what a cast brings in fits, as it does for an argument.
fn mlir_opt_trusts(op: Op) -> bool {
    matches!(op.kind(), OpKind::Cast | OpKind::Yield) || matches!(op.family(), Family::Layout)
}

/// The largest wide float stands for "no bound", and stays finite.
fn saturate(numbers: &Tensor, ty: ElementType) -> Tensor {
    let narrow = |number: Scalar| match number.to_float() {
        value if ty.is_float() && value.abs() == largest(number.ty()) => {
            Scalar::from_float(ty, largest(ty).copysign(value))
        }
        _ => number.saturate_to(ty),
    };
    match numbers.as_splat() {
        Some(number) => Tensor::splat(narrow(number), numbers.shape()),
        None => Tensor::from_scalars(ty, numbers.shape(), numbers.scalars().map(narrow)),
    }
}

fn refusal(op: Op, why: &str, scope: Scope, context: &Context) -> Diagnostic {
    let error = op.error(format_args!("cannot be narrowed safely: {why}"));
    if context.policy.is_strict() {
        return error.note(None, "floats are strict, so it is narrowed only if every bit stays");
    }
    let pass = match (scope.wide, scope.converts_signatures) {
        (ElementType::F32, false) => "tosa-narrow-f32-to-f16{aggressive-rewrite}",
        (ElementType::F32, true) => {
            "tosa-narrow-f32-to-f16{aggressive-rewrite convert-function-boundaries}"
        }
        (ElementType::F64, false) => "tosa-narrow-f64-to-f32{aggressive-rewrite}",
        (ElementType::F64, true) => {
            "tosa-narrow-f64-to-f32{aggressive-rewrite convert-function-boundaries}"
        }
        (_, false) => "tosa-narrow-i64-to-i32{aggressive-rewrite}",
        (_, true) => "tosa-narrow-i64-to-i32{aggressive-rewrite convert-function-boundaries}",
    };
    error.advise("{} accepts the risk, and narrows it regardless", [Setting::Passes(pass)])
}
