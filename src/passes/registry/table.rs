//! Each pass that can be asked for by name, and how its options are read.

use strum::VariantNames;

use super::options::{OptionText, Result};
use super::{parse_pipeline, shapes};
use crate::dialect::profiles::Requirements;
use crate::ir::{Extension, Level, Profile, SpecVersion, TargetEnv};
use crate::passes::context::{FoldOptions, Pass};
use crate::passes::convert::downgrade;
use crate::passes::inspect::{extract, op_stats, validate, view_op_graph};
use crate::passes::legalize::{
    decompose, harden, infer_shapes, integer_io, local, retype, scale_reciprocal, set_input_shapes,
    store_weights,
};
use crate::passes::simplify::{
    affine, canonicalize, cse, inline, layout, strip_debuginfo, symbol_dce,
};
use crate::passes::targets::legalize;
use crate::passes::{fold, lower, optimize};
use crate::tensor::FloatFormat;

pub const OPTIMIZE: &str = "tosa-optimize";
pub const LEGALIZE: &str = "tosa-legalize";
pub const VALIDATE: &str = "tosa-validate";

pub struct Entry {
    pub name: &'static str,
    pub summary: &'static str,
    /// Gets the name, and reads the options.
    make: Make,
}

type Make = fn(&'static str, &mut OptionText) -> Result<Pass>;

impl Entry {
    pub(super) fn with_options(&self, text: &str) -> Result<Pass> {
        let mut options = OptionText::parse(text)?;
        let pass = (self.make)(self.name, &mut options)?;
        options.finish().map(|()| pass.written_with(text.trim()))
    }
}

const fn entry(name: &'static str, summary: &'static str, make: Make) -> Entry {
    Entry { name, summary, make }
}

/// Every pass, in the order in which they are listed for the user.
#[rustfmt::skip]
pub static REGISTRY: &[Entry] = &[
    entry("tosa-layerwise-constant-fold", "Evaluate ops whose operands are constant",
        |name, text| Ok(Pass::new(name, fold::run, folding(text)?))),
    entry(OPTIMIZE, "Fold, simplify, and cancel transposes and reshapes",
        |name, text| Ok(Pass::new(name, optimize::run, optimizing(text)?))),
    entry("canonicalize", "Simplify ops, fold splats and drop dead code",
        |name, text| Ok(Pass::new(name, canonicalize::run, canonicalizing(text)?))),
    entry("cse", "Merge ops that compute the same thing",
        |name, _| Ok(Pass::new(name, cse::run, cse::Options::default()))),
    entry("inline", "Replace calls with their functions' bodies",
        |name, text| Ok(Pass::new(name, inline::run, inlining(text)?))),
    entry("symbol-dce", "Drop private functions that nothing uses",
        |name, _| Ok(Pass::plain(name, |module, _| symbol_dce::run(module)))),
    entry("strip-debuginfo", "Replace every location with `unknown`",
        |name, _| Ok(Pass::plain(name, |module, _| strip_debuginfo::run(module)))),
    entry("tosa-infer-shapes", "Propagate shapes through TOSA ops",
        |name, text| Ok(Pass::new(name, infer_shapes::run, inferring(text)?))),
    entry("tosa-set-input-shapes", "Pin dynamic argument sizes and propagate them",
        |name, text| Ok(Pass::new(name, set_input_shapes::run, shapes::pinning(text)?))),
    entry("tosa-experimental-input-shape", "Pin argument shapes, and infer nothing",
        |name, text| Ok(Pass::new(name, set_input_shapes::pin_only, shapes::requests(text, "args")?))),
    entry("tosa-make-broadcastable", "Reshape elementwise inputs to the same rank",
        |name, _| Ok(Pass::plain(name, local::make_broadcastable))),
    entry("tosa-optional-decompositions", "Rewrite special convolutions as simpler ops",
        |name, _| Ok(Pass::plain(name, decompose::run))),
    entry("tosa-reduce-transposes", "Cancel transposes across the ops between them",
        |name, text| Ok(Pass::new(name, layout::reduce_transposes, reducing_transposes(text)?))),
    entry("tosa-fuse-conv-affine", "Fold batch norms into float convolutions",
        |name, _| Ok(Pass::plain(name, affine::fuse_on_request))),
    entry("tosa-scale-reciprocal", "Keep f32 reciprocals clear of subnormals",
        |name, text| Ok(Pass::new(name, scale_reciprocal::run, scaling_reciprocals(text)?))),
    entry("tosa-convert-integer-type-to-signless", "Drop the sign from integer tensor types",
        |name, _| Ok(Pass::without_options(name, retype::drop_signs))),
    entry("tosa-narrow-i64-to-i32", "Narrow i64 tensors to i32",
        |name, text| Ok(Pass::new(name, retype::narrow_integers, narrowing(text)?))),
    entry("tosa-narrow-f64-to-f32", "Narrow f64 tensors to f32",
        |name, text| Ok(Pass::new(name, retype::narrow_floats, narrowing(text)?))),
    entry("tosa-narrow-f32-to-f16", "Narrow f32 tensors to f16",
        |name, text| Ok(Pass::new(name, retype::narrow_to_halves, narrowing(text)?))),
    entry("tosa-store-weights", "Store large f32 weights as type=f16 or bf16",
        |name, text| Ok(Pass::new(name, store_weights::run, storing(text)?))),
    entry("tosa-integer-io", "Leave quantizing and dequantizing to the caller",
        |name, _| Ok(Pass::without_options(name, integer_io::run))),
    entry("tosa-gather-scatter-hardening", "Hold the indices of gather and scatter in range",
        |name, _| Ok(Pass::without_options(name, harden::run))),
    entry("tosa-arith-const-to-tosa-const", "Turn tensor arith.constant into tosa.const",
        |name, _| Ok(Pass::plain(name, local::own_constants))),
    entry("tosa-downgrade-1-1-to-1-0", "Rewrite the 1.1 draft's ops as TOSA 1.0's",
        |name, _| Ok(Pass::without_options(name, downgrade::run))),
    entry(LEGALIZE, "Mend what validation would reject",
        |name, text| Ok(Pass::new(name, legalize::run, requirements(text)?))),
    entry(VALIDATE, "Check TOSA's profiles, extensions and levels",
        |name, text| Ok(Pass::new(name, validate::run, requirements(text)?))),
    entry("tosa-attach-target", "Record the target that validation checks",
        |name, text| Ok(Pass::new(name, validate::attach_target, target_env(text)?))),
    entry("tosa-to-linalg-pipeline", "Simplify, then run both linalg lowerings",
        |name, text| Ok(Pass::new(name, lower::pipeline, lowering_pipeline(text)?))),
    entry("tosa-to-linalg", "Lower elementwise ops and reductions to linalg",
        |name, text| Ok(Pass::new(name, lower::to_linalg, generic_loops(text)?))),
    entry("tosa-to-linalg-named", "Lower products and pools to named linalg ops",
        |name, text| Ok(Pass::new(name, lower::to_linalg_named, kernel_layout(text)?))),
    entry("tosa-to-arith", "Lower constants and apply_scale to arith",
        |name, text| Ok(Pass::new(name, lower::to_arith, arithmetic(text)?))),
    entry("tosa-to-tensor", "Lower reshape, slice, pad and concat to tensor",
        |name, _| Ok(Pass::without_options(name, lower::to_tensor))),
    entry("tosa-to-scf", "Lower control flow and scatter to scf",
        |name, _| Ok(Pass::without_options(name, lower::to_scf))),
    entry("tosa-to-mlprogram", "Lower variables to ml_program",
        |name, _| Ok(Pass::without_options(name, lower::to_ml_program))),
    entry("tosa-extract", "Keep only the ops between values: from=%1,%2 to=%9",
        |name, text| Ok(Pass::new(name, extract::run, extracting(text)?).naming_values())),
    entry("view-op-graph", "Print the graph for Graphviz",
        |name, text| Ok(Pass::new(name, view_op_graph::run, drawing(text)?).naming_values())),
    entry("print-op-stats", "Count the ops by name",
        |name, text| Ok(Pass::new(name, op_stats::run, op_stats::Options { as_json: text.flag("json")? }))),
];

fn max_growth(text: &mut OptionText) -> Result<usize> {
    Ok(text.number("max-growth", "a number of bytes")?.unwrap_or(0))
}

fn folding(text: &mut OptionText) -> Result<FoldOptions> {
    Ok(FoldOptions {
        max_growth: max_growth(text)?,
        folds_groups: text.flag_or("subgraphs", true)?,
        reduces_shared: text.flag("aggressive-reduce-constant")?,
        is_for_consumer: false,
    })
}

fn optimizing(text: &mut OptionText) -> Result<optimize::Options> {
    Ok(optimize::Options { reassociates: text.flag("reassociate")?, max_growth: max_growth(text)? })
}

fn canonicalizing(text: &mut OptionText) -> Result<canonicalize::Options> {
    /// What a negative number of iterations, which asks for no limit, comes to.
    const MANY: usize = 1000;
    let must_converge = text.flag("test-convergence")?;
    let mut options = canonicalize::Options { must_converge, ..Default::default() };
    if let Some(limit) = text.number::<i64>("max-iterations", "a whole number")? {
        options.max_iterations = limit.try_into().unwrap_or(MANY);
    }
    no_limit(text, "max-num-rewrites")?;
    // These tune how mlir-opt walks, and are accepted so that its command lines work.
    const LEVELS: [&str; 5] = ["disabled", "normal", "aggressive", "true", "false"];
    text.flag("top-down")?;
    let expected = format!("one of {}", LEVELS.join(", "));
    text.get("region-simplify", &expected, |level| LEVELS.contains(&level).then_some(()))?;
    Ok(options)
}

/// A limit that we do not have. A pipeline that `mlir-opt` has dumped spells out that it is off.
fn no_limit(text: &mut OptionText, name: &'static str) -> Result<()> {
    let is_off = |limit: &str| matches!(limit, "-1" | "4294967295").then_some(());
    text.get(name, "-1, since there is no such limit here", is_off).map(drop)
}

/// The passes of `default-pipeline`. Reading them recurses, so their nesting has a limit.
fn inner_pipeline(text: &str) -> Option<Vec<Pass>> {
    const MAX_NESTING: usize = 8;
    if text.matches("default-pipeline").count() >= MAX_NESTING {
        return None;
    }
    parse_pipeline(text).ok()
}

fn inlining(text: &mut OptionText) -> Result<inline::Options> {
    let clean_up = text.get("default-pipeline", "a list of passes", inner_pipeline)?;
    no_limit(text, "inlining-threshold")?;
    // One round inlines everything. This is accepted so that mlir-opt's command lines work.
    text.number::<i64>("max-iterations", "a whole number")?;
    let usual = || vec![Pass::new("canonicalize", canonicalize::run, Default::default())];
    Ok(inline::Options { clean_up: clean_up.unwrap_or_else(usual) })
}

fn inferring(text: &mut OptionText) -> Result<infer_shapes::Options> {
    Ok(infer_shapes::Options {
        trims_windows: false,
        refines_results: text.flag("convert-function-boundaries")?,
        folds_shapes: text.flag("fold-shape-expressions")?,
    })
}

fn reducing_transposes(text: &mut OptionText) -> Result<layout::Options> {
    Ok(layout::Options { relocates: text.flag("relocate")?, ..layout::Options::default() })
}

fn scaling_reciprocals(text: &mut OptionText) -> Result<scale_reciprocal::Options> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| !number.is_nan());
    Ok(scale_reciprocal::Options {
        max_ulp: text.get("max-ulp", "a number", number)?.unwrap_or(scale_reciprocal::ULP),
        needs_denormals: text.flag("denormals")?,
    })
}

