//! Turns a [`NewOp`] into ops, putting each parameter where the module's release keeps it.

use std::sync::Arc;

use super::param::Carrier;
use super::{
    AttrKind, Expr, Module, NewOp, OpKind, Opcode, Param, Place, Presence, Release, Slot, shape,
    shape_length, shape_type,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Attr, Attrs, BlockId, Elements, OpId, Origin, Type, ValueId};
use crate::tensor::{ElementType, Scalar, Tensor};

/// Inserts ops at one place. It fails only if the release cannot express one.
pub struct Builder<'m> {
    pub module: &'m mut Module,
    block: BlockId,
    next: Option<OpId>,
    origin: Origin,
}

/// An op whose parameters are being stored.
struct Draft {
    kind: OpKind,
    operands: Vec<ValueId>,
    attrs: Attrs,
    results: Vec<Type>,
    params: Vec<(Param, Expr)>,
}

impl<'m> Builder<'m> {
    /// Inserts before `op`, with its origin.
    pub fn before(module: &'m mut Module, op: OpId) -> Self {
        let block = module.block_of(op).expect("the op is in a block");
        Self { block, next: Some(op), origin: module[op].origin, module }
    }

    /// Inserts into `block`, before `next` or else at the end.
    pub fn at(module: &'m mut Module, block: BlockId, next: Option<OpId>, origin: Origin) -> Self {
        Self { module, block, next, origin }
    }

    /// Inserts an op exactly as given.
    pub fn insert(
        &mut self,
        kind: OpKind,
        operands: &[ValueId],
        results: &[Type],
        attrs: Attrs,
    ) -> OpId {
        let opcode = Opcode { op: kind, release: self.module.release };
        let op = self.module.create_op(opcode, operands, results, attrs, self.origin);
        self.module.place(op, self.block, self.next);
        op
    }

    pub fn value(&mut self, expr: impl Into<Expr>) -> Result<ValueId> {
        match expr.into() {
            Expr::Value(value) => Ok(value),
            Expr::Constant(tensor, ty) => Ok(self.constant(tensor, ty)),
            Expr::Op(new) => self.op(*new).map(|op| self.module.op(op).result().id),
            Expr::Attr(attr) => {
                Err(Diagnostic::new(self.origin.position, format!("{attr} is not a value")))
            }
        }
    }

    pub fn constant(&mut self, tensor: Tensor, ty: Type) -> ValueId {
        let (kind, elements) = match ty.storage() {
            _ if shape_length(ty).is_some() => (OpKind::ConstShape, Elements::dense(tensor)),
            // Before LLVM 22, unsigned quantized data is written as signless.
            Some(ElementType::Unsigned(bits))
                if ty.quantized().is_some() && self.module.release < Release::Llvm22 =>
            {
                (OpKind::Const, Elements::dense(tensor.reinterpreted(ElementType::Signless(bits))))
            }
            _ if ty.quantized().is_some() => (OpKind::Const, Elements::dense(tensor)),
            _ => (OpKind::Const, Elements { ty, contents: crate::ir::Contents::Dense(tensor) }),
        };
        let mut attrs = Attrs::default();
        if let Some(slot) = kind.def().slots(self.module.release).next() {
            attrs.set(slot.name, elements.into());
        }
        let op = self.insert(kind, &[], &[ty], attrs);
        self.module.op(op).result().id
    }

    pub fn op(&mut self, new: NewOp) -> Result<OpId> {
        let NewOp { kind, inputs, params, results, extra_attrs, infers_shape } = new;
        let (def, release) = (kind.def(), self.module.release);
        let operands = inputs.into_iter().map(|input| self.value(input)).collect::<Result<_>>()?;
        let mut draft = Draft { kind, operands, attrs: Attrs::default(), results, params };
        if !def.releases.contains(release) {
            return Err(self.refusal(&draft, "does not have this op"));
        }
        for (param, value) in &draft.params {
            if def.slots(release).all(|slot| slot.param != *param)
                && !self.is_default(*param, value)
            {
                return Err(self.refusal(
                    &draft,
                    format!("cannot express its {}", self.describe(*param, value)),
                ));
            }
        }
        extra_attrs.into_iter().for_each(|(name, attr)| draft.attrs.set(name, attr));
        def.slots(release).try_for_each(|slot| self.store(&mut draft, slot))?;

        let op = self.insert(kind, &draft.operands, &draft.results, draft.attrs);
        if infers_shape {
            let dims =
                shape::infer(self.module.op(op)).map_err(|why| self.module.op(op).error(why))?;
            let result = self.module.op(op).result().id;
            self.module.set_type(result, draft.results[0].with_dims(dims));
        }
        Ok(op)
    }

