//! A read-only view of an op, which hides where each release keeps things.

use std::borrow::Cow;
use std::fmt::Display;

use foldhash::HashSet;
use smallvec::SmallVec;

use super::{Expr, Family, Module, OpDef, OpKind, Param, Place, Presence, Release, Slot, Value};
use crate::diagnostic::Diagnostic;
use crate::ir::TENSOR_NAME_ATTRIBUTE;
use crate::ir::{Attr, Attrs, BlockId, Case, Dim, OpId, Origin, Type, TypeKind};
use crate::tensor::{ElementType, Scalar, Tensor};

/// The longest list of sizes that a parameter may be, which is twice the highest rank.
const MAX_LIST_LENGTH: usize = 2 * super::shape::MAX_RANK;

#[derive(Clone, Copy)]
pub struct Op<'m> {
    pub module: &'m Module,
    pub id: OpId,
    /// The operands' values, while the op is being evaluated.
    bound: Option<&'m [Tensor]>,
}

/// Structure.
impl<'m> Op<'m> {
    pub(super) fn new(module: &'m Module, id: OpId) -> Self {
        Self { module, id, bound: None }
    }

    /// The same op, with shapes and parameters read from these values of its operands.
    pub fn bind(self, operands: &'m [Tensor]) -> Self {
        Self { bound: Some(operands), ..self }
    }

    pub fn kind(self) -> OpKind {
        self.module[self.id].kind.op
    }

