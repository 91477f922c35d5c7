//! The order of ops in their blocks: a linked list of ids, so that moving one is cheap.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, PrimaryMap};

use super::{BlockId, Graph, OpId};

#[derive(Clone, Default)]
pub(super) struct Layout {
    links: PrimaryMap<OpId, Link>,
    ends: PrimaryMap<BlockId, Ends>,
    /// The ops that have regions, so that a walk need not read the others.
    pub(super) owners: EntitySet<OpId>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    block: PackedOption<BlockId>,
    previous: PackedOption<OpId>,
    next: PackedOption<OpId>,
}

#[derive(Clone, Default)]
struct Ends {
    first: PackedOption<OpId>,
    last: PackedOption<OpId>,
}

impl Layout {
    pub(super) fn add_op(&mut self) {
        self.links.push(Link::default());
    }

    pub(super) fn add_block(&mut self) {
        self.ends.push(Ends::default());
    }

    #[inline(always)]
    fn remove(&mut self, op: OpId) {
        let Link { block, previous, next } = std::mem::take(&mut self.links[op]);
        if let Some(block) = block.expand() {
            self.join(block, previous.expand(), next.expand());
        }
    }

    /// Makes two ops neighbours. `None` is the start or the end of the block.
    fn join(&mut self, block: BlockId, previous: Option<OpId>, next: Option<OpId>) {
        match previous {
            Some(previous) => self.links[previous].next = next.into(),
            None => self.ends[block].first = next.into(),
        }
        match next {
            Some(next) => self.links[next].previous = previous.into(),
            None => self.ends[block].last = previous.into(),
        }
    }
}

impl<Kind> Graph<Kind> {
    /// Moves `op` into `block`, before `next` or else at the end.
    pub fn place(&mut self, op: OpId, block: BlockId, next: Option<OpId>) {
        if next == Some(op) {
            return;
        }
        self.layout.remove(op);
        let previous = next.map_or_else(|| self.last_op(block), |next| self.previous_op(next));
        self.layout.links[op].block = block.into();
        self.layout.join(block, previous, Some(op));
        self.layout.join(block, Some(op), next);
    }

    /// Takes `op` out of its block, and leaves it whole.
    pub fn detach(&mut self, op: OpId) {
        self.layout.remove(op);
    }

    /// `None` for the outermost op, and for one that was erased.
    pub fn block_of(&self, op: OpId) -> Option<BlockId> {
        self.layout.links[op].block.expand()
    }

    pub fn parent_of(&self, op: OpId) -> Option<OpId> {
        self.owner_of(self.block_of(op)?)
    }

    pub fn first_op(&self, block: BlockId) -> Option<OpId> {
        self.layout.ends[block].first.expand()
    }

    pub fn last_op(&self, block: BlockId) -> Option<OpId> {
        self.layout.ends[block].last.expand()
    }

    pub fn next_op(&self, op: OpId) -> Option<OpId> {
        self.layout.links[op].next.expand()
    }

    pub fn previous_op(&self, op: OpId) -> Option<OpId> {
        self.layout.links[op].previous.expand()
    }

    pub fn ops_in(&self, block: BlockId) -> impl Iterator<Item = OpId> + Clone {
        std::iter::successors(self.first_op(block), |&op| self.next_op(op))
    }

    /// Every op inside `op`, at any depth, in the order of the text.
    #[inline]
    pub fn descendants(&self, op: OpId) -> Vec<OpId> {
        let mut found = Vec::new();
        if self.layout.owners.contains(op) {
            self.collect_descendants(op, &mut found);
        }
        found
    }

    fn collect_descendants(&self, op: OpId, found: &mut Vec<OpId>) {
        for block in self.blocks_in(op) {
            for child in self.ops_in(block) {
                found.push(child);
                if self.layout.owners.contains(child) {
                    self.collect_descendants(child, found);
                }
            }
        }
    }
}
