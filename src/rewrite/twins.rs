//! Finds an earlier op that computes the same thing.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::dialect::{Module, Op, Value};
use crate::ir::{BlockId, Contents, OpId, ValueId};

/// A set of ops. A constant is first hashed by its opening bytes alone, and in full
/// only if another starts the same. So weights are seldom read, yet similar ones are not compared in pairs.
#[derive(Default)]
pub struct Twins {
    /// By half of the hash, since a small table misses the cache less.
    first: HashMap<u32, OpId>,
    crowded: HashMap<u64, SmallVec<[OpId; 1]>>,
}

impl Twins {
    pub fn find(&self, op: Op) -> Option<OpId> {
        let hasher = start_hash(op);
        let first = *self.first.get(&(hasher.finish() as u32))?;
        let is_twin = |&other: &OpId| are_twins(op, op.module.op(other), &mut HashMap::default());
        Some(first)
            .filter(is_twin)
            .or_else(|| self.crowded.get(&finish_hash(op, hasher))?.iter().copied().find(is_twin))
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

fn are_twins(a: Op, b: Op, counterparts: &mut Counterparts) -> bool {
    a.module[a.id].kind == b.module[b.id].kind
        && a.results().map(Value::ty).eq(b.results().map(Value::ty))
        && operands(a, counterparts) == operands(b, &HashMap::default())
        && a.attrs() == b.attrs()
        && (a.module.blocks_in(a.id).zip(a.module.blocks_in(b.id)))
            .all(|(ours, theirs)| are_twin_blocks(a.module, ours, theirs, counterparts))
}

fn are_twin_blocks(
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
            are_twins(module.op(a), module.op(b), counterparts)
        })
}

fn start_hash(op: Op) -> impl Hasher + use<> {
    let mut hasher = FixedState::default().build_hasher();
    // A sum, since the order of the operands may not matter.
    let operands = op
        .operands()
        .fold(0u64, |sum, operand| sum.wrapping_add(FixedState::default().hash_one(operand.id)));
    (op.kind(), operands).hash(&mut hasher);
    // The commonest op of all. Its result type stands for the rest of its attribute.
    match op.attrs().only().and_then(|(_, attr)| attr.as_elements()?.tensor()?.as_splat()) {
        Some(value) => hasher.write_u64(value.bits()),
        None => op.attrs().hash(&mut hasher),
    }
    op.results().for_each(|result| result.ty().hash(&mut hasher));
    hasher
}

fn finish_hash(op: Op, mut hasher: impl Hasher) -> u64 {
    for elements in op.attrs().iter().filter_map(|(_, attr)| attr.as_elements()) {
        if let Contents::Dense(tensor) = &elements.contents {
            tensor.hash_all(&mut hasher);
        }
    }
    hash_regions(op, &mut hasher);
    hasher.finish()
}

/// Of the values that the regions use, only those from outside are the same in a twin.
fn hash_regions(op: Op, hasher: &mut impl Hasher) {
    let (module, inner) = (op.module, op.module.descendants(op.id));
    let blocks = inner.iter().chain([&op.id]).flat_map(|&owner| module.blocks_in(owner));
    let arguments = blocks.flat_map(|block| module.arguments(block)).copied();
    let own: HashSet<_> =
        inner.iter().flat_map(|&op| module[op].results()).chain(arguments).collect();
    for op in inner.into_iter().map(|op| module.op(op)) {
        (op.kind(), op.attrs()).hash(hasher);
        let operands = operands(op, &HashMap::default()).into_iter();
        operands.filter(|value| !own.contains(value)).for_each(|value| value.hash(hasher));
    }
}
