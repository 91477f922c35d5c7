//! Shapes and parameters of the ops that work element by element.

use super::elements::is_storage_of;
use super::require;
use super::sizes::wrong_result;
use crate::diagnostic::Result;
use crate::dialect::{Op, Param, Release, shape};
use crate::ir::{Attr, Dim, Type, are_compatible};
use crate::tensor::ElementType;

/// The broadcast of the inputs that have a rank.
fn broadcast(op: Op) -> Result<shape::Dims> {
    let mut ranked = op.inputs().filter_map(|input| input.ty().dims()).peekable();
    if ranked.peek().is_none() {
        return Ok(None);
    }
    shape::broadcast(ranked.map(|dims| Some(dims.to_vec()))).map_err(|why| op.error(why))
}

/// The usual case, which needs no allocation.
fn has_one_shape(op: Op) -> bool {
    let dims = op.ty().dims();
    op.inputs().all(|input| input.ty().dims() == dims)
}

pub fn inputs_broadcast(op: Op) -> Result<()> {
    if has_one_shape(op) { Ok(()) } else { broadcast(op).map(drop) }
}

/// The result may have more leading dimensions, where no other rule forbids it.
pub fn broadcasts(op: Op) -> Result<()> {
    if has_one_shape(op) {
        return Ok(());
    }
    let (Some(expected), Some(found)) = (broadcast(op)?, op.ty().dims()) else { return Ok(()) };
    let found = &found[found.len().saturating_sub(expected.len())..];
    let invents_size = |(expected, found): (&Dim, &Dim)| expected.is_none() && found.is_some();
    let fits = are_compatible(&expected, found)
        && !(op.release() == Release::Llvm17 && expected.iter().zip(found).any(invents_size));
    if fits { Ok(()) } else { Err(wrong_result(op, &expected, op.ty())) }
}

pub fn same_rank(op: Op) -> Result<()> {
    let mut ranks = op.inputs().chain(op.results()).filter_map(|value| value.ty().rank());
    let Some(first) = ranks.next() else { return Ok(()) };
    for rank in ranks {
        require!(
            op,
            rank == first,
            "its inputs and result must have one rank, found {first} and {rank}"
        );
    }
    Ok(())
}

pub fn same_shape(op: Op) -> Result<()> {
    let types = op.inputs().chain(op.results()).map(|value| value.ty());
    for (index, a) in types.clone().enumerate() {
        for b in types.clone().skip(index + 1) {
            let is_same = a == b || a.has_compatible_shape(b);
            require!(op, is_same, "its inputs and results must have one shape, found {a} and {b}");
        }
    }
    Ok(())
}

pub fn unsigned_input(op: Op) -> Result<()> {
    let input = op.input(0).ty().element();
    let fits = !op.flag(Param::InputUnsigned)
        || input.is_integer() && input.number() != Some(ElementType::I1);
    require!(op, fits, "`input_unsigned` is for integers, found {input}");
    Ok(())
}

pub fn no_float_shift(op: Op) -> Result<()> {
    if op.ty().is_float() {
        let shift = op.int(Param::Shift).unwrap_or(0);
        require!(op, shift == 0, "`shift` must be 0 for floats, found {shift}");
    }
    Ok(())
}

pub fn clamp_bounds(op: Op) -> Result<()> {
    let input = op.input(0).ty().element();
    let is_old = op.release() < Release::Llvm21;
    if is_old && !input.is_float() {
        return Ok(());
    }
    let names = if is_old { ["min_fp", "max_fp"] } else { ["min_val", "max_val"] };
    let [Some(min), Some(max)] = names.map(|name| op.attrs().get(name).and_then(Attr::value_type))
    else {
        return Ok(());
    };
    // Up to LLVM 20, wider bounds will do.
    let bits = |ty: &Type| ty.number().map(|number| number.bits());
    let fits = is_storage_of(op, &min, input) || is_old && bits(&min) > bits(input);
    require!(
        op,
        min == max && fits,
        "its bounds must be stored as {input} is, found {min} and {max}"
    );
    Ok(())
}

pub fn clamp_order(op: Op) -> Result<()> {
    let (Some(min), Some(max)) = (op.scalar(Param::MinVal), op.scalar(Param::MaxVal)) else {
        return Ok(());
    };
    let is_unsigned = op.release().storage_of(op.ty()).is_some_and(|storage| storage.is_unsigned());
    let is_ordered = match (min.as_int(), max.as_int()) {
        (Some(_), Some(_)) if is_unsigned && min.bits() <= max.bits() => true,
        (Some(min), Some(max)) => min <= max,
        _ => min.to_float() <= max.to_float(),
    };
    require!(
        op,
        is_ordered,
        "`min_val` must be a number no greater than `max_val`, found {min} and {max}"
    );
    Ok(())
}
