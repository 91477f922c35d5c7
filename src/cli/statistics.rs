//! `--mlir-pass-statistics`: how often each pass has applied each rule.

use std::collections::BTreeMap;
use std::fmt;

use clap::ValueEnum;
use tosa_opt::PassLog;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Grouping {
    /// An entry for each pass of the pipeline, in order.
    Pipeline,
    /// Passes of one name add up, and are sorted.
    List,
}

pub struct Statistics {
    grouping: Grouping,
    passes: Vec<(String, BTreeMap<&'static str, usize>)>,
}

impl Statistics {
    pub fn new(grouping: Grouping) -> Self {
        Self { grouping, passes: Vec::new() }
    }

    pub fn add(&mut self, title: String, log: &PassLog) {
        let place = match self.grouping {
            Grouping::Pipeline => Err(self.passes.len()),
            Grouping::List => self.passes.binary_search_by(|(other, _)| other.cmp(&title)),
        };
        let index = place.unwrap_or_else(|index| {
            self.passes.insert(index, (title, BTreeMap::new()));
            index
        });
        for rewrite in log.rewrites.iter().filter(|rewrite| rewrite.refusal.is_none()) {
            *self.passes[index].1.entry(rewrite.rule).or_default() += 1;
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Pass statistics report")?;
        for (title, counts) in &self.passes {
            writeln!(f, "{title}")?;
            counts.iter().try_for_each(|(rule, count)| writeln!(f, "  (S) {count} {rule}"))?;
        }
        Ok(())
    }
}
