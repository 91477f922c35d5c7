//! The steps of `tosa-legalize`, and when each is needed.

use super::floats;
use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::profiles::Validator;
use crate::dialect::{Module, Op, OpKind, Param};
use crate::ir::{Extension, Profile, Type};
use crate::passes::context::{Context, FoldOptions};
use crate::passes::convert::{downgrade, isolate::isolate_regions};
use crate::passes::fold;
use crate::passes::legalize::{local, retype, set_input_shapes};
use crate::passes::rules::{casts, powers};
use crate::passes::simplify::{inline, symbol_dce};
use crate::rewrite::{Patterns, Policy};
use crate::tensor::ElementType;

/// What it did, if that can change a value or a signature.
pub type Deed = Result<Option<String>, Vec<Diagnostic>>;

pub struct Step {
    pub is_needed: fn(&Module, &Validator) -> bool,
    pub run: fn(&mut Module, &mut Context) -> Deed,
}

pub const STEPS: &[Step] = &[
    Step { is_needed: always, run: drop_empty_tensors },
    Step { is_needed: |module, _| has_op(module, OpKind::UnrealizedCast), run: realize_casts },
    // Shapes flow only within a function.
    Step { is_needed: needs_inlining, run: inline_calls },
    Step { is_needed: has_foreign_constants, run: own_constants },
    Step { is_needed: needs_pinning, run: pin_batch },
    // The pinned sizes tell what a -1 stands for.
    Step { is_needed: is_strict, run: spell_out },
    // What is computed from constants alone may need all 64 bits on the way.
    Step { is_needed: needs_narrowing, run: fold_before_narrowing },
    Step { is_needed: has_f64, run: narrow_floats },
    Step { is_needed: has_unwanted_i64, run: narrow_integers },
    // An unsigned quantized type first becomes an unsigned integer.
    Step { is_needed: has_quantized_types, run: drop_quantized_types },
    Step { is_needed: has_signs, run: drop_signs },
    // The changes of type may have left ops that only the draft has, or that TOSA lacks.
    Step { is_needed: |_, validator| !validator.target.is_draft(), run: downgrade },
    Step { is_needed: |_, validator| !validator.allows_any_types, run: mend_element_types },
    Step { is_needed: is_strict_on_floats, run: multiply_out_powers },
    Step { is_needed: lacks_inexact_rounding, run: round_once },
    Step { is_needed: has_unwanted_floats, run: floats::to_integers },
    // A region needs its own copy of each constant that the other steps have added.
    Step { is_needed: is_strict, run: isolate },
    Step { is_needed: is_strict, run: drop_unused_variables },
    // An op that the target lacks may depend on constants alone, and so may a parameter.
    Step {
        is_needed: |module, validator| module.ops().any(|op| validator.rejects(op)),
        run: fold_constants,
    },
    Step { is_needed: has_illegal_floats, run: floats::explain },
];

fn always(_: &Module, _: &Validator) -> bool {
    true
}

fn is_strict(_: &Module, validator: &Validator) -> bool {
    validator.is_strict
}

fn is_strict_on_floats(_: &Module, validator: &Validator) -> bool {
    validator.is_strict && validator.target.has_profile(Profile::ProFp)
}

fn lacks_inexact_rounding(_: &Module, validator: &Validator) -> bool {
    !validator.target.has(Extension::Inexactround)
}

fn needs_inlining(module: &Module, validator: &Validator) -> bool {
    validator.is_strict || needs_pinning(module, validator)
}

fn has_foreign_constants(module: &Module, validator: &Validator) -> bool {
    validator.is_strict && has_op(module, OpKind::ArithConstant)
}

fn has_op(module: &Module, kind: OpKind) -> bool {
    module.ops().any(|op| op.kind() == kind)
}