    fn store(&mut self, draft: &mut Draft, slot: &Slot) -> Result<()> {
        let given = draft.setting(slot.param);
        let is_default = given.as_ref().is_none_or(|value| self.is_default(slot.param, value));
        if let Place::Quantization(info) = slot.place {
            return self.store_quantization(draft, info);
        }
        if slot.presence != Presence::Required && is_default {
            return Ok(());
        }
        let value = given.or_else(|| Some(slot.param.default()?.into()));
        let value = value.ok_or_else(|| self.refusal(draft, format!("needs its {}", slot.name)))?;
        let stored = match slot.place {
            Place::Operand(carrier) => {
                self.operand(draft, carrier, &value).map(|id| draft.operands.push(id))
            }
            _ => self.attribute(draft, slot, &value).map(|attr| draft.attrs.set(slot.name, attr)),
        };
        stored.ok_or_else(|| {
            self.refusal(draft, format!("cannot express its {}", self.describe(slot.param, &value)))
        })
    }

    /// Ops on integers get a `quantization_info`, and ops on floats must not.
    fn store_quantization(
        &mut self,
        draft: &mut Draft,
        info: &super::QuantizationAttr,
    ) -> Result<()> {
        let slots = draft.kind.def().slots(self.module.release);
        let params: Vec<_> =
            slots.filter(|slot| matches!(slot.place, Place::Quantization(_))).collect();
        if draft.kind == OpKind::Pad {
            return Ok(()); // Its value is in the operand.
        }
        let mut values = Vec::new();
        for slot in params {
            let value = draft.setting(slot.param).unwrap_or(0.into());
            let number = self.numbers(&value).and_then(|numbers| numbers.as_splat());
            let number =
                number.filter(|number| !number.ty().is_float() || number.to_float() == 0.0);
            let why = || format!("cannot express its {}", self.describe(slot.param, &value));
            values.push(number.ok_or_else(|| self.refusal(draft, why()))?.to_float() as i64);
        }
        let is_product = !matches!(draft.kind, OpKind::Negate | OpKind::AvgPool2d);
        let is_float =
            self.module.type_of(draft.operands[0]).storage().is_some_and(ElementType::is_float);
        if is_product && !is_float || values.iter().any(|&value| value != 0) {
            draft.attrs.set("quantization_info", info.attr(&values));
        }
        Ok(())
    }

    fn attribute(&self, draft: &Draft, slot: &Slot, value: &Expr) -> Option<Attr> {
        let Place::Attribute(kind) = slot.place else { return None };
        let attr = if let Expr::Attr(attr) = value { Some(attr) } else { None };
        let element = || self.module.type_of(draft.operands[0]).storage();
        let number = |ty| Some(Attr::Number(self.numbers(value)?.as_splat()?.saturate_to(ty)));
        let stored = match kind {
            AttrKind::Number(ty) if slot.for_floats.is_some() => number(ty)?,
            AttrKind::Number(ty) => Attr::Number(convert(&self.numbers(value)?, ty)?.as_splat()?),
            AttrKind::AnyFloat => {
                number(element().filter(|ty| ty.is_float()).unwrap_or(ElementType::F32))?
            }
            AttrKind::AnyNumber => number(element()?)?,
            AttrKind::Array(ty, _) => {
                let numbers = convert(&self.numbers(value)?, ty)?;
                Attr::Array(Arc::new(numbers.reshaped(&[numbers.len()])))
            }
            AttrKind::Keyword(keywords) => {
                keywords.attr(keywords.case(attr?.as_text()?)?, self.module.release)
            }
            AttrKind::DoubleRound => match attr?.as_text()? {
                b"SINGLE_ROUND" => false.into(),
                b"DOUBLE_ROUND" => true.into(),
                _ => return None,
            },
            _ => attr?.clone(),
        };
        kind.accepts(&stored).then_some(stored)
    }

