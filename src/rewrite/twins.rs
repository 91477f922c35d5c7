//! Finds an earlier op that computes the same thing.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::dialect::{Op, Value};
use crate::ir::{Contents, OpId, ValueId};

/// A set of ops without regions. A constant is first hashed by its opening bytes alone, and in full
/// only if another starts the same. So weights are seldom read, yet similar ones are not compared in pairs.
#[derive(Default)]
pub struct Twins {
    first: HashMap<u64, OpId>,
    crowded: HashMap<u64, SmallVec<[OpId; 1]>>,
}

impl Twins {
    pub fn find(&self, op: Op) -> Option<OpId> {
        let hasher = start_hash(op);
        let first = *self.first.get(&hasher.finish())?;
        let is_twin = |&other: &OpId| are_twins(op, op.module.op(other));
        Some(first)
            .filter(is_twin)
            .or_else(|| self.crowded.get(&finish_hash(op, hasher))?.iter().copied().find(is_twin))
    }

    pub fn find_or_insert(&mut self, op: Op) -> Option<OpId> {
        let hasher = start_hash(op);
        if *self.first.entry(hasher.finish()).or_insert(op.id) == op.id {
            return None;
        }
        self.find(op).or_else(|| {
            self.crowded.entry(finish_hash(op, hasher)).or_default().push(op.id);
            None
        })
    }
}

fn operands(op: Op) -> SmallVec<[ValueId; 4]> {
    let mut operands: SmallVec<_> = op.module[op.id].operands().collect();
    if op.def().is_commutative {
        operands.sort_unstable();
    }
    operands
}

fn are_twins(a: Op, b: Op) -> bool {
    a.module[a.id].kind == b.module[b.id].kind
        && a.results().map(Value::ty).eq(b.results().map(Value::ty))
        && operands(a) == operands(b)
        && a.attrs() == b.attrs()
}

fn start_hash(op: Op) -> impl Hasher + use<> {
    let mut hasher = FixedState::default().build_hasher();
    (op.kind(), operands(op), op.attrs()).hash(&mut hasher);
    op.results().for_each(|result| result.ty().hash(&mut hasher));
    hasher
}

fn finish_hash(op: Op, mut hasher: impl Hasher) -> u64 {
    for elements in op.attrs().iter().filter_map(|(_, attr)| attr.as_elements()) {
        if let Contents::Dense(tensor) = &elements.contents {
            tensor.hash_all(&mut hasher);
        }
    }
    hasher.finish()
}