fn narrowing(text: &mut OptionText) -> Result<retype::Options> {
    Ok(retype::Options {
        accepts_risk: text.flag("aggressive-rewrite")?,
        converts_signatures: text.flag("convert-function-boundaries")?,
        rounds_anywhere: false,
    })
}

fn storing(text: &mut OptionText) -> Result<store_weights::Options> {
    let half = |name: &str| match name {
        "f16" => Some(FloatFormat::F16),
        "bf16" => Some(FloatFormat::BF16),
        _ => None,
    };
    let format = text.get("type", "f16 or bf16", half)?.unwrap_or(FloatFormat::F16);
    Ok(store_weights::Options { format })
}

fn requirements(text: &mut OptionText) -> Result<Requirements> {
    // With the profiles of TOSA 0.80.
    const PROFILES: &[&str] = &["pro_int", "pro_fp", "none", "bi", "mi", "mt", "undefined"];
    let profiles_in = |word: &str| match word {
        "none" => Some(vec![]),
        "pro_int" | "bi" => Some(vec![Profile::ProInt]),
        "pro_fp" => Some(vec![Profile::ProFp]),
        _ => PROFILES.contains(&word).then(|| vec![Profile::ProInt, Profile::ProFp]),
    };
    Ok(Requirements {
        profiles: text.choices("profile", PROFILES, profiles_in)?.map(|lists| lists.concat()),
        extensions: text.choices("extension", Extension::VARIANTS, |word| word.parse().ok())?,
        level: text.choice("level")?,
        version: text.choice("specification_version")?,
        is_strict: text.flag("strict-op-spec-alignment")?,
        allows_any_types: text.flag("allow-invalid-op-datatype-combinations")?,
        checks_signatures: text.flag("validate-function-signature")?,
        exempts: |_| false,
    })
}

