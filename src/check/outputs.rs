//! All that a caller can see of a function: its results, and the variables that it leaves.

use crate::dialect::Op;
use crate::eval::{self, EvalError, Fault, Interpreter, Observer, Precision, Program};
use crate::ir::Type;
use crate::tensor::Tensor;

/// A function that writes a variable is called this often, with the same arguments.
pub const CALLS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    Result(usize),
    Variable(Vec<u8>),
}

#[derive(Clone)]
pub struct Output {
    /// Counted from 0.
    pub call: usize,
    pub slot: Slot,
    pub tensor: Tensor,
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
        self.outputs_in(Precision::Declared, calls, arguments, observer)
    }

    pub fn outputs_in(
        self,
        precision: Precision,
        calls: usize,
        arguments: &[Tensor],
        observer: &mut Observer,
    ) -> Result<Vec<Output>, Fault> {
        let arguments = self.converted(arguments)?;
        let mut observer = |event: eval::Event| observer(event);
        let mut interpreter =
            Interpreter::for_calls(self.program).in_precision(precision).observed_by(&mut observer);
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
        let workspace = &self.program.module().workspace;
        let convert = |(argument, ty): (&Tensor, &Type)| {
            eval::convert(workspace, argument, eval::element_of(ty)?)
        };
        let converted = arguments.iter().zip(self.function.signature().0).map(convert);
        converted.collect::<Result<_, _>>().map_err(|error| Fault { op: self.function.id, error })
    }
}

/// Whether it is the model's own fault, and not a limit of the evaluator.
pub fn depends_on_values(fault: &Fault) -> bool {
    matches!(fault.error, EvalError::Unpredictable(_) | EvalError::Invalid(_))
}
