//! What a rule works with: the op that it lowers, and the place where its replacement goes.

use std::fmt::Display;

use super::term::{Term, Val, signless};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::dialect::{Builder, Module, Op, OpKind, Param};
use crate::eval::accumulator_type;
use crate::ir::{Attr, Attrs, BlockId, Dim, OpId, RegionId, Type, ValueId};
use crate::tensor::{ElementType, Scalar};

/// A value for each result. The driver casts one whose type knows more or fewer sizes.
pub type Lowered = Result<Vec<ValueId>>;

pub struct Lowering<'m> {
    pub module: &'m mut Module,
    source: OpId,
    /// The body that is being built. Other ops go just before the source.
    body: Option<BlockId>,
    /// Those that the next op can see.
    pub constants: Vec<(Scalar, ValueId)>,
    /// Set while a term stands for each element of a vector or tensor of this static shape.
    pub lanes: Option<Type>,
}

pub fn attrs(entries: impl IntoIterator<Item = (&'static str, Attr)>) -> Attrs {
    entries.into_iter().collect()
}

pub fn tensor_type(sizes: &[Val], element: impl Into<Type>) -> Type {
    Type::tensor(Some(sizes.iter().map(|size| size.dim()).collect()), element)
}

/// The op that is being lowered.
impl<'m> Lowering<'m> {
    pub fn new(module: &'m mut Module, source: OpId) -> Self {
        Self { module, source, body: None, constants: Vec::new(), lanes: None }
    }

    pub fn op(&self) -> Op<'_> {
        self.module.op(self.source)
    }

    pub fn error(&self, why: impl Display) -> Diagnostic {
        self.op().error(format_args!("cannot be lowered: {why}"))
    }

    pub fn input(&self, index: usize) -> ValueId {
        self.op().input(index).id
    }

    pub fn inputs(&self) -> Vec<ValueId> {
        self.op().inputs().map(|input| input.id).collect()
    }

    /// The element type of the first result.
    pub fn element(&self) -> Type {
        self.op().ty().element().clone()
    }

    pub fn result_number(&self) -> ElementType {
        self.number(self.op().result().id)
    }

    /// The type that sums are kept in.
    pub fn accumulator(&self) -> ElementType {
        signless(accumulator_type(self.op(), self.number(self.input(0)), self.result_number()))
    }

    pub fn axis(&self) -> Result<usize> {
        let rank = self.dims(self.input(0)).len();
        let axis = self.op().axis().filter(|&axis| axis < rank);
        axis.ok_or_else(|| self.error(format_args!("expected an axis below the rank, {rank}")))
    }

    /// A parameter that is `count` constant integers, none of them below `least`.
    pub fn list(&self, param: Param, count: usize, least: i64) -> Result<Vec<i64>> {
        let name = param.into_str();
        match self.op().ints(param) {
            None => Err(self.error(format_args!("`{name}` must be a constant"))),
            Some(list) if list.len() != count => Err(self.error(format_args!(
                "expected {} in `{name}`, found {list:?}",
                counted(count, "number")
            ))),
            Some(list) if list.iter().any(|&value| value < least) => Err(self
                .error(format_args!("expected nothing below {least} in `{name}`, found {list:?}"))),
            Some(list) => Ok(list),
        }
    }

    /// A parameter that is one number, constant or not. If it is as wide as `like`, it has its sign.
    pub fn param(&mut self, param: Param, like: ElementType) -> Result<Val> {
        let operand = self.op().param_operand(param).filter(|value| value.ty().storage().is_some());
        let value = match (self.op().scalar(param), operand.map(|operand| operand.id)) {
            (Some(scalar), _) => Val::Known(scalar),
            (None, Some(operand)) => self.only_element(operand)?,
            _ => return Err(self.error(format_args!("`{}` must be one number", param.into_str()))),
        };
        let is_stored_alike = signless(value.ty()) == signless(like);
        Ok(if is_stored_alike { value.read_as(like) } else { value })
    }

    /// A zero point of `like`s, as a `ty`. That of floats can only be 0.
    pub fn zero_point(&mut self, param: Param, like: ElementType, ty: ElementType) -> Result<Val> {
        let value = if like.is_float() { Val::int(ty, 0) } else { self.param(param, like)? };
        Ok(self.emit_as(value, ty))
    }

    /// Old releases do not check that operands agree in `what`, and linalg does.
    pub fn require_equal(&self, what: &str, first: &[Val], second: &[Val]) -> Result<()> {
        let mut known = first.iter().zip(second).filter_map(|(a, b)| a.dim().zip(b.dim()));
        known.find(|(a, b)| a != b).map_or(Ok(()), |(a, b)| {
            Err(self
                .error(format_args!("its operands must have the same {what}, found {a} and {b}")))
        })
    }

    /// `sizes`, with those that only the result's type knows filled in.
    pub fn fit(&mut self, sizes: impl IntoIterator<Item: Into<Term>>) -> Vec<Val> {
        let mut declared = self.op().ty().dims().unwrap_or_default().to_vec().into_iter();
        let fit = |size| match (self.emit(size), declared.next()) {
            (Val::Runtime(..), Some(Some(size))) => Val::index(size as i64),
            (size, _) => size,
        };
        sizes.into_iter().map(fit).collect()
    }
}

