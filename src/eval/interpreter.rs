//! Walks functions and regions through the kernels.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{EvalError, Limits, Precision, Results, convert, evaluate_in, has_kernel};
use crate::diagnostic::Diagnostic;
use crate::dialect::{Family, Module, Op, OpKind, Param, Value};
use crate::ir::{Attr, BlockId, OpId, Type, ValueId};
use crate::tensor::{Tensor, Workspace};

/// How deeply calls and regions may nest while they run.
const MAX_DEPTH: usize = 100_000;

/// What an observer is told.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// An op other than a constant is about to run. It may be a terminator.
    Start(Op<'a>),
    /// The ops of this block run next.
    Enter(BlockId),
    /// A result or a block argument has got its value.
    Define(Value<'a>, &'a Tensor),
}

/// An error from it ends the run.
pub type Observer<'o> = dyn FnMut(Event) -> Result<(), EvalError> + 'o;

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

    pub fn module(&self) -> &'a Module {
        self.module
    }
}

pub struct Interpreter<'a> {
    module: &'a Module,
    workspace: Workspace,
    /// What is left of them.
    limits: Limits,
    precision: Precision,
    program: Option<&'a Program<'a>>,
    /// Those that have been written.
    variables: BTreeMap<&'a [u8], Tensor>,
    observer: Option<&'a mut Observer<'a>>,
    /// The blocks that are running, innermost last. They are not on the machine's stack, so that
    /// deep recursion is safe on any thread.
    stack: Vec<Activation<'a>>,
    /// One for each call on the stack.
    frames: Vec<Frame>,
}

/// The values of one call, each with the number of uses that it still has.
type Frame = HashMap<ValueId, (Tensor, usize)>;

/// A block that is running.
struct Activation<'a> {
    /// The call, branch or loop that waits for it, or else the outermost function.
    caller: Op<'a>,
    part: Part,
    block: BlockId,
    next: Option<OpId>,
}

enum Part {
    Function,
    Branch,
    /// It holds the values that the loop carries.
    LoopCondition(Results),
    LoopBody,
}

impl<'a> Interpreter<'a> {
    /// For pure ops, which neither call functions nor touch variables.
    pub fn new(module: &'a Module, limits: Limits) -> Self {
        let (variables, stack, frames) = Default::default();
        let precision = Precision::Declared;
        let workspace = module.workspace.clone();
        Self {
            module,
            workspace,
            limits,
            precision,
            program: None,
            variables,
            observer: None,
            stack,
            frames,
        }
    }

    /// For whole functions. Variables keep their values from one call to the next, and no value
    /// goes to a temporary file.
    pub fn for_calls(program: &'a Program<'a>) -> Self {
        let workspace = program.module.workspace.without_spilling();
        Self { program: Some(program), workspace, ..Self::new(program.module, Limits::RUNNING) }
    }

    pub fn observed_by(self, observer: &'a mut Observer<'a>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    pub fn in_precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// The arguments must fit the function's types.
    pub fn call(&mut self, function: Op<'a>, arguments: &[Tensor]) -> Result<Results, Fault> {
        self.enter(function, function, Part::Function, arguments)?;
        self.finish()
    }

    /// Runs one op, whose regions may use constants from outside it.
    pub fn op(&mut self, op: Op<'a>, operands: &[Tensor]) -> Result<Results, Fault> {
        self.frames.push(Frame::default());
        let results = match self.start(op, operands)? {
            Some(results) => results,
            None => self.finish()?,
        };
        check_count(op, results)
    }

    /// In alphabetical order.
    pub fn written_variables(&self) -> impl Iterator<Item = &'a [u8]> {
        self.variables.keys().copied()
    }

    pub fn variable(&self, name: &[u8]) -> Option<&Tensor> {
        self.variables.get(name).or_else(|| self.program?.initial_values.get(name))
    }

    /// Runs until the stack is empty, and returns what its outermost block has yielded.
    fn finish(&mut self) -> Result<Results, Fault> {
        loop {
            let running = self.stack.last_mut().expect("a block is running");
            let unfinished = || EvalError::Invalid("a block of it has no terminator".into());
            let id =
                running.next.ok_or_else(|| Fault { op: running.caller.id, error: unfinished() })?;
            running.next = self.module.next_op(id);
            let op = self.module.op(id);
            if op.family() == Family::Constant {
                continue;
            }
            let operands = self.take_operands(op)?;
            self.tell(op, Event::Start(op))?;
            let finished = if op.def().is_terminator {
                self.leave(operands)?
            } else {
                self.start(op, &operands)?.map(|results| (op, results))
            };
            match finished {
                Some((_, results)) if self.stack.is_empty() => return Ok(results),
                Some((op, results)) => {
                    let results = check_count(op, results)?;
                    op.results()
                        .zip(results)
                        .try_for_each(|(value, tensor)| self.define(op, value, tensor))?;
                }
                None => {}
            }
        }
    }

    /// Returns the results of `op`, unless it has entered a block and waits for that.
    fn start(&mut self, op: Op<'a>, operands: &[Tensor]) -> Result<Option<Results>, Fault> {
        let fault = |error| Fault { op: op.id, error };
        match op.kind() {
            OpKind::CondIf => {
                let branch = usize::from(!truth(operands).map_err(fault)?);
                self.enter_region(op, op, branch, Part::Branch, &operands[1..])?;
            }
            OpKind::WhileLoop => {
                self.enter(op, op, Part::LoopCondition(operands.into()), operands)?
            }
            OpKind::Call
                if let Some(&callee) = self.program.and_then(|it| it.callees.get(&op.id)) =>
            {
                self.enter(op, self.module.op(callee), Part::Function, operands)?;
            }
            _ => return self.compute(op, operands).map(Some).map_err(fault),
        }
        Ok(None)
    }

