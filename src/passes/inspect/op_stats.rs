//! `print-op-stats`: how often each op occurs.

use std::collections::BTreeMap;

use crate::diagnostic::printable;
use crate::dialect::Module;
use crate::passes::context::{Context, PassResult};

pub struct Options {
    pub as_json: bool,
}

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let mut counts = Counts::new();
    for op in module.ops().chain([module.op(module.root)]) {
        *counts.entry(op.name()).or_default() += 1;
    }
    context.output += &if options.as_json { json(&counts) } else { table(&counts) };
    Ok(())
}

type Counts<'m> = BTreeMap<&'m str, usize>;

/// The names are aligned at the dot after their dialect.
fn table(counts: &Counts) -> String {
    let split = |name: &str| {
        let (dialect, op) = name.split_at(name.find('.').map_or(0, |dot| dot + 1));
        (printable(dialect), printable(op))
    };
    let rows: Vec<_> = counts.iter().map(|(name, count)| (split(name), count)).collect();
    let left = rows.iter().map(|((dialect, _), _)| dialect.len()).max().unwrap_or_default();
    let right = rows.iter().map(|((_, op), _)| op.len()).max().unwrap_or_default();
    let mut out = String::from("Operations encountered:\n-----------------------\n");
    for ((dialect, op), count) in rows {
        let before = " ".repeat(left - dialect.len());
        let after = " ".repeat(right - op.len());
        out += &format!("  {before}{dialect}{op}{after} , {count}\n");
    }
    out
}

fn json(counts: &Counts) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    let entry = |(name, count): (&&str, &usize)| {
        format!("  \"{}\" : {count}", name.chars().map(escape).collect::<String>())
    };
    format!("{{\n{}\n}}\n", counts.iter().map(entry).collect::<Vec<_>>().join(",\n"))
}
