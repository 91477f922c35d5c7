//! The specification lets a branch or a loop body see only its own inputs. Merging constants takes
//! them out of such regions, so they are copied back.

use foldhash::HashMap;

use crate::dialect::{Builder, Module, OpKind};
use crate::ir::{BlockId, OpId, ValueId};

/// The branches and loops that use no value from outside, inner ones first.
pub fn find(module: &Module) -> Vec<OpId> {
    let control = module.ops().filter(|op| matches!(op.kind(), OpKind::CondIf | OpKind::WhileLoop));
    let mut isolated: Vec<_> =
        control.filter(|op| op.captures().next().is_none()).map(|op| op.id).collect();
    isolated.reverse();
    isolated
}

pub fn restore(module: &mut Module, isolated: Vec<OpId>) {
    for id in isolated {
        if !module.is_live(id) {
            continue;
        }
        let constants = module.op(id).captures().filter(|(_, value)| value.is_constant());
        let uses: Vec<_> = constants.map(|(user, value)| (user.id, value.id)).collect();
        let mut copies = HashMap::default();
        for uses in uses.chunk_by(|a, b| a.0 == b.0) {
            let user = uses[0].0;
            let block = module.block_of(user).expect("a user is in a block");
            for &(_, constant) in uses {
                copies
                    .entry((block, constant))
                    .or_insert_with(|| copy(module, constant, block, user));
            }
            let local = |value| copies.get(&(block, value)).copied().unwrap_or(value);
            let operands: Vec<_> = module[user].operands().map(local).collect();
            module.set_operands(user, &operands);
        }
        uses.into_iter().for_each(|(_, constant)| module.erase_if_dead(constant));
    }
}

fn copy(module: &mut Module, constant: ValueId, block: BlockId, user: OpId) -> ValueId {
    let op = module.value(constant).op().expect("a constant has an op");
    let (kind, ty, attrs, origin) = (op.kind(), op.ty(), op.attrs().clone(), op.origin());
    Builder::at(module, block, Some(user), origin).insert_value(kind, &[], ty, attrs)
}
