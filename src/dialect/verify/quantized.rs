//! Zero points and rescaling.

use super::elements::{is_storage_of, stored};
use super::require;
use super::sizes::{agree, last_size};
use crate::diagnostic::Result;
use crate::dialect::Carrier;

use crate::dialect::{Op, Param, Place, Release, Slot};
use crate::ir::Type;
use crate::tensor::{ElementType, Scalar};

/// Each zero point's slot and type, and the type of the tensor that it belongs to.
fn zero_point_operands(op: Op<'_>) -> impl Iterator<Item = (&'static Slot, &Type, &Type)> {
    op.def().operand_slots(op.release()).filter_map(move |slot| {
        let owner = match slot.place {
            Place::Operand(Carrier::LikeInput(index)) => op.input(index).ty(),
            Place::Operand(Carrier::LikeResult) => op.ty(),
            _ => return None,
        };
        Some((slot, op.param_operand(slot.param)?.ty().element(), owner.element()))
    })
}

fn nonzero(op: Op, param: Param) -> Option<Scalar> {
    op.scalar(param).filter(|value| value.to_float() != 0.0)
}

fn bits(ty: &Type) -> Option<u32> {
    ty.storage().map(ElementType::bits)
}

pub fn zero_points(op: Op) -> Result<()> {
    for (&Slot { name, param, .. }, ty, owner) in zero_point_operands(op) {
        if owner.block_scaled().is_some() && op.param_operand(Param::WeightZp).is_some() {
            let is_f32 = ty.number() == Some(ElementType::F32);
            require!(op, is_f32, "`{name}` must be f32 for block-scaled data, found {ty}");
        } else {
            let is_alike = is_storage_of(op, ty, owner);
            require!(op, is_alike, "`{name}` must be stored as {owner} is, found {ty}");
        }
        if let Some(value) = nonzero(op, param) {
            let may_have_one = ty.is_integer() && bits(ty) == Some(8);
            require!(op, may_have_one, "`{name}` must be 0 for {ty}, found {value}");
        }
    }
    Ok(())
}

/// Before zero points were operands, integer ops had to have them, and float ops must not.
pub fn info(op: Op) -> Result<()> {
    let input = op.input(0).ty().element();
    let weight = op.input(1).ty().element();
    let is_alike = input.is_float() == weight.is_float();
    require!(
        op,
        is_alike,
        "its input and weight must both be floats or neither, found {input} and {weight}"
    );
    match (input.is_float(), op.attrs().get("quantization_info")) {
        (true, Some(_)) => {
            Err(op.error(format_args!("must not have `quantization_info` for {input}")))
        }
        (false, None) => Err(op.error(format_args!("needs `quantization_info` for {input}"))),
        _ => Ok(()),
    }
}

pub fn rescale(op: Op) -> Result<()> {
    let sides = zero_point_operands(op).zip([Param::InputUnsigned, Param::OutputUnsigned]);
    for ((&Slot { name, param, .. }, ty, owner), unsigned) in sides {
        require!(op, stored(owner).is_integer(), "rescales only integers, found {owner}");
        let is_alike = ty.is_integer() && bits(ty) == bits(owner);
        require!(op, is_alike, "`{name}` must be an integer as wide as {owner}, found {ty}");
        match (nonzero(op, param), bits(ty)) {
            (None, _) | (_, Some(8)) => {}
            _ if op.release() >= Release::Llvm24 => {}
            (Some(value), Some(16)) if op.flag(unsigned) => {
                let value = value.bits();
                require!(
                    op,
                    value == 1 << 15,
                    "`{name}` must be 0 or 32768 for unsigned {ty}, found {value}"
                );
            }
            (Some(value), _) => {
                return Err(op.error(format_args!("`{name}` must be 0 for {ty}, found {value}")));
            }
        }
    }
    scales(op)
}

fn scales(op: Op) -> Result<()> {
    let input = op.input(0).ty();
    let is_wide = op.flag(Param::Scale32);
    let channels = if op.flag(Param::PerChannel) {
        require!(op, input.rank() != Some(0), "`per_channel` needs rank 1 or more, found {input}");
        last_size(input)
    } else {
        Some(1)
    };
    for param in [Param::Multiplier, Param::Shift] {
        let (name, Some(list)) = (param.into_str(), op.param_operand(param)) else { continue };
        let is_list = list.ty().rank().is_some() || op.release() >= Release::Llvm24;
        require!(op, is_list, "`{name}` must have rank 1, found {}", list.ty());
        agree(op, format_args!("the length of `{name}`"), channels, list.ty().size(0))?;
        if param == Param::Multiplier {
            let expected = if is_wide { ElementType::I32 } else { ElementType::I16 };
            let found = list.ty().element();
            let fits = found.number() == Some(expected);
            require!(
                op,
                fits,
                "`{name}` must hold {expected} when `scale32` is {is_wide}, found {found}"
            );
        }
    }
    Ok(())
}

pub fn apply_scale(op: Op) -> Result<()> {
    let shift = op.input(2).ty();
    let result = op.ty();
    require!(op, shift.number() == Some(ElementType::I8), "its shift must hold i8, found {shift}");
    for ty in op.inputs().map(|input| input.ty()).filter(|ty| ty.element() != *ty) {
        let fits = ty.is_tensor() == result.is_tensor()
            && result.element() != result
            && ty.has_compatible_shape(result);
        require!(op, fits, "its inputs must have the shape of its result {result}, found {ty}");
    }
    Ok(())
}
