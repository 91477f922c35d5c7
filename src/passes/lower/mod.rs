//! The passes that lower TOSA to linalg, arith, tensor, scf and ml_program. Each op has one rule,
//! in one pass.

mod builder;
mod control;
mod driver;
mod elementwise;
mod images;
mod layout;
mod loops;
mod pools;
mod products;
mod quantized;
mod reductions;
mod rules;
mod scalars;
mod shapes;
mod tensors;
mod term;
mod variables;
mod window;

use super::context::{Context, FoldOptions, PassResult};
use super::legalize::{decompose, infer_shapes};
use super::simplify::canonicalize;
use super::{convert, fold};
use crate::dialect::{Family, Module, Op, Release};
use driver::Recipe;
pub use rules::Choices;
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
    let inferring = infer_shapes::Options { folds_shapes: true, refines_results: false };
    infer_shapes::run(module, context, &inferring)?;
    // The named ops go first, so that folding does not spend its time transposing weights.
    driver::run(module, rules_of(&[Stage::LinalgNamed], choices))?;
    fold::run(module, context, &FoldOptions { reduces_shared, ..FoldOptions::default() })?;
    lower(module, context, rules_of(&[Stage::LinalgNamed, Stage::Linalg], choices))
}

pub fn to_linalg(module: &mut Module, context: &mut Context) -> PassResult {
    lower(module, context, linalg)
}

pub fn to_linalg_named(
    module: &mut Module,
    context: &mut Context,
    choices: &Choices,
) -> PassResult {
    lower(module, context, rules_of(&[Stage::LinalgNamed], *choices))
}

pub fn to_arith(module: &mut Module, context: &mut Context, choices: &Choices) -> PassResult {
    lower(module, context, rules_of(&[Stage::Arith], *choices))
}

pub fn to_tensor(module: &mut Module, context: &mut Context) -> PassResult {
    lower(module, context, rules_of(&[Stage::Tensor], Choices::default()))
}

pub fn to_scf(module: &mut Module, context: &mut Context) -> PassResult {
    lower(module, context, rules_of(&[Stage::Scf], Choices::default()))
}

pub fn to_ml_program(module: &mut Module, context: &mut Context) -> PassResult {
    variables::lower(module)?;
    convert_the_rest(module, context)
}

fn lower(
    module: &mut Module,
    context: &mut Context,
    rule: impl Fn(Op) -> Option<Recipe>,
) -> PassResult {
    driver::run(module, rule)?;
    convert_the_rest(module, context)
}

/// What is emitted is LLVM 22's, so the TOSA ops that remain must become that too.
fn convert_the_rest(module: &mut Module, context: &mut Context) -> PassResult {
    if module.release == Release::Llvm22 {
        return Ok(());
    }
    // An op that LLVM 22 cannot express may yet be lowered, if another of these passes follows.
    let unconverted = module.ops().any(awaits_lowering).then(|| module.clone());
    match (convert::run(module, Release::Llvm22), unconverted) {
        (Err(errors), Some(unconverted)) => {
            *module = unconverted;
            let stays = format!("the text stays LLVM {}'s for now: ", module.release);
            context
                .journal
                .warnings
                .extend(errors.into_iter().take(1).map(|why| why.prefixed(&stays)));
            Ok(())
        }
        (result, _) => result,
    }
}

fn awaits_lowering(op: Op) -> bool {
    op.def().is_tosa() && op.def().is_pure && op.family() != Family::Constant
}

fn rules_of(stages: &[Stage], choices: Choices) -> impl Fn(Op) -> Option<Recipe> {
    move |op| {
        rule_for(op.kind(), choices)
            .filter(|(stage, _)| stages.contains(stage))
            .map(|(_, rule)| rule)
    }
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
