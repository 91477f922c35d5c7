//! Branches, loops and variables.

use foldhash::HashMap;

use super::elements::are_stored_alike;
use super::require;
use super::sizes::{agree, count};
use crate::diagnostic::Result;
use crate::dialect::{Module, Op, OpKind, Release, Releases, Value};
use crate::ir::Type;
use crate::tensor::ElementType;

/// Values that are handed on: what they are, the types that they must have, and their own.
type Handover<'m> = (&'static str, Vec<&'m Type>, Vec<&'m Type>);

fn arguments(op: Op<'_>, region: usize) -> Vec<&Type> {
    let arguments = op.body(region).map_or(&[][..], |block| op.module.arguments(block));
    arguments.iter().map(|&argument| op.module.type_of(argument)).collect()
}

/// `None` if the region lacks its yield, which is reported when its block is checked.
fn yielded(op: Op<'_>, region: usize) -> Option<Vec<&Type>> {
    let last = op.module.op(op.module.last_op(op.body(region)?)?);
    (last.kind() == OpKind::Yield).then(|| last.operands().map(Value::ty).collect())
}

fn handovers(op: Op<'_>) -> Vec<Handover<'_>> {
    let is_branch = op.kind() == OpKind::CondIf;
    let inputs: Vec<&Type> = op.operands().skip(usize::from(is_branch)).map(Value::ty).collect();
    let results: Vec<&Type> = op.results().map(Value::ty).collect();
    let all = if is_branch {
        [
            ("the first branch's arguments", &inputs, Some(arguments(op, 0))),
            ("the second branch's arguments", &inputs, Some(arguments(op, 1))),
            ("the first branch's results", &results, yielded(op, 0)),
            ("the second branch's results", &results, yielded(op, 1)),
        ]
    } else {
        [
            ("its results", &inputs, Some(results.clone())),
            ("the condition's arguments", &inputs, Some(arguments(op, 0))),
            ("the body's arguments", &inputs, Some(arguments(op, 1))),
            ("the body's results", &inputs, yielded(op, 1)),
        ]
    };
    all.into_iter()
        .filter_map(|(what, expected, found)| Some((what, expected.clone(), found?)))
        .collect()
}

/// Only LLVM 21 and later check this, but an op without it has no meaning in any release.
pub fn counts(op: Op) -> Result<()> {
    for (what, expected, found) in handovers(op) {
        agree(op, format_args!("the number of {what}"), Some(expected.len()), Some(found.len()))?;
    }
    if op.kind() == OpKind::WhileLoop {
        let found = yielded(op, 0).map(|types| types.len());
        agree(op, "the number of the condition's results", Some(1), found)?;
    }
    Ok(())
}

fn matches(expected: &Type, found: &Type) -> bool {
    are_stored_alike(expected, found) && expected.has_compatible_shape(found)
}

pub fn types(op: Op) -> Result<()> {
    for (what, expected, found) in handovers(op) {
        for (index, (expected, found)) in expected.into_iter().zip(found).enumerate() {
            require!(
                op,
                matches(expected, found),
                "number {index} of {what} must be a {expected}, found {found}"
            );
        }
    }
    let condition = match op.kind() {
        OpKind::CondIf => Some(op.input(0).ty()),
        _ => yielded(op, 0).and_then(|types| types.first().copied()),
    };
    let Some(ty) = condition else { return Ok(()) };
    let is_flag = ty.number() == Some(ElementType::I1) && count(ty).is_none_or(|count| count == 1);
    require!(op, is_flag, "its condition must be a tensor of one i1, found {ty}");
    Ok(())
}

/// From LLVM 21 on, a variable is declared once in its module, and used with its type.
pub fn check_variables(module: &Module) -> Result<()> {
    check_variables_of(module, Releases::since(21))
}

/// The same for the ops of these `releases`.
pub fn check_variables_of(module: &Module, releases: Releases) -> Result<()> {
    use OpKind::{Variable, VariableRead, VariableWrite};
    let is_checked = |op: &Op| {
        matches!(op.kind(), Variable | VariableRead | VariableWrite)
            && releases.contains(op.release())
    };
    let ops: Vec<Op> = module.ops().filter(is_checked).collect();
    let mut declared = HashMap::default();
    // LLVM 21 wants the declaration first. Later it is a symbol, which may be anywhere.
    let is_hoisted = |op: &&Op| op.kind() == Variable && op.release() > Release::Llvm21;
    for &op in ops.iter().filter(is_hoisted).chain(ops.iter().filter(|op| !is_hoisted(op))) {
        let scope = op.ancestors().find(|outer| outer.kind() == OpKind::Module);
        let key = (scope.map(|scope| scope.id), op.symbol());
        let name = op.symbol_text();
        if op.kind() == Variable {
            let is_global = op.parent().is_some_and(|parent| parent.kind() == OpKind::Module);
            require!(
                op,
                is_global || op.release() <= Release::Llvm21,
                "must be directly inside a module"
            );
            if let Some(first) = declared.insert(key, op) {
                let error = op.error(format_args!("{name} is declared twice"));
                return Err(error.note(first.origin().position, "the first declaration is here"));
            }
            continue;
        }
        let Some(variable) = declared.get(&key) else {
            return Err(op.error(format_args!("no tosa.variable declares {name}")));
        };
        let found = if op.kind() == VariableRead { op.ty() } else { op.input(0).ty() };
        let expected = variable.variable_type().unwrap_or(found.clone());
        require!(op, matches(&expected, found), "{name} is a {expected}, found {found}");
    }
    Ok(())
}
