//! The cycles of each op on each NPU, kept up to date while rewrites are tried.

use std::collections::VecDeque;

use cranelift_entity::SecondaryMap;
use foldhash::HashSet;

use super::Npu;
use super::operation::is_elementwise;
use crate::dialect::OpKind::*;
use crate::dialect::{Family, Module, Op};
use crate::ir::OpId;
use crate::passes::targets::mend::Demands;

/// An op's cycles depend on the operations this near to it.
const REACH: usize = 2;
/// What an op costs depends on whether a value has other readers, but not on how many.
const MAX_READERS: usize = 16;
const MAX_FOLLOWED: usize = 96;
/// The estimates are rough, so a rewrite must save this share of what it takes away.
const MARGIN: f64 = 0.05;

/// The cycles of an op that Vela refuses. Any form that it takes is better.
const REFUSED: u64 = 1 << 40;

/// A target serves at most two NPUs.
type Cycles = [u64; 2];

pub struct Ledger<'n> {
    npus: &'n [&'n Npu],
    demands: &'n Demands<'n>,
    cycles: SecondaryMap<OpId, Cycles>,
    /// Each entry that has changed, as it was before.
    history: Vec<(OpId, Cycles)>,
}

impl<'n> Ledger<'n> {
    pub fn new(npus: &'n [&'n Npu], demands: &'n Demands<'n>, module: &Module) -> Self {
        let mut ledger = Self { npus, demands, cycles: module.op_table(), history: Vec::new() };
        module.op_ids().into_iter().for_each(|op| ledger.enter(module, op));
        ledger
    }

    /// A point in its history.
    pub fn now(&self) -> usize {
        self.history.len()
    }

    /// Estimates `touched` anew, and the ops around them.
    pub fn update(&mut self, module: &Module, touched: Vec<OpId>) {
        let mut seen: HashSet<_> = HashSet::default();
        let mut pending: VecDeque<_> = touched.into_iter().map(|op| (op, 0)).collect();
        let limit = pending.len() + MAX_FOLLOWED;
        while let Some((op, distance)) = pending.pop_front()
            && seen.len() < limit
        {
            if !seen.insert(op) {
                continue;
            }
            self.enter(module, op);
            let op = module.op(op);
            let distance = distance + usize::from(!may_be_fused(op));
            if module.is_live(op.id) && op.family() != Family::Constant && distance <= REACH {
                let readers = op.results().flat_map(|result| result.users().take(MAX_READERS));
                let writers = op.inputs().filter_map(|input| input.op());
                pending.extend(readers.chain(writers).map(|other| (other.id, distance)));
            }
        }
    }

    fn enter(&mut self, module: &Module, op: OpId) {
        let mut cycles = Cycles::default();
        for (entry, npu) in cycles.iter_mut().zip(self.npus).filter(|_| module.is_live(op)) {
            let op = module.op(op);
            *entry = if self.demands.hits_a_limit(op) { REFUSED } else { npu.cycles_of(op) };
        }
        let former = std::mem::replace(&mut self.cycles[op], cycles);
        if former != cycles {
            self.history.push((op, former));
        }
    }

    /// The cycles saved since `then`. `None` unless one NPU clearly gains, and none loses.
    pub fn gain_since(&self, then: usize) -> Option<u64> {
        let mut seen = HashSet::default();
        let mut saved = Cycles::default();
        let mut spent = Cycles::default();
        for &(op, former) in self.history[then..].iter().filter(|(op, _)| seen.insert(*op)) {
            for (npu, (old, new)) in former.into_iter().zip(self.cycles[op]).enumerate() {
                saved[npu] = saved[npu].saturating_add(old.saturating_sub(new));
                spent[npu] = spent[npu].saturating_add(new.saturating_sub(old));
            }
        }
        let sides = || saved.into_iter().zip(spent);
        let is_clear = sides().any(|(saved, spent)| (spent as f64) < (1.0 - MARGIN) * saved as f64);
        let gains = sides().map(|(saved, spent)| saved.checked_sub(spent));
        gains.sum::<Option<u64>>().filter(|_| is_clear)
    }

    pub fn roll_back(&mut self, then: usize) {
        for (op, former) in self.history.drain(then..).rev() {
            self.cycles[op] = former;
        }
    }
}

/// Such an op may be part of a job that starts far from it.
fn may_be_fused(op: Op) -> bool {
    is_elementwise(op.kind()) || matches!(op.kind(), Clamp | Rescale | Reshape | Table)
}
