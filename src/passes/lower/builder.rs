//! What a rule works with: the op that it lowers, and the place where its replacement goes.

use std::fmt::Display;

use super::term::{Term, Val, signless};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::dialect::{Builder, Module, NewOp, Op, OpKind, Param};
use crate::eval::accumulator_type;
use crate::ir::{Attr, Attrs, BlockId, Dim, OpId, RegionId, Type, ValueId};
use crate::passes::legalize::casts::Casts;
use crate::tensor::ElementType;

/// A value for each result. The driver casts one whose type knows more or fewer sizes.
pub type Lowered = Result<Vec<ValueId>>;

/// What the options of a pass, and the mode of the run, decide.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    pub prefers_hwcf: bool,
    pub lowers_apply_scale: bool,
    pub avoids_64_bits: bool,
    /// Whether a search for an extreme starts from infinity even under emulation.
    pub allows_non_finites: bool,
    /// Whether to follow `mlir-opt` where its result is off for some values.
    pub emulates: bool,
}

pub struct Lowering<'m> {
    pub module: &'m mut Module,
    source: OpId,
    /// The body that is being built. Other ops go just before the source.
    body: Option<BlockId>,
    pub choices: Choices,
    /// The tensors of this pass whose sign has been cast away.
    signless: &'m mut Casts,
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
    pub fn new(
        module: &'m mut Module,
        source: OpId,
        choices: Choices,
        signless: &'m mut Casts,
    ) -> Self {
        Self { module, source, body: None, choices, signless, lanes: None }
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

    /// Old releases do not check that sizes agree, and linalg does.
    pub fn require_equal(&self, what: &str, first: &[Dim], second: &[Dim]) -> Result<()> {
        let mut known = first.iter().zip(second).filter_map(|(a, b)| a.zip(*b));
        known.find(|(a, b)| a != b).map_or(Ok(()), |(a, b)| {
            Err(self.error(format_args!("expected the same {what}, found {a} and {b}")))
        })
    }

    /// The dimensions that the first result is declared with.
    pub fn declared(&self) -> Vec<Dim> {
        self.op().results().next().map(|result| self.dims(result.id)).unwrap_or_default()
    }

    /// `sizes`, of which just those are known that the result's type has.
    pub fn as_declared(&mut self, sizes: &[Val]) -> Result<Vec<Val>> {
        self.require_result(&sizes.iter().map(|size| size.dim()).collect::<Vec<_>>())?;
        let declared = self.declared().into_iter().zip(sizes);
        Ok(declared.map(|(dim, &size)| known(dim).unwrap_or_else(|| self.spell(size))).collect())
    }

    /// The sizes of the result, each of which is that of a tensor along an axis.
    pub fn result_sizes(&mut self, sources: &[(ValueId, usize)]) -> Result<Vec<Val>> {
        let dims: Vec<_> = sources.iter().map(|&(tensor, axis)| self.dims(tensor)[axis]).collect();
        self.require_result(&dims)?;
        let declared = self.declared().into_iter().zip(sources);
        let size = |(dim, &(tensor, axis))| known(dim).unwrap_or_else(|| self.dim(tensor, axis));
        Ok(declared.map(size).collect())
    }

    /// Fails unless the result's type admits these dimensions.
    pub fn require_result(&self, dims: &[Dim]) -> Result<()> {
        let declared = self.op().ty();
        let found = declared.with_dims(Some(dims.to_vec()));
        if found.has_compatible_shape(declared) {
            Ok(())
        } else {
            Err(self.mismatch(&found, declared))
        }
    }

    fn mismatch(&self, found: &Type, declared: &Type) -> Diagnostic {
        self.error(format_args!("it computes a {found}, but declares a {declared}"))
    }
}

