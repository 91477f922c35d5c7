//! Finds the constant ops that some edits may have joined into groups, without a walk of the module.

use foldhash::{HashMap, HashSet};

use super::groups::{Group, can_join, users};
use crate::dialect::{Module, Op, Value};
use crate::ir::{OpId, ValueId};

pub struct Neighbourhood {
    /// The ops that are known to depend on constants alone. Each has a higher rank than its producers.
    ranks: HashMap<OpId, usize>,
    /// Those of them that read each value. A shared weight may have any number of other users.
    readers: HashMap<ValueId, Vec<OpId>>,
}

impl Neighbourhood {
    pub fn of(module: &Module, groups: &[Group]) -> Self {
        let mut neighbourhood = Self { ranks: HashMap::default(), readers: HashMap::default() };
        groups.iter().flat_map(|group| &group.ops).for_each(|&id| neighbourhood.add(module.op(id)));
        neighbourhood
    }

    fn add(&mut self, op: Op) {
        let rank = self.ranks.len();
        self.ranks.entry(op.id).or_insert(rank);
        joining_operands(op)
            .for_each(|value| self.readers.entry(value.id).or_default().push(op.id));
    }

    /// The constant ops that hang together with those in `pending`, each after its producers.
    pub fn around<'m>(&mut self, module: &'m Module, mut pending: Vec<OpId>) -> Vec<Op<'m>> {
        let mut found = HashSet::default();
        let mut followed = HashSet::default();
        while let Some(id) = pending.pop() {
            let op = module.op(id);
            if !module.is_live(id) || !self.is_constant_op(op) || !found.insert(id) {
                continue;
            }
            // The readers that are still there are found again, and put back.
            for value in joining_operands(op).filter(|value| followed.insert(value.id)) {
                pending.extend(value.op().map(|producer| producer.id));
                pending.extend(self.readers.remove(&value.id).unwrap_or_default());
            }
            pending.extend(op.results().flat_map(users).map(|user| user.id));
            self.add(op);
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by_key(|id| self.ranks[id]);
        found.into_iter().map(|id| module.op(id)).collect()
    }

    fn is_constant_op(&self, op: Op) -> bool {
        let is_known = |value: Value| {
            value.is_constant() || value.op().is_some_and(|op| self.ranks.contains_key(&op.id))
        };
        op.operands().map(Value::uncast).all(is_known) && can_join(op)
    }
}

/// To share a splat does not put two ops into one group.
fn joining_operands(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    op.operands().map(Value::uncast).filter(|value| value.splat().is_none())
}