    /// Reuses a value that already has the carrier's type, and otherwise makes a constant.
    fn operand(&mut self, draft: &Draft, carrier: Carrier, value: &Expr) -> Option<ValueId> {
        let input = |index: usize| self.module.type_of(draft.operands[index]);
        let stored = |ty: Type| ty.storage().map(Type::from);
        let numbers = self.numbers(value);
        let count = numbers.as_ref().map_or(0, Tensor::len);
        let ty = match carrier {
            Carrier::Shape(_) => shape_type(count),
            Carrier::LikeInput(index) => Type::static_tensor(&[1], stored(input(index))?),
            Carrier::LikeResult => Type::static_tensor(&[1], stored(draft.results[0])?),
            Carrier::One(ty) => Type::static_tensor(&[1], ty),
            Carrier::List(ty) => Type::static_tensor(&[count], ty),
            Carrier::Multipliers => {
                let is_wide =
                    self.numbers(&draft.setting(Param::Scale32)?)?.as_splat()?.bits() == 1;
                Type::static_tensor(
                    &[count],
                    if is_wide { ElementType::I32 } else { ElementType::I16 },
                )
            }
            Carrier::Pairs => Type::static_tensor(&[count / 2, 2], ElementType::I64),
            Carrier::PadValue if self.module.release < Release::Llvm21 => {
                Type::static_tensor(&[], input(0).element())
            }
            Carrier::PadValue => Type::static_tensor(&[1], input(0).element()),
        };
        if let &Expr::Value(id) = value {
            let found = self.module.type_of(id);
            let is_same_sort = shape_length(found).is_some() == shape_length(ty).is_some()
                && (carrier != Carrier::PadValue || found.rank() == ty.rank());
            if found == ty || numbers.is_none() && is_same_sort {
                return Some(id);
            }
        }
        let numbers = convert(&numbers?, ty.storage().unwrap_or(ElementType::Index))?;
        let shape = ty.static_shape().unwrap_or_else(|| [count][..].into());
        (shape.iter().product::<usize>() == count)
            .then(|| self.constant(numbers.reshaped(&shape), ty))
    }

    fn numbers(&self, value: &Expr) -> Option<Tensor> {
        match value {
            Expr::Value(id) => self.module.value(*id).constant(),
            Expr::Attr(attr) => attr.to_tensor(),
            Expr::Constant(tensor, _) => Some(tensor.clone()),
            Expr::Op(_) => None,
        }
    }

    fn is_default(&self, param: Param, value: &Expr) -> bool {
        match (param.default(), value) {
            (Some(Attr::Number(_)), _) => {
                self.numbers(value).and_then(|n| n.as_splat()).is_some_and(|n| n.bits() == 0)
            }
            (Some(default), Expr::Attr(attr)) => default == *attr,
            _ => false,
        }
    }

    fn describe(&self, param: Param, value: &Expr) -> String {
        let name = param.into_str();
        match (value, self.numbers(value)) {
            (Expr::Attr(attr), _) => format!("{name} = {attr}"),
            (_, Some(numbers)) => format!("{name} = {}", Attr::from(Elements::dense(numbers))),
            (_, None) => format!("{name}, which is not a constant"),
        }
    }

    fn refusal(&self, draft: &Draft, why: impl std::fmt::Display) -> Diagnostic {
        let (name, release) = (draft.kind.def().name, self.module.release);
        Diagnostic::new(self.origin.position, format!("{name}: LLVM {release} {why}"))
    }
}

impl Draft {
    fn setting(&self, param: Param) -> Option<Expr> {
        self.params.iter().find(|(other, _)| *other == param).map(|(_, value)| value.clone())
    }
}

/// The same numbers in another type, or `None` if one does not fit. Signless integers take the
/// unsigned values of their width too, as they do in the text.
fn convert(numbers: &Tensor, ty: ElementType) -> Option<Tensor> {
    let one = |number: Scalar| match number.as_int() {
        Some(value) if !ty.is_float() => (*ty.range().start()..1 << ty.bits())
            .contains(&value)
            .then(|| Scalar::from_int(ty, value)),
        _ => Some(number.saturate_to(ty)),
    };
    match numbers.as_splat() {
        _ if numbers.element_type() == ty => Some(numbers.clone()),
        Some(number) => Some(Tensor::splat(one(number)?, numbers.shape())),
        None => Some(Tensor::from_scalars(
            ty,
            numbers.shape(),
            numbers.scalars().map(one).collect::<Option<Vec<_>>>()?,
        )),
    }
}