    pub fn def(self) -> &'static OpDef {
        self.kind().def()
    }

    pub fn family(self) -> Family {
        self.def().family
    }

    /// The release whose layout the op is in. Of the passes, only conversion and lowering may ask.
    pub fn release(self) -> Release {
        self.module[self.id].kind.release
    }

    pub fn name(self) -> &'m str {
        match self.module[self.id].extras() {
            Some(extras) if self.kind() == OpKind::Foreign => &extras.name,
            _ => self.def().name_in(self.release()),
        }
    }

    pub fn origin(self) -> Origin {
        self.module[self.id].origin.clone()
    }

    /// An error at this op, which starts with its name.
    pub fn error(self, message: impl Display) -> Diagnostic {
        Diagnostic::new(self.origin().position, format!("{}: {message}", self.name()))
            .at_op(self.name())
            .with_op_index(self.id.as_u32() as usize)
            .labelled(self.module[self.id].origin.location.as_ref().and_then(|it| it.summary()))
    }

    /// The name that its location gives it.
    pub fn label(self) -> Option<String> {
        let name = self.module[self.id].origin.location.as_ref()?.name()?;
        Some(String::from_utf8_lossy(name).into())
    }

    pub fn attrs(self) -> &'m Attrs {
        self.module[self.id].attrs()
    }

    /// The attributes that its release takes for the op's own, by name. Defaults that a tool of
    /// that release would list are among them.
    pub fn properties(self) -> SmallVec<[(&'static str, Cow<'m, Attr>); 4]> {
        let mut properties = SmallVec::<[_; 4]>::new();
        for slot in self.def().slots(self.release()) {
            let Some(name) = slot.attr_name() else { continue };
            let value = match self.attrs().get(name) {
                None if slot.presence == Presence::Defaulted => slot.default().map(Cow::Owned),
                given => given.map(Cow::Borrowed),
            };
            properties.extend(value.map(|value| (name, value)));
        }
        properties.sort_by_key(|&(name, _)| name);
        // Two zero points share one `quantization_info`.
        properties.dedup_by_key(|&mut (name, _)| name);
        properties
    }

    /// The attributes that are not [properties](Self::properties).
    pub fn extra_attrs(self) -> impl Iterator<Item = (&'m str, &'m Attr)> + Clone {
        self.attrs()
            .iter()
            .filter(move |(name, _)| self.def().attr_slot(self.release(), name).is_none())
    }

    pub fn to_extra_attrs(self) -> Attrs {
        self.attrs().filtered(|name| self.def().attr_slot(self.release(), name).is_none())
    }

    pub fn operands(
        self,
    ) -> impl ExactSizeIterator<Item = Value<'m>> + DoubleEndedIterator + Clone {
        self.module[self.id].operands().map(move |id| self.module.value(id))
    }

    /// The operands that are data rather than parameters.
    #[inline]
    pub fn inputs(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        let count = match self.def().inputs {
            [.., last] if last.is_variadic => self.variadic_input_count(),
            rules => rules.len(),
        };
        self.operands().take(count)
    }

    #[inline(never)]
    fn variadic_input_count(self) -> usize {
        let parameters = self.def().operand_slots(self.release()).count();
        self.operands().len().saturating_sub(parameters)
    }

    pub fn parameter_operands(self) -> impl ExactSizeIterator<Item = Value<'m>> {
        (self.inputs().len()..self.operands().len()).map(move |index| self.input(index))
    }

    /// The verifier has checked that the op has as many as its row says.
    pub fn input(self, index: usize) -> Value<'m> {
        self.module.value(self.module[self.id].operand(index).expect("the op has this input"))
    }

    /// Whether it is a convolution or a matrix product.
    pub fn is_product(self) -> bool {
        use OpKind::*;
        self.is_convolution() || matches!(self.kind(), MatMul | MatMulT | MatMulTBlockScaled)
    }

    /// Whether it is a product with a bias. A `fully_connected` is one over a single pixel.
    pub fn is_convolution(self) -> bool {
        use OpKind::*;
        matches!(
            self.kind(),
            Conv2d
                | Conv2dBlockScaled
                | Conv3d
                | DepthwiseConv2d
                | FullyConnected
                | TransposeConv2d
        )
    }

    /// Which input is the weight of a convolution, or the second operand of a matrix product.
    pub fn weight_index(self) -> usize {
        if matches!(self.kind(), OpKind::Conv2dBlockScaled | OpKind::MatMulTBlockScaled) {
            2
        } else {
            1
        }
    }

    /// Which input is the bias of a convolution.
    pub fn bias_index(self) -> usize {
        self.inputs().len() - 1
    }

    /// An input's dimensions, or `None` if it is unranked.
    pub fn input_dims(self, index: usize) -> Option<Vec<Dim>> {
        match self.bound {
            Some(bound) => Some(bound[index].shape().iter().copied().map(Some).collect()),
            None => self.input(index).ty().dims().map(<[Dim]>::to_vec),
        }
    }

    pub fn results(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        self.module[self.id].results().map(move |id| self.module.value(id))
    }

    /// The first result, of an op whose row says that it has one.
    pub fn result(self) -> Value<'m> {
        self.results().next().expect("the op has a result")
    }

    /// The type of [`Self::result`].
    pub fn ty(self) -> &'m Type {
        self.result().ty()
    }

    /// The first block of a region.
    pub fn body(self, region: usize) -> Option<BlockId> {
        self.module.blocks(*self.module[self.id].regions().get(region)?).first().copied()
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.module.op(self.module.parent_of(self.id)?))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |op| op.parent())
    }

    /// Whether its regions can use a value from outside.
    pub fn may_capture(self) -> bool {
        !self.def().is_isolated && self.kind() != OpKind::Foreign
    }

    /// Each use in its regions of a value from outside them: the user, and the value.
    pub fn captures(self) -> impl Iterator<Item = (Self, Value<'m>)> {
        let module = self.module;
        let inner = self.module.descendants(self.id);
        let owners = inner.iter().chain([&self.id]);
        let blocks: HashSet<_> = owners.flat_map(|&owner| module.blocks_in(owner)).collect();
        let users = inner.into_iter().map(|user| module.op(user));
        let uses = users.flat_map(|user| user.operands().map(move |value| (user, value)));
        uses.filter(move |(_, value)| value.block().is_none_or(|block| !blocks.contains(&block)))
    }

    /// The ops whose results it uses, as operands or in its regions. One may come several times.
    pub fn producers(self) -> impl Iterator<Item = Self> {
        self.operands().chain(self.captures().map(|(_, value)| value)).filter_map(Value::op)
    }

    /// Whether nothing but its results shows that it ran.
    pub fn is_pure(self) -> bool {
        let are_pure = |block| self.module.ops_in(block).all(|op| self.module.op(op).is_pure());
        // The ops of linalg also work on buffers, which they read and write.
        let is_buffer = |operand: Value| matches!(operand.ty().kind(), TypeKind::MemRef { .. });
        self.def().is_pure
            && !self.operands().any(is_buffer)
            && (self.def().regions == 0 || self.module.blocks_in(self.id).all(are_pure))
    }

    /// Whether its two inputs can change places. Of `0.0` and `-0.0`, a maximum takes the first.
    pub fn commutes(self) -> bool {
        let picks_one = matches!(self.kind(), OpKind::Maximum | OpKind::Minimum);
        self.def().is_commutative
            && !(picks_one && self.ty().number().is_some_and(ElementType::is_float))
    }

    pub fn is_dead(self) -> bool {
        self.results().all(Value::is_unused) && !self.def().is_terminator && self.is_pure()
    }
}

