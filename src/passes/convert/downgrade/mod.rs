//! `--tosa-downgrade-1-1-to-1-0`: says in TOSA 1.0 what only the 1.1 draft has an op or a mode for.

mod ops;
mod types;

use foldhash::HashMap;

use super::constants::fold_shapes;
use super::dynamic_sizes::DynamicSizes;
use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::{Module, NewOp, Op};
use crate::ir::FILE_VERSION_ATTRIBUTE;
use crate::ir::{Attr, OpId, SpecVersion, TargetEnv};
use crate::passes::inspect::validate::{TARGET_ATTRIBUTE, need_for_draft};
use crate::passes::{Context, Options, PassDef, PassResult};
use crate::rewrite::{Edit, Grade, Rewriter, Rule};
use crate::tensor::ElementType;

pub static PASS: PassDef = PassDef {
    name: "tosa-downgrade-1-1-to-1-0",
    summary: "Rewrite the 1.1 draft's ops as TOSA 1.0's",
    options: &[],
    run,
};

type Rewrite = fn(Op, &DynamicSizes) -> Option<NewOp>;

/// An op takes the first that matches, and what comes of it is looked at again.
#[rustfmt::skip]
const RULES: &[(&str, Grade, Rewrite)] = &[
    ("fixed-pool-window",      Grade::Exact,    |op, _| ops::fixed_pool(op)),
    ("no-separate-scales",     Grade::Exact,    |op, _| ops::without_scales(op)),
    ("row-gather-as-gather",   Grade::Exact,    |op, _| ops::row_gather(op)),
    ("widen-floats",           Grade::Rounding, |op, _| types::wider_floats(op)),
    ("one-matmul-batch",       Grade::Exact,    ops::matmul),
    ("argmin-as-argmax",       Grade::Exact,    |op, _| ops::argmin(op)),
    ("masked-unsigned-cast",   Grade::Exact,    |op, _| types::unsigned_cast(op)),
    ("bool-cast",              Grade::Exact,    |op, _| types::bool_cast(op)),
    ("index-bools-as-i8",      Grade::Exact,    |op, _| types::indexed_bools(op)),
];

pub struct Outcome {
    /// How many ops now compute in wider floats.
    pub widened: usize,
    warnings: Vec<Diagnostic>,
}

fn run(module: &mut Module, _: &Options, context: &mut Context) -> PassResult {
    let outcome = rewrite(module, context)?;
    context.journal.warnings.extend(outcome.warnings);
    Ok(())
}

pub fn rewrite(module: &mut Module, context: &mut Context) -> Result<Outcome, Diagnostic> {
    fold_shapes(module, &mut Vec::new())?;
    ops::drop_true_assertions(module);
    let dynamic = DynamicSizes::of(module);
    let is_strict = context.policy.strict_float;
    let policy = if is_strict { context.policy.clone() } else { context.with_rounding() };
    let mut widened = 0;
    context.under(policy, |context| {
        context.rewriter(module).sweep(|rewriter, op| {
            widened += usize::from(downgrade(rewriter, op, &dynamic) == Some(Grade::Rounding));
        });
    });
    let warnings = what_stays(module);
    if warnings.is_empty() {
        declare_1_0(module);
    }
    Ok(Outcome { widened, warnings })
}

/// Takes the draft and its extensions out of what the module says of its target and of its file.
fn declare_1_0(module: &mut Module) {
    let root = module.root;
    let file_version = module[root].attrs().get(FILE_VERSION_ATTRIBUTE).and_then(Attr::as_text);
    if file_version.is_some_and(|version| !version.starts_with(b"1.0.")) {
        module.remove_attr(root, FILE_VERSION_ATTRIBUTE);
    }
    if let Some(Attr::TargetEnv(target)) = module[root].attrs().get(TARGET_ATTRIBUTE) {
        let mut target = TargetEnv { version: SpecVersion::V1_0, ..TargetEnv::clone(target) };
        target.extensions.retain(|extension| !extension.is_draft());
        module.set_attr(root, TARGET_ATTRIBUTE, Attr::TargetEnv(target.into()));
    }
}

/// Returns the grade of the rule that it has applied.
fn downgrade(rewriter: &mut Rewriter, id: OpId, dynamic: &DynamicSizes) -> Option<Grade> {
    let op = rewriter.module().op(id);
    // TOSA 1.0 has nothing that holds these, so other ops on them would be no better.
    let has_new_type = op
        .inputs()
        .chain(op.results())
        .map(|value| value.ty())
        .any(|ty| ty.block_scaled().is_some() || ty.number() == Some(ElementType::I64));
    if has_new_type || need_for_draft(op).is_none() {
        return None;
    }
    let (rule, new) = RULES
        .iter()
        .find_map(|&(name, grade, rewrite)| Some((Rule { name, grade }, rewrite(op, dynamic)?)))?;
    let edit = Edit::replace(new.with_result(op.ty()));
    // One that the gate refuses stays, and gets its warning with the others.
    rewriter.apply_edit(rule, id, edit).ok().map(|()| rule.grade)
}

/// One warning for each reason, at the first op that it holds for.
fn what_stays(module: &Module) -> Vec<Diagnostic> {
    let mut firsts = Vec::new();
    let mut counts: HashMap<String, usize> = HashMap::default();
    for (op, why) in module.ops().filter_map(|op| Some((op, why_it_stays(op)?))) {
        let count = counts.entry(why.error().text.clone()).or_default();
        *count += 1;
        if *count == 1 {
            firsts.push((op, why));
        }
    }
    let warning = |(op, why): (Op, Diagnostic)| {
        let others = counts[&why.error().text] - 1;
        let mut warning = why.prefixed("cannot be downgraded to TOSA 1.0: ");
        if others > 0 {
            warning =
                warning.note(None, format!("the same holds for {}", counted(others, "more op")));
        }
        match advice(op) {
            Some(advice) => warning.note(None, advice),
            None => warning,
        }
    };
    firsts.into_iter().map(warning).collect()
}

fn why_it_stays(op: Op) -> Option<Diagnostic> {
    let is_dynamic = op.def().is_tosa() && has_dynamic_input(op);
    need_for_draft(op).or_else(|| is_dynamic.then(|| op.error("needs static sizes")))
}

fn has_dynamic_input(op: Op) -> bool {
    op.inputs().any(|input| input.ty().is_tensor() && input.ty().static_shape().is_none())
}

fn advice(op: Op) -> Option<&'static str> {
    let mut types = op.inputs().chain(op.results()).map(|value| value.ty());
    if types.any(|ty| ty.number() == Some(ElementType::I64)) {
        Some("--tosa-narrow-i64-to-i32 narrows 64-bit integers")
    } else if has_dynamic_input(op) {
        Some("--tosa-set-input-shapes pins dynamic sizes")
    } else {
        None
    }
}
