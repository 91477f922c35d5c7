//! Walks functions and regions through the kernels.

use foldhash::HashMap;

use super::{EvalError, Limits, Results, evaluate, has_kernel};
use crate::diagnostic::Diagnostic;
use crate::dialect::{Family, Module, Op, OpKind, Param, Value};
use crate::ir::{Attr, BlockId, OpId, ValueId};
use crate::tensor::Tensor;

/// How deeply calls and regions may nest while they run.
const MAX_DEPTH: usize = 512;

/// An error, and the op at which it arose.
#[derive(Debug)]
pub struct Fault {
    pub op: OpId,
    pub error: EvalError,
}

impl Fault {
    pub fn diagnostic(&self, module: &Module) -> Diagnostic {
        module.op(self.op).error(&self.error)
    }
}

/// What calls and variables refer to, found once for any number of runs.
pub struct Program<'a> {
    module: &'a Module,
    callees: HashMap<OpId, OpId>,
    initial_values: HashMap<&'a [u8], Tensor>,
}

impl<'a> Program<'a> {
    pub fn of(module: &'a Module) -> Self {
        let initial = |op: Op<'a>| {
            Some((op.symbol()?, op.attr(Param::InitialValue).and_then(Attr::to_tensor)?))
        };
        let variables = module.ops().filter(|op| op.kind() == OpKind::Variable);
        Self {
            module,
            callees: module.callees(),
            initial_values: variables.filter_map(initial).collect(),
        }
    }
}

pub struct Interpreter<'a> {
    module: &'a Module,
    /// What is left of them.
    limits: Limits,
    program: Option<&'a Program<'a>>,
    /// Those that have been written.
    variables: HashMap<&'a [u8], Tensor>,
    /// Told of each op before it runs.
    observer: Option<&'a mut dyn FnMut(Op)>,
    depth: usize,
}

/// The values of one call, each with the number of uses that it still has.
type Frame = HashMap<ValueId, (Tensor, usize)>;

impl<'a> Interpreter<'a> {
    /// For pure ops, which neither call functions nor touch variables.
    pub fn new(module: &'a Module, limits: Limits) -> Self {
        Self {
            module,
            limits,
            program: None,
            variables: HashMap::default(),
            observer: None,
            depth: 0,
        }
    }

    /// For whole functions.
    pub fn for_calls(program: &'a Program<'a>) -> Self {
        Self { program: Some(program), ..Self::new(program.module, Limits::RUNNING) }
    }

