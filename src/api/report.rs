//! A model before and after its passes, and the constant ops that are left.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Model, Origin};
use crate::diagnostic::{counted, printable};
use crate::passes::{Context, explain};

/// A longer name pushes only its own row out of line.
const MAX_COLUMN_WIDTH: usize = 80;

/// The size of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many ops have each name.
    pub ops: BTreeMap<String, usize>,
    /// A splat counts as one element, and a resource once.
    pub constant_bytes: usize,
}

/// It displays as `--report` shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The model before the passes.
    pub before: Census,
    /// The model after them.
    pub after: Census,
    /// In the order of the text.
    pub leftovers: Vec<Leftover>,
}

/// An op that depends on constants alone, and is still there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leftover {
    /// The op.
    pub origin: Origin,
    /// Why it stays.
    pub reason: String,
    /// The pass or the options that would fold it.
    pub remedy: Option<String>,
}

impl Model {
    /// Counts its ops and the bytes of its constants.
    pub fn census(&self) -> Census {
        let mut ops = BTreeMap::<&str, usize>::new();
        for op in self.module.ops() {
            *ops.entry(op.name()).or_default() += 1;
        }
        let ops = ops.into_iter().map(|(name, count)| (name.to_owned(), count)).collect();
        Census { ops, constant_bytes: self.module.constant_bytes() }
    }
}

impl Report {
    /// `context` is that of the passes which have made `model`.
    pub(super) fn new(before: Census, model: &Model, context: &Context) -> Self {
        let leftovers = explain(&model.module, context).into_iter().map(|it| Leftover {
            origin: model.source.origin_of(model.module.op(it.op)),
            reason: it.reason,
            remedy: it.remedy,
        });
        Self { before, after: model.census(), leftovers: leftovers.collect() }
    }

    /// Each has a label, and a number before and after.
    fn rows(&self) -> Vec<(String, usize, usize)> {
        let Self { before, after, .. } = self;
        let names: BTreeSet<_> = before.ops.keys().chain(after.ops.keys()).collect();
        let count = |census: &Census, name| census.ops.get(name).copied().unwrap_or(0);
        let mut rows: Vec<_> = names
            .into_iter()
            .map(|name| (printable(name), count(before, name), count(after, name)))
            .collect();
        rows.push(("all ops".into(), before.ops.values().sum(), after.ops.values().sum()));
        rows.push(("constant bytes".into(), before.constant_bytes, after.constant_bytes));
        rows
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
        writeln!(f, "{:width$} {:>12} {:>12} {:>12}", "", "before", "after", "change")?;
        for (label, before, after) in rows {
            write!(f, "{label:width$} {before:12} {after:12}")?;
            if before != after {
                write!(f, " {:+12}", after as i128 - before as i128)?;
            }
            writeln!(f)?;
        }
        write!(f, "\n{} left", counted(self.leftovers.len(), "constant op"))?;
        for Leftover { origin, reason, remedy } in &self.leftovers {
            let op = origin.op().unwrap_or_default();
            let remedy = remedy.as_deref().unwrap_or("no option");
            write!(f, "\n{origin}: {op} stays: {}; {remedy} would fold it", printable(reason))?;
        }
        Ok(())
    }
}
