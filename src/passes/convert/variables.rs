//! How and where a variable is declared.

use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{Module, NewOp, Op, OpKind, Param, Release, sizes};
use crate::ir::{Attr, Elements, OpId};
use crate::tensor::{ElementType, Tensor};

/// From LLVM 21 on, the shape is kept apart from the element type.
pub fn declaration(op: Op, mut new: NewOp) -> Result<NewOp> {
    // Before LLVM 24, a visibility is an attribute like any other.
    if let Some(visibility) = op.attr(Param::SymVisibility) {
        new = new.without(Param::SymVisibility);
        new.extra_attrs.set(Param::SymVisibility.into_str(), visibility.clone());
    } else if op.module.release >= Release::Llvm24
        && let Some(visibility) = new.extra_attrs.remove(Param::SymVisibility.into_str())
    {
        new = new.with(Param::SymVisibility, visibility);
    }
    let Some(ty) = op.variable_type() else { return Ok(new) };
    if op.module.release < Release::Llvm21 {
        return Ok(new.without(Param::VarShape).with(Param::Type, Attr::Type(ty)));
    }
    let dims = ty.dims().filter(|_| ty.is_tensor());
    let dims = dims.ok_or_else(|| refusal(op, format_args!("cannot express type = {ty}")))?;
    let shape = Elements::dense(Tensor::from_ints(ElementType::Index, &sizes(dims)));
    Ok(new
        .with(Param::VarShape, Attr::from(shape))
        .with(Param::Type, Attr::Type(ty.element().clone())))
}

/// From LLVM 22 on a variable is a symbol, so one inside a function moves in front of that.
pub fn hoist(module: &mut Module, id: OpId) {
    let op = module.op(id);
    if op.kind() != OpKind::Variable || module.release < Release::Llvm22 {
        return;
    }
    let outermost = op.ancestors().take_while(|outer| outer.kind() != OpKind::Module).last();
    if let Some(outer) = outermost.map(|outer| outer.id)
        && let Some(block) = module.block_of(outer)
    {
        module.place(id, block, Some(outer));
    }
}