    fn compute(&mut self, op: Op<'a>, operands: &[Tensor]) -> Result<Results, EvalError> {
        match op.kind() {
            OpKind::Variable => Ok(Results::new()),
            OpKind::VariableRead => {
                let value = self.variable(op.symbol().unwrap_or_default()).cloned();
                Ok([value.ok_or(EvalError::Unpredictable("the variable has not been written"))?]
                    .into())
            }
            OpKind::VariableWrite => {
                self.variables.insert(op.symbol().unwrap_or_default(), operands[0].clone());
                Ok(Results::new())
            }
            _ => {
                if has_kernel(op) {
                    self.limits.spend_on(op, operands)?;
                }
                evaluate_in(&self.workspace, self.precision, op, operands)
            }
        }
    }

    /// Ends the innermost block. Returns the op that has waited for it and its results, unless that
    /// is a loop and goes on.
    fn leave(&mut self, yielded: Results) -> Result<Option<(Op<'a>, Results)>, Fault> {
        let Activation { caller, part, .. } = self.stack.pop().expect("a block is running");
        match part {
            Part::Function => {
                self.frames.pop();
                Ok(Some((caller, yielded)))
            }
            Part::Branch => Ok(Some((caller, yielded))),
            Part::LoopCondition(carried) => {
                if !truth(&yielded).map_err(|error| Fault { op: caller.id, error })? {
                    return Ok(Some((caller, carried)));
                }
                self.enter_region(caller, caller, 1, Part::LoopBody, &carried).map(|()| None)
            }
            Part::LoopBody => self
                .enter(caller, caller, Part::LoopCondition(yielded.clone()), &yielded)
                .map(|()| None),
        }
    }

    fn enter(
        &mut self,
        caller: Op<'a>,
        owner: Op<'a>,
        part: Part,
        arguments: &[Tensor],
    ) -> Result<(), Fault> {
        self.enter_region(caller, owner, 0, part, arguments)
    }

    fn enter_region(
        &mut self,
        caller: Op<'a>,
        owner: Op<'a>,
        region: usize,
        part: Part,
        arguments: &[Tensor],
    ) -> Result<(), Fault> {
        let fault = |error| Fault { op: owner.id, error };
        let block =
            owner.body(region).ok_or_else(|| fault(EvalError::Invalid("it has no body".into())))?;
        let repeats = matches!(part, Part::Function | Part::LoopBody);
        self.limits.iterations.spend(usize::from(repeats)).map_err(fault)?;
        if self.stack.len() == MAX_DEPTH {
            return Err(fault(EvalError::TooLarge("100,000 nested calls and regions")));
        }
        if matches!(part, Part::Function) {
            self.frames.push(Frame::default());
        }
        self.stack.push(Activation { caller, part, block, next: self.module.first_op(block) });
        self.tell(owner, Event::Enter(block))?;
        let parameters = self.module.arguments(block).iter().map(|&id| self.module.value(id));
        let parameters: Vec<_> = parameters.collect();
        parameters
            .into_iter()
            .zip(arguments)
            .try_for_each(|(value, tensor)| self.define(owner, value, tensor.clone()))
    }

    fn tell(&mut self, op: Op, event: Event) -> Result<(), Fault> {
        let outcome = self.observer.as_mut().map_or(Ok(()), |observer| observer(event));
        outcome.map_err(|error| Fault { op: op.id, error })
    }

    /// A value that a nested region uses may be needed any number of times, so it is kept.
    fn define(&mut self, op: Op, value: Value, tensor: Tensor) -> Result<(), Fault> {
        let ty = value.ty();
        let held = self.precision.of(tensor.element_type());
        if !ty.admits(tensor.shape())
            || ty.value_element().is_some_and(|element| self.precision.of(element) != held)
        {
            let found = Type::static_tensor(tensor.shape(), tensor.element_type());
            let error =
                EvalError::Invalid(format!("a value of type {ty} is a {found} when it runs"));
            return Err(Fault { op: op.id, error });
        }
        self.tell(op, Event::Define(value, &tensor))?;
        let block = self.stack.last().map(|running| running.block);
        let is_local = value.users().all(|user| user.module.block_of(user.id) == block);
        let uses = if is_local { value.users().len() } else { usize::MAX };
        if uses > 0 {
            self.frames.last_mut().expect("a call is running").insert(value.id, (tensor, uses));
        }
        Ok(())
    }

    fn take_operands(&mut self, op: Op) -> Result<Results, Fault> {
        let frame = self.frames.last_mut().expect("a call is running");
        let fault = |error| Fault { op: op.id, error };
        let operands: Option<Results> = op.operands().map(|operand| take(frame, operand)).collect();
        let operands = operands.ok_or(fault(EvalError::NoData))?;
        if self.precision == Precision::Declared {
            return Ok(operands);
        }
        let widened = operands
            .iter()
            .map(|it| convert(&self.workspace, it, self.precision.of(it.element_type())));
        widened.collect::<Result<_, _>>().map_err(fault)
    }
}

fn check_count(op: Op, results: Results) -> Result<Results, Fault> {
    if results.len() == op.results().len() {
        return Ok(results);
    }
    let error =
        EvalError::Invalid("its regions yield another number of values than it has results".into());
    Err(Fault { op: op.id, error })
}

fn truth(values: &[Tensor]) -> Result<bool, EvalError> {
    let condition =
        values.first().filter(|condition| condition.len() == 1).and_then(Tensor::as_splat);
    condition
        .map(|condition| condition.bits() != 0)
        .ok_or(EvalError::Invalid("its condition must have one element".into()))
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
