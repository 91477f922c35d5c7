//! A whole program: its graph, its release, and what else its file carries.

use std::ops::{Deref, DerefMut};

use foldhash::{HashMap, HashSet};

use super::{Op, OpKind, Opcode, Param, Release, Value};
use crate::diagnostic::Result;
use crate::ir::{Attr, Blob, Graph, OpId, Text, ValueId};
use crate::tensor::Workspace;

#[derive(Clone)]
pub struct Module {
    graph: Graph<Opcode>,
    revision: u64,
    /// The outermost `module` op.
    pub root: OpId,
    /// Whether the file has left that op out.
    pub is_root_implied: bool,
    /// The release that new ops are built for, and that the text is printed in.
    pub release: Release,
    pub other_resources: Vec<ResourceGroup>,
    /// Its threads and its temporary storage, which its clones share.
    pub workspace: Workspace,
    /// The ops that a nested pipeline confines the pass at work to.
    reach: Option<Vec<OpId>>,
}

/// Entries of the file's `{-# … #-}` block that no op refers to.
#[derive(Clone)]
pub struct ResourceGroup {
    pub section: &'static str,
    pub name: Text,
    pub entries: Vec<(Text, ResourceValue)>,
}

impl ResourceGroup {
    /// The two sections.
    pub const OF_DIALECTS: &str = "dialect_resources";
    pub const EXTERNAL: &str = "external_resources";
}

#[derive(Clone)]
pub enum ResourceValue {
    Blob(Blob),
    Bool(bool),
    String(Text),
}

impl Module {
    pub fn new(
        graph: Graph<Opcode>,
        root: OpId,
        other_resources: Vec<ResourceGroup>,
        workspace: Workspace,
    ) -> Self {
        let release = graph[root].kind.release;
        Self {
            release,
            graph,
            revision: 0,
            root,
            is_root_implied: false,
            other_resources,
            workspace,
            reach: None,
        }
    }

