//! Fixed-point arithmetic: `rescale` and `table`.

use super::apply_scale::{LAST_SHORT_SHIFT, integer_types};
use super::builder::{Lowered, Lowering};
use super::loops::{Access, identity};
use super::term::{Math, Term::Spelled, Val, signless};
use crate::diagnostic::Result;
use crate::dialect::{OpKind, Param};
use crate::ir::AffineMap;
use crate::tensor::{ElementType, Scalar, Tensor};

const I32: ElementType = ElementType::I32;

/// A longer shift leaves nothing of any product.
const LONGEST_SHIFT: i128 = 63;

/// Where the body of a rescale gets a parameter from.
#[derive(Clone, Copy)]
enum Source {
    Outside(Val),
    /// An element of the input at this position.
    Input(usize),
}

impl Source {
    fn of_input(ins: &mut Vec<Access>, access: Access) -> Self {
        ins.push(access);
        Self::Input(ins.len() - 1)
    }

    fn get(self, elements: &[Val]) -> Val {
        match self {
            Self::Outside(value) => value,
            Self::Input(index) => elements[index],
        }
    }
}

pub fn rescale(b: &mut Lowering) -> Lowered {
    let (from, to) = integer_types(b)?;
    let with_sign = |ty: ElementType, param| {
        match b.op().flag(param) {
            true => ElementType::Unsigned(ty.bits() as u8),
            // Where there are flags, `mlir-opt` goes by those alone.
            false if b.choices.emulates && b.op().setting(param).is_some() => signless(ty),
            false => ty,
        }
    };
    let from = with_sign(from, Param::InputUnsigned);
    let to = with_sign(to, Param::OutputUnsigned);
    let wide = match from {
        ElementType::I48 => from,
        _ if from.range().end() <= I32.range().end() => I32,
        _ => ElementType::I64,
    };
    let input = b.input(0);
    let sizes = b.sizes(input);
    let mut ins = vec![(input, identity(sizes.len()))];
    let constants = constant_factors(b);
    let has_long_shift =
        |shifts: &Tensor| shifts.stored_scalars().any(|it| it.as_int() > Some(LAST_SHORT_SHIFT));
    let rounds_twice = b.op().rounds_twice()
        && b.op().flag(Param::Scale32)
        && constants[1].as_ref().is_none_or(has_long_shift);
    let [multipliers, shifts] = constants;
    let multiplier = factor(b, Param::Multiplier, multipliers, &sizes, &mut ins)?;
    let shift = factor(b, Param::Shift, shifts, &sizes, &mut ins)?;
    let input_zp = one_number(b, Param::InputZp, from, &mut ins)?;
    let output_zp = one_number(b, Param::OutputZp, to, &mut ins)?;

    let result = b.generate(&sizes, &b.element(), ins, |b, x| {
        let [input_zp, output_zp] =
            [(input_zp, from, wide), (output_zp, to, I32)].map(|(source, own, ty)| {
                let value = source.get(x);
                let value = b.emit_as(
                    if value.ty().bits() == own.bits() { value.read_as(own) } else { value },
                    ty,
                );
                b.spell(value)
            });
        let centred = b.emit(x[0].read_as(from).to(wide) - input_zp);
        let scaled = b.apply_scale([centred, multiplier.get(x), shift.get(x)], rounds_twice);
        let moved = b.emit(scaled + output_zp);
        b.saturate(moved, to).into()
    });
    Ok(vec![result])
}

/// The multipliers as `i32` and the shifts as `i8`, where they are constant.
fn constant_factors(b: &Lowering) -> [Option<Tensor>; 2] {
    let shifts = b.op().ints(Param::Shift);
    let is_void = |index| {
        shifts
            .as_ref()
            .and_then(|it| it.get(index))
            .is_some_and(|&it: &i64| i128::from(it) > LONGEST_SHIFT)
    };
    [(Param::Multiplier, I32), (Param::Shift, ElementType::I8)].map(|(param, ty)| {
        let numbers = b.op().ints(param)?.into_iter().enumerate();
        let numbers: Vec<_> =
            numbers.map(|(index, it)| if is_void(index) { 0 } else { it }).collect();
        Some(Tensor::from_ints(ty, &numbers))
    })
}

/// A multiplier or a shift, of which there may be one for each channel.
fn factor(
    b: &mut Lowering,
    param: Param,
    constant: Option<Tensor>,
    sizes: &[Val],
    ins: &mut Vec<Access>,
) -> Result<Source> {
    let is_per_channel = b.op().flag(Param::PerChannel);
    let list = match (constant, b.op().param_operand(param)) {
        (Some(numbers), _) if numbers.len() > 1 && is_per_channel => b.dense(numbers),
        (Some(numbers), _) => {
            let first: Option<Scalar> = numbers.scalars().next();
            let first =
                first.ok_or_else(|| b.error(format_args!("`{}` is empty", param.into_str())))?;
            return Ok(Source::Outside(b.spell(Val::Known(first))));
        }
        (None, Some(list))
            if is_per_channel && list.ty().rank() == Some(1) && list.ty().number().is_some() =>
        {
            list.id
        }
        _ => return one_number(b, param, I32, ins),
    };
    Ok(Source::of_input(ins, b.broadcasting(list, sizes)?))
}

fn one_number(
    b: &mut Lowering,
    param: Param,
    like: ElementType,
    ins: &mut Vec<Access>,
) -> Result<Source> {
    let operand = b.op().param_operand(param).filter(|operand| {
        operand.constant().is_none()
            && operand.ty().number().is_some()
            && operand.ty().dims() == Some(&[Some(1)])
    });
    let Some(operand) = operand.map(|operand| operand.id) else {
        return b.param(param, like).map(Source::Outside);
    };
    let nowhere = AffineMap::picking(b.dims(b.input(0)).len(), []);
    Ok(Source::of_input(ins, (b.collapse(operand, &[]), nowhere)))
}

pub fn table(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let table = b.input(1);
    let (from, _) = integer_types(b)?;
    b.ranked::<1>(table)?;
    if !matches!(signless(from), ElementType::I8 | ElementType::I16) {
        return Err(b.error(format_args!("expected an input of i8 or i16, found {from}")));
    }
    let lowest = *from.range().start() as i64;
    let rank = b.dims(input).len();
    let sizes = b.result_sizes(&(0..rank).map(|axis| (input, axis)).collect::<Vec<_>>())?;
    let result = b.generate(&sizes, &b.element(), vec![(input, identity(rank))], |b, x| {
        if from.bits() == 8 {
            return b.extract(table, [x[0].to(ElementType::Index) + Spelled(-lowest)]).into();
        }
        // The high nine bits pick two neighbours, and the low seven interpolate between them.
        let value = b.emit_as(x[0], I32);
        let [bias, seven, one, mask] = [-lowest, 7, 1, 127].map(|number| b.int(I32, number.into()));
        let offset = b.emit(value + bias);
        let index = b.emit(offset.with(OpKind::ArithShrUi, seven));
        let fraction = b.emit(offset & mask);
        let indices = [index, b.emit(index + one)].map(|it| b.emit_as(it, ElementType::Index));
        let entries = indices.map(|index| b.extract(table, [index]));
        let [base, next] = entries.map(|entry| b.emit_as(entry, I32));
        (base << seven) + (next - base) * fraction
    });
    Ok(vec![result])
}
