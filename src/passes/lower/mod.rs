//! The passes that lower TOSA to linalg, arith, tensor, scf and ml_program. Each op has one recipe,
//! in one pass.
//!
//! Tests and later pipelines depend on the text that `mlir-opt` prints. So a recipe builds its ops
//! in that order, down to constants that nothing uses.

mod apply_scale;
mod blocks;
mod broadcast;
mod builder;
mod casts;
mod control;
mod driver;
mod elementwise;
mod fourier;
mod layout;
mod loops;
mod pools;
mod products;
mod quantized;
mod queries;
mod reductions;
mod reshape;
mod resize;
mod rules;
mod scalars;
mod shapes;
mod tensors;
mod term;
mod variables;
mod window;

use super::context::{Context, FoldOptions, PassResult};
use super::fold;
use super::legalize::{decompose, infer_shapes};
use super::rules::canonical::MAKING_CONSTANTS;
use super::simplify::canonicalize;
use crate::dialect::{Module, Op, OpKind};
pub use builder::Choices;
use driver::Recipe;
use rules::{Stage, left_to, rule_for};

pub struct PipelineOptions {
    pub choices: Choices,
    pub decomposes: bool,
    /// As for folding.
    pub reduces_shared: bool,
}

/// `tosa-to-linalg-pipeline`: simplifies, and then runs both lowerings to linalg.
pub fn pipeline(
    module: &mut Module,
    context: &mut Context,
    options: &PipelineOptions,
) -> PassResult {
    let &PipelineOptions { choices, decomposes, reduces_shared } = options;
    if decomposes {
        decompose::run(module, context);
    }
    canonicalize::run(module, context, &canonicalize::Options::default())?;
    let inferring = infer_shapes::Options { folds_shapes: true, ..Default::default() };
    infer_shapes::run(module, context, &inferring)?;
    // The named ops go first, so that folding does not spend its time transposing weights.
    lower(module, context, Stage::LinalgNamed, choices)?;
    fold::run(module, context, &FoldOptions { reduces_shared, ..FoldOptions::default() })?;
    lower(module, context, Stage::LinalgNamed, choices)?;
    to_linalg(module, context, &choices)
}

pub fn to_linalg(module: &mut Module, context: &mut Context, choices: &Choices) -> PassResult {
    let left_over =
        |op: Op| rule_for(op.kind(), *choices).filter(|_| is_left_by_mlir_opt(op)).map(|it| it.1);
    driver::run(module, context, *choices, left_over)?;
    driver::fold_first(module, context, |op| linalg(op).is_some());
    driver::run(module, context, *choices, linalg)
}

pub fn to_linalg_named(
    module: &mut Module,
    context: &mut Context,
    choices: &Choices,
) -> PassResult {
    lower(module, context, Stage::LinalgNamed, *choices)
}

pub fn to_arith(module: &mut Module, context: &mut Context, choices: &Choices) -> PassResult {
    queries::answer(module, &[OpKind::LinalgIndex, OpKind::TensorDim, OpKind::UnrealizedCast]);
    lower(module, context, Stage::Arith, *choices)
}

pub fn to_tensor(module: &mut Module, context: &mut Context) -> PassResult {
    queries::answer(module, &[OpKind::LinalgIndex, OpKind::UnrealizedCast]);
    lower(module, context, Stage::Tensor, Choices::default())
}

pub fn to_scf(module: &mut Module, context: &mut Context) -> PassResult {
    lower(module, context, Stage::Scf, Choices::default())
}

pub fn to_ml_program(module: &mut Module, _: &mut Context) -> PassResult {
    Ok(variables::lower(module)?)
}

fn lower(module: &mut Module, context: &mut Context, stage: Stage, choices: Choices) -> PassResult {
    let emulates = context.policy.emulates();
    let recipe_for = |op: Op| {
        let (own, recipe) = rule_for(op.kind(), choices)?;
        (own == stage && !(emulates && is_left_by_mlir_opt(op))).then_some(recipe)
    };
    // Two passes of `mlir-opt` also fold the ops that they leave. One cannot make a constant.
    driver::fold_first(module, context, |op| match stage {
        Stage::Arith => emulates || recipe_for(op).is_some(),
        Stage::Tensor => (emulates || recipe_for(op).is_some()) && !MAKING_CONSTANTS.matches(op),
        _ => recipe_for(op).is_some(),
    });
    driver::run(module, context, choices, recipe_for)
}

/// `mlir-opt` has no named op for these. Under emulation they wait for `tosa-to-linalg`.
fn is_left_by_mlir_opt(op: Op) -> bool {
    use OpKind::*;
    matches!(op.kind(), TransposeConv2d | Conv2dBlockScaled | MatMulTBlockScaled)
}

fn linalg(op: Op) -> Option<Recipe> {
    match rule_for(op.kind(), Choices::default())? {
        (Stage::Linalg, rule) => Some(rule),
        (Stage::LinalgNamed, _) => {
            Some(Recipe::Structure(|b| Err(left_to("tosa-to-linalg-named", b))))
        }
        (Stage::Arith | Stage::Tensor | Stage::Scf, _) => None,
    }
}
