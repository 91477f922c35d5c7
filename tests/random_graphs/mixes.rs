//! The kinds of graph: which steps each is made of, and which passes it is put through.

use tosa_opt::Release;

use crate::graph::{Idiom, Mix, Recipe, Step};
use crate::numbers::Element;
use crate::passes::{close, exact, graded};
use crate::steps::{
    consumers, control, draft, elementwise, exported, identities, idle_layout, idle_windows,
    illegal, layout, legacy, mended, npu_arithmetic, npu_layers, npu_layout, quantized, small_npu,
    wide, windows,
};

pub const MIXES: [&Mix; 15] = [
    &ALL_OPS,
    &LEGACY,
    &EXPORTED,
    &LAYOUT,
    &IDENTITIES,
    &ILLEGAL,
    &MENDED,
    &EMPTY,
    &CONSUMERS,
    &DRAFT,
    &WIDE,
    &WEIGHTS,
    &QUANTIZED,
    &SMALL_NPU,
    &SLOW_ON_NPU,
];

/// It occurs once for each op that has an operand.
const ANY_OP: &str = " : (tensor";

const FLOATS: &[Element] = &["f32", "f32", "f16", "bf16"];
const NUMBERS: &[Element] = &["f32", "f32", "f16", "bf16", "f64", "i32", "i32"];
const ANY: &[Element] = &["f32", "f16", "bf16", "i32", "i16", "i8", "i1"];
const PIXELS: &[Element] = &["f32", "f16", "i8"];

const COMMON_STEPS: &[(usize, Step)] = &[
    (3, elementwise::unary),
    (4, elementwise::binary),
    (2, elementwise::select),
    (1, elementwise::negate),
    (3, elementwise::mul),
    (2, elementwise::quotient),
    (1, elementwise::scale),
    (3, elementwise::clamp),
    (2, elementwise::cast),
    (1, elementwise::table),
    (3, elementwise::rescale),
    (2, layout::transpose),
    (4, layout::transposed),
    (2, layout::reshape),
    (2, layout::slice),
    (2, layout::pad),
    (2, layout::concat),
    (1, layout::reverse),
    (1, layout::tile),
    (1, layout::gather),
    (2, layout::reduce),
    (1, layout::argmax),
    (7, windows::convolution),
    (3, windows::pool),
    (1, windows::matmul),
    (2, control::call),
    (1, control::branch),
    (1, control::repeat),
];

pub const ALL_OPS: Mix = Mix {
    name: "all-ops",
    release: Release::Llvm22,
    graphs_per_seed: 1,
    recipe: Recipe::Chains(COMMON_STEPS),
    passes: &[
        exact("--tosa-layerwise-constant-fold", ANY_OP, 50),
        exact("--tosa-layerwise-constant-fold=subgraphs=false", ANY_OP, 50),
        exact("--canonicalize=test-convergence", ANY_OP, 50),
        graded("--emulate=22 --canonicalize", ANY_OP, 50),
        exact("--cse", "tosa.", 30),
        exact("--inline", "call", 10),
        exact("--symbol-dce", "func.func", 2),
        exact("--strip-debuginfo --mlir-print-debuginfo", "loc(unknown)", 50),
        exact("--tosa-infer-shapes", "?", 20),
        exact("--tosa-set-input-shapes=shapes=SHAPES", "?", 20),
        graded("--tosa-optional-decompositions", "_conv2d", 10),
        exact("--strict-float --tosa-optional-decompositions", "_conv2d", 2),
        exact("--tosa-reduce-transposes", "tosa.transpose", 15),
        graded("--tosa-fuse-conv-affine", "tosa.mul", 4),
        graded("--tosa-scale-reciprocal", "tosa.select", 2),
        exact("--tosa-optimize", ANY_OP, 50),
        graded("--tosa-optimize=reassociate", ANY_OP, 50),
        close("--tosa-legalize=LAX", "64>", 2).or_refusing(),
        exact("--tosa-convert-integer-type-to-signless", "ui8", 2),
        close("--tosa-narrow-i64-to-i32=aggressive-rewrite", "i64>", 5).only_once(),
        close("--tosa-narrow-f64-to-f32=aggressive-rewrite", "f64>", 5).only_once(),
        exact("--tosa-gather-scatter-hardening", "tosa.minimum", 1).or_refusing(),
        exact("--tosa-arith-const-to-tosa-const", "arith.constant", 30),
        exact("--output-version=17", "\"tosa.", 15),
        exact("--output-version=18", "value =", 15),
        exact("--output-version=19", "value =", 15),
        exact("--output-version=20", "value =", 25),
        exact("--output-version=21", "\"", 25),
        exact("--output-version=22", "\"", 10),
        exact("--output-version=23", "\"", 10),
        exact("--output-version=24", "values(", 50),
    ],
};

