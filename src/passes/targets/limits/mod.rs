//! What each consumer refuses or computes wrongly although TOSA allows it, and the rules that mend
//! that. The limits were learnt by running the consumers.

pub mod arm;
pub mod iree;
pub mod ml_sdk;
pub mod tosa;
pub mod u55;
pub mod vela;

use crate::diagnostic::Diagnostic;
use crate::dialect::{Op, OpKind};
use crate::rewrite::Pattern;

/// The limits of one program.
pub struct Limits {
    /// As a message calls it.
    pub program: &'static str,
    pub rows: &'static [Limit],
}

pub struct Limit {
    /// The ops that it concerns. An empty list stands for all.
    pub ops: &'static [OpKind],
    pub is_hit_by: fn(Op) -> bool,
    /// Continues a sentence that starts with the program.
    pub complaint: &'static str,
    /// Tried in order. Where none applies, the op is an error.
    pub mends: &'static [Pattern],
}

impl Limits {
    pub fn hit_by<'m>(&self, op: Op<'m>) -> impl Iterator<Item = &'static Limit> + use<'m> {
        let concerns = move |limit: &&Limit| limit.ops.is_empty() || limit.ops.contains(&op.kind());
        self.rows.iter().filter(concerns).filter(move |limit| (limit.is_hit_by)(op))
    }

    /// Why the program does not take `op`, if it does not.
    pub fn objection_to(&self, op: Op) -> Option<Diagnostic> {
        let limit = self.hit_by(op).next()?;
        Some(op.error(format_args!("{} {}", self.program, limit.complaint)))
    }
}

/// For a limit that holds whatever the op's types and parameters are.
fn always(_: Op) -> bool {
    true
}
