//! Which branches and loop bodies differ between two modules, and have not run in any comparison.

use foldhash::HashSet;

use super::finding::Side;
use super::fingerprint::fingerprints;
use crate::dialect::{Module, Op, OpKind};
use crate::ir::BlockId;

pub type Place = (Side, BlockId);

pub struct Coverage {
    /// The blocks that the other module has no equal of.
    changed: HashSet<Place>,
    entered: HashSet<Place>,
    /// The changed blocks whose op has run, and that have not.
    missed: HashSet<Place>,
}

/// What one run has come by.
#[derive(Default)]
pub struct Visit {
    entered: HashSet<Place>,
    offered: HashSet<Place>,
}

impl Coverage {
    pub fn new(modules: [&Module; 2]) -> Self {
        let fingerprints = modules.map(fingerprints);
        let mut changed = HashSet::default();
        for side in Side::BOTH {
            let others: HashSet<_> =
                fingerprints[side.other() as usize].iter().map(|it| it.1).collect();
            let own =
                fingerprints[side as usize].iter().filter(|(_, print)| !others.contains(print));
            changed.extend(own.map(|&(block, _)| (side, block)));
        }
        Self { changed, entered: HashSet::default(), missed: HashSet::default() }
    }

    /// Counts a run whose outputs were compared.
    pub fn add(&mut self, visit: Visit) {
        for place in visit.entered {
            self.missed.remove(&place);
            self.entered.insert(place);
        }
        let is_missed =
            |place: &Place| self.changed.contains(place) && !self.entered.contains(place);
        self.missed.extend(visit.offered.into_iter().filter(is_missed));
    }

    pub fn has_entered(&self, place: Place) -> bool {
        self.entered.contains(&place)
    }

    pub fn missed(&self) -> &HashSet<Place> {
        &self.missed
    }
}

impl Visit {
    pub fn start(&mut self, side: Side, op: Op) {
        // No argument can lead into the other branch of a constant condition.
        if op.kind() == OpKind::WhileLoop
            || op.kind() == OpKind::CondIf && !op.input(0).is_constant()
        {
            self.offered.extend(op.module.blocks_in(op.id).map(|block| (side, block)));
        }
    }

    pub fn enter(&mut self, place: Place) {
        self.entered.insert(place);
    }
}
