//! What rewriting has to tell the user.

use std::fmt::Display;

use foldhash::HashSet;

use super::Rule;
use crate::diagnostic::{Diagnostic, Position};
use crate::dialect::Op;
use crate::ir::OpId;

/// A rule that was applied to an op, or that matched it and was refused.
#[derive(Clone)]
pub struct Record {
    pub rule: Rule,
    pub op: String,
    pub position: Position,
    pub refusal: Option<String>,
}

#[derive(Clone, Default)]
pub struct Journal {
    /// How many more rewrites may be tried, if that is limited. A search for the rewrite that
    /// changes a result runs a pass with more and less of it.
    pub fuel: Option<usize>,
    pub warnings: Vec<Diagnostic>,
    /// Records are kept only on request, since a large model has millions.
    pub is_recording: bool,
    pub(super) records: Vec<Record>,
    /// The driver comes back to an op many times, and each refusal is worth one record.
    refused: HashSet<(&'static str, OpId)>,
}

impl Record {
    pub(super) fn new(rule: Rule, op: Op) -> Self {
        Self { rule, op: op.name().into(), position: op.origin().position, refusal: None }
    }
}

impl Journal {
    /// Returns whether there was any left.
    pub(super) fn take_fuel(&mut self) -> bool {
        let has_some = self.fuel != Some(0);
        self.fuel = self.fuel.map(|fuel| fuel.saturating_sub(1));
        has_some
    }

    pub(super) fn refused(&mut self, rule: Rule, op: Op, why: impl Display) {
        if self.is_recording && self.refused.insert((rule.name, op.id)) {
            self.records.push(Record { refusal: Some(why.to_string()), ..Record::new(rule, op) });
        }
    }

    /// Hands over the records so far, and starts afresh.
    pub fn take_records(&mut self) -> Vec<Record> {
        self.refused.clear();
        std::mem::take(&mut self.records)
    }

    /// Warns that the work on `op` stopped at a `limit`, such as `10 iterations`, and not by itself.
    pub fn hit_limit(&mut self, op: Op, limit: impl Display) {
        let warning = op.error(format_args!("still changes after {limit}, which is the limit"));
        let is_repeat = |last: &Diagnostic| last.error() == warning.error();
        if !self.warnings.last().is_some_and(is_repeat) {
            self.warnings.push(warning);
        }
    }
}
