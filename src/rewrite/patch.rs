//! The change that a rule asks for, as data.

use smallvec::SmallVec;

use crate::dialect::{Expr, NewOp, Op, Value};
use crate::ir::{Attrs, OpId, Type, ValueId};
use crate::tensor::Tensor;

/// A change to one op.
pub enum Edit {
    /// One replacement for each result. One of a more exact type gets a `tensor.cast`.
    Replace(SmallVec<[Expr; 1]>),
    /// Turns an op of one result and no regions into a constant of that type. It is the commonest
    /// edit, and this way it makes no op and moves no use.
    Constant(Tensor),
    /// Keeps the op, with its attributes and regions.
    SetOperands(Vec<ValueId>),
    /// Keeps the op, with these operands and attributes in place of its own.
    Amend(Vec<Expr>, Attrs),
    /// Its users get the results of this earlier op, which computes the same.
    MergeInto(OpId),
}

impl Edit {
    pub fn replace(replacement: impl Into<Expr>) -> Self {
        Self::Replace([replacement.into()].into())
    }

    /// The constant that takes the place of the op, if one does.
    pub(super) fn new_constant(&self) -> Option<&Tensor> {
        match self {
            Self::Constant(data) => Some(data),
            Self::Replace(exprs) if let [Expr::Constant(data, _)] = &exprs[..] => Some(data),
            _ => None,
        }
    }
}

/// New ops, and edits of any number of old ones. It applies whole or not at all.
///
/// No edit may use the result of an op that another edit replaces.
pub struct Patch {
    /// New ops go in front of it, unless they are given another place.
    root: OpId,
    /// The op that the journal names. It is the root, unless the rule says otherwise.
    pub subject: OpId,
    /// They are built in this order, and before any edit.
    pub(super) insertions: Vec<(Place, Expr)>,
    pub(super) edits: Vec<(OpId, Edit)>,
}

/// Where a new op goes.
#[derive(Clone, Copy)]
pub enum Place {
    Before(OpId),
    /// Right after a value's definition, where all its users can see the new op. That gets the
    /// location of the op given here.
    After(ValueId, OpId),
}

/// A value that exists already, or that a patch will make.
#[derive(Clone)]
pub struct Planned {
    expr: Expr,
    pub ty: Type,
}

impl Patch {
    pub fn new(root: Op) -> Self {
        Self { root: root.id, subject: root.id, insertions: Vec::new(), edits: Vec::new() }
    }

    pub fn edit(&mut self, op: OpId, edit: Edit) {
        self.edits.push((op, edit));
    }

    /// Adds the edit of the root.
    pub fn finish(mut self, edit: Edit) -> Self {
        self.edit(self.root, edit);
        self
    }

    /// Adds an op of one result in front of the root.
    pub fn insert(&mut self, new: NewOp) -> Planned {
        self.insert_before(self.root, new)
    }

    pub fn insert_before(&mut self, next: OpId, new: NewOp) -> Planned {
        let ty = new.results[0].clone();
        self.plan(Place::Before(next), new.into(), &ty)
    }

    /// Adds a constant in front of the root.
    pub fn constant(&mut self, tensor: Tensor, ty: &Type) -> Planned {
        self.plan(Place::Before(self.root), Expr::Constant(tensor, ty.clone()), ty)
    }

    /// Adds the ops of `expr`, whose value is a `ty`.
    pub fn plan(&mut self, place: Place, expr: Expr, ty: &Type) -> Planned {
        self.insertions.push((place, expr));
        Planned { expr: Expr::Planned(self.insertions.len() - 1), ty: ty.clone() }
    }
}

impl Planned {
    /// Makes it usable in later patches, given the values that its own patch has inserted.
    pub fn resolve(&mut self, inserted: &[ValueId]) {
        self.expr.resolve_planned(inserted);
    }

    /// `None` until its patch has been applied.
    pub fn value(&self) -> Option<ValueId> {
        if let Expr::Value(value) = self.expr { Some(value) } else { None }
    }
}

impl From<Value<'_>> for Planned {
    fn from(value: Value) -> Self {
        Self { expr: value.into(), ty: value.ty().clone() }
    }
}

impl From<Planned> for Expr {
    fn from(planned: Planned) -> Self {
        planned.expr
    }
}

impl From<&Planned> for Expr {
    fn from(planned: &Planned) -> Self {
        planned.expr.clone()
    }
}
