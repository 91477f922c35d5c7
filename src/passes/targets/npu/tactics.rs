//! The rules that may make a model faster on an NPU, in the order in which they are tried.

use super::planner::{PLAN_FOR_U55, PLAN_FOR_U85};
use crate::passes::rules::layers::{channels, dilations, strides, sums, taps, upsampling};
use crate::passes::rules::{
    attention, concat, extrema, layout, per_channel, rescales, scatter, slice, tables, windows,
};
use crate::passes::simplify::layout::proposals::{HOIST_LAYOUT_OP, SINK_LAYOUT_OP};
use crate::rewrite::{Pattern, Patterns};

pub struct Tactic {
    /// Where several match an op, the one that gains most is taken.
    pub alternatives: &'static [Pattern],
    /// Tried on what an alternative has touched before that is judged, since it may gain only with them.
    pub follow_ups: &'static [Tactic],
}

const fn alone(alternatives: &'static [Pattern]) -> Tactic {
    Tactic { alternatives, follow_ups: &[] }
}

/// For rules that leave layout ops behind.
const fn with_new_layout(alternatives: &'static [Pattern]) -> Tactic {
    Tactic { alternatives, follow_ups: &[PLAN, SPLIT, TABLES, MOVE_LAYOUT_OPS] }
}

const PLAN: Tactic = alone(&[PLAN_FOR_U55, PLAN_FOR_U85]);
const TABLES: Tactic = alone(&[tables::FUNCTION_AS_TABLE]);
const MOVE_LAYOUT_OPS: Tactic = alone(&[SINK_LAYOUT_OP, HOIST_LAYOUT_OP]);
const SPLIT: Tactic =
    Tactic { alternatives: &[channels::SPLIT_LAYER], follow_ups: &[PLAN, TABLES] };

/// Those that need an op as its exporter wrote it come before those that would hide it.
pub const TACTICS: &[Tactic] = &[
    alone(&[taps::DROP_DEAD_TAPS, rescales::RESCALE_NOTHING]),
    with_new_layout(&[attention::MATMUL_OF_TILE]),
    with_new_layout(&[scatter::SCATTER_AS_SELECT, scatter::SCATTER_AS_EXTREMA]),
    with_new_layout(&[channels::GATHER_IN_WEIGHTS, strides::STRIDE_AS_DEPTH]),
    alone(&[
        per_channel::PRELU_AS_SUM,
        rescales::REDUCE_BEFORE_WIDENING,
        rescales::UNSCALE_OPERANDS,
        rescales::WIDEN_IN_ONE_STEP,
        rescales::WIDEN_EACH_OPERAND,
        sums::SUM_AS_DEPTHWISE,
        upsampling::BILINEAR_OF_ONE_PIXEL,
    ]),
    TABLES,
    Tactic { alternatives: &[per_channel::SPLIT_BY_CHANNEL], follow_ups: &[TABLES] },
    with_new_layout(&[
        dilations::FOLD_DILATION,
        dilations::STUFF_DILATION,
        dilations::SPACE_TO_BATCH,
    ]),
    with_new_layout(&[upsampling::TRANSPOSED_LAYER_IN_PHASES, upsampling::BILINEAR_IN_PHASES]),
    SPLIT,
    with_new_layout(&[slice::CONCAT_OF_PIECES]),
    PLAN,
    MOVE_LAYOUT_OPS,
    alone(&[extrema::REDUCE_TRANSPOSED, extrema::REDUCE_IN_TWO_STEPS, extrema::SEPARATE_MAX_POOL]),
];

/// These never cost anything, and are applied to whatever another rule leaves.
pub static CLEAN_UPS: Patterns = Patterns::new(&[
    concat::CONCAT_OF_ONE,
    concat::CONCAT_OF_SLICES,
    layout::RESHAPE_TO_SAME,
    layout::RESHAPE_OF_RESHAPE,
    layout::SHARE_RESHAPE,
    layout::TRANSPOSE_NOTHING,
    slice::WHOLE_SLICE,
    slice::SLICE_OF_CONCAT,
    slice::SLICE_OF_SLICE,
    windows::FINITE_CONVOLUTION_OF_PAD,
    windows::POOL_OF_PAD,
]);
