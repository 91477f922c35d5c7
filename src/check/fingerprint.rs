//! A hash of what each block of a branch or a loop computes, and from what.
//!
//! It is the same in every release, wherever the constants stand, and whether or not outer values
//! are passed in.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use crate::dialect::{Family, Module, Op, OpKind, Value};
use crate::ir::{BlockId, ValueId};

#[derive(Default)]
struct Hashes {
    values: HashMap<ValueId, u64>,
    blocks: HashMap<BlockId, u64>,
    /// What a call stands for: all the functions that are called anywhere, so that no chain of
    /// calls has to be followed.
    callees: u64,
}

pub fn fingerprints(module: &Module) -> Vec<(BlockId, u64)> {
    let control = module.ops().filter(|op| matches!(op.kind(), OpKind::CondIf | OpKind::WhileLoop));
    let blocks: Vec<_> = control.flat_map(|op| module.blocks_in(op.id)).collect();
    if blocks.is_empty() {
        return Vec::new();
    }
    let mut hashes = Hashes::default();
    let called: HashSet<_> = module.callees().into_values().collect();
    let bodies = called.into_iter().map(|callee| hashes.of_op(module.op(callee)));
    hashes.callees = bodies.fold(0, u64::wrapping_add);
    hashes.of_op(module.op(module.root));
    blocks.into_iter().filter_map(|block| Some((block, *hashes.blocks.get(&block)?))).collect()
}

fn hash(what: impl Hash) -> u64 {
    FixedState::default().hash_one(what)
}

impl Hashes {
    fn of_op(&mut self, op: Op) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        op.kind().hash(&mut hasher);
        for param in op.def().all_slots().map(|slot| slot.param) {
            let numbers = op.tensor(param).into_iter().flat_map(|it| it.stored_scalars());
            numbers.for_each(|number| number.to_float().to_bits().hash(&mut hasher));
            op.case(param).map(|case| case.name()).hash(&mut hasher);
        }
        match op.kind() {
            OpKind::Call => (op.symbol(), self.callees).hash(&mut hasher),
            _ => op.symbol().hash(&mut hasher),
        }
        // A branch's other operands count where its blocks use them.
        let counted = if op.kind() == OpKind::CondIf { 1 } else { usize::MAX };
        op.inputs().take(counted).for_each(|input| self.of_value(input).hash(&mut hasher));
        op.module.blocks_in(op.id).for_each(|block| self.of_block(op, block).hash(&mut hasher));

        let whole = hasher.finish();
        for (index, result) in op.results().enumerate() {
            self.values.insert(result.id, hash((whole, index, result.ty().element())));
        }
        whole
    }

    fn of_block(&mut self, owner: Op, block: BlockId) -> u64 {
        let module = owner.module;
        let passed: Vec<_> = owner.operands().map(|operand| self.of_value(operand)).collect();
        for (index, &argument) in module.arguments(block).iter().enumerate() {
            let source = match (owner.kind(), passed.get(index + 1)) {
                (OpKind::CondIf, Some(&outer)) => outer,
                _ => hash((index, passed.get(index))),
            };
            self.values.insert(argument, source);
        }
        let ops = module.ops_in(block).map(|op| module.op(op));
        let computing = ops.filter(|op| op.family() != Family::Constant);
        let whole = hash(computing.map(|op| self.of_op(op)).collect::<Vec<_>>());
        self.blocks.insert(block, whole);
        whole
    }

    fn of_value(&mut self, value: Value) -> u64 {
        *self.values.entry(value.id).or_insert_with(|| {
            let mut hasher = FixedState::default().build_hasher();
            if let Some(data) = value.constant() {
                data.hash(&mut hasher);
                data.hash_all(&mut hasher);
            }
            hasher.finish()
        })
    }
}
