//! Keeps inlining linear where `f` returns `g(x)`, `g` returns `h(x)`, and so on.
//!
//! The uses of `f`'s result would move to that of `g`, and then to that of `h`. Instead they stay
//! with the erased call of `f`, and move once, when the last value of the chain is known.

use foldhash::HashMap;

use crate::dialect::{Module, OpKind};
use crate::ir::{OpId, ValueId};

/// For the result of a call, the results of erased calls whose uses will be its own.
#[derive(Default)]
pub struct Forwarding {
    waiting: HashMap<ValueId, Vec<ValueId>>,
    /// The one function that they are in.
    function: Option<OpId>,
}

impl Forwarding {
    /// Comes before each call is inlined. A function must be whole before it is copied into another.
    pub fn enter_function_of(&mut self, module: &mut Module, call: OpId) {
        let function =
            module.op(call).ancestors().find(|op| op.kind() == OpKind::Function).map(|op| op.id);
        if self.function != function {
            self.finish(module);
            self.function = function;
        }
    }

    /// Whether all that uses `result` would take `value` in its place.
    pub fn accepts(&self, module: &mut Module, result: ValueId, value: ValueId) -> bool {
        let waiting = self.waiting.get(&result).into_iter().flatten();
        !module.value(value).is_constant()
            || waiting.chain([&result]).all(|&old| module.check_as_parameter(old, value).is_ok())
    }

    pub fn replace(&mut self, module: &mut Module, result: ValueId, value: ValueId) {
        let mut waiting = self.waiting.remove(&result).unwrap_or_default();
        waiting.push(result);
        let is_of_call =
            module.value(value).producer(OpKind::Call).is_some_and(|call| module.is_live(call.id));
        if is_of_call && !self.waiting.contains_key(&value) {
            self.waiting.insert(value, waiting);
        } else {
            waiting.into_iter().for_each(|old| module.replace_uses(old, value));
        }
    }

    /// For the calls that have stayed.
    pub fn finish(&mut self, module: &mut Module) {
        let mut waiting: Vec<_> = std::mem::take(&mut self.waiting).into_iter().collect();
        waiting.sort_unstable();
        for (value, waiting) in waiting {
            waiting.into_iter().for_each(|old| module.replace_uses(old, value));
        }
    }
}
