//! Variables, as the mutable globals of `ml_program`.

use foldhash::HashMap;

use super::builder::attrs;
use crate::diagnostic::Result;
use crate::dialect::{Builder, Module, Op, OpKind, Param};
use crate::ir::{Attr, Attrs, OpId, Text, Type, ValueId};

/// A variable's name, with the module that it is a symbol of.
type Key = (Option<OpId>, Text);

pub fn lower(module: &mut Module) -> Result<()> {
    let variables = module.ops().filter(|op| op.kind() == OpKind::Variable);
    let types: HashMap<Key, Type> =
        variables.filter_map(|op| Some((key(op), op.variable_type()?))).collect();
    for id in module.op_ids() {
        let op = module.op(id);
        let replace = match op.kind() {
            OpKind::Variable => declare,
            OpKind::VariableRead => load,
            OpKind::VariableWrite => store,
            _ => continue,
        };
        let undeclared =
            || op.error(format_args!("no tosa.variable declares {}", op.symbol_text()));
        replace(module, id, types.get(&key(op)).ok_or_else(undeclared)?)?;
        module.erase(id);
    }
    Ok(())
}

fn key(op: Op) -> Key {
    let scope = op.ancestors().find(|outer| outer.kind() == OpKind::Module);
    (scope.map(|scope| scope.id), op.symbol().unwrap_or_default().into())
}

fn declare(module: &mut Module, id: OpId, ty: &Type) -> Result<()> {
    let op = module.op(id);
    let mut global = attrs([
        ("sym_name", Attr::String(key(op).1, None)),
        ("sym_visibility", Attr::string("private")),
        ("is_mutable", Attr::Unit),
        ("type", Attr::Type(ty.clone())),
    ]);
    if let Some(value) = op.attr(Param::InitialValue) {
        global.set("value", value.clone());
    }
    // Up to LLVM 21, a variable may be declared inside a function.
    let outermost = op.ancestors().take_while(|outer| outer.kind() != OpKind::Module).last();
    let next = outermost.unwrap_or(op).id;
    let origin = op.origin();
    let new = Builder::before(module, next).insert(OpKind::Global, &[], &[], global);
    module[new].origin = origin;
    Ok(())
}

fn load(module: &mut Module, id: OpId, ty: &Type) -> Result<()> {
    let op = module.op(id);
    let global = reference(op);
    let result = op.result().id;
    let wanted = op.ty().clone();
    let loaded = Builder::before(module, id).insert_value(OpKind::GlobalLoad, &[], ty, global);
    let value = cast(module, id, loaded, &wanted)?;
    module.replace_uses(result, value);
    Ok(())
}

fn store(module: &mut Module, id: OpId, ty: &Type) -> Result<()> {
    let op = module.op(id);
    let global = reference(op);
    let value = cast(module, id, op.input(0).id, ty)?;
    Builder::before(module, id).insert(OpKind::GlobalStore, &[value], &[], global);
    Ok(())
}

fn reference(op: Op) -> Attrs {
    attrs([("global", Attr::Symbol([key(op).1].into()))])
}

/// A global is read and written in just its own type, where TOSA lets the sizes be less exact.
fn cast(module: &mut Module, user: OpId, value: ValueId, ty: &Type) -> Result<ValueId> {
    let found = module.type_of(value);
    if found == ty {
        return Ok(value);
    }
    if found.element() != ty.element() || !found.has_compatible_shape(ty) {
        return Err(module.op(user).error(format_args!("cannot be lowered: a {found} is no {ty}")));
    }
    Ok(Builder::before(module, user).insert_value(
        OpKind::TensorCast,
        &[value],
        ty,
        Attrs::default(),
    ))
}