    /// Stays the same for as long as nothing asks to change the graph.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn op(&self, id: OpId) -> Op<'_> {
        Op::new(self, id)
    }

    pub fn value(&self, id: ValueId) -> Value<'_> {
        Value::new(self, id)
    }

    /// Runs `work` with every walk confined to the ops of `reach` and what is inside them.
    /// `None` stands for the whole module.
    pub fn within<T>(&mut self, reach: Option<Vec<OpId>>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.reach, reach);
        let result = work(self);
        self.reach = outer;
        result
    }

    /// Where a walk starts: at the root, unless it is [confined](Self::within).
    pub fn roots(&self) -> Vec<OpId> {
        match &self.reach {
            Some(ops) => ops.iter().copied().filter(|&op| self.is_live(op)).collect(),
            None => vec![self.root],
        }
    }

    /// Every op below the root that is in reach, in the order of the text.
    pub fn op_ids(&self) -> Vec<OpId> {
        if self.reach.is_none() {
            return self.descendants(self.root);
        }
        let with_descendants = |op| [op].into_iter().chain(self.descendants(op));
        self.roots().into_iter().flat_map(with_descendants).collect()
    }

    pub fn ops(&self) -> impl Iterator<Item = Op<'_>> {
        self.op_ids().into_iter().map(|id| self.op(id))
    }

    pub fn functions(&self) -> impl Iterator<Item = Op<'_>> {
        self.ops().filter(|op| op.kind() == OpKind::Function)
    }

    /// Whether its release gives it a default target to be validated against, if it names none.
    pub fn implies_a_target(&self) -> bool {
        self.release >= Release::Llvm22
    }

    /// The branches and loops whose regions use no value from outside, as the specification demands.
    pub fn isolated_control_flow(&self) -> impl Iterator<Item = Op<'_>> {
        let is_control = |op: &Op| matches!(op.kind(), OpKind::CondIf | OpKind::WhileLoop);
        self.ops().filter(is_control).filter(|op| op.captures().next().is_none())
    }

    /// The stored bytes of all constants. A splat stores one element, and a resource counts once.
    pub fn constant_bytes(&self) -> usize {
        let mut resources = HashSet::default();
        let attrs = self.ops().flat_map(|op| op.attrs().iter());
        let elements = attrs.filter_map(|(_, attr)| attr.as_elements());
        let counted = elements
            .filter(|it| it.resource().is_none_or(|resource| resources.insert(&resource.name)));
        counted.map(|elements| elements.stored_bytes()).sum()
    }

    /// Whether `op` is still part of the program.
    pub fn is_live(&self, op: OpId) -> bool {
        self.block_of(op).is_some()
    }

    /// Erases an op of one result, whose users get `new`.
    pub fn supersede(&mut self, op: OpId, new: ValueId) {
        let old = self.op(op).result().id;
        self.replace_uses(old, new);
        self.erase(op);
    }

    /// Fails if a user of `old` would reject `new` in its place. The verifier sees the value of a
    /// parameter only once that is a constant, so one that is wrong has to stay unknown.
    pub fn check_as_parameter(&mut self, old: ValueId, new: ValueId) -> Result<()> {
        if !self.value(new).is_constant() {
            return Ok(());
        }
        let users = self.value(old).parameter_users().filter(|user| user.verify().is_ok());
        for user in users.map(|user| user.id).collect::<Vec<_>>() {
            let former: Vec<_> = self[user].operands().collect();
            let trial: Vec<_> = former.iter().map(|&it| if it == old { new } else { it }).collect();
            self.set_operands(user, &trial);
            let verdict = self.op(user).verify();
            self.set_operands(user, &former);
            verdict?;
        }
        Ok(())
    }

    /// Erases the op that defines `value`, if nothing needs it any more.
    pub fn erase_if_dead(&mut self, value: ValueId) {
        let producer = self.value(value).op().filter(|op| self.is_live(op.id) && op.is_dead());
        if let Some(op) = producer.map(|op| op.id) {
            self.erase(op);
        }
    }

    /// Erases each of `suspects` that nothing needs, and then the ops that only those have needed.
    pub fn erase_dead(&mut self, mut suspects: Vec<OpId>) {
        while let Some(op) = suspects.pop() {
            if self.is_live(op) && self.op(op).is_dead() {
                suspects.extend(self.op(op).producers().map(|producer| producer.id));
                self.erase(op);
            }
        }
    }

    /// Changes the attribute that holds one of `op`'s parameters, unless its release rules out `attr`.
    pub fn set_param(&mut self, id: OpId, param: Param, attr: Attr) {
        let op = self.op(id);
        let slot =
            op.attrs_of(param).next().and_then(|(name, _)| op.def().attr_slot(op.release(), name));
        if let Some(slot) = slot.filter(|slot| slot.accepts(&attr)) {
            self.set_attr(id, slot.name, attr);
        }
    }

    /// The function that each call calls. A call to a name that its module lacks is left out.
    pub fn callees(&self) -> HashMap<OpId, OpId> {
        let key = |op: Op, param| {
            let scope = op.ancestors().find(|outer| outer.kind() == OpKind::Module)?;
            Some((scope.id, op.attr(param)?.as_text()?.to_vec()))
        };
        let calls: Vec<_> = self.ops().filter(|op| op.kind() == OpKind::Call).collect();
        if calls.is_empty() {
            return HashMap::default();
        }
        let functions: HashMap<_, _> =
            self.functions().filter_map(|op| Some((key(op, Param::SymName)?, op.id))).collect();
        let resolve = |call: Op| Some((call.id, *functions.get(&key(call, Param::Callee)?)?));
        calls.into_iter().filter_map(resolve).collect()
    }
}

impl Deref for Module {
    type Target = Graph<Opcode>;

    fn deref(&self) -> &Graph<Opcode> {
        &self.graph
    }
}

impl DerefMut for Module {
    fn deref_mut(&mut self) -> &mut Graph<Opcode> {
        self.revision += 1;
        &mut self.graph
    }
}
