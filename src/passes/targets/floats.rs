//! The steps for a quantized model that holds floats, when the target has none.

use super::steps::Deed;
use crate::diagnostic::{Diagnostic, Setting, counted};
use crate::dialect::{Module, Op};
use crate::passes::analyses::quantization::Dequantized;
use crate::passes::context::Context;
use crate::passes::legalize::integer_io;
use crate::passes::rules::quantized::{self, FLOATS_AS_INTEGERS};
use crate::passes::rules::tables::FLOATS_AS_TABLE;
use crate::rewrite::{Patterns, Policy};
use crate::tensor::ElementType;

pub fn to_integers(module: &mut Module, context: &mut Context) -> Deed {
    static EXACT: Patterns = Patterns::new(&[FLOATS_AS_TABLE]);
    let mut count = 0;
    context.rewriter(module).sweep(|rewriter, op| {
        if !rewriter.try_patterns(op, &EXACT)
            && let Some(patch) = FLOATS_AS_INTEGERS.propose(rewriter.module().op(op))
        {
            count += usize::from(rewriter.apply(FLOATS_AS_INTEGERS.rule, patch).is_ok());
        }
    });
    Ok((count > 0).then(|| {
        format!(
            "computed {} with integers, which may differ by 1",
            counted(count, "quantized tensor")
        )
    }))
}

/// Validation would name the first float op, which is mostly a harmless cast. This names what keeps
/// the floats there. It leaves a model that is not quantized to validation.
pub fn explain(module: &mut Module, context: &mut Context) -> Deed {
    let ends = module.functions().filter(|&it| it.is_public() && integer_io::applies_to(it));
    let is_off = context.policy.objection_to(FLOATS_AS_INTEGERS.rule.grade).is_some();
    let inexact = module.ops().filter(|&op| is_off && FLOATS_AS_INTEGERS.propose(op).is_some());
    let obstacles = module.ops().filter_map(quantized::obstacle_to);
    let errors: Vec<_> = [
        first_of(ends, float_ends),
        first_of(inexact, |op| needs_rounding(op, &context.policy)),
        first_of(obstacles, no_integer_form),
    ]
    .into_iter()
    .flatten()
    .collect();
    if errors.is_empty() { Ok(None) } else { Err(errors) }
}

fn first_of<'m>(
    mut ops: impl Iterator<Item = Op<'m>>,
    error: impl Fn(Op) -> Diagnostic,
) -> Option<Diagnostic> {
    let error = error(ops.next()?);
    Some(match ops.count() {
        0 => error,
        others => error.note(None, format!("{} of this kind", counted(others, "more error"))),
    })
}

fn float_ends(function: Op) -> Diagnostic {
    let name = function.symbol_text();
    function.error(format_args!("{name} takes or returns floats, which the target lacks")).advise(
        "{} takes off the quantize and dequantize steps at its ends",
        [Setting::Passes("tosa-integer-io")],
    )
}

fn needs_rounding(cast: Op, policy: &Policy) -> Diagnostic {
    let error = cast.error("it quantizes the result of float ops, which the target lacks");
    if policy.is_strict() {
        return error.note(None, "integer ops may differ from them by 1, and floats are strict");
    }
    error.advise("{} turns them into integer ops, which may differ by 1", [Setting::FastMath])
}

fn no_integer_form(op: Op) -> Diagnostic {
    let error = op.error(
        "the target lacks floats, and no known integer form of this op is right to within 1",
    );
    // torch-mlir exports `uint8` as `i8`, with casts that read it as signed.
    let has_lost_sign = |input: Dequantized| {
        input.element == ElementType::I8 && (128.0..=255.0).contains(&input.zero_point)
    };
    if op.inputs().filter_map(Dequantized::of).any(has_lost_sign) {
        let why = "an input is cast as signed, but has an unsigned zero point: quantize to int8";
        return error.note(None, why);
    }
    error.note(None, "it may help to quantize each of its inputs and its result before the export")
}
