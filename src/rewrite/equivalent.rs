//! Finds an earlier op that computes the same thing.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::dialect::{Module, Op, Value};
use crate::ir::{BlockId, Contents, OpId, ValueId};

/// A set of ops. A constant is first hashed by its opening bytes alone, and in full
/// only if another starts the same. So weights are seldom read, yet similar ones are not compared in pairs.
#[derive(Default)]
pub struct EquivalentOps {
    /// By half of the hash, since a small table misses the cache less.
    first: HashMap<u32, OpId>,
    crowded: HashMap<u64, SmallVec<[OpId; 1]>>,
}

impl EquivalentOps {
    pub fn find(&self, op: Op) -> Option<OpId> {
        let hasher = start_hash(op);
        let first = *self.first.get(&(hasher.finish() as u32))?;
        let is_equivalent =
            |&other: &OpId| are_equivalent(op, op.module.op(other), &mut HashMap::default());
        Some(first).filter(is_equivalent).or_else(|| {
            self.crowded.get(&finish_hash(op, hasher))?.iter().copied().find(is_equivalent)
        })
    }

    pub fn find_or_insert(&mut self, op: Op) -> Option<OpId> {
        let hasher = start_hash(op);
        if *self.first.entry(hasher.finish() as u32).or_insert(op.id) == op.id {
            return None;
        }
        self.find(op).or_else(|| {
            self.crowded.entry(finish_hash(op, hasher)).or_default().push(op.id);
            None
        })
    }
}

/// For the values inside one op's regions, those that stand in the same place in another's.
type Counterparts = HashMap<ValueId, ValueId>;

fn operands(op: Op, counterparts: &Counterparts) -> SmallVec<[ValueId; 4]> {
    let translate = |value| counterparts.get(&value).copied().unwrap_or(value);
    let mut operands: SmallVec<_> = op.module[op.id].operands().map(translate).collect();
    if op.commutes() {
        operands.sort_unstable();
    }
    operands
}

fn are_equivalent(a: Op, b: Op, counterparts: &mut Counterparts) -> bool {
    a.module[a.id].kind == b.module[b.id].kind
        && a.results().map(Value::ty).eq(b.results().map(Value::ty))
        && operands(a, counterparts) == operands(b, &HashMap::default())
        && a.attrs() == b.attrs()
        && (a.module.blocks_in(a.id).zip(a.module.blocks_in(b.id)))
            .all(|(ours, theirs)| are_equivalent_blocks(a.module, ours, theirs, counterparts))
}

fn are_equivalent_blocks(
    module: &Module,
    a: BlockId,
    b: BlockId,
    counterparts: &mut Counterparts,
) -> bool {
    let types = |block| module.arguments(block).iter().map(|&argument| module.type_of(argument));
    counterparts.extend(module.arguments(a).iter().zip(module.arguments(b)).map(|(&a, &b)| (a, b)));
    types(a).eq(types(b))
        && module.ops_in(a).count() == module.ops_in(b).count()
        && module.ops_in(a).zip(module.ops_in(b)).all(|(a, b)| {
            counterparts.extend(module[a].results().zip(module[b].results()));
            are_equivalent(module.op(a), module.op(b), counterparts)
        })
}

fn start_hash(op: Op) -> impl Hasher + use<> {
    let mut hasher = FixedState::default().build_hasher();
    hash_head(op, |value| value, &mut hasher);
    hasher
}

/// All but its regions and the bulk of its data. An operand goes by its `key`.
fn hash_head<K: Hash>(op: Op, key: impl Fn(ValueId) -> K, hasher: &mut impl Hasher) {
    // A sum, where the order of the operands does not matter.
    let step = if op.commutes() { 0 } else { 1 };
    let hashes = op.operands().map(|operand| FixedState::default().hash_one(key(operand.id)));
    (op.kind(), hashes.fold(0u64, |sum, hash| sum.rotate_left(step).wrapping_add(hash)))
        .hash(hasher);
    // The commonest op of all. Its result type stands for the rest of its attribute.
    match op.attrs().only().and_then(|(_, attr)| attr.as_elements()?.tensor()?.as_splat()) {
        Some(value) => hasher.write_u64(value.bits()),
        None => op.attrs().hash(hasher),
    }
    op.results().for_each(|result| result.ty().hash(hasher));
}

fn finish_hash(op: Op, mut hasher: impl Hasher) -> u64 {
    hash_data(op, &mut hasher);
    hash_regions(op, &mut HashMap::default(), &mut hasher);
    hasher.finish()
}

fn hash_data(op: Op, hasher: &mut impl Hasher) {
    for elements in op.attrs().iter().filter_map(|(_, attr)| attr.as_elements()) {
        if let Contents::Dense(tensor) = &elements.contents {
            tensor.hash_all(hasher);
        }
    }
}

/// An equivalent op has other values inside its regions, so those go by their `places` in the text.
fn hash_regions(op: Op, places: &mut HashMap<ValueId, usize>, hasher: &mut impl Hasher) {
    let module = op.module;
    for block in module.blocks_in(op.id) {
        places.extend(module.arguments(block).iter().copied().zip(places.len()..));
        for inner in module.ops_in(block).map(|inner| module.op(inner)) {
            hash_head(inner, |value| places.get(&value).ok_or(value), hasher);
            hash_data(inner, hasher);
            hash_regions(inner, places, hasher);
            places.extend(module[inner.id].results().zip(places.len()..));
        }
    }
}
