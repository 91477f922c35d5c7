//! The passes that lower TOSA to linalg, arith, tensor and scf. Each op has one rule, in one pass.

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
mod scalars;
mod shapes;
mod tensors;
mod term;
mod window;

use super::legalize::{decompose, infer_shapes};
use super::simplify::canonicalize;
use super::{Context, OptionDef, Options, Pass, PassDef, PassResult};
use crate::diagnostic::printable;
use crate::dialect::{Family, Module, Op, OpKind, Release};
use driver::Rule::{self, Compute, Move, Structure};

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
    run: |module, options, context| lower(module, context, |op| named(op, options.flag(HWCF.name))),
};

pub static ARITH: PassDef = PassDef {
    name: "tosa-to-arith",
    summary: "Lower constants and apply_scale to arith",
    options: &[OptionDef::flag("include-apply-rescale"), OptionDef::flag("use-32-bit")],
    run: |module, options, context| lower(module, context, |op| arith(op, options)),
};

pub static TENSOR: PassDef = PassDef {
    name: "tosa-to-tensor",
    summary: "Lower reshape, slice, pad and concat to tensor",
    options: &[],
    run: |module, _, context| lower(module, context, tensor),
};

pub static SCF: PassDef = PassDef {
    name: "tosa-to-scf",
    summary: "Lower control flow and scatter to scf",
    options: &[],
    run: |module, _, context| lower(module, context, scf),
};

/// What is emitted is LLVM 22's, so the TOSA ops that remain must become that too.
fn lower(
    module: &mut Module,
    context: &mut Context,
    rule: impl Fn(Op) -> Option<Rule>,
) -> PassResult {
    driver::run(module, rule)?;
    if module.release == Release::Llvm22 {
        return Ok(());
    }
    // An op that LLVM 22 cannot express may yet be lowered, if another of these passes follows.
    let unconverted = module.ops().any(awaits_lowering).then(|| module.clone());
    match (Pass::conversion(Release::Llvm22).run(module, context), unconverted) {
        (Err(errors), Some(unconverted)) => {
            *module = unconverted;
            let why = errors.first().map_or("", |error| &error.error().text);
            let release = module.release;
            context.log +=
                &format!("warning: the text stays LLVM {release}'s for now: {}\n", printable(why));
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
    let named = |op: Op| named(op, options.flag(HWCF.name));
    driver::run(module, named)?;
    let aggressive = if options.flag(AGGRESSIVE.name) { AGGRESSIVE.name } else { "" };
    Pass::of(&super::fold::PASS, aggressive).run(module, context)?;
    lower(module, context, |op| named(op).or_else(|| linalg(op)))
}

fn named(op: Op, prefers_hwcf: bool) -> Option<Rule> {
    use OpKind::*;
    Some(match op.kind() {
        Conv2d if !prefers_hwcf => Compute(products::conv_filters_first),
        Conv2d | Conv3d => Compute(products::conv_filters_last),
        DepthwiseConv2d => Compute(products::depthwise_conv),
        TransposeConv2d => Compute(products::transpose_conv),
        FullyConnected => Compute(products::fully_connected),
        MatMul | MatMulT => Compute(products::matmul),
        AvgPool2d | AvgPool2dAdaptive => Compute(pools::average),
        MaxPool2d | MaxPool2dAdaptive => Compute(pools::maximum),
        Transpose => Move(layout::transpose),
        _ => return None,
    })
}

/// This pass is the last to see an op that computes, so it reports those that no pass lowers.
fn linalg(op: Op) -> Option<Rule> {
    use OpKind::*;
    Some(match (op.kind(), op.family()) {
        (Identity, _) => Structure(|b| Ok(vec![b.input(0)])),
        (Select, _) => Move(elementwise::lower),
        (_, Family::Unary | Family::Broadcast) => Compute(elementwise::lower),
        (_, Family::Reduction) => Compute(reductions::reduce),
        (ArgMax | ArgMin, _) => Compute(reductions::position),
        (Rescale, _) => Compute(quantized::rescale),
        (Table, _) => Compute(quantized::table),
        (Resize, _) => Compute(images::resize),
        (Fft2d | Rfft2d, _) => Compute(images::fourier),
        (Reverse, _) => Move(layout::reverse),
        (Tile, _) => Move(layout::tile),
        (Gather, _) => Move(layout::gather),
        (ApplyScale | Yield, _) | (_, Family::Constant | Family::Shape) => return None,
        _ if !op.def().is_tosa() || tensor(op).or_else(|| scf(op)).is_some() => return None,
        _ if named(op, false).is_some() => {
            Structure(|b| Err(b.error("--tosa-to-linalg-named lowers it, and must run first")))
        }
        _ => Structure(|b| Err(b.error("linalg, arith, tensor and scf have nothing like it"))),
    })
}

fn arith(op: Op, options: &Options) -> Option<Rule> {
    Some(Structure(match op.kind() {
        OpKind::Const => tensors::constant,
        OpKind::ApplyScale if !options.flag("include-apply-rescale") => return None,
        OpKind::ApplyScale if options.flag("use-32-bit") => quantized::apply_scale_in_halves,
        OpKind::ApplyScale => quantized::apply_scale,
        _ => return None,
    }))
}

fn tensor(op: Op) -> Option<Rule> {
    Some(Move(match op.kind() {
        OpKind::Reshape => tensors::reshape,
        OpKind::Slice => tensors::slice,
        OpKind::Pad => tensors::pad,
        OpKind::Concat => tensors::concat,
        _ => return None,
    }))
}

fn scf(op: Op) -> Option<Rule> {
    match op.kind() {
        OpKind::CondIf => Some(Structure(control::cond_if)),
        OpKind::WhileLoop => Some(Structure(control::while_loop)),
        OpKind::Scatter => Some(Move(control::scatter)),
        _ => None,
    }
}