/// Parameters.
impl<'m> Op<'m> {
    /// The slot that holds `param`, and the operand's index if it is one.
    fn locate(self, param: Param) -> Option<(&'static Slot, usize)> {
        let data = &self.module[self.id];
        let mut index = self.inputs().len();
        for slot in self.def().slots(self.release()) {
            let is_float = || self.input(0).ty().number().is_some_and(ElementType::is_float);
            if slot.param == param
                && slot.for_floats.is_none_or(|for_floats| for_floats == is_float())
                && slot
                    .attr_name()
                    .map_or(data.operand(index).is_some(), |name| data.attrs().get(name).is_some())
            {
                return Some((slot, index));
            }
            index += usize::from(matches!(slot.place, Place::Operand(_)));
        }
        None
    }

    /// The parameter as the op has it, in a form that a [`super::NewOp`] of any release takes.
    pub fn setting(self, param: Param) -> Option<Expr> {
        let (slot, index) = self.locate(param)?;
        match slot.attr_name() {
            Some(name) => slot.decode(self.attrs().get(name)?).map(Expr::Attr),
            None => Some(self.input(index).into()),
        }
    }

    /// A parameter that is an attribute in every release.
    pub fn attr(self, param: Param) -> Option<&'m Attr> {
        self.attrs_of(param).next().map(|(_, attr)| attr)
    }

    /// Each attribute that holds a parameter. An old clamp has two for each bound.
    pub(super) fn attrs_of(self, param: Param) -> impl Iterator<Item = (&'static str, &'m Attr)> {
        let slots = self.def().slots(self.release()).filter(move |slot| slot.param == param);
        slots.filter_map(move |slot| Some((slot.name, self.attrs().get(slot.name)?)))
    }

    /// A parameter that is an operand in this op.
    pub fn param_operand(self, param: Param) -> Option<Value<'m>> {
        let (slot, index) = self.locate(param)?;
        slot.attr_name().is_none().then(|| self.input(index))
    }

    /// The numbers of a parameter, or of its default. `None` if they are not known yet.
    pub fn tensor(self, param: Param) -> Option<Tensor> {
        let Some((slot, index)) = self.locate(param) else { return param.default()?.to_tensor() };
        match (slot.attr_name(), self.bound) {
            (Some(name), _) => slot.decode(self.attrs().get(name)?)?.to_tensor(),
            (None, Some(bound)) => Some(bound[index].clone()),
            (None, None) => self.input(index).constant(),
        }
    }

    /// A parameter that is one number.
    pub fn scalar(self, param: Param) -> Option<Scalar> {
        self.tensor(param)?.as_splat()
    }

    pub fn int(self, param: Param) -> Option<i64> {
        self.scalar(param)?.as_int()?.try_into().ok()
    }

    /// A parameter that has an integer or two per dimension.
    pub fn ints(self, param: Param) -> Option<Vec<i64>> {
        let tensor = self.tensor(param).filter(|tensor| tensor.len() <= MAX_LIST_LENGTH)?;
        tensor.scalars().map(|scalar| scalar.as_int()?.try_into().ok()).collect()
    }

    /// Like [`Self::ints`], but `None` if one is negative.
    pub fn sizes(self, param: Param) -> Option<Vec<usize>> {
        self.ints(param)?.into_iter().map(|size| size.try_into().ok()).collect()
    }

    /// `None` if it is negative.
    pub fn axis(self) -> Option<usize> {
        self.int(Param::Axis)?.try_into().ok()
    }

    pub fn flag(self, param: Param) -> bool {
        self.int(param) == Some(1)
    }

    /// The value of a parameter that is an enumeration, or its default.
    pub fn case(self, param: Param) -> Option<Case> {
        match self.setting(param) {
            Some(Expr::Attr(attr)) => attr.as_case(),
            _ => param.default()?.as_case(),
        }
    }

    /// Whether it is a `rescale` to more bits, as the inputs of a quantized `add` or `mul` have.
    pub fn is_widening_rescale(self) -> bool {
        let bits = |value: Value| value.ty().storage().map(ElementType::bits);
        self.kind() == OpKind::Rescale && bits(self.input(0)) < bits(self.result())
    }

    /// Whether it only says more or less of a tensor's shape. A converter may leave an unrealized
    /// cast for that.
    pub fn is_shape_cast(self) -> bool {
        let keeps_data = |from: &Type, to: &Type| {
            from.is_tensor()
                && to.is_tensor()
                && from.element() == to.element()
                && from.has_compatible_shape(to)
        };
        match (self.kind(), self.operands().len(), self.results().len()) {
            (OpKind::UnrealizedCast, 1, 1) => keeps_data(self.input(0).ty(), self.ty()),
            (kind, ..) => kind == OpKind::TensorCast,
        }
    }

    pub fn is_bilinear(self) -> bool {
        self.case(Param::Mode) == Some(Case::Bilinear)
    }

    /// `INEXACT_ROUND` allows any nearby result, so it rounds once, as `SINGLE_ROUND` does.
    pub fn rounds_twice(self) -> bool {
        self.case(Param::RoundingMode) == Some(Case::DoubleRound)
    }

    pub fn ignores_nan(self) -> bool {
        self.case(Param::NanMode) == Some(Case::Ignore)
    }

    /// The name of a function, a variable or a callee.
    pub fn symbol(self) -> Option<&'m [u8]> {
        let foreign = || match self.module[self.id].foreign_properties() {
            Some(Attr::Dictionary(properties)) => properties.get("sym_name"),
            _ => None,
        };
        let own = self.attr(Param::SymName).or_else(|| self.attr(Param::Callee));
        own.or_else(|| self.attrs().get("sym_name")).or_else(foreign)?.as_text()
    }

    /// [`Self::symbol`] as a message shows it.
    pub fn symbol_text(self) -> String {
        Attr::Symbol([self.symbol().unwrap_or_default().into()].into()).to_string()
    }

    /// Whether other files may use a symbol, which is the default.
    pub fn is_public(self) -> bool {
        let visibility = self.attr(Param::SymVisibility).and_then(Attr::as_text);
        visibility.is_none_or(|visibility| visibility == b"public")
    }

    /// A function's argument and result types.
    pub fn signature(self) -> (&'m [Type], &'m [Type]) {
        let ty = self.attr(Param::FunctionType).and_then(Attr::as_type);
        ty.and_then(Type::signature).unwrap_or_default()
    }

    /// What a function calls one of its arguments in a `.tosa` file.
    pub fn argument_name(self, index: usize) -> Option<String> {
        self.interface_name(Param::ArgAttrs, index)
    }

    /// The same for one of its results.
    pub fn result_name(self, index: usize) -> Option<String> {
        self.interface_name(Param::ResAttrs, index)
    }

    fn interface_name(self, list: Param, index: usize) -> Option<String> {
        let Attr::Dictionary(attrs) = self.attr(list)?.as_list()?.get(index)? else { return None };
        let name = attrs.get(TENSOR_NAME_ATTRIBUTE)?.as_text().filter(|name| !name.is_empty())?;
        Some(String::from_utf8_lossy(name).into())
    }

    /// The tensor type of a variable. From LLVM 21 on, its shape is kept apart, with -1 for `?`.
    pub fn variable_type(self) -> Option<Type> {
        let ty = self.attr(Param::Type)?.as_type()?;
        let Some(sizes) = self.ints(Param::VarShape) else { return Some(ty.clone()) };
        Some(Type::tensor(Some(sizes.into_iter().map(|size| size.try_into().ok()).collect()), ty))
    }
}
