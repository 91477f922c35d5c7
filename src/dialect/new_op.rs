//! Ops that do not exist yet, described without regard to a release.

use super::{Op, OpKind, Param, Value};
use crate::ir::{Attr, Attrs, Dim, Type, ValueId};
use crate::tensor::{ElementType, Scalar, Tensor};

/// An input or a parameter of a new op, or the replacement of a result.
#[derive(Clone)]
pub enum Expr {
    Value(ValueId),
    /// A parameter's numbers, case or type. The release decides how it is stored.
    Attr(Attr),
    /// A constant of this type, which is static: a tensor or a `!tosa.shape`.
    Constant(Tensor, Type),
    Op(Box<NewOp>),
    /// The result of the op with this number in a list of ops that are built one after another.
    Planned(usize),
}

#[derive(Clone)]
pub struct NewOp {
    pub kind: OpKind,
    pub inputs: Vec<Expr>,
    pub params: Vec<(Param, Expr)>,
    pub results: Vec<Type>,
    pub extra_attrs: Attrs,
}

impl NewOp {
    pub fn new(kind: OpKind, inputs: impl IntoIterator<Item: Into<Expr>>, result: &Type) -> Self {
        let inputs = inputs.into_iter().map(Into::into).collect();
        Self {
            kind,
            inputs,
            params: Vec::new(),
            results: vec![result.clone()],
            extra_attrs: Attrs::default(),
        }
    }

    /// A cast to the element type of `result`.
    pub fn cast(input: impl Into<Expr>, result: &Type) -> Self {
        Self::new(OpKind::Cast, [input], result)
    }

    pub fn transpose(input: impl Into<Expr>, perms: &[usize], result: &Type) -> Self {
        Self::new(OpKind::Transpose, [input], result).with(Param::Perms, perms.to_vec())
    }

    /// A copy of `op`, without its regions.
    pub fn like(op: Op) -> Self {
        let mut copy = Self {
            kind: op.kind(),
            inputs: op.inputs().map(Expr::from).collect(),
            params: Vec::new(),
            results: op.results().map(Value::ty).cloned().collect(),
            extra_attrs: op.to_extra_attrs(),
        };
        for slot in op.def().slots(op.release()) {
            copy = copy.with_that_of(op, slot.param);
        }
        copy
    }

    pub fn with(mut self, param: Param, value: impl Into<Expr>) -> Self {
        self = self.without(param);
        self.params.push((param, value.into()));
        self
    }

    pub fn setting(&self, param: Param) -> Option<&Expr> {
        self.params.iter().find(|(other, _)| *other == param).map(|(_, value)| value)
    }

    /// Leaves a parameter to its default.
    pub fn without(mut self, param: Param) -> Self {
        self.params.retain(|(other, _)| *other != param);
        self
    }

    /// Takes a parameter over from `op`, if that has it.
    pub fn with_that_of(self, op: Op, param: Param) -> Self {
        match op.setting(param) {
            Some(setting) => self.with(param, setting),
            None => self,
        }
    }

    pub fn with_input(mut self, index: usize, input: impl Into<Expr>) -> Self {
        self.inputs[index] = input.into();
        self
    }

    pub fn with_result(self, ty: &Type) -> Self {
        Self { results: vec![ty.clone()], ..self }
    }
}

impl Expr {
    /// Replaces each [`Self::Planned`] by the value that it has become.
    pub fn resolve_planned(&mut self, built: &[ValueId]) {
        match self {
            Self::Planned(index) => *self = Self::Value(built[*index]),
            Self::Op(new) => {
                let params = new.params.iter_mut().map(|(_, value)| value);
                new.inputs.iter_mut().chain(params).for_each(|expr| expr.resolve_planned(built));
            }
            Self::Value(_) | Self::Attr(_) | Self::Constant(..) => {}
        }
    }
    /// A constant with the tensor's shape and `like`'s element type.
    pub fn constant(tensor: Tensor, like: &Type) -> Self {
        let ty = like.with_shape(tensor.shape());
        Self::Constant(tensor, ty)
    }
}

impl From<ValueId> for Expr {
    fn from(value: ValueId) -> Self {
        Self::Value(value)
    }
}

impl From<Value<'_>> for Expr {
    fn from(value: Value) -> Self {
        Self::Value(value.id)
    }
}

impl From<NewOp> for Expr {
    fn from(op: NewOp) -> Self {
        Self::Op(Box::new(op))
    }
}

impl From<Attr> for Expr {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}

impl From<Scalar> for Expr {
    fn from(value: Scalar) -> Self {
        Attr::Number(value).into()
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Self {
        Attr::from(value).into()
    }
}

impl From<usize> for Expr {
    fn from(value: usize) -> Self {
        Attr::int(ElementType::I64, value as i64).into()
    }
}

impl From<Vec<i64>> for Expr {
    fn from(values: Vec<i64>) -> Self {
        Attr::array(ElementType::I64, &values).into()
    }
}

impl From<Vec<usize>> for Expr {
    fn from(values: Vec<usize>) -> Self {
        values.into_iter().map(|value| value as i64).collect::<Vec<_>>().into()
    }
}

/// Dimensions as a parameter, with -1 for a dynamic one.
pub fn sizes(dims: &[Dim]) -> Vec<i64> {
    dims.iter().map(|dim| dim.map_or(-1, |size| size as i64)).collect()
}
