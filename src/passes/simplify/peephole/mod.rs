//! The local rewrites that `--tosa-optimize` has beyond those of `--canonicalize`, which keeps to
//! what tests written for `mlir-opt` expect.

mod arithmetic;
mod casts;
mod layout;
mod windows;

use super::canonicalize::{add_float_zero, sum_one_float};
use crate::dialect::{Family, Module, Op, OpKind};
use crate::passes::Context;
use crate::rewrite::{MAX_ITERATIONS, Pattern};

pub use arithmetic::extrema_as_clamp;

pub fn run(module: &mut Module, context: &mut Context) {
    context.rewriter(module).iterate(MAX_ITERATIONS, |rewriter| {
        rewriter.sweep(|rewriter, op| {
            const BROADCAST: &[Pattern] =
                &[Pattern::exact("broadcast-tile", layout::broadcast_tile)];
            let broadcasts = rewriter.module().op(op).family() == Family::Broadcast;
            if !rewriter.try_patterns(op, patterns(rewriter.module().op(op))) && broadcasts {
                rewriter.try_patterns(op, BROADCAST);
            }
        });
    });
}

#[rustfmt::skip]
fn patterns(op: Op) -> &'static [Pattern] {
    use OpKind::*;
    use Pattern as P;
    match op.kind() {
        Add | Sub => const { &[P::rounding("drop-added-zero", add_float_zero)] },
        AvgPool2d => const { &[
            P::exact("integer-average-of-one", windows::integer_average_of_one),
            P::rounding("average-of-one", windows::average_of_one),
        ] },
        AvgPool2dAdaptive | MaxPool2dAdaptive => const { &[P::exact("fixed-pool-window", windows::fixed_window)] },
        Cast => const { &[P::exact("cast-of-cast", casts::cast_of_cast)] },
        Concat => const { &[P::exact("concat-of-slices", layout::concat_of_slices)] },
        Dim => const { &[P::exact("dim-of-static-size", layout::static_dim)] },
        Identity => const { &[P::exact("drop-identity", layout::identity)] },
        Maximum | Minimum => const { &[
            P::exact("extrema-as-clamp", extrema_as_clamp),
            P::rounding("swapped-extrema-as-clamp", arithmetic::swapped_extrema_as_clamp),
        ] },
        MaxPool2d => const { &[P::exact("maximum-of-one", windows::maximum_of_one)] },
        Pow => const { &[P::rounding("constant-power", arithmetic::constant_power)] },
        Reciprocal => const { &[P::rounding("reciprocal-of-root", arithmetic::reciprocal_of_root)] },
        ReduceSum => const { &[P::rounding("drop-sum-of-one", sum_one_float)] },
        Reverse => const { &[P::exact("reverse-of-reverse", layout::reverse_of_reverse)] },
        RowGather => const { &[P::exact("row-gather-as-gather", layout::gather_of_one_row)] },
        Slice => const { &[
            P::exact("whole-dynamic-slice", layout::whole_slice),
            P::exact("slice-of-slice", layout::slice_of_slice),
        ] },
        _ => &[],
    }
}
