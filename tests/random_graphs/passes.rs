//! The passes under test.

#[derive(Clone, Copy, PartialEq)]
pub enum Promise {
    /// The same bits.
    Exact,
    /// The same numbers where arithmetic is exact, as `--check-equivalence` judges.
    Close,
}

pub struct Pass {
    /// `SHAPES` stands for the shapes of the graph's arguments, and `LAX` for a target that can
    /// be given any graph.
    pub flags: &'static str,
    pub promise: Promise,
    /// Text that occurs more or less often once the pass has done its own work. Most passes also
    /// move constants, so any change at all would prove nothing.
    pub sign: &'static str,
    /// The least share of the graphs that must show the sign.
    pub percentage: usize,
    /// Whether running it again and again comes to change nothing.
    pub converges: bool,
}

const fn exact(flags: &'static str, sign: &'static str, percentage: usize) -> Pass {
    Pass { flags, promise: Promise::Exact, sign, percentage, converges: true }
}

const fn close(flags: &'static str, sign: &'static str, percentage: usize) -> Pass {
    Pass { flags, promise: Promise::Close, sign, percentage, converges: true }
}

/// Each run adds casts at the function's boundary, as in mlir-opt.
const fn narrowing(flags: &'static str, sign: &'static str) -> Pass {
    Pass { converges: false, ..close(flags, sign, 5) }
}

pub const PASSES: &[Pass] = &[
    exact("--tosa-layerwise-constant-fold", " : (tensor", 50),
    exact("--tosa-layerwise-constant-fold=subgraphs=false", " : (tensor", 50),
    exact("--canonicalize=test-convergence", " : (tensor", 50),
    exact("--cse", "tosa.", 30),
    exact("--inline", "call", 10),
    exact("--symbol-dce", "func.func", 2),
    exact("--strip-debuginfo --mlir-print-debuginfo", "loc(unknown)", 50),
    exact("--tosa-infer-shapes", "?", 20),
    exact("--tosa-set-input-shapes=shapes=SHAPES", "?", 20),
    exact("--tosa-make-broadcastable", "tosa.reshape", 4),
    close("--tosa-optional-decompositions", "_conv2d", 10),
    exact("--tosa-reduce-transposes", "tosa.transpose", 15),
    close("--tosa-fuse-conv-affine", "tosa.mul", 4),
    exact("--tosa-scale-reciprocal", "tosa.select", 2),
    exact("--tosa-optimize", " : (tensor", 50),
    close("--tosa-optimize=reassociate", " : (tensor", 50),
    close("--tosa-legalize=LAX", "64>", 5),
    exact("--tosa-convert-integer-type-to-signless", "ui8", 2),
    narrowing("--tosa-narrow-i64-to-i32=aggressive-rewrite", "i64>"),
    narrowing("--tosa-narrow-f64-to-f32=aggressive-rewrite", "f64>"),
    exact("--tosa-arith-const-to-tosa-const", "arith.constant", 30),
    exact("--output-version=17", "\"tosa.", 15),
    exact("--output-version=18", "value =", 15),
    exact("--output-version=19", "value =", 15),
    exact("--output-version=20", "value =", 25),
    exact("--output-version=21", "\"", 25),
    exact("--output-version=22", "\"", 10),
    exact("--output-version=23", "\"", 10),
    exact("--output-version=24", "values(", 50),
];

/// What the graphs of exporters' patterns are put through.
pub const OPTIMIZERS: &[Pass] = &[
    exact("--tosa-optimize", "tosa.reshape", 50),
    close("--tosa-optimize=reassociate", "tosa.mul", 30),
];

/// Each must be applied to some of those graphs.
pub const OPTIMIZER_RULES: &[&str] = &[
    "absorb-in-earlier-ops",
    "absorb-in-later-ops",
    "broadcast-tile",
    "cast-of-cast",
    "change-layout",
    "change-shape",
    "concat-of-slices",
    "constant-power",
    "add-float-zero",
    "drop-identity",
    "extrema-as-clamp",
    "merge-reshapes-and-transposes",
    "slice-of-slice",
];
