//! The arithmetic of a `cast`.

use super::builder::Lowering;
use super::term::{Math, Relation, Term, Val};
use crate::dialect::{OpKind, Param};
use crate::ir::Attrs;
use crate::tensor::{ElementType, FloatFormat};

pub fn cast(b: &mut Lowering, x: Val) -> Term {
    let to = b.result_number();
    match x.ty() {
        _ if to == ElementType::I1 => x.compare(Relation::Unequal, 0),
        ElementType::Float(format) if !to.is_float() => to_integer(b, x, format, to),
        from if from.is_unsigned() && to.is_float() => {
            // `mlir-opt` casts the sign away once more.
            let operand = [b.id(x)];
            let bits =
                b.value(OpKind::UnrealizedCast, &operand, &b.scalar_type(from), Attrs::default());
            Val::Runtime(bits, from).to(to)
        }
        from if !from.is_float() && b.op().flag(Param::InputUnsigned) => x.unsigned().to(to),
        _ => x.to(to),
    }
}

/// Rounds to even, and saturates. How depends on what the float can say of the integer's bounds.
fn to_integer(b: &mut Lowering, x: Val, format: FloatFormat, to: ElementType) -> Term {
    // Some of the narrowest formats have no infinity to compare with.
    if format.bits() < 16 && !b.choices.emulates {
        let wide = b.emit_as(x, ElementType::F32);
        return to_integer(b, wide, FloatFormat::F32, to);
    }
    let ty = x.ty();
    let (least, most) = to.range().into_inner();
    let rounded = b.emit(x.apply(OpKind::MathRoundEven));
    if most as f64 > format.largest() && least < 0 {
        let converted = b.emit_as(rounded, to);
        let infinities = [f64::INFINITY, f64::NEG_INFINITY].map(|end| b.float(ty, end));
        let [is_above, is_below] =
            infinities.map(|end| b.emit(rounded.compare(Relation::NeitherLessNorGreater, end)));
        let [least, most] = [least, most].map(|bound| b.int(to, bound));
        return is_below.select(least, is_above.select(most, converted));
    }
    let low = b.int(ty, least);
    if format.round(most as f64) as i128 == most {
        let high = b.int(ty, most);
        return rounded.min(high).max(low).to(to);
    }
    // The largest integer is no float, but the power of two just above it is.
    let beyond = b.int(ty, most + 1);
    let most = b.int(to, most);
    let converted = b.emit(rounded.max(low).to(to));
    rounded.compare(Relation::NotLess, beyond).select(most, converted)
}
