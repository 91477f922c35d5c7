//! All that a caller can see of a function: its results, and the variables that it leaves.

use foldhash::HashMap;

use super::compare::ResultDifference;
use crate::dialect::Op;
use crate::eval::{self, Fault, Interpreter, Observer, Program};
use crate::ir::{Attr, Type};
use crate::tensor::Tensor;

/// A function that writes a variable is called this often, with the same arguments.
const CALLS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    Result(usize),
    Variable(Vec<u8>),
}

pub struct Output {
    /// Counted from 0.
    pub call: usize,
    pub slot: Slot,
    pub tensor: Tensor,
}

/// An output on which two functions disagree.
pub struct Mismatch {
    pub call: usize,
    pub slot: Slot,
    pub complaint: String,
}

/// A function, ready to be called.
#[derive(Clone, Copy)]
pub struct Callable<'a> {
    pub program: &'a Program<'a>,
    pub function: Op<'a>,
}

impl Callable<'_> {
    /// Each call starts from the state that the one before has left.
    pub fn outputs(
        self,
        arguments: &[Tensor],
        observer: &mut Observer,
    ) -> Result<Vec<Output>, Fault> {
        self.outputs_of_calls(CALLS, arguments, observer)
    }

    pub fn outputs_of_calls(
        self,
        calls: usize,
        arguments: &[Tensor],
        observer: &mut Observer,
    ) -> Result<Vec<Output>, Fault> {
        let arguments = self.converted(arguments)?;
        let mut observer = |event: eval::Event| observer(event);
        let mut interpreter = Interpreter::for_calls(self.program).observed_by(&mut observer);
        let mut outputs = Vec::new();
        for call in 0..calls {
            let results = interpreter.call(self.function, &arguments)?.into_iter().enumerate();
            outputs.extend(results.map(|(index, tensor)| Output {
                call,
                slot: Slot::Result(index),
                tensor,
            }));
            if interpreter.written_variables().next().is_none() {
                break;
            }
            for name in interpreter.written_variables() {
                let tensor = interpreter.variable(name).expect("it has been written").clone();
                outputs.push(Output { call, slot: Slot::Variable(name.into()), tensor });
            }
        }
        Ok(outputs)
    }

    /// A pass may have narrowed the function's arguments, or dropped their sign.
    fn converted(self, arguments: &[Tensor]) -> Result<Vec<Tensor>, Fault> {
        let convert =
            |(argument, ty): (&Tensor, &Type)| eval::convert(argument, eval::element_of(ty)?);
        let converted = arguments.iter().zip(self.function.signature().0).map(convert);
        converted.collect::<Result<_, _>>().map_err(|error| Fault { op: self.function.id, error })
    }

    /// What it gives at the place of another function's `output`, if it has not written that itself.
    fn unwritten(self, own: &[Output], output: &Output) -> Option<Tensor> {
        match &output.slot {
            // Without a write, every call gives what the first does.
            Slot::Result(_) => {
                own.iter().find(|it| it.slot == output.slot).map(|it| it.tensor.clone())
            }
            Slot::Variable(name) => Interpreter::for_calls(self.program).variable(name).cloned(),
        }
    }
}

/// The outputs of two functions on the same arguments.
pub struct Comparison<'a> {
    pub functions: [Callable<'a>; 2],
    pub outputs: [&'a [Output]; 2],
    pub tolerance: Option<f64>,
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
        let mut difference =
            ResultDifference::new(function.symbol_text(), index, expected, found, self.tolerance);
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
            let written =
                by_place[side].get(&(output.call, &output.slot)).map(|&tensor| tensor.clone());
            written.or_else(|| self.functions[side].unwritten(self.outputs[side], output))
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
