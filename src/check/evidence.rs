//! What the runs of one pair of functions have shown so far.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use indexmap::map::Entry;

use super::comparison::Mismatch;
use super::difference::ResultDifference;
use super::finding::{Finding, Side};
use super::functions::Path;
use super::leeway::Leeway;
use super::outputs::{Output, Slot};
use crate::diagnostic::{Diagnostic, Setting, counted};
use crate::dialect::Op;
use crate::ir::OpId;
use crate::tensor::Tensor;

/// The outputs of this many sets show what size a result usually has.
const USUAL_SETS: usize = 2;

/// Arguments on which two functions disagree.
pub struct Counterexample {
    pub path: Path,
    pub functions: [OpId; 2],
    pub arguments: Vec<Tensor>,
    pub expected: Vec<Output>,
    /// `None` if the second function is not defined on them.
    pub mismatch: Option<Mismatch>,
    /// What was allowed for, in vain.
    pub leeway: Leeway,
    pub finding: Finding,
}

#[derive(Default)]
pub struct Evidence {
    /// The sets on which the first function is defined.
    pub sets: usize,
    /// Why it is not defined on the first set, if it is not.
    pub first_fault: Option<Diagnostic>,
    /// Why the second function cannot be evaluated at all, if it cannot.
    pub second_fault: Option<Finding>,
    /// The results that have been all NaN or infinite in every set.
    pub hidden_results: BTreeSet<usize>,
    /// Of the first function, on the first sets.
    pub usual_outputs: Vec<Output>,
    /// The largest for each result and variable.
    pub differences: IndexMap<(usize, Option<String>), ResultDifference>,
    pub counterexample: Option<Counterexample>,
    /// Whether more sets would add nothing.
    pub is_settled: bool,
}

impl Evidence {
    /// Counts a set on which the first function has given `outputs`.
    pub fn note_outputs(&mut self, outputs: &[Output]) {
        let is_hidden = |tensor: &Tensor| {
            tensor.len() > 0 && tensor.stored_scalars().all(|it| !it.to_float().is_finite())
        };
        for output in outputs.iter().filter(|output| output.call == 0) {
            let Slot::Result(index) = output.slot else { continue };
            if !is_hidden(&output.tensor) {
                self.hidden_results.remove(&index);
            } else if self.sets == 0 {
                self.hidden_results.insert(index);
            }
        }
        if self.sets < USUAL_SETS {
            self.usual_outputs.extend_from_slice(outputs);
        }
        self.sets += 1;
    }

    pub fn note_differences(&mut self, differences: Vec<ResultDifference>) {
        for new in differences {
            match self.differences.entry((new.index, new.variable.clone())) {
                Entry::Occupied(mut old) => old.get_mut().merge(new),
                Entry::Vacant(place) => _ = place.insert(new),
            }
        }
    }

    /// Why the first `function` is not checked, or why its check says nothing.
    pub fn take_error(&mut self, function: Op) -> Option<Finding> {
        let name = function.symbol_text();
        if let Some(fault) = self.first_fault.take().filter(|_| self.sets == 0) {
            let note = format!("so {name} could not be evaluated, and is not checked");
            return Some(Finding::new(Side::First, fault.note(None, note)));
        }
        // What a function without arguments gives is all that there is to see.
        if self.is_settled || function.signature().0.is_empty() {
            return self.second_fault.take();
        }
        let index = self.hidden_results.first()?;
        let sets = counted(self.sets, "set");
        let error = function.error(format_args!(
            "inconclusive: result {index} of {name} is all NaN or infinite on the {sets} of arguments that it ran on"
        ));
        let advice = "pass arguments on which it gives numbers with {}";
        Some(Finding::new(Side::First, error.advise(advice, [Setting::Arguments])))
    }
}