fn target_env(text: &mut OptionText) -> Result<TargetEnv> {
    let version = text.choice("specification_version")?.unwrap_or(SpecVersion::V1_0);
    let level = text.choice("level")?.unwrap_or(Level::EightK);
    let profiles = text.choices("profiles", Profile::VARIANTS, |word| word.parse().ok())?;
    let extensions = text.choices("extensions", Extension::VARIANTS, |word| word.parse().ok())?;
    Ok(TargetEnv {
        version,
        level,
        profiles: profiles.unwrap_or_default(),
        extensions: extensions.unwrap_or_default(),
    })
}

fn kernel_layout(text: &mut OptionText) -> Result<lower::Choices> {
    let prefers_hwcf = text.flag("prefer-conv2d-kernel-layout-hwcf")?;
    Ok(lower::Choices { prefers_hwcf, ..search_start(text)? })
}

fn arithmetic(text: &mut OptionText) -> Result<lower::Choices> {
    Ok(lower::Choices {
        lowers_apply_scale: text.flag("include-apply-rescale")?,
        avoids_64_bits: text.flag("use-32-bit")?,
        ..lower::Choices::default()
    })
}

fn lowering_pipeline(text: &mut OptionText) -> Result<lower::PipelineOptions> {
    Ok(lower::PipelineOptions {
        choices: kernel_layout(text)?,
        decomposes: !text.flag("disable-tosa-decompositions")?,
        reduces_shared: text.flag("aggressive-reduce-constant")?,
    })
}

