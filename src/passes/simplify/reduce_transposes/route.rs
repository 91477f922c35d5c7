//! The cheapest way to get a value in another layout.

use foldhash::HashMap;

use super::perms::{Perms, plain_dims};
use crate::dialect::{Builder, Expr, Module, NewOp, OpKind, Param, Value};
use crate::eval;
use crate::ir::{Origin, Type, ValueId};
use crate::passes::common::reshape_to;
use crate::tensor::Tensor;

/// A constant of up to this many bytes may be kept in two layouts.
const SMALL_CONSTANT: usize = 64 << 10;

pub enum Route {
    /// The value is there already.
    Existing(ValueId),
    /// The data is transposed now.
    Constant(ValueId, Tensor, Perms),
    Reshape(ValueId, Type),
    /// The only route that costs anything at run time.
    Transpose(ValueId, Perms),
}

impl Route {
    /// To `value` transposed by `perms`. `is_last_use` says that it is not needed as it is.
    pub fn to(value: Value, perms: &Perms, is_last_use: bool) -> Self {
        let rank = perms.axes().len();
        if value.ty().rank() != Some(rank) {
            // Only a vector, such as one number per channel, may join ops of a higher rank.
            return Self::Reshape(value.id, perms.ty(&value.ty().raised_to(rank)));
        }
        if let Some(transpose) = value.op()
            && let Some(first) = Perms::of(transpose)
        {
            return Self::direct(transpose.input(0), first.then(perms), false);
        }
        Self::direct(value, perms.clone(), is_last_use)
    }

    /// Like [`Self::to`], but does not look through a transpose.
    pub fn direct(value: Value, perms: Perms, is_last_use: bool) -> Self {
        if perms.is_identity() {
            Self::Existing(value.id)
        } else if let Some(data) = value.constant()
            && (is_last_use || data.stored_bytes() <= SMALL_CONSTANT)
        {
            Self::Constant(value.id, data, perms)
        } else if perms.is_reshape_of(value.ty()) {
            let source = value.producer(OpKind::Reshape).map(|reshape| reshape.input(0));
            let source = source.filter(|source| plain_dims(source.ty()).is_some());
            Self::Reshape(source.unwrap_or(value).id, perms.ty(value.ty()))
        } else {
            Self::Transpose(value.id, perms)
        }
    }

    pub fn is_free(&self) -> bool {
        !matches!(self, Self::Transpose(..))
    }

    pub fn build(self, builder: &mut Builder) -> Option<ValueId> {
        let new = match self {
            Self::Existing(value) => return Some(value),
            Self::Constant(value, data, perms) => Expr::constant(
                eval::transpose(&data, perms.axes()).ok()?,
                builder.module.type_of(value),
            ),
            Self::Reshape(value, ty) if builder.module.type_of(value).dims() == ty.dims() => {
                return Some(value);
            }
            Self::Reshape(value, ty) => {
                reshape_to(value, builder.module.type_of(value), ty.dims()?)?.into()
            }
            Self::Transpose(value, perms) => {
                let ty = perms.ty(builder.module.type_of(value));
                NewOp::new(OpKind::Transpose, [value], &ty)
                    .with(Param::Perms, perms.axes().to_vec())
                    .into()
            }
        };
        builder.value(new).ok()
    }
}

/// Values in other layouts, so that each is built once however many ops want it.
#[derive(Default)]
pub struct Transposed(HashMap<(ValueId, Perms), ValueId>);

impl Transposed {
    /// Builds right after `value`'s definition, where all its users can see the result.
    pub fn get(
        &mut self,
        module: &mut Module,
        value: ValueId,
        perms: &Perms,
        is_last_use: bool,
        origin: Origin,
    ) -> Option<ValueId> {
        let key = (value, perms.clone());
        let is_live =
            |&&known: &&ValueId| module.value(known).op().is_none_or(|op| module.is_live(op.id));
        if let Some(&known) = self.0.get(&key).filter(is_live) {
            return Some(known);
        }
        let route = Route::to(module.value(value), perms, is_last_use);
        let built = route.build(&mut Builder::after_definition(module, value, origin))?;
        self.0.insert(key, built);
        Some(built)
    }
}
