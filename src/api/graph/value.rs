//! A handle of a value.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Op, Snapshot};
use crate::api::{Error, Tensor, intact};
use crate::dialect;
use crate::ir::{Type, ValueId};

/// A result or an argument. It is cheap to clone, and keeps its model alive.
///
/// One that a [`Builder`](super::Builder) has made is in no model yet, so it has only its type.
#[derive(Clone)]
pub struct Value {
    pub(super) home: Home,
    pub(super) id: ValueId,
    ty: Type,
}

/// What the id of a value belongs to.
#[derive(Clone)]
pub(super) enum Home {
    Model(Arc<Snapshot>),
    /// The builder that has this token.
    Builder(Arc<()>),
}

impl Value {
    pub(super) fn existing(graph: &Arc<Snapshot>, id: ValueId) -> Self {
        let ty = graph.model.module.type_of(id).clone();
        Self { home: Home::Model(graph.clone()), id, ty }
    }

    pub(super) fn built(token: &Arc<()>, value: dialect::Value) -> Self {
        Self { home: Home::Builder(token.clone()), id: value.id, ty: value.ty().clone() }
    }

    /// As the model's text has it, such as `%12`.
    pub fn name(&self) -> Option<&str> {
        self.graph()?.names.get(&self.id).map(String::as_str)
    }

    /// As MLIR writes it, such as `tensor<1x?xf32>`.
    pub fn ty(&self) -> String {
        self.ty.to_string()
    }

    /// As MLIR writes it, such as `f32`.
    pub fn element_type(&self) -> String {
        self.ty.element().to_string()
    }

    /// `None` unless it is a tensor of known rank. A dynamic size is `None` too.
    pub fn shape(&self) -> Option<Vec<Option<usize>>> {
        self.ty.dims().map(<[_]>::to_vec)
    }

    /// `None` for an argument.
    pub fn producer(&self) -> Option<Op> {
        let graph = self.graph()?;
        Some(Op { graph: graph.clone(), id: graph.model.module.value(self.id).op()?.id })
    }

    /// Each op that reads it, once.
    pub fn users(&self) -> Vec<Op> {
        let Some(graph) = self.graph() else { return Vec::new() };
        let mut users: Vec<_> = graph.model.module.users(self.id).collect();
        users.sort_unstable();
        users.dedup();
        users.into_iter().map(|id| Op { graph: graph.clone(), id }).collect()
    }

    /// Its elements, if it is a constant whose data is at hand. It fails only if they cannot be read
    /// back from their temporary file.
    pub fn constant(&self) -> Result<Option<Tensor>, Error> {
        let Some(graph) = self.graph() else { return Ok(None) };
        let module = &graph.model.module;
        let data = module.value(self.id).constant().map(Tensor::unnamed);
        intact::check(&module.workspace).map(|()| data)
    }

    fn graph(&self) -> Option<&Arc<Snapshot>> {
        if let Home::Model(graph) = &self.home { Some(graph) } else { None }
    }
}

impl PartialEq for Home {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Model(ours), Self::Model(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Builder(ours), Self::Builder(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.home == other.home && self.id == other.id
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// As in `%12 : tensor<4xf32>`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : {}", self.name().unwrap_or("a new value"), self.ty)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