/// Values.
impl Lowering<'_> {
    pub fn ty(&self, value: ValueId) -> Type {
        self.module.type_of(value).clone()
    }

    pub fn dims(&self, tensor: ValueId) -> Vec<Dim> {
        self.ty(tensor).dims().unwrap_or_default().to_vec()
    }

    pub fn number(&self, value: ValueId) -> ElementType {
        self.ty(value).storage().expect("the driver checked the types")
    }

    pub fn size(&mut self, tensor: ValueId, axis: usize) -> Val {
        if let Some(size) = self.dims(tensor)[axis] {
            return Val::index(size as i64);
        }
        let operands = [tensor, self.id(Val::index(axis as i64))];
        let index = ElementType::Index;
        Val::Runtime(
            self.value(OpKind::TensorDim, &operands, &index.into(), Attrs::default()),
            index,
        )
    }

    pub fn sizes(&mut self, tensor: ValueId) -> Vec<Val> {
        (0..self.dims(tensor).len()).map(|axis| self.size(tensor, axis)).collect()
    }

    /// The sizes of a tensor that must have this rank.
    pub fn sizes_of_rank(&mut self, tensor: ValueId, rank: usize) -> Result<Vec<Val>> {
        match self.ty(tensor) {
            ty if ty.rank() == Some(rank) => Ok(self.sizes(tensor)),
            ty => Err(self.error(format_args!("expected a tensor of rank {rank}, found {ty}"))),
        }
    }

    pub fn shape<const RANK: usize>(&mut self, tensor: ValueId) -> Result<[Val; RANK]> {
        self.sizes_of_rank(tensor, RANK).map(|sizes| std::array::from_fn(|axis| sizes[axis]))
    }

    pub fn extract(
        &mut self,
        tensor: ValueId,
        indices: impl IntoIterator<Item: Into<Term>>,
    ) -> Val {
        let mut operands = vec![tensor];
        operands
            .extend(indices.into_iter().map(|index| self.store(index, &ElementType::Index.into())));
        let ty = self.ty(tensor).element().clone();
        let element = self.value(OpKind::TensorExtract, &operands, &ty, Attrs::default());
        self.load(element)
    }

    pub fn only_element(&mut self, tensor: ValueId) -> Result<Val> {
        let ty = self.ty(tensor);
        let rank = ty.rank().filter(|_| ty.storage().is_some());
        let wrong =
            || self.error(format_args!("expected a ranked tensor of one number, found {ty}"));
        let rank = rank.ok_or_else(wrong)?;
        Ok(self.extract(tensor, vec![Val::index(0); rank]))
    }

    /// The same tensor under a type that knows other sizes, or is quantized in another way.
    pub fn cast(&mut self, value: ValueId, ty: &Type) -> Result<ValueId> {
        let found = self.ty(value);
        let fits =
            found.is_tensor() && found.has_compatible_shape(ty) && found.storage() == ty.storage();
        if found == *ty {
            Ok(value)
        } else if !fits {
            Err(self.error(format_args!("it computes a {found}, but declares a {ty}")))
        } else if found.element() != ty.element() {
            Ok(self.reinterpret(value, ty))
        } else {
            Ok(self.value(OpKind::TensorCast, &[value], ty, Attrs::default()))
        }
    }
}

/// New ops.
impl Lowering<'_> {
    pub fn builder(&mut self) -> Builder<'_> {
        let origin = self.op().origin();
        match self.body {
            Some(body) => Builder::at(self.module, body, None, origin),
            None => Builder::before(self.module, self.source),
        }
    }

    pub fn value(
        &mut self,
        kind: OpKind,
        operands: &[ValueId],
        ty: &Type,
        attrs: Attrs,
    ) -> ValueId {
        self.builder().insert_value(kind, operands, ty, attrs)
    }

    pub fn values(
        &mut self,
        kind: OpKind,
        operands: &[ValueId],
        results: &[Type],
        attrs: Attrs,
        regions: &[RegionId],
    ) -> Vec<ValueId> {
        let op = self.builder().insert(kind, operands, results, attrs);
        regions.iter().for_each(|&region| self.module.add_region(op, region));
        self.module[op].results().collect()
    }

    /// A region of one block with arguments of these types, which `build` fills.
    pub fn region<T>(
        &mut self,
        types: impl IntoIterator<Item = Type>,
        build: impl FnOnce(&mut Self, &[ValueId]) -> T,
    ) -> (RegionId, T) {
        let region = self.module.create_region();
        let block = self.module.create_block();
        self.module.add_block(region, block);
        let origin = self.op().origin();
        let arguments: Vec<_> = types
            .into_iter()
            .map(|ty| self.module.add_argument(block, ty, origin.clone()))
            .collect();
        let outer = self.body.replace(block);
        let visible = self.constants.len();
        let built = build(self, &arguments);
        self.body = outer;
        self.constants.truncate(visible);
        (region, built)
    }

    /// Moves `op` to where new ops go.
    pub fn adopt(&mut self, op: OpId) {
        self.module.place(op, self.body.expect("a body is being built"), None);
    }

    pub fn terminate(&mut self, kind: OpKind, operands: &[ValueId]) {
        self.builder().insert(kind, operands, &[], Attrs::default());
    }
}
