//! `--canonicalize`: small local rewrites, each a function that reads an op and describes an edit.

mod arithmetic;
mod clamp;
mod concat;
mod constants;
mod layout;
mod slice;
mod windows;

use crate::diagnostic::counted;
use crate::dialect::{Family, Module, Op, OpKind, Value};
use crate::ir::OpId;
use crate::passes::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use crate::rewrite::{Edit, Pattern, Rewriter, Stop};

pub use arithmetic::{add_float_zero, sum_one_float};

pub static PASS: PassDef = PassDef {
    name: "canonicalize",
    summary: "Simplify ops, fold splats and drop dead code",
    options: &[
        OptionDef::flag("test-convergence"),
        OptionDef::new("max-iterations", OptionKind::Integer, "10"),
        // These tune how mlir-opt walks, and are accepted so that its command lines work.
        OptionDef::new("top-down", OptionKind::Flag, "true"),
        OptionDef::new(
            "region-simplify",
            OptionKind::Choice(&["disabled", "normal", "aggressive", "true", "false"]),
            "normal",
        ),
    ],
    run,
};

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    if context.canonical_at == Some(module.revision()) {
        return Ok(());
    }
    let limit = options.parsed("max-iterations").unwrap_or(1000);
    let stop = context.rewriter(module).iterate(limit, |rewriter| rewriter.sweep(simplify));
    context.canonical_at = (stop == Stop::Converged).then(|| module.revision());
    if stop != Stop::Converged && options.flag("test-convergence") {
        return Err(module
            .op(module.root)
            .error(format_args!("still changes after {}", counted(limit, "iteration")))
            .into());
    }
    Ok(())
}

/// Applies the first pattern that matches `op`. Evaluation comes before any identity.
pub fn simplify(rewriter: &mut Rewriter, op: OpId) {
    const EVALUATE: &[Pattern] = &[Pattern::exact("evaluate", constants::evaluate)];
    const COMMUTE: &[Pattern] = &[
        Pattern::exact("constant-to-the-right", constants::move_to_the_right),
        Pattern::as_mlir_opt(
            "float-extremum-constant-to-the-right",
            constants::move_extremum_to_the_right,
        ),
    ];
    let def = rewriter.module().op(op).def();
    if def.family == Family::Constant
        || rewriter.try_patterns(op, EVALUATE)
        || rewriter.try_patterns(op, identities(def.kind))
    {
        return;
    }
    if def.is_commutative {
        rewriter.try_patterns(op, COMMUTE);
    }
}

#[rustfmt::skip]
fn identities(kind: OpKind) -> &'static [Pattern] {
    use OpKind::*;
    use Pattern as P;
    match kind {
        Abs => const { &[P::exact("abs-of-abs", arithmetic::abs_of_abs)] },
        Add | Sub => const { &[
            P::exact("add-zero", arithmetic::add_zero),
            P::as_mlir_opt("add-float-zero", arithmetic::add_float_zero),
        ] },
        ArgMax => const { &[P::exact("argmax-of-one", arithmetic::argmax_of_one)] },
        Cast => const { &[P::exact("cast-to-same", keep_input)] },
        Clamp => const { &[
            P::exact("unbounded-clamp", clamp::unbounded),
            P::exact("clamp-of-clamp", clamp::clamp_of_clamp),
        ] },
        Concat => const { &[
            P::exact("concat-of-one", concat::single_part),
            P::exact("concat-of-concat", concat::flatten),
        ] },
        Conv2d | DepthwiseConv2d => const { &[
            P::exact("finite-convolution-of-pad", windows::finite_convolution_of_pad),
            P::as_mlir_opt("convolution-of-pad", windows::convolution_of_pad),
        ] },
        Equal => const { &[P::exact("equal-to-itself", arithmetic::equal_to_itself)] },
        IntDiv => const { &[
            P::exact("divide-by-one", arithmetic::divide_by_one),
            P::exact("divide-zero", arithmetic::divide_zero),
        ] },
        MaxPool2d => const { &[
            P::exact("pool-of-one", windows::pool_of_one),
            P::exact("pool-of-pad", windows::pool_of_pad),
            P::as_mlir_opt("pool-of-finite-pad", windows::pool_of_finite_pad),
        ] },
        Mul => const { &[
            P::exact("multiply-by-zero", arithmetic::multiply_by_zero),
            P::exact("multiply-by-one", arithmetic::multiply_by_one),
            P::as_mlir_opt("multiply-by-float-zero", arithmetic::multiply_by_float_zero),
        ] },
        Negate => const { &[P::exact("negate-of-negate", arithmetic::negate_of_negate)] },
        Pad => const { &[
            P::exact("pad-nothing", layout::pad_nothing),
            P::exact("spell-out-pad-value", layout::spell_out_pad_value),
        ] },
        ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct => const { &[
            P::exact("reduce-one", arithmetic::reduce_one),
        ] },
        ReduceSum => const { &[
            P::exact("reduce-one", arithmetic::reduce_one),
            P::as_mlir_opt("sum-one-float", arithmetic::sum_one_float),
        ] },
        Reshape => const { &[
            P::exact("reshape-to-same", layout::reshape_to_same),
            P::exact("reshape-of-reshape", layout::reshape_of_reshape),
        ] },
        Resize => const { &[
            P::exact("exact-resize-to-same", windows::exact_resize_to_same),
            P::as_mlir_opt("resize-to-same", windows::resize_to_same),
        ] },
        Reverse => const { &[P::exact("reverse-nothing", layout::reverse_nothing)] },
        Select => const { &[
            P::exact("select-decided", arithmetic::select_decided),
            P::exact("select-of-not", arithmetic::select_of_not),
        ] },
        Slice => const { &[
            P::exact("whole-slice", slice::whole),
            P::exact("slice-of-concat", slice::of_concat),
            P::exact("slice-of-pad", slice::of_pad),
            P::exact("spell-out-slice-sizes", slice::spell_out_sizes),
        ] },
        TensorCast => const { &[
            P::exact("cast-to-same", keep_input),
            P::exact("tensor-cast-of-cast", layout::cast_of_cast),
        ] },
        Tile => const { &[P::exact("tile-once", layout::tile_once)] },
        Transpose => const { &[
            P::exact("transpose-nothing", layout::transpose_nothing),
            P::exact("transpose-of-transpose", layout::transpose_of_transpose),
            P::exact("transpose-of-ones", layout::transpose_of_ones),
        ] },
        _ => &[],
    }
}

/// Replaces `op` with `value`, if that has its type.
pub fn keep(op: Op, value: Value) -> Option<Edit> {
    (value.ty() == op.ty()).then(|| Edit::replace(value))
}

pub fn keep_input(op: Op) -> Option<Edit> {
    keep(op, op.input(0))
}

/// Gives `op` another first operand.
fn read_from(op: Op, input: Value) -> Option<Edit> {
    let operands = [input].into_iter().chain(op.operands().skip(1));
    Some(Edit::SetOperands(operands.map(|operand| operand.id).collect()))
}

/// The op that makes `value`, if it is a `kind` that another op can look through.
pub fn plain_producer(value: Value, kind: OpKind) -> Option<Op> {
    value.producer(kind).filter(|&op| is_plain(op))
}

/// Whether `op`'s result has its first input's element type, which means the same at every position.
pub fn is_plain(op: Op) -> bool {
    !op.ty().depends_on_position()
        && op.inputs().next().is_some_and(|input| input.ty().element() == op.ty().element())
}
