//! The greedy driver: a worklist of ops, to which each edit adds the ops that it touches.

use std::collections::VecDeque;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::trial::Change;
use super::{Journal, Patterns, Policy, constants};
use crate::diagnostic::counted;
use crate::dialect::Module;
use crate::ir::{OpId, ValueId};

/// Why a run of the driver stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Converged,
    HitIterationLimit,
}

pub const MAX_ITERATIONS: usize = 10;
/// Rules that undo each other must end in a warning, not in a hang.
const MAX_EDITS_PER_OP: usize = 1000;
/// An op with this many operands waits for all others, so that it is not read again for each one.
const WIDE: usize = 32;

pub struct Rewriter<'m> {
    pub(super) module: &'m mut Module,
    pub(super) policy: &'m Policy,
    pub(super) journal: &'m mut Journal,
    pub(super) edits: usize,
    /// The last is visited next.
    worklist: VecDeque<OpId>,
    queued: SecondaryMap<OpId, bool>,
    /// Whether edits feed the worklist.
    follows_up: bool,
    /// How many ops the last sweep started with.
    swept: usize,
    /// What the trials under way would have to take back.
    pub(super) changes: Option<Vec<Change>>,
}

impl<'m> Rewriter<'m> {
    pub fn new(module: &'m mut Module, policy: &'m Policy, journal: &'m mut Journal) -> Self {
        Self {
            module,
            policy,
            journal,
            edits: 0,
            worklist: VecDeque::new(),
            queued: SecondaryMap::new(),
            follows_up: true,
            swept: 0,
            changes: None,
        }
    }

    /// For a few edits that no sweep follows. A worklist would cost as much as the module is large.
    pub fn without_worklist(self) -> Self {
        Self { follows_up: false, ..self }
    }

    pub fn module(&self) -> &Module {
        self.module
    }

    pub fn policy(&self) -> &Policy {
        self.policy
    }

    /// Whether the journal keeps what is applied and refused.
    pub fn is_recording(&self) -> bool {
        self.journal.is_recording
    }

    /// Applies `patterns` until none matches.
    pub fn run_patterns(&mut self, patterns: &Patterns) {
        self.iterate(MAX_ITERATIONS, |rewriter| {
            rewriter.sweep(|rewriter, op| _ = rewriter.try_patterns(op, patterns))
        });
    }

    /// Offers each op to `patterns` once, and leaves all else as it is, but for the parameters that
    /// an edit leaves unused.
    pub fn run_patterns_once(&mut self, patterns: &Patterns) {
        for id in self.module.op_ids() {
            let op = self.module.op(id);
            if !self.module.is_live(id) || patterns.for_kind(op.kind()).is_empty() {
                continue;
            }
            let parameters: Vec<_> = op.parameter_operands().map(|operand| operand.id).collect();
            if self.try_patterns(id, patterns) {
                parameters.into_iter().for_each(|value| self.erase_if_dead(value));
            }
        }
    }

    /// Merges and hoists constants, and erases dead ops.
    pub fn tidy(&mut self) {
        self.iterate(MAX_ITERATIONS, Self::erase_dead_ops);
    }

    pub fn erase_if_dead(&mut self, value: ValueId) {
        self.module.erase_if_dead(value);
    }

    /// Swaps an operand for a value that is equal to it. This is no rewrite, since the caller swaps
    /// it back before it is done.
    pub fn lend_operand(&mut self, op: OpId, index: usize, equal: ValueId) {
        let mut operands: Vec<_> = self.module[op].operands().collect();
        operands[index] = equal;
        self.module.set_operands(op, &operands);
    }

    pub fn erase_dead_ops(&mut self) {
        self.sweep(|_, _| {});
    }

    /// Merges and hoists constants and then runs `iteration`, until that changes nothing.
    /// It warns if it gets to `limit` first.
    pub fn iterate(&mut self, limit: usize, mut iteration: impl FnMut(&mut Self)) -> Stop {
        for _ in 0..limit {
            constants::merge_and_hoist(self.module, self.policy);
            let before = self.edits;
            iteration(self);
            if self.edits == before {
                return Stop::Converged;
            }
        }
        self.journal.hit_limit(self.module.op(self.module.root), counted(limit, "iteration"));
        Stop::HitIterationLimit
    }

    /// Erases each op if it is dead and else calls `visit` on it, and does so again whenever the
    /// op's surroundings change.
    ///
    /// It goes top-down, so that a chain of replacements moves each use only once.
    pub fn sweep(&mut self, visit: impl FnMut(&mut Self, OpId)) {
        self.worklist = self.module.op_ids().into();
        self.worklist.make_contiguous().reverse();
        self.queued = self.module.op_table();
        self.worklist.iter().for_each(|&op| self.queued[op] = true);
        self.swept = self.worklist.len();
        self.follow_up(visit);
    }

    /// Like [`Self::sweep`], for only the ops whose surroundings have changed since the last.
    pub fn follow_up(&mut self, mut visit: impl FnMut(&mut Self, OpId)) {
        let limit = self.edits + MAX_EDITS_PER_OP * (self.swept + 1);
        while let Some(id) = self.worklist.pop_back() {
            self.queued[id] = false;
            if !self.module.is_live(id) {
                continue;
            }
            if self.edits > limit {
                let root = self.module.op(self.module.root);
                return self
                    .journal
                    .hit_limit(root, format_args!("{MAX_EDITS_PER_OP} edits for each op"));
            }
            if self.module.op(id).is_dead() {
                self.erase(id);
            } else {
                visit(self, id);
            }
        }
    }

    /// `op`'s results must have no users left.
    pub fn erase(&mut self, op: OpId) {
        let mut operands: SmallVec<[ValueId; 4]> = self.module[op].operands().collect();
        for nested in self.module.descendants(op) {
            operands.extend(self.module[nested].operands());
        }
        self.erase_revocably(op);
        operands.into_iter().for_each(|operand| self.queue_neighbours(operand));
        self.edits += 1;
    }

    /// A value that lost a use may now be dead, or have a single user.
    pub(super) fn queue_neighbours(&mut self, value: ValueId) {
        if self.module.users(value).len() <= 2 {
            self.queue_users(value);
            if let Some(producer) = self.module.value(value).op() {
                self.queue(producer.id);
            }
        }
    }

    pub(super) fn queue_users(&mut self, value: ValueId) {
        let users: SmallVec<[OpId; 4]> =
            self.module.users(value).filter(|&user| !self.queued[user]).collect();
        users.into_iter().for_each(|user| self.queue(user));
    }

    #[inline]
    pub(super) fn queue(&mut self, op: OpId) {
        if self.follows_up && !std::mem::replace(&mut self.queued[op], true) {
            match self.module[op].operands().len() {
                ..WIDE => self.worklist.push_back(op),
                WIDE.. => self.worklist.push_front(op),
            }
        }
    }
}
