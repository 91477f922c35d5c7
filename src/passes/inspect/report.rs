//! `--report`: the module before and after the passes, and the constant ops that are left.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use foldhash::HashSet;

use crate::diagnostic::{Source, counted, printable};
use crate::dialect::Module;
use crate::ir::{Contents, Name};
use crate::passes::{Pass, fold};

/// A longer name pushes only its own row out of line.
const MAX_COLUMN_WIDTH: usize = 80;

/// A module's op counts and constant bytes.
#[derive(Default)]
pub struct Census {
    ops: BTreeMap<Name, usize>,
    constant_bytes: usize,
}

impl Census {
    pub fn of(module: &Module) -> Self {
        let (mut census, mut blobs) = (Self::default(), HashSet::default());
        for op in module.ops() {
            *census.ops.entry(op.name()).or_default() += 1;
            for elements in op.attrs().iter().filter_map(|(_, attr)| attr.as_elements()) {
                census.constant_bytes += match (&elements.contents, elements.resource()) {
                    (_, Some(resource)) if blobs.insert(Arc::as_ptr(resource)) => {
                        resource.blob.get().map_or(0, |blob| blob.data.len())
                    }
                    (Contents::Dense(tensor) | Contents::Complex(tensor), _) => {
                        tensor.stored_bytes()
                    }
                    (Contents::Sparse(parts), _) => {
                        parts[0].stored_bytes() + parts[1].stored_bytes()
                    }
                    _ => 0,
                };
            }
        }
        census
    }

    /// Compares this census with `module`, which is what `passes` have made of its subject.
    pub fn report(&self, module: &Module, passes: &[Pass], source: &Source) -> String {
        let after = Self::of(module);
        let names: std::collections::BTreeSet<_> =
            self.ops.keys().chain(after.ops.keys()).collect();
        let count = |census: &Self, name| census.ops.get(name).copied().unwrap_or(0);
        let mut rows: Vec<_> = names
            .into_iter()
            .map(|name| (printable(name), count(self, name), count(&after, name)))
            .collect();
        rows.push(("all ops".into(), self.ops.values().sum(), after.ops.values().sum()));
        rows.push(("constant bytes".into(), self.constant_bytes, after.constant_bytes));

        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
        let mut text = format!("{:width$} {:>12} {:>12} {:>12}\n", "", "before", "after", "change");
        for (name, before, after) in rows {
            let change = if before == after {
                String::new()
            } else {
                format!("{:+}", after as i128 - before as i128)
            };
            let _ = writeln!(
                text,
                "{}",
                format!("{name:width$} {before:12} {after:12} {change:>12}").trim_end()
            );
        }

        let stayed = fold::explain(module, passes);
        let _ = writeln!(text, "\n{} left", counted(stayed.len(), "constant op"));
        for (op, why) in stayed {
            let op = module.op(op);
            let (line, column) = source.line_and_column(op.origin().position);
            let _ = writeln!(
                text,
                "{}:{line}:{column}: {} stays: {why}",
                printable(source.name()),
                op.name()
            );
        }
        text
    }
}
