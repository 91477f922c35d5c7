//! Edits of what functions take and return.

use foldhash::{HashMap, HashSet};

use crate::dialect::{Module, Op, OpKind, Param, Value};
use crate::ir::{Attr, Attrs, BlockId, OpId, Type, ValueId};

/// The functions whose signatures may change, during one edit. Those have one block, and no caller.
pub struct Interfaces {
    open: HashMap<OpId, Function>,
    /// Those whose signatures may be out of date.
    changed: HashSet<OpId>,
    /// The values that are not returned any more.
    dropped: HashSet<ValueId>,
}

#[derive(Clone, Copy)]
pub struct Function {
    id: OpId,
    body: BlockId,
    exit: OpId,
}

impl Interfaces {
    pub fn of(module: &Module) -> Self {
        let open = open_functions(module).into_iter().map(|it| (it.id, it)).collect();
        Self { open, changed: HashSet::default(), dropped: HashSet::default() }
    }

    /// The open function that has `op` in its own block.
    pub fn open_function_of(&self, op: Op) -> Option<Function> {
        self.open.get(&op.parent()?.id).copied()
    }

    /// Whether it has a user besides the `return` of an open function.
    pub fn is_needed(&self, value: Value) -> bool {
        value.users().any(|user| self.open_function_of(user).is_none_or(|it| it.exit != user.id))
    }

    pub fn stop_returning(&mut self, value: ValueId) {
        self.dropped.insert(value);
    }

    pub fn note_change_at(&mut self, op: Op) {
        self.changed.extend(op.ancestors().map(|outer| outer.id));
    }

    /// Has each changed function return the results of `lost_users` that nothing reads any more, so
    /// that no tool takes those ops for dead. It drops the arguments that nothing reads.
    pub fn finish(self, module: &mut Module, lost_users: &[OpId]) {
        let lost_users: HashSet<_> = lost_users.iter().collect();
        for function in self.changed.iter().filter_map(|id| self.open.get(id)) {
            // An argument that stands for a result is of no use if it is only handed back.
            let is_kept = |value: ValueId| {
                !self.dropped.contains(&value) && module.value(value).op().is_some()
            };
            let keeps: Vec<_> = module[function.exit].operands().map(is_kept).collect();
            function.retain_results(module, &keeps);

            let orphans = module.ops_in(function.body).filter(|op| lost_users.contains(op));
            let orphans = orphans.map(|op| module.op(op));
            let orphans = orphans.filter(|op| op.results().all(Value::is_unused));
            let results = orphans.flat_map(Op::results).filter(|it| it.ty().is_tensor());
            let returned = module[function.exit].operands().chain(results.map(|it| it.id));
            let returned: Vec<_> = returned.collect();
            module.set_operands(function.exit, &returned);
            function.drop_unused_arguments(module);
        }
    }
}

pub fn open_functions(module: &Module) -> Vec<Function> {
    let called: HashSet<_> = module.callees().into_values().collect();
    let describe = |function: Op| {
        let body = function.body(0).filter(|_| module.blocks_in(function.id).count() == 1)?;
        let exit = module.last_op(body).filter(|&op| module.op(op).kind() == OpKind::Return)?;
        Some(Function { id: function.id, body, exit })
    };
    module.functions().filter(|it| !called.contains(&it.id)).filter_map(describe).collect()
}

impl Function {
    pub fn arguments(self, module: &Module) -> &[ValueId] {
        module.arguments(self.body)
    }

    pub fn add_argument(self, module: &mut Module, ty: Type) -> ValueId {
        let origin = module[self.id].origin.clone();
        module.add_argument(self.body, ty, origin)
    }

    /// Makes its type that of its arguments and of what it returns.
    pub fn update_type(self, module: &mut Module) {
        let type_of = |value: ValueId| module.type_of(value).clone();
        let inputs: Vec<_> = self.arguments(module).iter().copied().map(type_of).collect();
        let results: Vec<_> = module[self.exit].operands().map(type_of).collect();
        self.retain_attrs(module, Param::ArgAttrs, &vec![true; inputs.len()]);
        self.retain_attrs(module, Param::ResAttrs, &vec![true; results.len()]);
        module.set_param(self.id, Param::FunctionType, Attr::Type(Type::function(inputs, results)));
    }

    fn retain_results(self, module: &mut Module, keeps: &[bool]) {
        let returned = module[self.exit].operands().zip(keeps).filter(|&(_, &is_kept)| is_kept);
        let returned: Vec<_> = returned.map(|(value, _)| value).collect();
        module.set_operands(self.exit, &returned);
        self.retain_attrs(module, Param::ResAttrs, keeps);
    }

    fn drop_unused_arguments(self, module: &mut Module) {
        let arguments = self.arguments(module).iter();
        let keeps: Vec<_> = arguments.map(|&it| !module.value(it).is_unused()).collect();
        module.retain_arguments(self.body, &keeps);
        self.retain_attrs(module, Param::ArgAttrs, &keeps);
        self.update_type(module);
    }

    /// `list` has the attributes of each argument or result. New ones, at the end, have none.
    fn retain_attrs(self, module: &mut Module, list: Param, keeps: &[bool]) {
        let Some(old) = module.op(self.id).attr(list).and_then(Attr::as_list) else { return };
        let none = Attr::Dictionary(Attrs::default().into());
        let all = old.iter().chain(std::iter::repeat(&none)).zip(keeps);
        let kept: Vec<_> = all.filter(|&(_, &is_kept)| is_kept).map(|it| it.0.clone()).collect();
        if kept.iter().all(|attrs| *attrs == none) {
            module.remove_attr(self.id, list.into_str());
        } else {
            module.set_param(self.id, list, Attr::List(kept.into()));
        }
    }
}

/// The returned values that have another use, which keeps their ops alive.
pub fn spare_results(module: &Module) -> Vec<(Function, ValueId)> {
    let mut spare = Vec::new();
    for function in open_functions(module) {
        let returned = module.op(function.exit).operands();
        let is_spare = |value: &Value| value.op().is_none() || !value.has_one_user();
        spare.extend(returned.filter(is_spare).map(|value| (function, value.id)));
    }
    spare
}

pub fn drop_results(module: &mut Module, results: &[(Function, ValueId)]) -> Option<()> {
    let revision = module.revision();
    for of_one in results.chunk_by(|a, b| a.0.id == b.0.id) {
        let function = of_one[0].0;
        let dropped: HashSet<_> = of_one.iter().map(|&(_, value)| value).collect();
        let returned = module[function.exit].operands();
        let keeps: Vec<_> = returned.map(|value| !dropped.contains(&value)).collect();
        if keeps.contains(&false) {
            function.retain_results(module, &keeps);
            function.update_type(module);
        }
    }
    (module.revision() != revision).then_some(())
}

pub fn with_spare_arguments(module: &Module) -> Vec<Function> {
    let has_one = |function: &Function| {
        function.arguments(module).iter().any(|&argument| module.value(argument).is_unused())
    };
    open_functions(module).into_iter().filter(has_one).collect()
}

pub fn drop_arguments(module: &mut Module, functions: &[Function]) -> Option<()> {
    functions.iter().for_each(|function| function.drop_unused_arguments(module));
    Some(())
}
