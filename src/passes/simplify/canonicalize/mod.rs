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
use crate::passes::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use crate::rewrite::{self, Outcome, Rewrite};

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
    if context.is_canonical(module) {
        return Ok(());
    }
    let limit = options.number("max-iterations").unwrap_or(1000);
    let outcome =
        rewrite::iterate(module, limit, |rewriter| _ = rewriter.sweep(|op| pattern(op, context)));
    context.record_outcome(module, outcome);
    if outcome != Outcome::Converged && options.flag("test-convergence") {
        return Err(module
            .op(module.root)
            .error(format_args!("still changes after {}", counted(limit, "iteration")))
            .into());
    }
    Ok(())
}

type Pattern = fn(Op) -> Option<Rewrite>;

/// The first rewrite that applies to `op`. Evaluation comes before any identity.
pub fn pattern(op: Op, context: &Context) -> Option<Rewrite> {
    if op.family() == Family::Constant {
        return None;
    }
    let first_of = |patterns: &[Pattern]| patterns.iter().find_map(|pattern| pattern(op));
    constants::evaluate(op)
        .or_else(|| first_of(exact_patterns(op)))
        .or_else(|| first_of(if context.strict_float { &[] } else { lossy_patterns(op) }))
        .or_else(|| constants::move_to_the_right(op, context.strict_float))
}

/// Rewrites that keep every value.
fn exact_patterns(op: Op) -> &'static [Pattern] {
    use OpKind::*;
    match op.kind() {
        Abs => &[arithmetic::abs_of_abs],
        Add | Sub => &[arithmetic::add_zero],
        ArgMax => &[arithmetic::argmax_of_one],
        Cast => &[keep_input],
        Clamp => &[clamp::unbounded, clamp::clamp_of_clamp],
        Concat => &[concat::single_part, concat::flatten],
        Conv2d | DepthwiseConv2d => &[windows::finite_convolution_of_pad],
        Equal => &[arithmetic::equal_to_itself],
        IntDiv => &[arithmetic::divide_by_one, arithmetic::divide_zero],
        MaxPool2d => &[windows::pool_of_one, windows::pool_of_pad],
        Mul => &[arithmetic::multiply_by_zero, arithmetic::multiply_by_one],
        Negate => &[arithmetic::negate_of_negate],
        Pad => &[layout::pad_nothing, layout::spell_out_pad_value],
        Reshape => &[layout::reshape_to_same, layout::reshape_of_reshape],
        Resize => &[windows::exact_resize_to_same],
        Reverse => &[layout::reverse_nothing],
        Select => &[arithmetic::select_decided, arithmetic::select_of_not],
        Slice => &[slice::whole, slice::of_concat, slice::of_pad, slice::spell_out_sizes],
        TensorCast => &[keep_input, layout::cast_of_cast],
        Tile => &[layout::tile_once],
        Transpose => {
            &[layout::transpose_nothing, layout::transpose_of_transpose, layout::transpose_of_ones]
        }
        _ if op.family() == Family::Reduction => &[arithmetic::reduce_one],
        _ => &[],
    }
}

/// Rewrites that `mlir-opt` applies, although they fail for some values, such as NaN or `-0.0`.
fn lossy_patterns(op: Op) -> &'static [Pattern] {
    use OpKind::*;
    match op.kind() {
        Add | Sub => &[arithmetic::add_float_zero],
        Conv2d | DepthwiseConv2d => &[windows::convolution_of_pad],
        MaxPool2d => &[windows::pool_of_finite_pad],
        Mul => &[arithmetic::multiply_by_float_zero],
        ReduceSum => &[arithmetic::sum_one_float],
        Resize => &[windows::resize_to_same],
        _ => &[],
    }
}

/// Replaces `op` with `value`, if that has its type.
fn keep(op: Op, value: Value) -> Option<Rewrite> {
    (value.ty() == op.ty()).then(|| Rewrite::with(value))?
}

fn keep_input(op: Op) -> Option<Rewrite> {
    keep(op, op.input(0))
}

/// Gives `op` another first operand.
fn read_from(op: Op, input: Value) -> Option<Rewrite> {
    let operands = [input].into_iter().chain(op.operands().skip(1));
    Some(Rewrite::SetOperands(operands.map(|operand| operand.id).collect()))
}

/// The op that makes `value`, if it is a `kind` that another op can look through.
fn plain_producer(value: Value, kind: OpKind) -> Option<Op> {
    value.producer(kind).filter(|&op| is_plain(op))
}

/// Whether `op`'s result has its first input's element type, which means the same at every position.
fn is_plain(op: Op) -> bool {
    !op.ty().is_per_axis()
        && op.inputs().next().is_some_and(|input| input.ty().element() == op.ty().element())
}

fn is_float(value: Value) -> bool {
    value.ty().number().is_some_and(|ty| ty.is_float())
}