pub fn known(dim: Dim) -> Option<Val> {
    dim.map(|size| Val::index(size as i64))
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

    /// A size, which takes ops only if it is dynamic.
    pub fn size(&mut self, tensor: ValueId, axis: usize) -> Val {
        known(self.dims(tensor)[axis]).unwrap_or_else(|| self.dim(tensor, axis))
    }

    pub fn sizes(&mut self, tensor: ValueId) -> Vec<Val> {
        (0..self.dims(tensor).len()).map(|axis| self.size(tensor, axis)).collect()
    }

    /// A `tensor.dim`, even of a static size.
    pub fn dim(&mut self, tensor: ValueId, axis: usize) -> Val {
        self.dim_at(tensor, Val::index(axis as i64))
    }

    pub fn dim_at(&mut self, tensor: ValueId, axis: Val) -> Val {
        let operands = [tensor, self.id(axis)];
        let size =
            self.value(OpKind::TensorDim, &operands, &ElementType::Index.into(), Attrs::default());
        self.load(size)
    }

    /// A size as a value of the IR. The constant for its axis stays, even if the size is static.
    pub fn spelled_size(&mut self, tensor: ValueId, axis: usize) -> Val {
        let at = self.index(axis as i64);
        match known(self.dims(tensor)[axis]) {
            Some(size) => self.spell(size),
            None => self.dim_at(tensor, at),
        }
    }

    /// The dimensions of a tensor that must have this rank.
    pub fn dims_of_rank(&self, tensor: ValueId, rank: usize) -> Result<Vec<Dim>> {
        match self.ty(tensor) {
            ty if ty.rank() == Some(rank) => Ok(self.dims(tensor)),
            ty => Err(self.error(format_args!("expected a tensor of rank {rank}, found {ty}"))),
        }
    }

    pub fn ranked<const RANK: usize>(&self, tensor: ValueId) -> Result<[Dim; RANK]> {
        self.dims_of_rank(tensor, RANK).map(|dims| std::array::from_fn(|axis| dims[axis]))
    }

    pub fn shape<const RANK: usize>(&mut self, tensor: ValueId) -> Result<[Val; RANK]> {
        self.ranked::<RANK>(tensor).map(|_| std::array::from_fn(|axis| self.size(tensor, axis)))
    }

    /// The same tensor with signless integers. One cast after its definition serves all its users.
    pub fn without_sign(&mut self, tensor: ValueId) -> ValueId {
        let ty = signless_type(&self.ty(tensor));
        let source = self.module.value(tensor).producer(OpKind::UnrealizedCast);
        let source = source.and_then(|cast| cast.operands().next()).map(|source| source.id);
        let fitting = [tensor].into_iter().chain(source).find(|&id| self.ty(id) == ty);
        fitting.unwrap_or_else(|| self.signless.cast(self.module, tensor, &ty, self.source))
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

    /// The same tensor under a type that knows other sizes, has a sign, or is quantized.
    pub fn cast(&mut self, mut value: ValueId, ty: &Type) -> Result<ValueId> {
        let found = self.ty(value);
        let stores_alike = found.storage().map(signless) == ty.storage().map(signless);
        if found != *ty && !(found.is_tensor() && found.has_compatible_shape(ty) && stores_alike) {
            return Err(self.mismatch(&found, ty));
        }
        let resized = if found == *ty { found.clone() } else { ty.with_element(found.element()) };
        if found != resized {
            value = self.value(OpKind::TensorCast, &[value], &resized, Attrs::default());
        }
        Ok(self.reinterpret(value, ty))
    }
}

/// A number's type, or a tensor's, without the sign that it may have.
pub fn signless_type(ty: &Type) -> Type {
    ty.number().map_or_else(|| ty.clone(), |number| ty.with_element(signless(number)))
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
        let built = build(self, &arguments);
        self.body = outer;
        (region, built)
    }

    /// Moves `op` to where new ops go.
    pub fn adopt(&mut self, op: OpId) {
        self.module.place(op, self.body.expect("a body is being built"), None);
    }

    /// A TOSA op, which a later pass lowers.
    pub fn tosa(&mut self, op: NewOp) -> Result<ValueId> {
        self.builder().value(op)
    }

    /// Whether the module's release has this op.
    pub fn has(&self, kind: OpKind) -> bool {
        kind.def().releases.contains(self.module.release)
    }

    pub fn terminate(&mut self, kind: OpKind, operands: &[ValueId]) {
        self.builder().insert(kind, operands, &[], Attrs::default());
    }
}