/// What only old releases allow: operands of different ranks, and a pad without a value.
const LEGACY: Mix = Mix {
    name: "legacy",
    release: Release::Llvm19,
    graphs_per_seed: 1,
    recipe: Recipe::Idioms(&[
        (&["f32", "i32"], elementwise::binary),
        (&["f32", "i32"], elementwise::select),
        (&["f32", "i32"], legacy::operand_of_lower_rank),
        (&["f32", "i32", "i8"], legacy::pad_without_value),
    ]),
    passes: &[
        exact("--tosa-make-broadcastable", "tosa.reshape", 10),
        exact("--canonicalize=test-convergence", "tosa.const", 10),
        exact("--tosa-optimize", "tosa.const", 10),
        exact("--output-version=22", "values =", 25),
    ],
};

/// The runs of ops that exporters write.
const EXPORTED: Mix = Mix {
    name: "exported",
    release: Release::Llvm22,
    graphs_per_seed: 1,
    recipe: Recipe::Chains(&[
        (1, elementwise::unary),
        (2, elementwise::cast),
        (4, exported::reshaped),
        (3, exported::layout_chain),
        (1, exported::shuffle),
        (1, exported::split),
        (5, exported::linear_layer),
        (2, exported::extrema),
        (1, exported::tiled_operand),
        (1, exported::slices),
        (1, exported::square),
    ]),
    passes: &[
        exact("--tosa-optimize", "tosa.reshape", 50),
        graded("--tosa-optimize=reassociate", "tosa.mul", 30),
    ],
};

/// Layout ops on arguments, where no constant or reduction hides an element that has gone astray.
const LAYOUT: Mix = Mix {
    name: "layout",
    release: Release::Llvm22,
    graphs_per_seed: 3,
    recipe: Recipe::Idioms(&[
        (ANY, exported::layout_chain),
        (ANY, exported::sliced_chain),
        (ANY, exported::sliced_chain),
        (ANY, exported::reshaped),
        (ANY, exported::shuffle),
        (ANY, layout::transposed),
    ]),
    passes: &[
        exact("--tosa-optimize", ANY_OP, 50),
        exact("--tosa-reduce-transposes=relocate", "tosa.transpose", 10),
    ],
};

const IDLE_OPS: &[Idiom] = &[
    (FLOATS, identities::add_zero),
    (NUMBERS, identities::add_zero),
    (FLOATS, identities::multiply_by_zero_or_one),
    (&["i32", "i32", "i16"], identities::multiply_by_zero_or_one),
    (&["i32"], identities::divide),
    (&["i32", "f32"], identities::compare_with_itself),
    (&["f32", "f16", "i32", "i8"], identities::twice),
    (&["f32", "f16", "i32", "i8"], identities::twice),
    (ANY, identities::decided_select),
    (&["f32", "f16", "i32"], identities::reduce_one),
    (&["f32", "f16", "i32"], identities::reduce_one),
    (ANY, identities::tensor_casts),
    (&["f32", "f16"], identities::power),
    (&["f32"], identities::quotient),
    (&["f32", "f16", "bf16"], identities::meet_special_values),
    (&["i32", "i16", "i8"], identities::meet_special_values),
    (PIXELS, elementwise::clamp),
    (ANY, elementwise::cast),
    (FLOATS, exported::extrema),
    (FLOATS, exported::extrema),
    (FLOATS, exported::extrema_with_zeros_like),
    (NUMBERS, exported::tiled_operand),
    (ANY, exported::split),
    (ANY, idle_layout::idle_op),
    (ANY, idle_layout::idle_op),
    (ANY, idle_layout::nested_concat),
    (ANY, idle_layout::slice_to_the_end),
    (ANY, idle_layout::reshape_by_own_size),
    (PIXELS, idle_windows::convolution_of_pad),
    (PIXELS, idle_windows::pool_of_pad),
    (FLOATS, idle_windows::pool_of_pad),
    (PIXELS, idle_windows::pool_of_one),
    (PIXELS, idle_windows::pool_of_one),
    (PIXELS, idle_windows::resize_to_same),
    (&["i16", "i32"], idle_windows::resize_to_same),
    (&["f32", "i8"], idle_windows::pointwise_convolution),
];

/// Ops that do nothing or nearly nothing, which the local rules look for.
const IDENTITIES: Mix = Mix {
    name: "identities",
    release: Release::Llvm22,
    graphs_per_seed: 12,
    recipe: Recipe::Idioms(IDLE_OPS),
    passes: &[
        exact("--canonicalize=test-convergence", ANY_OP, 30),
        graded("--emulate=22 --canonicalize", ANY_OP, 30),
        exact("--tosa-optimize", ANY_OP, 40),
        graded("--fast-math --tosa-optimize", ANY_OP, 40),
        graded("--tosa-scale-reciprocal=denormals", "tosa.select", 1),
        graded("--output-version=19 --tosa-optional-decompositions", "fully_connected", 1)
            .or_refusing()
            .only_once(),
    ],
};

