//! `tosa-downgrade-1-1-to-1-0`: says in TOSA 1.0 what only the 1.1 draft has an op or a mode for.

use foldhash::HashMap;

use super::constants::fold_shapes;
use crate::diagnostic::{Diagnostic, Setting, counted};
use crate::dialect::profiles::{TARGET_ATTRIBUTE, has_in_1_0, need_for_draft};
use crate::dialect::{Module, Op, OpKind, Value};
use crate::eval;
use crate::ir::{Attr, FILE_VERSION_ATTRIBUTE, OpId, SpecVersion, TargetEnv};
use crate::passes::analyses::DynamicSizes;
use crate::passes::context::{Context, PassResult};
use crate::passes::rules::{casts, draft_ops, element_types, products};
use crate::rewrite::{Edit, Patterns, Policy, Rewriter};
use crate::tensor::ElementType;

/// An op takes the first that matches, and what comes of it is looked at again.
static RULES: Patterns = Patterns::new(&[
    draft_ops::FIXED_POOL_WINDOW,
    draft_ops::NO_SEPARATE_SCALES,
    draft_ops::ROW_GATHER_AS_GATHER,
    draft_ops::ARGMIN_AS_ARGMAX,
    casts::MASKED_UNSIGNED_CAST,
    casts::CAST_IN_TWO_STEPS,
    element_types::INDEX_BOOLS_AS_I8,
]);

/// The one rule that rounds. TOSA 1.0 has no exact form of these ops.
static WIDENING: Patterns = Patterns::new(&[element_types::WIDEN_FLOATS]);

pub struct Outcome {
    /// How many ops now compute in wider floats.
    pub widened: usize,
    warnings: Vec<Diagnostic>,
}

pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    let outcome = rewrite(module, context)?;
    context.journal.warnings.extend(outcome.warnings);
    Ok(())
}

pub fn rewrite(module: &mut Module, context: &mut Context) -> Result<Outcome, Diagnostic> {
    fold_shapes(module, &mut Vec::new())?;
    drop_true_assertions(module);
    let dynamic = DynamicSizes::of(module);
    let mut widened = 0;
    context.under(Policy::with_rounding, |context| {
        // An op that the gate refuses stays, and gets its warning with the others.
        context.rewriter(module).sweep(|rewriter, op| {
            if !needs_downgrading(rewriter.module().op(op)) {
                return;
            }
            if !has_matmul_types_of_1_0(rewriter.module().op(op))
                && rewriter.try_patterns(op, &WIDENING)
            {
                widened += usize::from(!rewriter.module().is_live(op));
            } else if !rewriter.try_patterns(op, &RULES) {
                join_batches(rewriter, op, &dynamic);
            }
        });
    });
    let warnings = what_stays(module);
    if warnings.is_empty() {
        declare_1_0(module);
    }
    Ok(Outcome { widened, warnings })
}

/// Erases each `assert_equal_shape` whose shapes are known, and equal.
fn drop_true_assertions(module: &mut Module) {
    let holds = |op: &Op| {
        let shapes: Option<Vec<_>> = op.operands().map(Value::constant).collect();
        shapes.is_some_and(|shapes| eval::evaluate(*op, &shapes).is_ok())
    };
    let assertions = module.ops().filter(|op| op.kind() == OpKind::AssertEqualShape);
    let idle: Vec<_> = assertions.filter(holds).map(|op| op.id).collect();
    idle.into_iter().for_each(|op| module.erase(op));
}

/// Takes the draft and its extensions out of what the module says of its target and of its file.
pub fn declare_1_0(module: &mut Module) {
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

fn needs_downgrading(op: Op) -> bool {
    // TOSA 1.0 has nothing that holds these, so other ops on them would be no better.
    let mut types = op.inputs().chain(op.results()).map(Value::ty);
    let has_new_type =
        types.any(|ty| ty.block_scaled().is_some() || ty.number() == Some(ElementType::I64));
    !has_new_type && need_for_draft(op).is_some()
}

/// Such a product of floats is downgraded for its shapes alone.
fn has_matmul_types_of_1_0(op: Op) -> bool {
    let types: Option<Vec<_>> =
        op.inputs().chain(op.results()).map(|it| it.ty().number()).collect();
    matches!(op.kind(), OpKind::MatMul | OpKind::MatMulT)
        && types.is_some_and(|types| has_in_1_0(OpKind::MatMul, &types))
}

/// For `matmul_t`, and a `matmul` whose operands do not have one and the same batch dimension.
fn join_batches(rewriter: &mut Rewriter, id: OpId, dynamic: &DynamicSizes) {
    let op = rewriter.module().op(id);
    if !matches!(op.kind(), OpKind::MatMul | OpKind::MatMulT) {
        return;
    }
    let [a, b] = [0, 1].map(|index| op.input(index).ty());
    let has_one_batch = a.rank() == Some(3) && b.rank() == Some(3) && a.size(0) == b.size(0);
    if op.kind() == OpKind::MatMul && has_one_batch || a.rank().is_none() || b.rank().is_none() {
        return;
    }
    if let Ok(new) = products::with_one_batch(op, dynamic) {
        let edit = Edit::replace(new.with_result(op.ty()));
        let _ = rewriter.apply_edit(products::ONE_MATMUL_BATCH, id, edit);
    }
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
        with_advice(warning, op)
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

fn with_advice(warning: Diagnostic, op: Op) -> Diagnostic {
    let mut types = op.inputs().chain(op.results()).map(|value| value.ty());
    if types.any(|ty| ty.number() == Some(ElementType::I64)) {
        warning.advise("{} narrows 64-bit integers", [Setting::Passes("tosa-narrow-i64-to-i32")])
    } else if has_dynamic_input(op) {
        warning.advise("{} pins dynamic sizes", [Setting::Passes("tosa-set-input-shapes")])
    } else {
        warning
    }
}