fn generic_loops(text: &mut OptionText) -> Result<lower::Choices> {
    // `mlir-opt` takes the pipeline's options for this pass too, where they do nothing.
    text.flag("disable-tosa-decompositions")?;
    text.flag("aggressive-reduce-constant")?;
    search_start(text)
}

fn search_start(text: &mut OptionText) -> Result<lower::Choices> {
    let allows_non_finites = text.flag("allow-non-finites")?;
    Ok(lower::Choices { allows_non_finites, ..lower::Choices::default() })
}

fn extracting(text: &mut OptionText) -> Result<extract::Options> {
    Ok(extract::Options {
        from: text.words("from")?,
        to: text.words("to")?,
        function: text.text("function")?,
    })
}

fn drawing(text: &mut OptionText) -> Result<view_op_graph::Options> {
    Ok(view_op_graph::Options {
        max_label_length: text.number("max-label-len", "a number of characters")?.unwrap_or(20),
        shows_attrs: text.flag_or("print-attrs", true)?,
        shows_control_flow: text.flag("print-control-flow-edges")?,
        shows_data_flow: text.flag_or("print-data-flow-edges", true)?,
        shows_locations: text.flag_or("print-locations", true)?,
        shows_types: text.flag_or("print-result-types", true)?,
    })
}
