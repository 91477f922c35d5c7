//! Casts in a row.

use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::passes::inspect::validate::has_cast;
use crate::rewrite::Edit;
use crate::tensor::{Class, ElementType};

/// A cast that loses nothing can be left out before another, if TOSA has the cast that is left.
pub fn cast_of_cast(outer: Op) -> Option<Edit> {
    let inner = outer.input(0).producer(OpKind::Cast)?;
    let x = inner.input(0);
    let first = x.ty().number()?;
    let between = inner.ty().number()?;
    let last = outer.ty().number()?;
    // From a float a cast to integers saturates, and from an integer it wraps.
    let overflows_differently = between.is_float()
        && !first.is_float()
        && last.class() == Class::Integer
        && !holds(last, first);
    let reads_unsigned = inner.flag(Param::InputUnsigned) || outer.flag(Param::InputUnsigned);
    if !holds(between, first) || overflows_differently || reads_unsigned {
        return None;
    }
    if x.ty() == outer.ty() {
        return Some(Edit::replace(x));
    }
    has_cast(first, last).then(|| Edit::replace(NewOp::like(outer).with_input(0, x)))
}

/// Whether `wide` has every value of `narrow`.
fn holds(wide: ElementType, narrow: ElementType) -> bool {
    let (least, most) = narrow.range().into_inner();
    match (wide, narrow) {
        (ElementType::Float(wide), ElementType::Float(narrow)) => {
            narrow.has_arithmetic()
                && wide.precision() >= narrow.precision()
                && wide.largest() >= narrow.largest()
                && wide.smallest_normal() <= narrow.smallest_normal()
        }
        _ if narrow.is_float() => false,
        (ElementType::Float(wide), _) => {
            wide.bits() >= 16 && most.max(-least) <= 1 << wide.precision()
        }
        _ => !wide.is_float() && wide.range().contains(&least) && wide.range().contains(&most),
    }
}
