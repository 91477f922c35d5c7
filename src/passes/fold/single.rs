//! The first rule: an op folds if each of its inputs is a splat or has no other user.

use foldhash::HashMap;

use crate::dialect::{Family, Op, Value};
use crate::eval::has_kernel;
use crate::ir::OpId;
use crate::passes::Options;
use crate::passes::common::candidate::{Candidate, Reason, blob_of, replacement};
use crate::rewrite::Rewrite;

/// A result of up to this many bytes is never too large.
const ALWAYS_SMALL: usize = 64 << 10;

pub struct Folder {
    pub max_growth: usize,
    reduces_shared: bool,
    /// Ops whose evaluation failed, so that it is not repeated.
    pub failed: HashMap<OpId, Reason>,
    /// Whether an op on constants has stayed since this was last cleared.
    pub has_declined: bool,
}

impl Folder {
    pub fn new(options: &Options) -> Self {
        let max_growth = options.number("max-growth").unwrap_or_default();
        Self {
            max_growth,
            reduces_shared: options.flag("aggressive-reduce-constant"),
            failed: HashMap::default(),
            has_declined: false,
        }
    }

    pub fn fold(&mut self, op: Op) -> Option<Rewrite> {
        self.decide(op)?.inspect_err(|_| self.has_declined = true).ok()
    }

    /// `None` unless `op` is a computation on constants alone.
    pub fn decide(&mut self, op: Op) -> Option<Result<Rewrite, Reason>> {
        Some(Candidate::of(op)?.and_then(|candidate| {
            let freed = self
                .failed
                .get(&op.id)
                .cloned()
                .map_or_else(|| self.freed_bytes(&candidate), Err)?;
            let allowed = freed.saturating_add(self.max_growth).max(ALWAYS_SMALL);
            let check = |bytes: usize| match bytes > allowed {
                true => Err(Reason::Growth { bytes: bytes - freed }),
                false => Ok(()),
            };
            // Growth may end when another user goes away, and a kernel's is cheap to find out again.
            let remember = |reason: &Reason| {
                if !matches!(reason, Reason::Growth { .. }) || !has_kernel(op) {
                    self.failed.insert(op.id, reason.clone());
                }
            };
            Ok(replacement(op, candidate.compute(check).inspect_err(remember)?))
        }))
    }

    fn freed_bytes(&self, candidate: &Candidate) -> Result<usize, Reason> {
        let may_share = self.reduces_shared && candidate.op.family() == Family::Reduction;
        let mut inputs: smallvec::SmallVec<[_; 3]> = candidate.inputs().collect();
        inputs.sort_unstable_by_key(|(value, _)| value.id);
        inputs.dedup_by_key(|(value, _)| value.id);
        let mut freed = 0usize;
        for (value, tensor) in inputs {
            if is_exclusive(value) {
                let is_last_view = blob_of(value.uncast()).is_none_or(|(_, views)| views == 1);
                freed = freed.saturating_add(if is_last_view { tensor.stored_bytes() } else { 0 });
            } else if tensor.as_splat().is_none() && !may_share {
                return Err(Reason::SharedOperand);
            }
        }
        Ok(freed)
    }
}

fn is_exclusive(value: Value) -> bool {
    value.has_one_user() && value.uncast().has_one_user()
}
