//! The fixed-point ops of quantized models: rescaling and table look-up.

use super::elementwise::shift_rounding;
use super::map::{OVERFLOW, ScalarResult, map};
use super::{Call, EvalError, Result, malformed};
use crate::dialect::Param;
use crate::tensor::{ElementType, Tensor};

/// `value * multiplier / 2^shift` as an `i32`. Double rounding first rounds at bit 31, away from zero.
#[inline(always)]
pub fn scale(value: i128, multiplier: i128, shift: i128, rounds_twice: bool) -> ScalarResult<i128> {
    if multiplier < 0 || !(2..=62).contains(&shift) {
        return Err("a multiplier is negative, or a shift is outside 2 to 62");
    }
    let nudge =
        if rounds_twice && shift > 31 { if value < 0 { -1 << 30 } else { 1 << 30 } } else { 0 };
    // No element has more than 64 bits, and the product of two such is one instruction.
    let narrow = |factor| i64::try_from(factor).map(i128::from).map_err(|_| OVERFLOW);
    let product = if multiplier == 0 { 0 } else { narrow(value)? * narrow(multiplier)? };
    Some(shift_rounding(product + nudge, shift as u32))
        .filter(|result| i32::try_from(*result).is_ok())
        .ok_or(OVERFLOW)
}

/// With a 32-bit multiplier, the value must also fit in `shift` bits.
#[inline(always)]
pub fn scale_32(
    value: i128,
    multiplier: i128,
    shift: i128,
    rounds_twice: bool,
) -> ScalarResult<i128> {
    let result = scale(value, multiplier, shift, rounds_twice)?;
    if matches!(value >> (shift - 1), 0 | -1) {
        Ok(result)
    } else {
        Err("a value is too large for its shift")
    }
}

pub fn apply_scale(call: &Call) -> Result<Tensor> {
    let rounds_twice = call.op.rounds_twice();
    if call.operands.iter().any(|operand| operand.shape() != &call.shape[..]) {
        return Err(EvalError::Invalid("its operands must have one shape".into()));
    }
    call.integers(|[value, multiplier, shift]| scale(value, multiplier, shift, rounds_twice))
}

pub fn rescale(call: &Call) -> Result<Tensor> {
    let input = &call.operands[0];
    if call.ty.is_float() || call.operands.iter().any(|operand| operand.element_type().is_float()) {
        return Err(call.unsupported());
    }
    // A flag makes a signless type unsigned, and the zero point with it.
    let side = |ty: ElementType, flag, zero_point| {
        let zero_point = call.int(zero_point)?;
        Ok::<_, EvalError>(if ty.is_unsigned() || call.op.flag(flag) {
            (ElementType::Unsigned(ty.bits() as u8), zero_point & ((1 << ty.bits()) - 1))
        } else {
            (ty, zero_point)
        })
    };
    let (from, input_zp) = side(input.element_type(), Param::InputUnsigned, Param::InputZp)?;
    let (to, output_zp) = side(call.ty, Param::OutputUnsigned, Param::OutputZp)?;

    let channels = input.shape().last().filter(|_| call.op.flag(Param::PerChannel));
    let per_channel = |param| {
        let values = call.op.tensor(param).filter(|values| values.len() == *channels.unwrap_or(&1));
        values
            .map(|values| values.reshaped(channels.map_or(&[], std::slice::from_ref)))
            .ok_or_else(|| malformed(param))
    };
    let operands =
        [&input.reinterpreted(from), &per_channel(Param::Multiplier)?, &per_channel(Param::Shift)?];
    let is_32 = call.op.flag(Param::Scale32);
    let rounds_twice = call.op.rounds_twice();
    let (min, max) = to.range().into_inner();
    let result = map(
        call.workspace,
        operands,
        to,
        &call.shape,
        move |[value, multiplier, shift]: [i128; 3]| {
            let scaled = match is_32 {
                true => scale_32(value - input_zp, multiplier, shift, rounds_twice),
                false => scale(value - input_zp, multiplier, shift, rounds_twice),
            };
            let moved = scaled? + output_zp;
            i32::try_from(moved).map(|_| moved.clamp(min, max)).map_err(|_| OVERFLOW)
        },
    );
    Ok(result?.reinterpreted(call.ty))
}

/// An 8-bit value picks an entry. A 16-bit one interpolates between two, with 7 bits of fraction.
pub fn table(call: &Call) -> Result<Tensor> {
    let input = &call.operands[0];
    let table = &call.operands[1];
    let ty = input.element_type();
    let range = call.ty.range();
    if ty.is_float() || table.element_type().is_float() || call.ty.is_float() {
        return Err(call.unsupported());
    }
    let fraction_bits = match (ty.bits(), table.len()) {
        (8, 256) => 0,
        (16, 513) => 7,
        (8 | 16, _) => {
            return Err(EvalError::Unpredictable(
                "the table needs 256 entries for 8 bits, and 513 for 16",
            ));
        }
        _ => return Err(call.unsupported()),
    };
    let entries = table.to_lanes::<i128>();
    let lowest = *ty.range().start();
    map(call.workspace, [input], call.ty, &call.shape, |[value]: [i128; 1]| {
        let index = ((value - lowest) >> fraction_bits) as usize;
        let fraction = value & ((1 << fraction_bits) - 1);
        let slope = if fraction_bits == 0 { 0 } else { entries[index + 1] - entries[index] };
        let result = (entries[index] << fraction_bits) + slope * fraction;
        if i16::try_from(slope).is_ok() && range.contains(&result) {
            Ok(result)
        } else {
            Err("two neighbouring table entries are too far apart")
        }
    })
}
