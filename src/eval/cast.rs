//! Conversion between element types.

use super::map::{is_common_float, is_readable_float, map, map_quickly};
use super::quantize::quantize;
use super::{Call, EvalError, Result};
use crate::dialect::Param;
use crate::tensor::{Class, ElementType, Tensor, Workspace};

pub fn cast(call: &Call) -> Result<Tensor> {
    let input = &call.operands[0];
    // The values and the scales of a block mean nothing without each other.
    let is_part_of_block = |ty: &ElementType| ty.is_float() && !is_readable_float(*ty);
    if input.element_type() != call.ty
        && let Some(part) = [input.element_type(), call.ty].into_iter().find(is_part_of_block)
    {
        return Err(EvalError::UnsupportedType(part.to_string()));
    }
    match input.element_type() {
        ElementType::Signless(bits) if call.op.flag(Param::InputUnsigned) => {
            convert(call.workspace, &input.reinterpreted(ElementType::Unsigned(bits)), call.ty)
        }
        _ => convert(call.workspace, input, call.ty),
    }
}

/// What `tosa.cast` computes.
pub fn convert(workspace: &Workspace, input: &Tensor, to: ElementType) -> Result<Tensor> {
    let from = input.element_type();
    let shape = input.shape();
    if from == to {
        return Ok(input.clone());
    }

    let (min, max) = to.range().into_inner();
    match (from.class(), to) {
        (Class::Float, ElementType::I1) => {
            map(workspace, [input], to, shape, |[a]: [f64; 1]| Ok(i128::from(a != 0.0)))
        }
        (_, ElementType::BlockScaled(format)) => quantize(workspace, input, format),
        _ if is_common_float(from) && is_common_float(to) => {
            map_quickly(workspace, [input], to, shape, |[a]: [f32; 1]| a)
        }
        (Class::Float, ElementType::Float(_) | ElementType::MxInt8(_)) => {
            map_quickly(workspace, [input], to, shape, |[a]: [f64; 1]| a)
        }
        (Class::Float, _) => map(workspace, [input], to, shape, |[a]: [f64; 1]| {
            if a.is_nan() {
                Err("a NaN is cast to an integer")
            } else {
                Ok((a.round_ties_even() as i128).clamp(min, max))
            }
        }),
        (_, ElementType::I1) => {
            map(workspace, [input], to, shape, |[a]: [i128; 1]| Ok(i128::from(a != 0)))
        }
        (_, ElementType::Float(format)) => {
            map(workspace, [input], to, shape, |[a]| Ok(format.round_to_odd(a)))
        }
        _ => map(workspace, [input], to, shape, |[a]: [i128; 1]| Ok(a)),
    }
}
