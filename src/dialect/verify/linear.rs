//! The ops that sum products: convolutions, matrix products, averages and Fourier transforms.

use super::elements::{are_stored_alike, stored};
use super::require;
use super::sizes::{agree, has_inferred_shape, last_size};
use crate::diagnostic::Result;
use crate::dialect::{Op, Param, Release};
use crate::ir::{Attr, RareFloat, Type, TypeKind};
use crate::tensor::ElementType::{self, Float, Signed, Signless, Unsigned};
use crate::tensor::FloatFormat;

const F16: ElementType = ElementType::F16;
const F32: ElementType = ElementType::F32;
const I32: ElementType = ElementType::I32;
const I48: ElementType = ElementType::I48;

pub fn ranked_operands(op: Op) -> Result<()> {
    let input = op.input(0).ty();
    require!(op, input.rank().is_some(), "its input must have a rank, found {input}");
    Ok(())
}

pub fn weight_type(op: Op) -> Result<()> {
    let weight = op.input(1).ty();
    let is_small = matches!(weight.number(), Some(Signless(4 | 8)));
    let fits =
        weight.rank().is_some() && (is_small || weight.is_float() || weight.quantized().is_some());
    require!(
        op,
        fits,
        "its weight must be a ranked tensor of i4, i8, floats or quantized numbers, found {weight}"
    );
    Ok(())
}

/// The 8-bit floats that MLIR has rules for. Up to LLVM 22, it overlooks TOSA's `f8E4M3FN`.
fn is_fp8(op: Op, element: &Type) -> bool {
    match element.kind() {
        TypeKind::Number(Float(FloatFormat::F8E5M2)) => true,
        TypeKind::Number(Float(FloatFormat::F8E4M3FN)) => op.release() >= Release::Llvm23,
        TypeKind::RareFloat(RareFloat::F8E4M3) => op.release() < Release::Llvm23,
        _ => false,
    }
}

pub fn conv_types(op: Op) -> Result<()> {
    let [input, weight, bias, result] =
        [op.input(0), op.input(1), op.input(2), op.result()].map(|value| stored(value.ty()));
    let is_float = |ty: &Type| ty.is_float() || ty.block_scaled().is_some();
    let is_alike = is_float(&input) == is_float(&weight);
    require!(
        op,
        is_alike,
        "its input and weight must both be floats or neither, found {input} and {weight}"
    );
    if op.release() < Release::Llvm24 && (is_fp8(op, &input) || is_fp8(op, &weight)) {
        require!(
            op,
            input == weight,
            "its weight must hold {input}, as its input does, found {weight}"
        );
    }
    if bias.is_float() && result.is_float() {
        require!(
            op,
            bias == result,
            "its bias must hold {result}, as its result does, found {bias}"
        );
    }
    Ok(())
}

fn accumulates_in(op: Op, allowed: &[ElementType]) -> Result<()> {
    let Some(found) = op.attr(Param::AccType).and_then(Attr::as_type) else { return Ok(()) };
    let names = || allowed.iter().map(ElementType::to_string).collect::<Vec<_>>().join(" or ");
    let fits = allowed.iter().any(|&ty| *found == Type::from(ty));
    require!(
        op,
        fits,
        "`acc_type` must be {} for {}, found {found}",
        names(),
        op.input(0).ty().element()
    );
    Ok(())
}

pub fn accumulator_type(op: Op) -> Result<()> {
    match op.release() {
        Release::Llvm17 | Release::Llvm18 | Release::Llvm19 => {
            accumulates_in(op, &[I32, Signed(32), F16, F32])
        }
        Release::Llvm24 => {
            accumulates_in(op, &[I32, I48, ElementType::I64, F16, ElementType::BF16, F32])
        }
        Release::Llvm20 | Release::Llvm21 | Release::Llvm22 | Release::Llvm23 => {
            accumulates_in(op, &[I32, I48, F16, F32])
        }
    }
}

pub fn conv_accumulator(op: Op) -> Result<()> {
    match op.input(0).ty().storage() {
        Some(Signless(8) | Unsigned(8)) => accumulates_in(op, &[I32]),
        Some(Signless(16) | Unsigned(16)) => accumulates_in(op, &[I48]),
        Some(F16) => accumulates_in(op, &[F16, F32]),
        Some(ElementType::BF16 | F32) => accumulates_in(op, &[F32]),
        _ if !is_fp8(op, op.input(0).ty().element()) => Ok(()),
        _ if op.release() < Release::Llvm23 => accumulates_in(op, &[F16]),
        _ => accumulates_in(op, &[F16, F32]),
    }
}

pub fn pool_accumulator(op: Op) -> Result<()> {
    match op.input(0).ty().storage() {
        Some(F16) => accumulates_in(op, &[F16, F32]),
        Some(ElementType::BF16) if op.release() == Release::Llvm17 => {
            accumulates_in(op, &[F16, F32])
        }
        Some(ElementType::BF16 | F32) => accumulates_in(op, &[F32]),
        Some(Float(_)) | None => Ok(()),
        Some(_) => accumulates_in(op, &[I32, Signed(32)]),
    }
}

pub fn pool_types(op: Op) -> Result<()> {
    let input = op.input(0).ty().element();
    let result = op.ty().element();
    let bits = |ty: &Type| ty.storage().map(ElementType::bits);
    let fits = if stored(input).is_integer() {
        stored(result).is_integer()
            && bits(input) == bits(result)
            && matches!(bits(input), Some(8 | 16))
    } else if op.release() == Release::Llvm17 {
        input == result && bits(input) == Some(32)
    } else {
        input == result && matches!(bits(input), Some(16 | 32))
    };
    require!(
        op,
        fits,
        "its input and result must both hold i8, i16, f32 or (after LLVM 17) a 16-bit float, found {input} and {result}"
    );
    Ok(())
}

pub fn bias(op: Op) -> Result<()> {
    let found = op.input(op.bias_index()).ty().size(0).filter(|&length| length != 1);
    agree(op, "the length of a bias that is not shared", last_size(op.ty()), found).map(drop)
}

pub fn matmul_types(op: Op) -> Result<()> {
    let a = op.input(0).ty().element();
    let b = op.input(1).ty().element();
    let fits = match (a.quantized(), b.quantized()) {
        (Some(_), Some(_)) => are_stored_alike(a, b),
        (None, None) => a == b || op.release() > Release::Llvm21,
        _ => false,
    };
    require!(op, fits, "its inputs must have one element type, found {a} and {b}");
    Ok(())
}

pub fn fourier(op: Op) -> Result<()> {
    require!(op, op.ty().is_float(), "transforms only floats, found {}", op.ty().element());
    for size in op.inputs().flat_map(|input| [1, 2].map(|axis| input.ty().size(axis))).flatten() {
        require!(
            op,
            size.is_power_of_two(),
            "its height and width must be powers of two, found {size}"
        );
    }
    for other in op.results().map(|result| result.ty()) {
        let fits = op.ty().has_compatible_shape(other);
        require!(op, fits, "its results must have one shape, found {} and {other}", op.ty());
    }
    has_inferred_shape(op)
}