    pub fn observed_by(self, observer: &'a mut dyn FnMut(Op)) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// The arguments must fit the function's types.
    pub fn call(&mut self, function: Op<'a>, arguments: &[Tensor]) -> Result<Results, Fault> {
        self.region(function, 0, arguments, &mut Frame::default())
    }

    /// Runs one op, whose regions may use constants from outside it.
    pub fn op(&mut self, op: Op<'a>, operands: &[Tensor]) -> Result<Results, Fault> {
        self.step(op, operands, &mut Frame::default())
    }

    fn region(
        &mut self,
        owner: Op<'a>,
        index: usize,
        arguments: &[Tensor],
        frame: &mut Frame,
    ) -> Result<Results, Fault> {
        let fault = |error| Fault { op: owner.id, error };
        let block = owner.body(index).ok_or(fault(EvalError::Invalid("it has no body".into())))?;
        let repeats =
            matches!((owner.kind(), index), (OpKind::Function, _) | (OpKind::WhileLoop, 1));
        self.limits.iterations.spend(usize::from(repeats)).map_err(fault)?;
        if self.depth == MAX_DEPTH {
            return Err(fault(EvalError::TooLarge("512 nested calls and regions")));
        }
        for (&argument, tensor) in self.module.arguments(block).iter().zip(arguments) {
            define(frame, self.module.value(argument), block, tensor.clone()).map_err(fault)?;
        }
        self.depth += 1;
        let results = self.block(block, frame);
        self.depth -= 1;
        results
    }

    fn block(&mut self, block: BlockId, frame: &mut Frame) -> Result<Results, Fault> {
        let module = self.module;
        for op in module
            .ops_in(block)
            .map(|op| module.op(op))
            .filter(|op| op.family() != Family::Constant)
        {
            let fault = |error| Fault { op: op.id, error };
            let operands =
                op.operands().map(|operand| take(frame, operand)).collect::<Option<Results>>();
            let operands = operands.ok_or(fault(EvalError::NoData))?;
            if op.def().is_terminator {
                return Ok(operands);
            }
            self.observer.iter_mut().for_each(|observer| observer(op));
            for (result, tensor) in op.results().zip(self.step(op, &operands, frame)?) {
                define(frame, result, block, tensor).map_err(fault)?;
            }
        }
        Ok(Results::new())
    }

    fn step(
        &mut self,
        op: Op<'a>,
        operands: &[Tensor],
        frame: &mut Frame,
    ) -> Result<Results, Fault> {
        let fault = |error| Fault { op: op.id, error };
        let results = match op.kind() {
            OpKind::CondIf => {
                let branch = if truth(operands).map_err(fault)? { 0 } else { 1 };
                self.region(op, branch, &operands[1..], frame)?
            }
            OpKind::WhileLoop => {
                let mut state = Results::from(operands);
                while truth(&self.region(op, 0, &state, frame)?).map_err(fault)? {
                    state = self.region(op, 1, &state, frame)?;
                }
                state
            }
            OpKind::Call
                if let Some(&callee) = self.program.and_then(|it| it.callees.get(&op.id)) =>
            {
                self.call(self.module.op(callee), operands)?
            }
            OpKind::Variable => Results::new(),
            OpKind::VariableRead => {
                let name = op.symbol().unwrap_or_default();
                let initial = || self.program?.initial_values.get(name);
                let value = self.variables.get(name).or_else(initial).cloned();
                let unwritten = EvalError::Unpredictable("the variable has not been written");
                [value.ok_or(fault(unwritten))?].into()
            }
            OpKind::VariableWrite => {
                self.variables.insert(op.symbol().unwrap_or_default(), operands[0].clone());
                Results::new()
            }
            _ => {
                if has_kernel(op) {
                    self.limits.spend_on(op, operands).map_err(fault)?;
                }
                evaluate(op, operands).map_err(fault)?
            }
        };
        let miscounted = || {
            fault(EvalError::Invalid(
                "its regions yield another number of values than it has results".into(),
            ))
        };
        if results.len() == op.results().len() { Ok(results) } else { Err(miscounted()) }
    }
}

fn truth(values: &[Tensor]) -> Result<bool, EvalError> {
    let condition =
        values.first().filter(|condition| condition.len() == 1).and_then(Tensor::as_splat);
    condition
        .map(|condition| condition.bits() != 0)
        .ok_or(EvalError::Invalid("its condition must have one element".into()))
}

/// A value that a nested region uses may be needed any number of times, so it is kept.
fn define(
    frame: &mut Frame,
    value: Value,
    block: BlockId,
    tensor: Tensor,
) -> Result<(), EvalError> {
    let ty = value.ty();
    if !ty.admits(tensor.shape())
        || ty.storage().is_some_and(|element| element != tensor.element_type())
    {
        let found = crate::ir::Type::static_tensor(tensor.shape(), tensor.element_type());
        return Err(EvalError::Invalid(format!("a value of type {ty} is a {found} when it runs")));
    }
    let is_local = value.users().all(|user| user.module.block_of(user.id) == Some(block));
    if !value.is_unused() {
        frame.insert(value.id, (tensor, if is_local { value.users().len() } else { usize::MAX }));
    }
    Ok(())
}

/// Frees a value at its last use.
fn take(frame: &mut Frame, value: Value) -> Option<Tensor> {
    match frame.get_mut(&value.id) {
        None => value.uncast().constant(),
        Some((_, 1)) => frame.remove(&value.id).map(|(tensor, _)| tensor),
        Some((tensor, uses)) => {
            *uses -= 1;
            Some(tensor.clone())
        }
    }
}
