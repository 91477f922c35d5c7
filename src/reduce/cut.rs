//! Edits that remove ops.

use foldhash::HashSet;

use super::interface::Interfaces;
use crate::dialect::{Builder, Family, Module, Op, OpKind, Value};
use crate::ir::{OpId, ValueId};
use crate::tensor::{Class, Scalar, Tensor};

/// Functions, variables and the like.
pub fn symbols(module: &Module) -> Vec<OpId> {
    let is_symbol = |op: &Op| op.results().len() == 0 && !is_in_function(*op);
    let symbols = module.ops().filter(is_symbol).filter(|op| !op.def().is_terminator);
    symbols.map(|op| op.id).collect()
}

/// The verifier rejects the result if one is still used.
pub fn erase_symbols(module: &mut Module, symbols: &[OpId]) -> Option<()> {
    for symbol in live(module, symbols)? {
        module.erase(symbol);
    }
    Some(())
}

/// Constants and shapes are not among them, since they go with their last user.
pub fn computations(module: &Module) -> Vec<OpId> {
    let is_computation = |op: &Op| {
        let is_in_body = is_in_function(*op) || op.results().len() > 0;
        is_in_body && !op.def().is_terminator && (!is_helper(*op) || op.is_dead())
    };
    module.ops().filter(is_computation).map(|op| op.id).collect()
}

/// What the other ops have read of these becomes an argument.
pub fn cut_away(module: &mut Module, ops: &[OpId]) -> Option<()> {
    remove(module, ops, |_| None)
}

/// The ops whose result has the type of one of their inputs.
pub fn links(module: &Module) -> Vec<OpId> {
    let is_link = |&op: &OpId| {
        let op = module.op(op);
        op.results().len() == 1 && like_input(op.result()).is_some()
    };
    computations(module).into_iter().filter(is_link).collect()
}

/// Their users read that input, so that the ops before and after them stay connected.
pub fn bypass(module: &mut Module, ops: &[OpId]) -> Option<()> {
    remove(module, ops, like_input)
}

/// `substitute` may name a value to take the place of a result.
fn remove(
    module: &mut Module,
    ops: &[OpId],
    substitute: fn(Value) -> Option<ValueId>,
) -> Option<()> {
    let ops = live(module, ops)?;
    let doomed: HashSet<_> = ops.iter().copied().collect();
    let mut interfaces = Interfaces::of(module);
    let mut read = Vec::new();
    // From the back, so that an op's doomed users are gone by its turn.
    for &op in ops.iter().rev() {
        if !module.is_live(op) {
            continue;
        }
        for result in module[op].results() {
            if let Some(substitute) = substitute(module.value(result)) {
                module.replace_uses(result, substitute);
            } else if interfaces.is_needed(module.value(result)) {
                let stand_in = stand_in(module, &interfaces, result)?;
                module.replace_uses(result, stand_in);
            } else {
                interfaces.stop_returning(result);
            }
        }
        read.extend(module.op(op).producers().map(|it| it.id).filter(|it| !doomed.contains(it)));
        interfaces.note_change_at(module.op(op));
        module.erase(op);
    }
    let lost_users = erase_helpers(module, read);
    interfaces.finish(module, &lost_users);
    Some(())
}

/// An argument, or a splat where the function cannot take one.
fn stand_in(module: &mut Module, interfaces: &Interfaces, result: ValueId) -> Option<ValueId> {
    let op = module.value(result).op()?;
    let ty = module.type_of(result).clone();
    if let Some(function) = interfaces.open_function_of(op) {
        return ty.shape_length().is_none().then(|| function.add_argument(module, ty));
    }
    // A constant would only take the place of a constant.
    if op.family() == Family::Constant || !ty.is_tensor() {
        return None;
    }
    // One is safe to divide by, but a loop whose condition is true would never end.
    let element = ty.value_element()?;
    let number = if element.class() == Class::Bool { 0 } else { 1 };
    let splat = Tensor::splat(Scalar::from_int(element, number), &ty.static_shape()?);
    let op = op.id;
    Some(Builder::before(module, op).constant(splat, &ty))
}

/// Erases the constants and shapes among `suspects` that are now unused. Returns the other ops that
/// have lost a user.
fn erase_helpers(module: &mut Module, mut suspects: Vec<OpId>) -> Vec<OpId> {
    let mut others = Vec::new();
    while let Some(id) = suspects.pop() {
        let op = module.op(id);
        if !is_helper(op) {
            others.push(id);
        } else if module.is_live(id) && op.is_dead() {
            suspects.extend(op.producers().map(|producer| producer.id));
            module.erase(id);
        }
    }
    others
}

fn like_input(result: Value) -> Option<ValueId> {
    let is_alike = |input: &Value| input.ty() == result.ty() && !input.is_constant();
    let inputs = result.op()?.operands().filter(is_alike);
    // A computed one keeps more of the graph connected than an argument does.
    inputs.min_by_key(|input| input.op().is_none()).map(|input| input.id)
}

fn is_helper(op: Op) -> bool {
    matches!(op.family(), Family::Constant | Family::Shape)
}

fn is_in_function(op: Op) -> bool {
    op.ancestors().any(|outer| outer.kind() != OpKind::Module)
}

/// `None` if all are gone.
fn live(module: &Module, ops: &[OpId]) -> Option<Vec<OpId>> {
    let live: Vec<_> = ops.iter().copied().filter(|&op| module.is_live(op)).collect();
    (!live.is_empty()).then_some(live)
}
