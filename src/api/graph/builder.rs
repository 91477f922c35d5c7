//! A rewrite under way: a copy of a model, and the op that is being looked at.

use std::fmt::Display;
use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use foldhash::HashMap;

use super::value::Home;
use super::{Op, Snapshot, Value, parameters};
use crate::api::{Error, ErrorKind, Model, Tensor, intact};
use crate::diagnostic::{self, Diagnostic, counted};
use crate::dialect::{self, Module, NewOp, verify};
use crate::ir::{OpId, Type, ValueId};
use crate::rewrite::{Edit, Grade, Journal, Patch, Policy, Rewriter, Rule, Splats};

/// Nothing is known of what the caller's rule keeps.
const RULE: Rule = Rule::rounding("caller");

/// Makes the ops that replace one op, in front of it and with its location.
///
/// [`Model::rewrite`] hands one to its rule. A caller that needs a loop of its own goes through
/// [`Self::new`], [`Self::next_op`], [`Self::replace`] and [`Self::finish`].
pub struct Builder {
    original: Arc<Snapshot>,
    /// The copy that changes. Each op and value of the original has the same id in it.
    module: Module,
    pending: std::vec::IntoIter<OpId>,
    current: Option<OpId>,
    /// The ops that have had their turn, and the new ones. Only their results are there to be used.
    is_above: SecondaryMap<OpId, bool>,
    /// A copy of the current op, if its replacement uses its results.
    copy: Option<OpId>,
    replaced: HashMap<ValueId, ValueId>,
    /// What may have no users in the end. It stays until then, since a later op's rule may reach it.
    suspects: Vec<OpId>,
    /// Marks the values that it makes.
    token: Arc<()>,
}

impl Builder {
    /// It stands before the first op of `model`, which stays as it is.
    pub fn new(model: &Model) -> Self {
        Self {
            original: model.snapshot(),
            module: model.module.clone(),
            pending: model.module.op_ids().into_iter(),
            current: None,
            is_above: model.module.op_table(),
            copy: None,
            replaced: HashMap::default(),
            suspects: Vec::new(),
            token: Arc::new(()),
        }
    }

    /// Moves on to the next op in the order of [`Model::ops`], unless that was inside a replaced one.
    pub fn next_op(&mut self) -> Option<Op> {
        if let Some(finished) = self.current {
            self.is_above[finished] = true;
        }
        self.copy = None;
        self.current = self.pending.find(|&op| self.module.is_live(op));
        self.current.map(|id| Op { graph: self.original.clone(), id })
    }

    /// A constant of the tensor's own type.
    pub fn constant(&mut self, data: &Tensor) -> Result<Value, Error> {
        self.constant_as(data, &data.element_type())
    }

    /// A constant of another element type, such as `bf16` or a quantized one. Floats round, and
    /// integers must fit.
    pub fn constant_as(&mut self, data: &Tensor, element_type: &str) -> Result<Value, Error> {
        let element = parameters::parse_type(element_type).filter(|ty| ty.storage().is_some());
        let element = element.filter(|ty| !ty.is_tensor()).ok_or_else(|| {
            self.error(format_args!("no constant has the element type `{element_type}`"))
        })?;
        let ty = Type::static_tensor(data.shape(), element);
        let data = data.as_constant_of(&self.module.workspace, &ty);
        let data = data.map_err(|why| self.error(format_args!("cannot make a {ty}: {why}")))?;
        let mut patch = Patch::new(self.module.op(self.current()?));
        patch.constant(data, &ty);
        Ok(self.apply(patch)?.remove(0))
    }

    /// Gives the users of the current op's results these values instead, and erases it.
    pub fn replace(&mut self, replacements: &[Value]) -> Result<(), Error> {
        let id = self.current()?;
        let results = Op { graph: self.original.clone(), id }.results();
        if self.module.op(id).def().is_terminator {
            return Err(self.error("it ends its block, so it cannot be replaced"));
        }
        if replacements.len() != results.len() {
            let has = counted(results.len(), "result");
            let found = counted(replacements.len(), "replacement");
            return Err(self.error(format_args!("it has {has}, but the rewrite gives {found}")));
        }
        if !results.is_empty() && replacements == results {
            return Ok(());
        }
        let mut values = Vec::new();
        for (result, replacement) in results.iter().zip(replacements) {
            let value = self.resolve(replacement)?;
            self.fit(value, result.id)?;
            values.push(value);
        }
        let producers: Vec<_> = self.module.op(id).producers().map(|op| op.id).collect();
        let mut patch = Patch::new(self.module.op(id));
        patch.edit(id, Edit::Replace(values.iter().map(|&value| value.into()).collect()));
        self.apply(patch)?;
        self.suspects.extend(producers);
        self.replaced.extend(results.iter().map(|result| result.id).zip(values));
        self.current = None;
        Ok(())
    }

    /// The model with all replacements, and without the ops that they have left unused.
    pub fn finish(mut self) -> Result<Model, Error> {
        self.module.erase_dead(std::mem::take(&mut self.suspects));
        let verdict = verify(&self.module);
        intact::check(&self.module.workspace)?;
        verdict.map_err(|error| self.located(error))?;
        Ok(self.original.model.with_module(self.module))
    }

    pub(super) fn module(&self) -> &Module {
        &self.module
    }