/// What a target does not take as it is.
const ILLEGAL: Mix = Mix {
    name: "illegal",
    release: Release::Llvm22,
    graphs_per_seed: 3,
    recipe: Recipe::Idioms(&[
        (&["i1"], illegal::bitwise_on_bools),
        (&["i8", "i16"], illegal::narrow_arithmetic),
        (&["i32"], illegal::wide_clamp),
        (&["f32", "f16", "i1"], illegal::missing_cast),
        (&["i8", "i16"], illegal::unsigned_op),
        (&["i8", "i16", "i32"], illegal::inexact_rescale),
        (&["f32", "f16"], illegal::whole_power),
        (&["f32", "i32"], illegal::open_size),
        (&["i1"], illegal::wide_mask),
    ]),
    passes: &[
        exact("--strict-float --target=iree", ANY_OP, 30).or_refusing(),
        exact("--strict-float --target=tosa-1.0", ANY_OP, 30).or_refusing(),
        graded("--target=tosa-1.0", ANY_OP, 30).or_refusing(),
        exact("--target=ethos-u", ANY_OP, 15).or_refusing(),
        exact("--tosa-convert-integer-type-to-signless", "ui", 5),
    ],
};

/// What breaks one of TOSA's rules, and has a mend.
const MENDED: Mix = Mix {
    name: "mended",
    release: Release::Llvm22,
    graphs_per_seed: 3,
    recipe: Recipe::Idioms(&[
        (&["i8", "f32"], mended::long_concat),
        (&["i8", "f32"], mended::high_rank),
        (&["i8", "f32"], mended::high_rank),
        (&["i32", "f32"], mended::high_rank),
        (&["i8", "i16", "i32"], mended::unsigned_rescale),
        (&["i8", "i16", "i32"], mended::unsigned_rescale),
        (&["i8", "f32"], mended::sparse_resize),
        (&["i8", "f32"], mended::sparse_resize),
        (&["i8", "i16", "bf16", "f32"], mended::narrow_product),
        (&["i8"], mended::i4_weights),
        (&["i8", "f32"], mended::unrealized_cast),
    ]),
    passes: &[graded("--target=tosa-1.0", ANY_OP, 50).or_refusing().only_once()],
};

const EMPTY: Mix = Mix {
    name: "empty",
    release: Release::Llvm19,
    graphs_per_seed: 1,
    recipe: Recipe::Idioms(&[(&["i32", "f32"], mended::empty_part)]),
    passes: &[exact("--target=iree", "<0x", 90)],
};

/// What IREE or Arm's tools fail on.
const CONSUMERS: Mix = Mix {
    name: "consumers",
    release: Release::Llvm22,
    graphs_per_seed: 3,
    recipe: Recipe::Idioms(&[
        (FLOATS, consumers::extremum),
        (FLOATS, consumers::extremum),
        (FLOATS, consumers::extremum),
        (&["i32"], consumers::integer_argmax),
        (&["f32"], consumers::high_power),
        (ANY, consumers::dynamic_tile),
        (ANY, consumers::asserted_size),
        (&["f16"], consumers::narrow_pool),
        (&["f32", "i8"], consumers::dynamic_batch),
        (&["i16"], consumers::sums_of_48_bits),
        (&["f32"], consumers::stateful_branch),
        (&["f32"], consumers::mask_in_a_resource),
    ]),
    passes: &[
        graded("--target=iree", ANY_OP, 50).or_refusing().only_once(),
        graded("--target=tosa-1.0", ANY_OP, 20).or_refusing().only_once(),
    ],
};

/// What the 1.1 draft adds.
const DRAFT: Mix = Mix {
    name: "draft",
    release: Release::Llvm24,
    graphs_per_seed: 2,
    recipe: Recipe::Idioms(&[
        (PIXELS, draft::adaptive_pool),
        (&["f32", "f16", "i32", "i8", "i1"], draft::row_gather),
        (&["f32", "f16", "i8"], draft::argmin),
        (&["i8", "i16", "i32"], draft::unsigned_cast),
        (&["f32", "i8"], draft::batched_matmul),
        (&["f16", "bf16"], draft::mixed_matmul),
        (&["i1"], layout::gather),
        (&["f32", "f16"], draft::reshape_without_scales),
    ]),
    passes: &[
        exact("--strict-float --tosa-downgrade-1-1-to-1-0", "tosa.", 30),
        graded("--tosa-downgrade-1-1-to-1-0", "tosa.", 30),
        exact("--tosa-optimize", "tosa.", 10),
        exact("--output-version=22", "values =", 30),
    ],
};

