//! Every value of a run, with the values that it was computed from.
//!
//! It is a record of what ran, so a loop is unrolled and a call inlined.

use foldhash::HashMap;

use super::outputs::{Callable, Slot};
use crate::dialect::{Module, Op, OpKind, Value};
use crate::eval::{EvalError, Event};
use crate::ir::{BlockId, OpId, ValueId};
use crate::tensor::Tensor;

/// A longer run is traced only this far.
const MAX_NODES: usize = 1 << 22;

/// Its place in the trace, which is the order of the run.
pub type NodeId = usize;

pub struct Node<'m> {
    /// For a block argument, the op that has the block.
    pub op: Op<'m>,
    pub tensor: Tensor,
    pub inputs: Vec<NodeId>,
    pub is_constant: bool,
}

pub struct Trace<'m> {
    module: &'m Module,
    pub nodes: Vec<Node<'m>>,
    /// The last that each value has had.
    latest: HashMap<ValueId, NodeId>,
    variables: HashMap<Vec<u8>, NodeId>,
    /// The operands of the op that has started last. A call or a terminator passes them on.
    passed: Vec<NodeId>,
    /// Whether the run has come to its end.
    is_whole: bool,
}

impl<'m> Trace<'m> {
    pub fn record(callable: Callable<'m>, calls: usize, arguments: &[Tensor]) -> Self {
        let (nodes, latest, variables, passed) = Default::default();
        let module = callable.function.module;
        let mut trace = Self { module, nodes, latest, variables, passed, is_whole: false };
        let outputs = callable.outputs_of_calls(calls, arguments, &mut |event| {
            match event {
                Event::Start(op) => trace.start(op.id),
                Event::Define(value, tensor) => {
                    trace.define(value.id, tensor, callable.function.id)
                }
                Event::Enter(_) => {}
            }
            if trace.nodes.len() < MAX_NODES {
                Ok(())
            } else {
                Err(EvalError::Stopped("the trace is full".into()))
            }
        });
        trace.is_whole = outputs.is_ok();
        trace
    }

    /// The value that the last call has left in `slot`.
    pub fn output(&self, slot: &Slot) -> Option<NodeId> {
        let node = match slot {
            Slot::Result(index) => self.passed.get(*index),
            Slot::Variable(name) => self.variables.get(name),
        };
        node.copied().filter(|_| self.is_whole)
    }

    fn start(&mut self, op: OpId) {
        let op = self.module.op(op);
        self.passed = op.operands().filter_map(|operand| self.node_of(operand)).collect();
        if op.kind() == OpKind::VariableWrite
            && let Some(&node) = self.passed.first()
        {
            self.variables.insert(op.symbol().unwrap_or_default().into(), node);
        }
    }

    /// A constant gets its node when it is first used.
    fn node_of(&mut self, value: Value<'m>) -> Option<NodeId> {
        if !self.latest.contains_key(&value.id) {
            let (op, tensor) = value.op().zip(value.constant())?;
            self.push(value.id, Node { op, tensor, inputs: Vec::new(), is_constant: true });
        }
        self.latest.get(&value.id).copied()
    }

    fn push(&mut self, value: ValueId, node: Node<'m>) {
        self.latest.insert(value, self.nodes.len());
        self.nodes.push(node);
    }

    fn define(&mut self, id: ValueId, tensor: &Tensor, entry: OpId) {
        let value = self.module.value(id);
        let (op, inputs) = match (value.op(), value.block()) {
            (Some(op), _) => (
                op,
                self.inputs_of_result(op, op.results().position(|it| it == value).unwrap_or(0)),
            ),
            (None, Some(block)) => {
                let Some(owner) = self.module.owner_of(block).map(|op| self.module.op(op)) else {
                    return;
                };
                let index = self.module.argument_index(block, id).unwrap_or(0);
                let is_input = owner.id == entry;
                (
                    owner,
                    if is_input {
                        Vec::new()
                    } else {
                        self.inputs_of_argument(owner, block, index)
                    },
                )
            }
            (None, None) => return,
        };
        self.push(id, Node { op, tensor: tensor.clone(), inputs, is_constant: false });
    }

    /// The result of a branch or a loop also depends on its condition.
    fn inputs_of_result(&self, op: Op, index: usize) -> Vec<NodeId> {
        let passed = self.passed.get(index).copied();
        match op.kind() {
            OpKind::Call => Vec::from_iter(passed),
            OpKind::CondIf => {
                self.latest.get(&op.input(0).id).copied().into_iter().chain(passed).collect()
            }
            OpKind::WhileLoop => self.after_loop_condition(op, index),
            OpKind::VariableRead => {
                Vec::from_iter(op.symbol().and_then(|name| self.variables.get(name)).copied())
            }
            _ => self.passed.clone(),
        }
    }

    fn inputs_of_argument(&self, owner: Op, block: BlockId, index: usize) -> Vec<NodeId> {
        match owner.kind() {
            OpKind::WhileLoop if owner.body(1) == Some(block) => {
                self.after_loop_condition(owner, index)
            }
            kind => Vec::from_iter(
                self.passed.get(index + usize::from(kind == OpKind::CondIf)).copied(),
            ),
        }
    }

    /// The condition that has just been yielded, and one of the values that the loop carries.
    fn after_loop_condition(&self, op: Op, index: usize) -> Vec<NodeId> {
        let carried =
            op.body(0).and_then(|block| self.latest.get(self.module.arguments(block).get(index)?));
        self.passed.first().into_iter().chain(carried).copied().collect()
    }
}
