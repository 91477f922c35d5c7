//! Makes the regions of branches and loops use no value from outside, as the specification demands.

use foldhash::{HashMap, HashSet};

use crate::dialect::{Builder, Module, Op, OpKind, Value};
use crate::ir::{BlockId, OpId, Type, ValueId};
use crate::rewrite::Splats;

/// A larger constant is not held once for each region that uses it.
const MAX_COPIED_BYTES: usize = 1 << 10;

/// A shape or a small constant is computed again inside. Any other value becomes an operand.
pub fn isolate_regions(module: &mut Module) {
    let is_control = |&op: &OpId| matches!(module[op].kind.op, OpKind::CondIf | OpKind::WhileLoop);
    let control: Vec<_> = module.op_ids().into_iter().filter(is_control).collect();
    // Inner ones first, since what they take from outside may be outside the next one too.
    for op in control.into_iter().rev() {
        let copied = copy_inside(module, op);
        pass_inside(module, op);
        copied.into_iter().for_each(|value| module.erase_if_dead(value));
    }
}

/// A shape cannot be an operand of a branch, and many operands must be constants to be valid.
/// A constant that `can_move` leaves no original behind.
fn is_copied(value: Value, user: Op, can_move: bool) -> bool {
    if value.ty().shape_length().is_some() {
        return value.op().is_some_and(|op| op.def().regions == 0);
    }
    let is_parameter = user.parameter_operands().any(|operand| operand == value)
        || user.kind() == OpKind::Table && user.input(1) == value;
    let is_small =
        || value.constant().is_none_or(|data| Splats::InFull.bytes_of(&data) <= MAX_COPIED_BYTES);
    value.is_constant() && (can_move || is_parameter || is_small())
}

/// Those of the `captures` whose uses are all in one and the same block.
fn used_in_one_block(module: &Module, captures: &[(BlockId, OpId, ValueId)]) -> HashSet<ValueId> {
    let mut counts = HashMap::<_, usize>::default();
    for &(block, _, value) in captures {
        *counts.entry((block, value)).or_default() += 1;
    }
    counts.retain(|&(_, value), count| *count == module.users(value).len());
    counts.into_keys().map(|(_, value)| value).collect()
}

/// Each use of a value from outside `op`, with the block of `op` in which the user stands.
fn captures(module: &Module, op: OpId) -> Vec<(BlockId, OpId, ValueId)> {
    let uses = module.op(op).captures().filter_map(|(user, value)| {
        let outermost = [user]
            .into_iter()
            .chain(user.ancestors())
            .find(|it| module.parent_of(it.id) == Some(op))?;
        Some((module.block_of(outermost.id)?, user.id, value.id))
    });
    uses.collect()
}

fn replace_operand(module: &mut Module, user: OpId, old: ValueId, new: ValueId) {
    let operands: Vec<_> =
        module[user].operands().map(|it| if it == old { new } else { it }).collect();
    module.set_operands(user, &operands);
}

/// Copies the constants and shapes that `op`'s regions use into them. Returns the originals, which
/// may now be unused: each comes before the values that it is computed from.
fn copy_inside(module: &mut Module, op: OpId) -> Vec<ValueId> {
    let mut copies = HashMap::default();
    let mut originals = Vec::new();
    let mut pending = captures(module, op);
    pending.reverse();
    let movable = used_in_one_block(module, &pending);
    while let Some((block, user, value)) = pending.pop() {
        if !is_copied(module.value(value), module.op(user), movable.contains(&value)) {
            continue;
        }
        let copy = *copies.entry((block, value)).or_insert_with(|| {
            originals.push(value);
            copy_into(module, block, value)
        });
        // At the start, it precedes all its users. What it uses in turn has to precede it again.
        let producer = module.value(copy).op().expect("it was just built").id;
        let first = module.first_op(block);
        module.place(producer, block, first);
        let original = module.value(value).op().expect("it was just copied");
        pending.extend(original.operands().map(|operand| (block, producer, operand.id)));
        replace_operand(module, user, value, copy);
    }
    originals
}

/// The copy has the operands of the original.
fn copy_into(module: &mut Module, block: BlockId, value: ValueId) -> ValueId {
    let original = module.value(value).op().expect("an op computes what is copied");
    let operands: Vec<_> = module[original.id].operands().collect();
    let (kind, attrs, origin) = (original.kind(), original.attrs().clone(), original.origin());
    let ty = module.type_of(value).clone();
    Builder::at(module, block, None, origin).insert_value(kind, &operands, &ty, attrs)
}

fn pass_inside(module: &mut Module, op: OpId) {
    let uses = captures(module, op);
    let blocks: Vec<_> = module.blocks_in(op).collect();
    let mut arguments = HashMap::default();
    let mut passed = Vec::new();
    for (block, user, value) in uses {
        if !arguments.contains_key(&(block, value)) {
            passed.push(value);
            for &block in &blocks {
                let (ty, origin) = (module.type_of(value).clone(), module[op].origin.clone());
                arguments.insert((block, value), module.add_argument(block, ty, origin));
            }
        }
        replace_operand(module, user, value, arguments[&(block, value)]);
    }
    if passed.is_empty() {
        return;
    }
    append_operands(module, op, passed.iter().copied());
    if module[op].kind.op == OpKind::WhileLoop {
        // A loop carries them on unchanged, and so gives them as results too.
        let body = blocks[1];
        let yielded = module.last_op(body).expect("the body ends in a yield");
        append_operands(module, yielded, passed.iter().map(|&value| arguments[&(body, value)]));
        let types: Vec<_> = passed.iter().map(|&value| module.type_of(value).clone()).collect();
        add_results(module, op, types);
    }
}

fn append_operands(module: &mut Module, op: OpId, more: impl Iterator<Item = ValueId>) {
    let operands: Vec<_> = module[op].operands().chain(more).collect();
    module.set_operands(op, &operands);
}

/// An op's results are fixed, so a new op takes over its regions and its users.
fn add_results(module: &mut Module, old: OpId, more: Vec<Type>) {
    let op = module.op(old);
    let types: Vec<_> = op.results().map(|result| result.ty().clone()).chain(more).collect();
    let operands: Vec<_> = module[old].operands().collect();
    let (kind, attrs) = (op.kind(), op.attrs().clone());
    let new = Builder::before(module, old).insert(kind, &operands, &types, attrs);
    module.move_regions(old, new);
    for (former, result) in module[old].results().zip(module[new].results()) {
        module.replace_uses(former, result);
    }
    module.erase(old);
}