    /// Infers the shapes that `new` lacks, and builds it.
    pub(super) fn insert(&mut self, new: NewOp) -> Result<Vec<Value>, Error> {
        let id = self.current()?;
        let new = dialect::Builder::before(&mut self.module, id).infer_shapes(new);
        let new = new.map_err(|error| self.rejection(error))?;
        let mut patch = Patch::new(self.module.op(id));
        patch.insert(new);
        self.apply(patch)
    }

    /// The id of `value` in the copy, if an op in front of the current one may use it.
    pub(super) fn resolve(&mut self, value: &Value) -> Result<ValueId, Error> {
        let current = self.current()?;
        let homes = [Home::Model(self.original.clone()), Home::Builder(self.token.clone())];
        if !homes.contains(&value.home) {
            return Err(self.error(format_args!("`{value}` is of another model or rewrite")));
        }
        if let Some(index) = self.module[current].results().position(|it| it == value.id) {
            let copy = self.copy_of_current()?;
            return Ok(self.module[copy].results().nth(index).expect("it has the same results"));
        }
        let id = self.replaced.get(&value.id).copied().unwrap_or(value.id);
        if !self.is_in_reach(id, self.module.op(current)) {
            return Err(self.error(format_args!("`{value}` is not defined where this op stands")));
        }
        Ok(id)
    }

    /// An error at the current op.
    pub(super) fn error(&self, why: impl Display) -> Error {
        let Some(op) = self.current else { return Error::new(None, why.to_string()) };
        self.located(self.module.op(op).error(why))
    }

    fn located(&self, error: Diagnostic) -> Error {
        let mut error = Error::in_source(ErrorKind::Pass, &self.original.model.source, error);
        self.original.note_names(error.messages_mut());
        error
    }

    fn current(&self) -> Result<OpId, Error> {
        self.current.ok_or_else(|| self.error("no op is being rewritten"))
    }

    /// So a rule can put ops after the current one.
    fn copy_of_current(&mut self) -> Result<OpId, Error> {
        if let Some(copy) = self.copy {
            return Ok(copy);
        }
        let op = self.module.op(self.current()?);
        if !op.def().is_tosa() || !op.is_pure() || !self.module[op.id].regions().is_empty() {
            return Err(self.error("its replacement cannot use its own results"));
        }
        let results = self.insert(NewOp::like(op))?;
        let copy = self.module.value(results[0].id).op().expect("it is a result").id;
        Ok(*self.copy.insert(copy))
    }

    /// Whether the definition of `value` comes before `user`, in its block or in one around it.
    fn is_in_reach(&self, value: ValueId, user: dialect::Op) -> bool {
        let value = self.module.value(value);
        let Some(home) = value.block() else { return false };
        let region_of = |op: OpId| self.module.region_of(self.module.block_of(op)?);
        let outer = user.ancestors().take_while(|outer| !outer.def().is_isolated);
        let mut around = [user].into_iter().chain(outer);
        let Some(peer) = around.find(|op| region_of(op.id) == self.module.region_of(home)) else {
            return false;
        };
        value.op().is_none_or(|producer| self.is_above[producer.id] && producer.id != peer.id)
    }

    /// Fails unless `value` can stand for `result`. A new op takes over the result's type, which may
    /// say more or less of the shape than its own.
    fn fit(&mut self, value: ValueId, result: ValueId) -> Result<(), Error> {
        let wanted = self.module.type_of(result).clone();
        let found = self.module.type_of(value).clone();
        if found == wanted {
            return Ok(());
        }
        let are_tensors = found.is_tensor() && wanted.is_tensor();
        if !are_tensors
            || found.element() != wanted.element()
            || !found.has_compatible_shape(&wanted)
        {
            return Err(self.error(format_args!(
                "its result is a {wanted}, but the replacement is a {found}"
            )));
        }
        let replacement = self.module.value(value);
        let is_new = |op: &dialect::Op| op.id >= self.original.model.module.next_op_id();
        if let Some(producer) = replacement.op().filter(is_new).map(|op| op.id)
            && replacement.is_unused()
            && !replacement.is_constant()
        {
            self.module.set_type(value, wanted);
            // Then the gate puts a cast between the two.
            if self.module.op(producer).verify().is_err() {
                self.module.set_type(value, found);
            }
        }
        Ok(())
    }

    /// Takes `patch` through the gate, and returns the results of the last op that it has made.
    fn apply(&mut self, patch: Patch) -> Result<Vec<Value>, Error> {
        let first = self.module.next_op_id();
        let outcome = through_gate(&mut self.module, patch);
        outcome.map_err(|error| self.rejection(error))?;
        for new in self.module.newest_until(first) {
            self.is_above[new] = true;
            self.suspects.push(new);
        }
        let last = self.module.newest_until(first).next().map(|op| self.module.op(op));
        let results = last.into_iter().flat_map(dialect::Op::results);
        Ok(results.map(|result| Value::built(&self.token, result)).collect())
    }

    /// `error` is about a new op, which has the place of the current one.
    fn rejection(&self, error: Diagnostic) -> Error {
        self.error(format_args!("the rewrite of this op is invalid: {}", error.error().text))
    }
}

fn through_gate(module: &mut Module, patch: Patch) -> diagnostic::Result<()> {
    let policy = Policy::new(Grade::Rounding, Grade::Rounding, Splats::AsOneElement);
    let mut journal = Journal::default();
    Rewriter::new(module, &policy, &mut journal).without_worklist().apply(RULE, patch).map(drop)
}
