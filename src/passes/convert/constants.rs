//! Constants: their data's type, and those that come and go as parameters change places.

use foldhash::HashMap;

use crate::diagnostic::Result;
use crate::dialect::{Builder, Family, Module, NewOp, Op, Param, Release};
use crate::eval::known_result;
use crate::ir::{Attr, BlockId, Contents, Elements, OpId, ValueId};
use crate::rewrite::EquivalentOps;
use crate::tensor::{ElementType, Tensor};

/// Gives the data of a constant the type and the packing that the target expects.
pub fn retyped(op: Op, new: NewOp) -> NewOp {
    let elements = op.attr(Param::Values).and_then(Attr::as_elements);
    match elements.and_then(|old| {
        with_storage_sign(op, old).or_else(|| unpacked(op, old)).or_else(|| respelled(old))
    }) {
        Some(elements) => new.with(Param::Values, Attr::from(elements)),
        None => new,
    }
}

fn with_storage_sign(op: Op, elements: &Elements) -> Option<Elements> {
    op.ty().quantized()?;
    let found = elements.ty.number()?;
    let wanted = op.module.release.storage_of(op.ty())?;
    if found == wanted || found.is_float() || found.bits() != wanted.bits() {
        return None;
    }
    let ty = elements.ty.with_element(wanted);
    match &elements.contents {
        Contents::Dense(tensor) => Some(Elements::dense(tensor.reinterpreted(wanted))),
        _ => Some(Elements::from_resource(&ty, elements.resource()?.clone())),
    }
}

/// Micro-scaling data loses its spelling, and gets the one that every release reads.
fn respelled(elements: &Elements) -> Option<Elements> {
    let (Contents::TypeFirst(tensor) | Contents::Strings(tensor, _)) = &elements.contents else {
        return None;
    };
    Some(Elements::of_type(&elements.ty, tensor.clone()))
}

/// A resource of `i1` with a bit per element, which LLVM 23 and later would take for bytes.
fn unpacked(op: Op, elements: &Elements) -> Option<Elements> {
    let blob = elements.resource()?.blob.get()?;
    let shape = elements.ty.static_shape()?;
    let count: usize = shape.iter().product();
    let is_packed = elements.ty.number() == Some(ElementType::I1) && blob.data.len() < count;
    (is_packed && op.module.release >= Release::Llvm23).then(|| {
        let bytes = blob.data.decode();
        let bools: Vec<u8> = (0..count).map(|index| bytes[index / 8] >> (index % 8) & 1).collect();
        Elements::dense(Tensor::new(ElementType::I1, &shape, bools).stored_in(&op.module.workspace))
    })
}

/// Replaces each computed shape that is known with a constant.
pub fn fold_shapes(module: &mut Module, former_operands: &mut Vec<ValueId>) -> Result<()> {
    for id in module.op_ids() {
        let op = module.op(id);
        let Some(sizes) = (op.family() == Family::Shape).then(|| known_result(op)).flatten() else {
            continue;
        };
        let ty = op.ty().clone();
        former_operands.extend(module[id].operands());
        let constant = Builder::before(module, id).constant(sizes, &ty);
        module.check_as_parameter(module.op(id).result().id, constant)?;
        module.supersede(id, constant);
    }
    Ok(())
}

/// Erases the constants among `values` that nothing uses.
pub fn drop_unused(module: &mut Module, values: Vec<ValueId>) {
    for value in values {
        let value = module.value(value);
        let is_dead = value.is_constant() && value.is_unused();
        if let Some(op) = value.op().filter(|_| is_dead).map(|op| op.id) {
            module.erase(op);
        }
    }
}

/// Merges equal new constants. Only within a block, so that an isolated region stays so.
pub fn share(module: &mut Module, first_new: OpId) {
    let mut known: HashMap<Option<BlockId>, EquivalentOps> = HashMap::default();
    for id in module.op_ids().into_iter().filter(|&op| op >= first_new) {
        let op = module.op(id);
        if op.family() == Family::Constant
            && let Some(earlier) = known.entry(module.block_of(id)).or_default().find_or_insert(op)
        {
            module.supersede(id, module.op(earlier).result().id);
        }
    }
}
