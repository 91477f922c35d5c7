//! The casts to and from block-scaled data whose scales are a tensor of their own.

use super::builder::{Lowered, Lowering};
use super::loops::identity;
use super::term::{Math, Term, Val};
use crate::diagnostic::Result;
use crate::dialect::{OpKind, shape};
use crate::ir::{AffineExpr, AffineMap, AffineOperator, ValueId};
use crate::tensor::{BLOCK_SIZE, ElementType, INT8_STEP, MicroFormat};

const F32: ElementType = ElementType::F32;
const I32: ElementType = ElementType::I32;

/// A scale's byte is an exponent with the bias of an `f32`'s. This one stands for NaN in both.
const NAN_EXPONENT: i64 = 255;
const F32_FRACTION_BITS: i64 = 23;

pub fn cast_from(b: &mut Lowering) -> Lowered {
    Ok(vec![scaled(b, [b.input(0), b.input(1)], b.result_number())?])
}

/// Each value times the scale of its block, as a `ty`.
pub fn scaled(
    b: &mut Lowering,
    [values, scales]: [ValueId; 2],
    ty: ElementType,
) -> Result<ValueId> {
    let format = format_of(b, values)?;
    let scale_dims = b.dims_of_rank(scales, b.dims(values).len())?;
    b.require_equal("number of scales", &shape::scales_for(b.dims(values)), &scale_dims)?;
    let sizes = b.sizes(values);
    let ins = vec![(values, identity(sizes.len())), (scales, to_block(sizes.len()))];
    Ok(b.generate(&sizes, &ty.into(), ins, |b, x| {
        let value = match format {
            MicroFormat::Float(_) => x[0].to(F32),
            MicroFormat::Int8(_) => {
                x[0].read_as(ElementType::I8).to(F32) * Val::float(F32, INT8_STEP)
            }
        };
        value * widened(b, x[1])
    }))
}

/// LLVM's software floats take a scale of NaN for infinity, so its bits are looked at.
fn widened(b: &mut Lowering, scale: Val) -> Term {
    let byte = b.convert_by(OpKind::ArithBitcast, scale, ElementType::I8);
    byte.equals(NAN_EXPONENT).select(Val::float(F32, f64::NAN), scale)
}

pub fn cast_to(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let values = b.op().results().next().map_or(input, |values| values.id);
    let format = format_of(b, values)?;
    if !F32.holds(b.number(input)) {
        return Err(
            b.error(format_args!("expected floats of at most 32 bits, found {}", b.ty(input)))
        );
    }
    let sizes = b.sizes(input);
    let peaks = peaks(b, input, &sizes);
    let blocks = b.sizes(peaks);
    let ins = vec![(peaks, identity(blocks.len()))];
    let scales = b.generate(&blocks, &ElementType::SCALE.into(), ins, |b, x| {
        scale_for(b, x[0], format).into()
    });

    let ins = vec![(input, identity(sizes.len())), (scales, to_block(sizes.len()))];
    let values = b.generate(&sizes, &format.element().into(), ins, |b, x| {
        let scale = widened(b, x[1]);
        let value = b.emit(x[0].to(F32) / scale);
        let value = value.is_nan().select(Val::float(F32, format.stand_in_for_nan()), value);
        if let MicroFormat::Float(_) = format {
            return value;
        }
        let steps = value / Val::float(F32, INT8_STEP);
        let integer = b.emit_as(steps.apply(OpKind::MathRoundEven), ElementType::I8);
        integer.read_as(format.element()).into()
    });
    Ok(vec![values, scales])
}

fn format_of(b: &Lowering, values: ValueId) -> Result<MicroFormat> {
    let format = MicroFormat::of(b.number(values)).filter(|_| !b.dims(values).is_empty());
    format
        .ok_or_else(|| b.error(format_args!("expected micro-scaling data, found {}", b.ty(values))))
}

/// From an element to its block.
fn to_block(rank: usize) -> AffineMap {
    let size = AffineExpr::Constant(BLOCK_SIZE as i64);
    let block = AffineExpr::binary(AffineOperator::FloorDiv, AffineExpr::Dim(rank - 1), size);
    AffineMap::new(rank, (0..rank - 1).map(AffineExpr::Dim).chain([block]))
}

/// The largest magnitude in each block, or NaN.
fn peaks(b: &mut Lowering, input: ValueId, sizes: &[Val]) -> ValueId {
    let rank = sizes.len();
    let size = Val::index(BLOCK_SIZE as i64);
    let blocks = [&sizes[..rank - 1], &[b.emit(sizes[rank - 1] / size)]].concat();
    let groups = [vec![1; rank - 1], vec![2]].concat();
    let by_block = b.expand_to(input, &groups, &[&blocks[..], &[size]].concat());
    let zeros = b.filled(&blocks, F32, 0);
    let ins = vec![(by_block, identity(rank + 1))];
    let larger = |_: &mut Lowering, x: &[Val]| [x[0].to(F32).apply(OpKind::MathAbsF).max(x[1])];
    b.generic(ins, [zeros], AffineMap::picking(rank + 1, 0..rank), larger)[0]
}

/// The smallest power of two under which `peak` does not round beyond the format's range.
fn scale_for(b: &mut Lowering, peak: Val, format: MicroFormat) -> Val {
    let as_scale = |b: &mut Lowering, exponent: Term| {
        let byte = b.emit_as(exponent, ElementType::I8);
        b.convert_by(OpKind::ArithBitcast, byte, ElementType::SCALE)
    };
    let bits = b.convert_by(OpKind::ArithBitcast, peak, I32);
    let own = b.emit((bits >> F32_FRACTION_BITS) & NAN_EXPONENT);
    let exponent = b.emit((own - i64::from(libm::ilogb(format.largest()))).max(0));

    let step = Val::float(F32, format.widest_step());
    let steps = (peak / as_scale(b, exponent.into()) / step).apply(OpKind::MathRoundEven);
    let overflows = (steps * step).exceeds(Val::float(F32, format.largest()));
    let finite = (exponent + overflows).min(NAN_EXPONENT - 1);
    as_scale(b, own.equals(NAN_EXPONENT).select(own, finite))
}
