//! Holds each output of one function against that of another.

use foldhash::HashMap;

use super::difference::{ResultDifference, compare_with};
use super::leeway::Leeway;
use super::outputs::{Callable, Output, Slot};
use crate::eval::Interpreter;
use crate::ir::Attr;
use crate::tensor::Tensor;

/// An output on which two functions disagree.
pub struct Mismatch {
    pub call: usize,
    pub slot: Slot,
    pub complaint: String,
}

/// The outputs of two functions on the same arguments.
pub struct Comparison<'a> {
    pub functions: [Callable<'a>; 2],
    pub outputs: [&'a [Output]; 2],
    pub tolerance: Option<f64>,
    pub leeway: &'a Leeway,
}

impl Comparison<'_> {
    /// Returns a difference for each output, and the first that is too large.
    pub fn differences(&self) -> (Vec<ResultDifference>, Option<Mismatch>) {
        let function = self.functions[0].function;
        let mut differences = Vec::new();
        let mut mismatch = None;
        for (output, tensors) in self.pairs() {
            let complaint = match tensors {
                [Some(expected), Some(found)] => {
                    let difference = self.difference(output, &expected, &found);
                    let complaint = difference.complaint(&expected, &found);
                    differences.push(difference.clone());
                    Some(complaint).filter(|_| !difference.is_acceptable)
                }
                _ => Some(format!(
                    "only one version of {} has the variable {}",
                    function.symbol_text(),
                    variable_name(&output.slot).unwrap_or_default()
                )),
            };
            if let Some(mut complaint) = complaint.filter(|_| mismatch.is_none()) {
                if output.call > 0 {
                    complaint += &format!(", in call {}", output.call + 1);
                }
                mismatch =
                    Some(Mismatch { call: output.call, slot: output.slot.clone(), complaint });
            }
        }
        (differences, mismatch)
    }

    fn difference(&self, output: &Output, expected: &Tensor, found: &Tensor) -> ResultDifference {
        let function = self.functions[0].function;
        let index = match output.slot {
            Slot::Result(index) => index,
            Slot::Variable(_) => function.signature().1.len(),
        };
        let allowance = self.leeway.allowance(output.call, &output.slot, self.tolerance);
        let mut difference = ResultDifference::new(
            function.symbol_text(),
            index,
            compare_with(expected, found, allowance),
            [expected, found],
        );
        difference.variable = variable_name(&output.slot);
        difference
    }

    /// Each output of either function, with its value in both.
    fn pairs(&self) -> Vec<(&Output, [Option<Tensor>; 2])> {
        let by_place = self.outputs.map(|all| {
            all.iter().map(|it| ((it.call, &it.slot), &it.tensor)).collect::<HashMap<_, _>>()
        });
        let only_second =
            self.outputs[1].iter().filter(|it| !by_place[0].contains_key(&(it.call, &it.slot)));
        let value = |side: usize, output: &Output| {
            let at_call = |call| by_place[side].get(&(call, &output.slot)).map(|&it| it.clone());
            at_call(output.call).or_else(|| match &output.slot {
                // Without a write, every call gives what the first does.
                Slot::Result(_) => at_call(0),
                Slot::Variable(name) => {
                    Interpreter::for_calls(self.functions[side].program).variable(name).cloned()
                }
            })
        };
        self.outputs[0]
            .iter()
            .chain(only_second)
            .map(|output| (output, [value(0, output), value(1, output)]))
            .collect()
    }
}

fn variable_name(slot: &Slot) -> Option<String> {
    let Slot::Variable(name) = slot else { return None };
    Some(Attr::Symbol([name[..].into()].into()).to_string())
}