/// The tensors that a TOSA op or a function takes or gives.
fn tensor_types(op: Op<'_>) -> impl Iterator<Item = &Type> {
    let (inputs, results) = op.signature();
    let own = op.operands().chain(op.results()).filter(move |_| op.def().is_tosa());
    own.map(|value| value.ty()).chain(inputs).chain(results).filter(|ty| ty.is_tensor())
}

fn has_type(module: &Module, is_such: impl Fn(&Type) -> bool) -> bool {
    module.ops().flat_map(tensor_types).any(is_such)
}

fn needs_narrowing(module: &Module, validator: &Validator) -> bool {
    has_f64(module, validator) || has_unwanted_i64(module, validator)
}

fn has_f64(module: &Module, _: &Validator) -> bool {
    has_type(module, |ty| ty.number() == Some(ElementType::F64))
}

fn has_unwanted_floats(module: &Module, validator: &Validator) -> bool {
    let target = &validator.target;
    let has_only_integers =
        target.has_profile(Profile::ProInt) && !target.has_profile(Profile::ProFp);
    has_only_integers && has_type(module, Type::is_float)
}

/// Only strict validation holds an op to the profiles.
fn has_illegal_floats(module: &Module, validator: &Validator) -> bool {
    validator.is_strict && has_unwanted_floats(module, validator)
}

fn has_quantized_types(module: &Module, _: &Validator) -> bool {
    has_type(module, |ty| ty.quantized().is_some())
}

fn needs_pinning(module: &Module, validator: &Validator) -> bool {
    validator.target.needs_static_sizes() && has_type(module, |ty| ty.static_shape().is_none())
}

/// Narrowing may fail, so it is only for a target that does not take the ops as they are.
fn has_unwanted_i64(module: &Module, validator: &Validator) -> bool {
    let mut wide =
        module.ops().filter(|&op| tensor_types(op).any(|ty| ty.number() == Some(ElementType::I64)));
    let is_never_allowed = validator.is_strict && !validator.target.has(Extension::Int64);
    wide.any(|op| is_never_allowed || validator.rejects(op))
}

fn has_signs(module: &Module, _: &Validator) -> bool {
    has_type(module, |ty| {
        matches!(ty.number(), Some(ElementType::Signed(_) | ElementType::Unsigned(_)))
    })
}

fn drop_empty_tensors(module: &mut Module, context: &mut Context) -> Deed {
    local::drop_empty_tensors(module, context);
    Ok(None)
}

fn realize_casts(module: &mut Module, context: &mut Context) -> Deed {
    static RULES: Patterns = Patterns::new(&[casts::UNREALIZED_SHAPE_CAST]);
    context.rewriter(module).run_patterns_once(&RULES);
    Ok(None)
}

fn drop_unused_variables(module: &mut Module, _: &mut Context) -> Deed {
    symbol_dce::drop_unused_variables(module);
    Ok(None)
}

fn inline_calls(module: &mut Module, context: &mut Context) -> Deed {
    inline::run(module, context, &inline::Options::default())?;
    symbol_dce::run(module);
    match module.ops().find(|op| op.kind() == OpKind::Call) {
        Some(call) => Err(call.error("TOSA has no calls, and this one cannot be inlined").into()),
        None => Ok(None),
    }
}

fn own_constants(module: &mut Module, context: &mut Context) -> Deed {
    local::own_constants(module, context);
    Ok(None)
}

fn pin_batch(module: &mut Module, context: &mut Context) -> Deed {
    let signatures = |module: &Module| -> Vec<_> {
        module.functions().map(|it| it.attr(Param::FunctionType).cloned()).collect()
    };
    let has_batch = |ty: &Type| matches!(ty.dims(), Some([None, ..]));
    let pins = module.functions().any(|function| function.signature().0.iter().any(has_batch));
    let before = signatures(module);
    set_input_shapes::run(module, context, &set_input_shapes::Options::default())?;
    let deed = if pins { "pinned the dynamic batch to 1" } else { "inferred the sizes of results" };
    Ok((signatures(module) != before).then(|| deed.into()))
}

