//! The cheapest way to get a value with its axes changed.

use super::change::AxisChange;
use super::perms::Perms;
use crate::dialect::{Expr, Module, NewOp, OpKind, Value};
use crate::eval;
use crate::ir::Type;
use crate::passes::analyses::plain_dims;
use crate::passes::context::{Room, growth};
use crate::passes::rules::build::reshape_to;
use crate::rewrite::{Planned, SMALL_RESULT, Splats};
use crate::tensor::{Tensor, Workspace};

pub enum Route<'m> {
    /// The value is there already.
    Existing(Value<'m>),
    /// A constant of the type `ty` is made now, which makes the module larger by `added` bytes.
    Constant {
        data: Tensor,
        perms: Option<Perms>,
        ty: Type,
        added: usize,
    },
    Reshape(Value<'m>, Type),
    /// The only route that costs anything at run time.
    Transpose(Value<'m>, Perms),
}

/// Finds routes, and counts the constants that they copy against the allowance.
pub struct Router {
    bytes_left: usize,
    splats: Splats,
}

impl Router {
    pub fn new(module: &Module, room: &mut Room) -> Self {
        Self { bytes_left: room.left(module), splats: room.splats }
    }

    /// For a caller that has no allowance, and so copies only a few small constants.
    pub fn frugal() -> Self {
        Self { bytes_left: SMALL_RESULT, splats: Splats::InFull }
    }

    /// `is_last_use` says that `value` is not needed as it is.
    pub fn route<'m>(
        &mut self,
        value: Value<'m>,
        change: &AxisChange,
        is_last_use: bool,
    ) -> Option<Route<'m>> {
        let AxisChange::Permute(perms) = change else {
            let ty = change.ty(value.ty())?;
            let constant = self.constant(value, None, &ty, is_last_use);
            return Some(constant.unwrap_or(Route::Reshape(before_reshape(value), ty)));
        };
        let rank = perms.axes().len();
        if value.ty().rank() != Some(rank) {
            // Only a vector, such as one number per channel, may join ops of a higher rank.
            return Some(Route::Reshape(value, perms.ty(&value.ty().raised_to(rank))));
        }
        Some(match value.op().and_then(|op| Some((op, Perms::of(op)?))) {
            Some((transpose, first)) => self.permuted(transpose.input(0), first.then(perms), false),
            None => self.permuted(value, perms.clone(), is_last_use),
        })
    }

    fn permuted<'m>(&mut self, value: Value<'m>, perms: Perms, is_last_use: bool) -> Route<'m> {
        let ty = perms.ty(value.ty());
        if perms.is_identity() {
            Route::Existing(value)
        } else if let Some(constant) = self.constant(value, Some(&perms), &ty, is_last_use) {
            constant
        } else if perms.is_reshape_of(value.ty()) {
            Route::Reshape(before_reshape(value), ty)
        } else {
            Route::Transpose(value, perms)
        }
    }

    /// A constant whose data stays, for another user or another view of its resource, is copied
    /// only if it is small.
    fn constant<'m>(
        &mut self,
        value: Value,
        perms: Option<&Perms>,
        ty: &Type,
        is_last_use: bool,
    ) -> Option<Route<'m>> {
        let data = value.constant()?;
        let goes_away = is_last_use && value.has_own_data();
        let added = if goes_away { 0 } else { growth(self.splats.bytes_of(&data), 0) };
        if added > self.bytes_left.min(SMALL_RESULT) {
            return None;
        }
        self.bytes_left -= added;
        Some(Route::Constant { data, perms: perms.cloned(), ty: ty.clone(), added })
    }
}

impl Route<'_> {
    /// The type of the value that it leads to.
    pub fn ty(&self) -> Type {
        match self {
            Self::Existing(value) => value.ty().clone(),
            Self::Constant { ty, .. } | Self::Reshape(_, ty) => ty.clone(),
            Self::Transpose(value, perms) => perms.ty(value.ty()),
        }
    }

    pub fn added_bytes(&self) -> usize {
        if let Self::Constant { added, .. } = self { *added } else { 0 }
    }

    pub fn build(&self, workspace: &Workspace) -> Option<Expr> {
        match self {
            Self::Existing(value) => Some((*value).into()),
            Self::Constant { data, perms: Some(perms), ty, .. } => {
                let transposed = eval::transpose(workspace, data, perms.axes()).ok()?;
                Some(Expr::constant(transposed.stored_in(workspace), ty))
            }
            Self::Constant { data, perms: None, ty, .. } => {
                Some(Expr::constant(data.reshaped(&ty.static_shape()?), ty))
            }
            Self::Reshape(value, ty) => reshaped_if_needed(&(*value).into(), ty),
            Self::Transpose(value, perms) => transposed(&(*value).into(), perms),
        }
    }
}

/// What `value` is a reshape of, or else itself.
pub fn before_reshape(value: Value) -> Value {
    let is_plain = |input: &Value| {
        plain_dims(input.ty()).is_some() && input.ty().element() == value.ty().element()
    };
    value
        .producer(OpKind::Reshape)
        .map(|reshape| reshape.input(0))
        .filter(is_plain)
        .unwrap_or(value)
}

/// `value` in the dimensions of `ty`, by no op if it has them.
pub fn reshaped_if_needed(value: &Planned, ty: &Type) -> Option<Expr> {
    if value.ty.dims() == ty.dims() {
        return Some(value.into());
    }
    reshape_to(value, &value.ty, ty.dims()?).map(Expr::from)
}

/// `value` transposed, by a reshape or by no op if that does the same.
pub fn transposed(value: &Planned, perms: &Perms) -> Option<Expr> {
    let ty = perms.ty(&value.ty);
    if perms.is_identity() || perms.is_reshape_of(&value.ty) {
        return reshaped_if_needed(value, &ty);
    }
    Some(NewOp::transpose(value, perms.axes(), &ty).into())
}
