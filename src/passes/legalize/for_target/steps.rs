//! The steps of `--tosa-legalize`, and when each is needed.

use super::{element_types, powers};
use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::{Builder, Module, NewOp, Op, OpKind, Param};
use crate::ir::{Attr, Case, Extension, Profile, Type};
use crate::passes::convert::{downgrade, isolate::isolate_regions};
use crate::passes::inspect::validate::Validator;
use crate::passes::legalize::{arith_const, retype, set_input_shapes, spell_out::spell_out_sizes};
use crate::passes::simplify::{inline, symbol_dce};
use crate::passes::{Context, Pass};
use crate::tensor::ElementType;

/// What it did, if that can change a value or a signature.
type Deed = Result<Option<String>, Vec<Diagnostic>>;

pub struct Step {
    pub is_needed: fn(&Module, &Validator) -> bool,
    pub run: fn(&mut Module, &mut Context) -> Deed,
}

pub const STEPS: &[Step] = &[
    // Shapes flow only within a function.
    Step { is_needed: needs_inlining, run: inline_calls },
    Step { is_needed: has_foreign_constants, run: own_constants },
    Step { is_needed: needs_pinning, run: pin_batch },
    // The pinned sizes tell what a -1 stands for.
    Step { is_needed: is_strict, run: spell_out },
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
    // A region needs its own copy of each constant that the other steps have added.
    Step { is_needed: is_strict, run: isolate },
];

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

fn has_f64(module: &Module, _: &Validator) -> bool {
    has_type(module, |ty| ty.number() == Some(ElementType::F64))
}

fn has_quantized_types(module: &Module, _: &Validator) -> bool {
    has_type(module, |ty| ty.quantized().is_some())
}

fn needs_pinning(module: &Module, validator: &Validator) -> bool {
    validator.target.needs_static_sizes() && has_type(module, |ty| ty.static_shape().is_none())
}

/// Narrowing may overflow, so it is only for a target that does not take the ops as they are.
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

fn inline_calls(module: &mut Module, context: &mut Context) -> Deed {
    Pass::of(&inline::PASS, "default-pipeline=").run(module, context)?;
    Pass::of(&symbol_dce::PASS, "").run(module, context)?;
    match module.ops().find(|op| op.kind() == OpKind::Call) {
        Some(call) => Err(call.error("TOSA has no calls, and this one cannot be inlined").into()),
        None => Ok(None),
    }
}

fn own_constants(module: &mut Module, context: &mut Context) -> Deed {
    Pass::of(&arith_const::PASS, "").run(module, context).map(|()| None)
}

fn pin_batch(module: &mut Module, context: &mut Context) -> Deed {
    let signatures = |module: &Module| -> Vec<_> {
        module.functions().map(|it| it.attr(Param::FunctionType).cloned()).collect()
    };
    let has_batch = |ty: &Type| matches!(ty.dims(), Some([None, ..]));
    let pins = module.functions().any(|function| function.signature().0.iter().any(has_batch));
    let before = signatures(module);
    Pass::of(&set_input_shapes::PASS, "").run(module, context)?;
    let deed = if pins { "pinned the dynamic batch to 1" } else { "inferred the sizes of results" };
    Ok((signatures(module) != before).then(|| deed.into()))
}

fn spell_out(module: &mut Module, _: &mut Context) -> Deed {
    spell_out_sizes(module);
    Ok(None)
}

fn ops_on(module: &Module, element: ElementType) -> String {
    let uses =
        |op: &Op| op.def().is_tosa() && tensor_types(*op).any(|ty| ty.number() == Some(element));
    counted(module.ops().filter(uses).count(), "op")
}

fn narrow_floats(module: &mut Module, _: &mut Context) -> Deed {
    let ops = ops_on(module, ElementType::F64);
    retype::narrow_all(module, ElementType::F64)?;
    Ok(Some(format!("narrowed f64 to f32 in {ops}, which may round differently")))
}

fn narrow_integers(module: &mut Module, _: &mut Context) -> Deed {
    let ops = ops_on(module, ElementType::I64);
    retype::narrow_all(module, ElementType::I64)?;
    Ok(Some(format!("narrowed i64 to i32 in {ops}, whose values must fit")))
}

fn drop_quantized_types(module: &mut Module, _: &mut Context) -> Deed {
    retype::drop_quantized_types(module)?;
    retype::drop_storage_casts(module);
    Ok(Some("turned quantized types into their integers".into()))
}

fn drop_signs(module: &mut Module, context: &mut Context) -> Deed {
    retype::drop_signs(module, context, true)?;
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
    element_types::mend(module, context);
    Ok(None)
}

fn isolate(module: &mut Module, _: &mut Context) -> Deed {
    isolate_regions(module);
    Ok(None)
}

fn multiply_out_powers(module: &mut Module, context: &mut Context) -> Deed {
    let count = powers::multiply_out(module, context);
    Ok((count > 0).then(|| {
        format!(
            "turned {} into products, which may round differently",
            counted(count, "whole power")
        )
    }))
}

/// `SINGLE_ROUND` is one of the results that `INEXACT_ROUND` allows.
fn round_once(module: &mut Module, _: &mut Context) -> Deed {
    let is_inexact = |op: &Op| {
        op.kind() == OpKind::Rescale && op.case(Param::RoundingMode) == Some(Case::InexactRound)
    };
    for id in module.ops().filter(is_inexact).map(|op| op.id).collect::<Vec<_>>() {
        let new =
            NewOp::like(module.op(id)).with(Param::RoundingMode, Attr::from(Case::SingleRound));
        Builder::before(module, id).overwrite(id, new)?;
    }
    Ok(None)
}
