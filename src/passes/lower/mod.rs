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

use super::convert::convert;
use super::legalize::{decompose, infer_shapes};
use super::simplify::canonicalize;
use super::{Context, OptionDef, Options, Pass, PassDef, PassResult};

use crate::dialect::{Family, Module, Op, Release};
use driver::Rule;
use rules::{Choices, Stage, rule_for};

const HWCF: OptionDef = OptionDef::flag("prefer-conv2d-kernel-layout-hwcf");
const NO_DECOMPOSITIONS: OptionDef = OptionDef::flag("disable-tosa-decompositions");
const AGGRESSIVE: OptionDef = OptionDef::flag("aggressive-reduce-constant");

pub static PIPELINE: PassDef = PassDef {
    name: "tosa-to-linalg-pipeline",
    summary: "Simplify, then run both linalg lowerings",
    options: &[HWCF, NO_DECOMPOSITIONS, AGGRESSIVE],
    run: pipeline,
};

pub static LINALG: PassDef = PassDef {
    name: "tosa-to-linalg",
    summary: "Lower elementwise ops and reductions to linalg",
    options: &[NO_DECOMPOSITIONS, AGGRESSIVE],
    run: |module, _, context| lower(module, context, linalg),
};

pub static LINALG_NAMED: PassDef = PassDef {
    name: "tosa-to-linalg-named",
    summary: "Lower products and pools to named linalg ops",
    options: &[HWCF],
    run: |module, options, context| {
        lower(module, context, rules_of(&[Stage::LinalgNamed], kernel_layout(options)))
    },
};

pub static ARITH: PassDef = PassDef {
    name: "tosa-to-arith",
    summary: "Lower constants and apply_scale to arith",
    options: &[OptionDef::flag("include-apply-rescale"), OptionDef::flag("use-32-bit")],
    run: |module, options, context| {
        let choices = Choices {
            lowers_apply_scale: options.flag("include-apply-rescale"),
            avoids_64_bits: options.flag("use-32-bit"),
            ..Choices::default()
        };
        lower(module, context, rules_of(&[Stage::Arith], choices))
    },
};

pub static TENSOR: PassDef = PassDef {
    name: "tosa-to-tensor",
    summary: "Lower reshape, slice, pad and concat to tensor",
    options: &[],
    run: |module, _, context| {
        lower(module, context, rules_of(&[Stage::Tensor], Choices::default()))
    },
};

pub static SCF: PassDef = PassDef {
    name: "tosa-to-scf",
    summary: "Lower control flow and scatter to scf",
    options: &[],
    run: |module, _, context| lower(module, context, rules_of(&[Stage::Scf], Choices::default())),
};

pub static ML_PROGRAM: PassDef = PassDef {
    name: "tosa-to-mlprogram",
    summary: "Lower variables to ml_program",
    options: &[],
    run: |module, _, context| {
        variables::lower(module)?;
        convert_the_rest(module, context)
    },
};

fn lower(
    module: &mut Module,
    context: &mut Context,
    rule: impl Fn(Op) -> Option<Rule>,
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
    match (convert(module, Release::Llvm22), unconverted) {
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

fn pipeline(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    if !options.flag(NO_DECOMPOSITIONS.name) {
        Pass::of(&decompose::PASS, "").run(module, context)?;
    }
    Pass::of(&canonicalize::PASS, "").run(module, context)?;
    Pass::of(&infer_shapes::PASS, "fold-shape-expressions").run(module, context)?;
    // The named ops go first, so that folding does not spend its time transposing weights.
    driver::run(module, rules_of(&[Stage::LinalgNamed], kernel_layout(options)))?;
    let aggressive = if options.flag(AGGRESSIVE.name) { AGGRESSIVE.name } else { "" };
    Pass::of(&super::fold::PASS, aggressive).run(module, context)?;
    lower(module, context, rules_of(&[Stage::LinalgNamed, Stage::Linalg], kernel_layout(options)))
}

fn kernel_layout(options: &Options) -> Choices {
    Choices { prefers_hwcf: options.flag(HWCF.name), ..Choices::default() }
}

fn rules_of(stages: &[Stage], choices: Choices) -> impl Fn(Op) -> Option<Rule> {
    move |op| {
        rule_for(op.kind(), choices)
            .filter(|(stage, _)| stages.contains(stage))
            .map(|(_, rule)| rule)
    }
}

fn linalg(op: Op) -> Option<Rule> {
    match rule_for(op.kind(), Choices::default())? {
        (Stage::Linalg, rule) => Some(rule),
        (Stage::LinalgNamed, _) => Some(Rule::Structure(|b| {
            Err(b.error("--tosa-to-linalg-named lowers it, and must run first"))
        })),
        (Stage::Arith | Stage::Tensor | Stage::Scf, _) => None,
    }
}
