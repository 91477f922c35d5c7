//! Tries edits on copies of the best module, and keeps those on which the test still fails.

use crate::dialect::{Module, Op, verify};

/// Whether a candidate still fails.
pub type Test<'t, E> = &'t mut dyn FnMut(&Module) -> Result<bool, E>;

/// Lists the parts of a module that an [`Edit`] may take. Each stays good after an edit of others.
type Find<T> = fn(&Module) -> Vec<T>;

/// Makes these parts smaller. `None` if it cannot, or if nothing is left to do for them.
type Edit<T> = fn(&mut Module, &[T]) -> Option<()>;

pub struct Search<'t, E> {
    best: Module,
    fails: Test<'t, E>,
    successes: usize,
}

impl<'t, E> Search<'t, E> {
    pub fn new(module: Module, fails: Test<'t, E>) -> Self {
        Self { best: module, fails, successes: 0 }
    }

    pub fn best(&self) -> &Module {
        &self.best
    }

    pub fn into_best(self) -> Module {
        self.best
    }

    /// How many candidates have been kept.
    pub fn successes(&self) -> usize {
        self.successes
    }

    /// What `edit` makes of the best module, if that is worth a test.
    pub fn candidate(&self, edit: impl FnOnce(&mut Module) -> Option<()>) -> Option<Module> {
        let mut candidate = self.best.clone();
        edit(&mut candidate)?;
        // Many tools fail on a model without ops, and for another reason.
        let is_work =
            |op: Op| op.def().is_tosa() && !op.def().is_terminator || op.results().len() > 0;
        let is_emptied = !candidate.ops().any(is_work) && self.best.ops().any(is_work);
        (!is_emptied && verify(&candidate).is_ok()).then_some(candidate)
    }

    /// Returns whether it is the new best.
    pub fn test(&mut self, candidate: Module) -> Result<bool, E> {
        let still_fails = (self.fails)(&candidate)?;
        if still_fails {
            self.best = candidate;
            self.successes += 1;
        }
        Ok(still_fails)
    }

    pub fn all_at_once<T>(&mut self, find: Find<T>, edit: Edit<T>) -> Result<(), E> {
        self.attempt(&find(&self.best), edit).map(drop)
    }

    /// Delta debugging: tries all parts, then each half of those that are left, and so on down to
    /// single ones. If `k` of `n` parts must stay, that takes about `2 k log n` tests.
    pub fn in_chunks<T>(&mut self, find: Find<T>, edit: Edit<T>) -> Result<(), E> {
        let parts = find(&self.best);
        let mut chunks = vec![&parts[..]];
        while !chunks.is_empty() {
            let mut halves = Vec::new();
            for chunk in chunks {
                if !self.attempt(chunk, edit)? && chunk.len() > 1 {
                    // The later half comes first: the ops after the culprit are the likelier to go.
                    let (front, back) = chunk.split_at(chunk.len() / 2);
                    halves.extend([back, front]);
                }
            }
            chunks = halves;
        }
        Ok(())
    }

    fn attempt<T>(&mut self, parts: &[T], edit: Edit<T>) -> Result<bool, E> {
        if parts.is_empty() {
            return Ok(false);
        }
        match self.candidate(|module| edit(module, parts)) {
            Some(candidate) => self.test(candidate),
            None => Ok(false),
        }
    }
}