/// Ops on `i64` and `f64`, of which narrowing must take the safe ones and refuse the others.
const WIDE: Mix = Mix {
    name: "wide",
    release: Release::Llvm22,
    graphs_per_seed: 5,
    recipe: Recipe::Idioms(&[
        (&["i8", "i16", "i32", "i32", "i1"], wide::integers),
        (&["i64"], wide::integers),
        (&["i32", "i64"], wide::index),
        (&["f32", "f32", "f16", "f64"], wide::floats),
        (&["f16", "f16", "bf16"], wide::singles),
        (&["i64", "f64"], identities::meet_special_values),
    ]),
    passes: &[
        exact("--tosa-narrow-i64-to-i32", "i64>", 10).or_refusing().only_once(),
        exact("--tosa-narrow-i64-to-i32=convert-function-boundaries", "i64>", 20).or_refusing(),
        exact("--strict-float --tosa-narrow-f64-to-f32", "f64>", 1).or_refusing().only_once(),
        close("--tosa-narrow-f64-to-f32", "f64>", 3).or_refusing().only_once(),
        exact("--strict-float --tosa-narrow-f32-to-f16", "f32>", 1).or_refusing().only_once(),
        exact("--strict-float --target=iree", "64>", 20).or_refusing(),
        exact("--tosa-optimize", ANY_OP, 20),
    ],
};

const WEIGHTS: Mix = Mix {
    name: "weights",
    release: Release::Llvm22,
    graphs_per_seed: 1,
    recipe: Recipe::Models(&[wide::large_weight]),
    passes: &[
        graded("--tosa-store-weights=type=f16", "tosa.cast", 90),
        graded("--tosa-store-weights=type=bf16", "tosa.cast", 90),
    ],
};

/// Models of 8-bit tensors that compute in floats.
const QUANTIZED: Mix = Mix {
    name: "quantized",
    release: Release::Llvm22,
    graphs_per_seed: 1,
    recipe: Recipe::Idioms(&[
        (&["i8"], quantized::float_island),
        (&["i8"], quantized::dequantized_arithmetic),
    ]),
    passes: &[
        exact("--target=ethos-u85", "f32", 15).or_refusing(),
        graded("--fast-math --target=ethos-u85", "f32", 50).or_refusing(),
    ],
};

/// What Vela needs in other terms, mostly for the Ethos-U55.
const SMALL_NPU: Mix = Mix {
    name: "small-npu",
    release: Release::Llvm22,
    graphs_per_seed: 3,
    recipe: Recipe::Idioms(&[
        (&["i8", "i16", "i32"], small_npu::masked),
        (&["i8", "i16"], small_npu::on_bits),
        (&["i8", "i16", "i32"], small_npu::along_axis),
        (&["i8", "i16", "i32"], small_npu::along_axis),
        (&["i32"], small_npu::many_sums),
        (&["i32"], small_npu::large_transpose),
        (&["i8"], small_npu::sliced_batch),
        (&["i8"], small_npu::wide_layer),
        (&["i8", "i32"], small_npu::idle_branch),
        (&["i8", "i32"], small_npu::constant_indices),
        (&["i8"], small_npu::resize),
        (&["i8"], small_npu::resize),
        (&["i8"], small_npu::strided_convolution),
        (&["i8"], small_npu::strided_convolution),
    ]),
    passes: &[
        exact("--target=ethos-u55", ANY_OP, 50).or_refusing(),
        exact("--target=ethos-u85", ANY_OP, 5).or_refusing(),
    ],
};

/// What an Ethos-U runs faster in another form.
pub const SLOW_ON_NPU: Mix = Mix {
    name: "slow-on-npu",
    release: Release::Llvm22,
    graphs_per_seed: 3,
    recipe: Recipe::Models(&[
        npu_layers::dilated,
        npu_layers::widely_dilated,
        npu_layers::dilated_line,
        npu_layers::dilated_line,
        npu_layers::long_stride,
        npu_layers::long_stride,
        npu_layers::gathered_channels,
        npu_layers::sliced_layer,
        npu_layers::transposed,
        npu_layers::bilinear,
        npu_layers::global_mean,
        npu_layers::large_max_pool,
        npu_arithmetic::normalized_colours,
        npu_arithmetic::prelu,
        npu_arithmetic::square,
        npu_arithmetic::distance_from_extremum,
        npu_arithmetic::distance_from_extremum,
        npu_arithmetic::twice_widened_sum,
        npu_arithmetic::gated_by_itself,
        npu_layout::grouped_queries,
        npu_layout::cache_update,
        npu_layout::recut_concat,
        npu_layout::layout_chain,
        npu_layout::narrow_last_axis,
    ]),
    passes: &[
        exact("--target=ethos-u55", ANY_OP, 50).or_refusing().only_once(),
        exact("--target=ethos-u85", ANY_OP, 50).or_refusing().only_once(),
    ],
};
