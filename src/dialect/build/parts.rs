//! Puts each parameter of a new op where the module's release keeps it.

use std::fmt::Display;
use std::sync::Arc;

use super::{Builder, numbers};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{
    AttrKind, Expr, Module, NewOp, OpKind, Param, Place, Presence, Release, Slot, sizes,
};
use crate::ir::{Attr, Attrs, Elements, Name, Type, ValueId, ZeroPoints, ZeroPointsKind};
use crate::tensor::{ElementType, Scalar, Tensor};

/// An `array<…>` spells out every element, so a longer splat must not become one.
const MAX_ARRAY_LENGTH: usize = 1 << 24;

/// An op whose parameters are being stored.
pub struct OpParts {
    pub kind: OpKind,
    pub operands: Vec<ValueId>,
    pub results: Vec<Type>,
    pub attrs: Attrs,
    pub(super) inputs: Vec<Type>,
    params: Vec<(Param, Expr)>,
    pub(super) release: Release,
    position: Position,
}

impl OpParts {
    /// Builds the operands of `new`, but not the op itself.
    pub fn of(new: NewOp, builder: &mut Builder) -> Result<Self> {
        let NewOp { kind, inputs, mut params, results, extra_attrs, .. } = new;
        let operands: Vec<_> =
            inputs.into_iter().map(|input| builder.value(input)).collect::<Result<_>>()?;
        for (_, value) in params.iter_mut().filter(|(_, value)| matches!(value, Expr::Op(_))) {
            *value = builder.value(value.clone())?.into();
        }
        let inputs = operands.iter().map(|&input| builder.module.type_of(input).clone()).collect();
        let release = builder.module.release;
        let position = builder.origin.position;
        let attrs = Attrs::default();
        let mut parts = Self { kind, operands, results, attrs, inputs, params, release, position };

        parts.check_nothing_is_lost(builder.module)?;
        kind.def().slots(release).try_for_each(|slot| parts.store(builder, slot))?;
        extra_attrs
            .into_entries()
            .into_iter()
            .try_for_each(|(name, attr)| parts.store_extra(name, attr))?;
        Ok(parts)
    }

    fn check_nothing_is_lost(&self, module: &Module) -> Result<()> {
        let def = self.kind.def();
        if !def.releases.contains(self.release) {
            return Err(self.refusal("does not have this op"));
        }
        let is_lost = |(param, value): &&(Param, Expr)| {
            def.slots(self.release).all(|slot| slot.param != *param)
                && !self.is_default(module, *param, value)
        };
        let lost = self.params.iter().find(is_lost);
        lost.map_or(Ok(()), |(param, value)| Err(self.inexpressible(module, *param, value)))
    }

    fn store(&mut self, builder: &mut Builder, slot: &Slot) -> Result<()> {
        let param = slot.param;
        let module = &*builder.module;
        if let Place::Quantization(kind, _) = slot.place {
            return self.store_quantization(module, kind);
        }
        let value = self.setting(param).cloned().or_else(|| self.default(param).map(Expr::Attr));
        if slot.presence != Presence::Required
            && value.as_ref().is_none_or(|value| self.may_omit(module, param, value))
        {
            return Ok(());
        }
        let value = value.ok_or_else(|| self.refusal(format!("needs its {}", slot.name)))?;
        let stored = match slot.place {
            Place::Operand(carrier) => {
                self.operand(builder, param, carrier, &value).map(|id| self.operands.push(id))
            }
            _ => {
                self.attribute(module, slot, &value).map(|attr| _ = self.attrs.set(slot.name, attr))
            }
        };
        stored.ok_or_else(|| self.inexpressible(builder.module, param, &value))
    }

    /// Whether an optional slot stays empty.
    fn may_omit(&self, module: &Module, param: Param, value: &Expr) -> bool {
        match value {
            // LLVM 20 declares the shift of a `mul` optional, and then demands it of integers.
            _ if self.kind == OpKind::Mul && !self.is_float() => false,
            Expr::Constant(..) => false,
            _ => self.pads_with_zero_point() || self.is_default(module, param, value),
        }
    }

    /// A pad value that is a bare integer goes into `quantization_info`, where there is one.
    fn pads_with_zero_point(&self) -> bool {
        matches!(self.setting(Param::PadConst), Some(Expr::Attr(_))) && !self.is_float()
    }

    /// An extra attribute must not turn into a parameter that says something else.
    fn store_extra(&mut self, name: Name, attr: Attr) -> Result<()> {
        match self.kind.def().attr_slot(self.release, &name) {
            None => _ = self.attrs.set(name, attr),
            Some(slot) if self.attrs.get(&name).map_or(slot.is_default(&attr), |a| *a == attr) => {}
            Some(_) => {
                let why = format!("would take the extra attribute {name} = {attr} for a parameter");
                return Err(self.refusal(why));
            }
        }
        Ok(())
    }

    /// Products of integers get a `quantization_info`, and those of floats must not.
    fn store_quantization(&mut self, module: &Module, kind: ZeroPointsKind) -> Result<()> {
        if self.kind == OpKind::Pad && !self.pads_with_zero_point() {
            return Ok(()); // Its value is in the operand.
        }
        let zero_point = |slot: &Slot| {
            let Some(value) = self.setting(slot.param) else { return Ok(0) };
            let number = self.numbers(module, slot.param, value).and_then(|all| all.as_splat());
            let whole = number.and_then(|number| match number.as_int() {
                Some(whole) => i64::try_from(whole).ok(),
                None => (number.to_float() == 0.0).then_some(0),
            });
            whole.ok_or_else(|| self.inexpressible(module, slot.param, value))
        };
        let slots = self.kind.def().slots(self.release);
        let slots = slots.filter(|slot| matches!(slot.place, Place::Quantization(..)));
        let values: Vec<_> = slots.map(zero_point).collect::<Result<_>>()?;
        let is_product = !matches!(self.kind, OpKind::Negate | OpKind::AvgPool2d | OpKind::Pad);
        let is_quantized = self.inputs[0].storage().is_some_and(|ty| ty.bits() == 8)
            && self.setting(Param::InputZp).is_some();
        if (is_product || is_quantized) && !self.is_float()
            || values.iter().any(|&value| value != 0)
        {
            self.attrs.set("quantization_info", Attr::ZeroPoints(ZeroPoints::new(kind, &values)));
        }
        Ok(())
    }

