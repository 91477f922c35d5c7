//! A model before and after its passes, and the constant ops that are left.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde_json::json;

use super::{Model, NpuEstimate, Origin};
use crate::diagnostic::{Sentence, Setting, counted, printable};
use crate::dialect::Op;
use crate::passes::{Context, explain, multiply_adds, peak_activation_bytes};

/// A longer name pushes only its own row out of line.
const MAX_COLUMN_WIDTH: usize = 80;
const LISTED_WEIGHTS: usize = 5;

/// The size of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many ops have each name.
    pub ops: BTreeMap<String, usize>,
    /// A splat counts as one element, and a resource once.
    pub constant_bytes: usize,
    /// Those of all convolutions and matrix products. Each op counts once, and a `?` as 1.
    pub multiply_adds: u64,
    /// The most bytes of arguments and computed values that a function needs at once.
    pub peak_activation_bytes: u64,
    /// The largest first.
    pub largest_weights: Vec<Weight>,
}

/// A constant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weight {
    /// Its place in the input, as an [`Origin`] displays.
    pub place: String,
    /// As MLIR writes it.
    pub tensor_type: String,
    /// What it stores.
    pub bytes: usize,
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
    /// One for each NPU that a target among the passes is for.
    pub estimates: Vec<NpuEstimate>,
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
    /// What that is made from.
    sentence: Option<Sentence>,
}

impl Model {
    /// Counts its ops and the bytes of its constants.
    pub fn census(&self) -> Census {
        let mut ops = BTreeMap::<&str, usize>::new();
        for op in self.module.ops() {
            *ops.entry(op.name()).or_default() += 1;
        }
        let ops = ops.into_iter().map(|(name, count)| (name.to_owned(), count)).collect();
        Census {
            ops,
            constant_bytes: self.module.constant_bytes(),
            multiply_adds: multiply_adds(&self.module),
            peak_activation_bytes: peak_activation_bytes(&self.module),
            largest_weights: self.largest_weights(),
        }
    }

    /// A splat is one number, and no weight.
    fn largest_weights(&self) -> Vec<Weight> {
        let constants = self
            .module
            .ops()
            .flat_map(|op| op.results())
            .filter(|value| value.ty().is_tensor() && value.splat().is_none());
        let mut sizes: Vec<_> = constants
            .filter_map(|value| {
                Some((value.op()?, value.constant_attr()?.as_elements()?.stored_bytes()))
            })
            .collect();
        sizes.sort_by_key(|&(_, bytes)| Reverse(bytes));
        let weight = |(op, bytes): (Op, usize)| Weight {
            place: self.source.origin_of(op).to_string(),
            tensor_type: op.ty().to_string(),
            bytes,
        };
        sizes.into_iter().take(LISTED_WEIGHTS).map(weight).collect()
    }
}

impl Report {
    /// `context` is that of the passes which have made `model`.
    pub(super) fn new(
        before: Census,
        estimates: Vec<NpuEstimate>,
        model: &Model,
        context: &Context,
    ) -> Self {
        let leftovers = explain(&model.module, context).into_iter().map(|it| Leftover {
            origin: model.source.origin_of(model.module.op(it.op)),
            reason: it.reason,
            remedy: it.remedy.as_ref().map(Sentence::to_string),
            sentence: it.remedy,
        });
        Self { before, after: model.census(), leftovers: leftovers.collect(), estimates }
    }

    /// The same report, with each pass that it advises in the caller's own `words`.
    pub fn worded(mut self, words: impl Fn(&Setting) -> String) -> Self {
        for leftover in &mut self.leftovers {
            leftover.remedy = leftover.sentence.as_ref().map(|sentence| sentence.worded(&words));
        }
        self
    }

    /// All of it, on one line.
    pub fn to_json(&self) -> String {
        let leftover = |Leftover { origin, reason, remedy, .. }: &Leftover| json!({ "place": origin.to_string(), "op": origin.op(), "reason": reason, "remedy": remedy });
        let leftovers: Vec<_> = self.leftovers.iter().map(leftover).collect();
        let mut all = json!({ "before": self.before.to_json(), "after": self.after.to_json(), "leftovers": leftovers });
        if !self.estimates.is_empty() {
            all["estimates"] = self.estimates.iter().map(NpuEstimate::to_json).collect();
        }
        all.to_string()
    }

    /// Each has a label, and a number before and after.
    fn rows(&self) -> Vec<(String, [u64; 2])> {
        let both = [&self.before, &self.after];
        let names: BTreeSet<_> = both.iter().flat_map(|census| census.ops.keys()).collect();
        let counts =
            |name| both.map(|census| census.ops.get(name).map_or(0, |&count| count as u64));
        let mut rows: Vec<_> =
            names.into_iter().map(|name| (printable(name), counts(name))).collect();
        rows.push(("all ops".into(), both.map(|census| census.ops.values().sum::<usize>() as u64)));
        rows.push(("constant bytes".into(), both.map(|census| census.constant_bytes as u64)));
        rows.push(("multiply-adds".into(), both.map(|census| census.multiply_adds)));
        rows.push((
            "peak activation bytes".into(),
            both.map(|census| census.peak_activation_bytes),
        ));
        for NpuEstimate { npu, cycles_before, cycles_after, .. } in &self.estimates {
            rows.push((format!("estimated cycles on {npu}"), [*cycles_before, *cycles_after]));
        }
        rows
    }
}

impl Census {
    fn to_json(&self) -> serde_json::Value {
        let weight =
            |it: &Weight| json!({ "place": it.place, "type": it.tensor_type, "bytes": it.bytes });
        json!({
            "ops": self.ops,
            "constant_bytes": self.constant_bytes,
            "multiply_adds": self.multiply_adds,
            "peak_activation_bytes": self.peak_activation_bytes,
            "largest_weights": self.largest_weights.iter().map(weight).collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
        writeln!(f, "{:width$} {:>12} {:>12} {:>12}", "", "before", "after", "change")?;
        for (label, [before, after]) in rows {
            write!(f, "{label:width$} {before:12} {after:12}")?;
            if before != after {
                write!(f, " {:+12}", after as i128 - before as i128)?;
            }
            writeln!(f)?;
        }
        for (when, census) in [("before", &self.before), ("after", &self.after)] {
            if !census.largest_weights.is_empty() {
                writeln!(f, "\nlargest weights {when}")?;
            }
            for Weight { place, tensor_type, bytes } in &census.largest_weights {
                writeln!(f, "{bytes:12} bytes  {place}  {}", printable(&shortened(tensor_type)))?;
            }
        }
        self.estimates.iter().try_for_each(|estimate| write!(f, "\n{estimate}"))?;
        write!(f, "\n{} left", counted(self.leftovers.len(), "constant op"))?;
        for Leftover { origin, reason, remedy, .. } in &self.leftovers {
            let op = origin.op().unwrap_or_default();
            let remedy = remedy.as_deref().unwrap_or("no option");
            write!(f, "\n{origin}: {op} stays: {}; {remedy} would fold it", printable(reason))?;
        }
        Ok(())
    }
}

/// A type that is quantized per axis lists a scale for each channel.
fn shortened(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(MAX_COLUMN_WIDTH)];
    format!("{shown}{}", if shown.len() < text.len() { "..." } else { "" })
}
