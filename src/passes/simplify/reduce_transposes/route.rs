//! The cheapest way to get a value in another layout.

use foldhash::HashMap;

use super::perms::{Perms, plain_dims};
use crate::dialect::{Builder, Expr, Module, NewOp, OpKind, Param, Value};
use crate::eval;
use crate::ir::{Origin, Type, ValueId};
use crate::passes::common::{FoldState, SMALL_RESULT, growth, reshape_to};
use crate::tensor::Tensor;

pub enum Route {
    /// The value is there already.
    Existing(ValueId),
    /// The data is transposed now.
    /// That makes the module larger by `added` bytes.
    Constant {
        value: ValueId,
        data: Tensor,
        perms: Perms,
        added: usize,
    },
    Reshape(ValueId, Type),
    /// The only route that costs anything at run time.
    Transpose(ValueId, Perms),
}

impl Route {
    /// To `value` transposed by `perms`. `is_last_use` says that it is not needed as it is. If it
    /// is, a small constant is copied, provided that `room` has that many bytes.
    pub fn to(value: Value, perms: &Perms, is_last_use: bool, room: usize) -> Self {
        let rank = perms.axes().len();
        if value.ty().rank() != Some(rank) {
            // Only a vector, such as one number per channel, may join ops of a higher rank.
            return Self::Reshape(value.id, perms.ty(&value.ty().raised_to(rank)));
        }
        if let Some(transpose) = value.op()
            && let Some(first) = Perms::of(transpose)
        {
            return Self::direct(transpose.input(0), first.then(perms), false, room);
        }
        Self::direct(value, perms.clone(), is_last_use, room)
    }

    /// Like [`Self::to`], but does not look through a transpose.
    pub fn direct(value: Value, perms: Perms, is_last_use: bool, room: usize) -> Self {
        if perms.is_identity() {
            Self::Existing(value.id)
        } else if let Some(data) = value.constant()
            && let added = if is_last_use { 0 } else { growth(data.stored_bytes(), 0) }
            && added <= room.min(SMALL_RESULT)
        {
            Self::Constant { value: value.id, data, perms, added }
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

    pub fn added_bytes(&self) -> usize {
        if let Self::Constant { added, .. } = self { *added } else { 0 }
    }

    pub fn build(self, builder: &mut Builder) -> Option<ValueId> {
        let new = match self {
            Self::Existing(value) => return Some(value),
            Self::Constant { value, data, perms, .. } => Expr::constant(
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
pub struct Transposed<'a> {
    built: HashMap<(ValueId, Perms), ValueId>,
    /// Copies of constants draw on its allowance.
    pub fold: &'a mut FoldState,
}

impl<'a> Transposed<'a> {
    pub fn new(fold: &'a mut FoldState) -> Self {
        Self { built: HashMap::default(), fold }
    }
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
        if let Some(&known) = self.built.get(&key).filter(is_live) {
            // A constant that was copied for an earlier user now goes away.
            if is_last_use && let Some(data) = module.value(value).constant() {
                self.fold.allowance.record(0, data.stored_bytes());
            }
            return Some(known);
        }
        let route = Route::to(module.value(value), perms, is_last_use, self.fold.room(module));
        self.fold.allowance.record(route.added_bytes(), 0);
        let built = route.build(&mut Builder::after_definition(module, value, origin))?;
        self.built.insert(key, built);
        Some(built)
    }
}