    fn attribute(&self, module: &Module, slot: &Slot, value: &Expr) -> Option<Attr> {
        let Place::Attribute(kind) = slot.place else { return None };
        let attr = if let Expr::Attr(attr) = value { Some(attr) } else { None };
        let numbers = || self.numbers(module, slot.param, value);
        let stored = match kind {
            _ if matches!(slot.param, Param::MinVal | Param::MaxVal) => {
                Attr::Number(self.bound(slot, numbers()?.as_splat()?)?)
            }
            AttrKind::Number(ty) => Attr::Number(numbers::convert(&numbers()?, ty)?.as_splat()?),
            AttrKind::Array(ty, _) => {
                let numbers = numbers::convert(&numbers()?, ty)?;
                let length = Some(numbers.len()).filter(|&length| length <= MAX_ARRAY_LENGTH)?;
                Attr::Array(Arc::new(numbers.reshaped(&[length])))
            }
            AttrKind::Quoted(_) | AttrKind::Keyword(_) | AttrKind::DoubleRound => {
                kind.encode_case(attr?.as_case()?)?
            }
            _ => attr?.clone(),
        };
        kind.accepts(&stored).then_some(stored)
    }

    /// A bound of a clamp. It may be rounded, as long as it cuts the elements at the same one.
    fn bound(&self, slot: &Slot, bound: Scalar) -> Option<Scalar> {
        let element = self.inputs[0].storage()?;
        let effective = bound.saturate_to(element);
        let stored = match slot.place {
            Place::Attribute(AttrKind::Number(ty)) => bound.saturate_to(ty),
            Place::Attribute(AttrKind::AnyFloat) if !element.is_float() => {
                bound.saturate_to(ElementType::F32)
            }
            _ => {
                let ty = self.release.storage_of(&self.inputs[0])?;
                return Some(Scalar::from_bits(ty, effective.bits()));
            }
        };
        let is_ignored = slot.for_floats != Some(element.is_float());
        (is_ignored || stored.saturate_to(element) == effective).then_some(stored)
    }

    fn setting(&self, param: Param) -> Option<&Expr> {
        self.params.iter().find(|(other, _)| *other == param).map(|(_, value)| value)
    }

    pub(super) fn flag(&self, module: &Module, param: Param) -> bool {
        let number = self.setting(param).and_then(|value| numbers::of(module, value)?.as_splat());
        number.is_some_and(|number| number.bits() != 0)
    }

    fn is_float(&self) -> bool {
        self.inputs.first().and_then(|ty| ty.storage()).is_some_and(ElementType::is_float)
    }

    pub(super) fn unsigned_type(&self, module: &Module, param: Param) -> Option<ElementType> {
        param.unsigned_type(&self.inputs, &self.results, |flag| self.flag(module, flag))
    }

    /// Signless numbers that stand for unsigned ones are read as those. An `i64` holds both kinds.
    pub(super) fn numbers(&self, module: &Module, param: Param, value: &Expr) -> Option<Tensor> {
        let numbers = numbers::of(module, value)?;
        Some(match (self.unsigned_type(module, param), numbers.element_type()) {
            (Some(ty), ElementType::Signless(bits @ ..64)) if u32::from(bits) == ty.bits() => {
                numbers.reinterpreted(ty)
            }
            _ => numbers,
        })
    }

    /// What a parameter that is not given means for this op.
    fn default(&self, param: Param) -> Option<Attr> {
        match param {
            Param::AccType => Some(Attr::Type(self.kind.accumulator(&self.inputs[0])?.into())),
            Param::OutShape => {
                let dims = self.results[0].dims().unwrap_or(&[None; 4]);
                Some(Attr::array(ElementType::I64, &sizes(dims)))
            }
            _ => param.default(),
        }
    }

    fn is_default(&self, module: &Module, param: Param, value: &Expr) -> bool {
        match (self.default(param), value) {
            (Some(Attr::Number(_)), _) => numbers::of(module, value)
                .and_then(|numbers| numbers.as_splat())
                .is_some_and(|number| number.bits() == 0),
            (Some(default), Expr::Attr(attr)) => default == *attr,
            _ => false,
        }
    }

    fn inexpressible(&self, module: &Module, param: Param, value: &Expr) -> Diagnostic {
        let name = param.into_str();
        self.refusal(match (value, numbers::of(module, value)) {
            (Expr::Attr(Attr::Case(case)), _) => {
                format!("cannot express {name} = \"{}\"", case.name())
            }
            (Expr::Attr(attr), _) => format!("cannot express {name} = {attr}"),
            (_, Some(numbers)) => {
                format!("cannot express {name} = {}", Attr::from(Elements::dense(numbers)))
            }
            (_, None) => format!("needs a constant for its {name}"),
        })
    }

    fn refusal(&self, why: impl Display) -> Diagnostic {
        let name = self.kind.def().name;
        let release = self.release;
        Diagnostic::new(self.position, format!("{name}: LLVM {release} {why}"))
    }
}