fn spell_out(module: &mut Module, context: &mut Context) -> Deed {
    local::spell_out_sizes(module, context);
    Ok(None)
}

fn ops_on(module: &Module, element: ElementType) -> String {
    let uses =
        |op: &Op| op.def().is_tosa() && tensor_types(*op).any(|ty| ty.number() == Some(element));
    counted(module.ops().filter(uses).count(), "op")
}

fn fold_constants(module: &mut Module, context: &mut Context) -> Deed {
    let options = FoldOptions { is_for_consumer: true, ..FoldOptions::default() };
    fold::run(module, context, &options).map(|()| None)
}

fn fold_before_narrowing(module: &mut Module, context: &mut Context) -> Deed {
    static MASKS: Patterns = Patterns::new(&[casts::CAST_BEFORE_SELECT]);
    fold_constants(module, context)?;
    if module.ops().any(|op| MASKS.matches(op)) {
        context.rewriter(module).run_patterns(&MASKS);
        fold_constants(module, context)?;
    }
    Ok(None)
}

/// The consumer has no wide type at all, so signatures change too, and any `f64` may round.
const NARROWING: retype::Options =
    retype::Options { accepts_risk: false, converts_signatures: true, rounds_anywhere: true };

fn narrow_floats(module: &mut Module, context: &mut Context) -> Deed {
    let ops = ops_on(module, ElementType::F64);
    retype::narrow_floats(module, context, &NARROWING)?;
    let effect = if context.policy.is_strict() { "" } else { ", which may round differently" };
    Ok(Some(format!("narrowed f64 to f32 in {ops}{effect}")))
}

fn narrow_integers(module: &mut Module, context: &mut Context) -> Deed {
    let ops = ops_on(module, ElementType::I64);
    retype::narrow_integers(module, context, &NARROWING)?;
    Ok(Some(format!("narrowed i64 to i32 in {ops}")))
}

fn drop_quantized_types(module: &mut Module, _: &mut Context) -> Deed {
    retype::drop_quantized_types(module)?;
    retype::drop_storage_casts(module);
    Ok(Some("turned quantized types into their integers".into()))
}

fn drop_signs(module: &mut Module, context: &mut Context) -> Deed {
    retype::drop_signs(module, context)?;
    retype::drop_storage_casts(module);
    Ok(Some("dropped the signs of integer types, and kept their bits".into()))
}

/// What stays is for validation to report.
fn downgrade(module: &mut Module, context: &mut Context) -> Deed {
    let widened = downgrade::rewrite(module, context)?.widened;
    Ok((widened > 0).then(|| {
        format!(
            "moved {} on narrow floats to f32, which may round differently",
            counted(widened, "op")
        )
    }))
}

fn mend_element_types(module: &mut Module, context: &mut Context) -> Deed {
    local::mend_element_types(module, context);
    Ok(None)
}

fn isolate(module: &mut Module, _: &mut Context) -> Deed {
    isolate_regions(module);
    Ok(None)
}

fn multiply_out_powers(module: &mut Module, context: &mut Context) -> Deed {
    static EXACT: Patterns = Patterns::new(&[powers::POWER_AS_ONE_OP]);
    context.rewriter(module).run_patterns_once(&EXACT);
    let mut count = 0;
    context.under(Policy::with_rounding, |context| {
        let mut rewriter = context.rewriter(module);
        for op in rewriter.module().op_ids() {
            if let Some(patch) = powers::POWER_AS_PRODUCT.propose(rewriter.module().op(op)) {
                count += usize::from(rewriter.apply(powers::POWER_AS_PRODUCT.rule, patch).is_ok());
            }
        }
    });
    Ok((count > 0).then(|| {
        format!(
            "turned {} into products, which may round differently",
            counted(count, "whole power")
        )
    }))
}

fn round_once(module: &mut Module, context: &mut Context) -> Deed {
    local::round_once(module, context);
    Ok(None)
}
