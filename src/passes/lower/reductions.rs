//! Reductions along one axis, and the position of an extreme.

use super::builder::{Lowered, Lowering, attrs};
use super::elementwise::{extremum, skips_nan};
use super::loops::identity;
use super::term::{Math, Operator, Relation, Val};
use crate::dialect::OpKind::*;
use crate::ir::{AffineMap, Attr};
use crate::tensor::ElementType;

/// What a search for the largest or smallest value starts from. One that skips NaN starts from NaN,
/// which is then its result if it meets nothing else.
pub fn search_start(b: &Lowering, ty: ElementType, seeks_largest: bool) -> Val {
    if skips_nan(b, ty) { Val::float(ty, f64::NAN) } else { Val::extreme(ty, !seeks_largest) }
}

pub fn reduce(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let axis = b.axis()?;
    let result = b.result_number();
    // Integers wrap, so a sum that fits its result comes out the same without more bits.
    let ty = if b.op().kind() == ReduceSum && result.is_float() { b.accumulator() } else { result };
    let (operator, start) = match b.op().kind() {
        ReduceSum => (Operator::Add, Val::int(ty, 0)),
        ReduceProduct => (Operator::Mul, Val::int(ty, 1)),
        ReduceMax => (Operator::Max, search_start(b, ty, true)),
        ReduceMin => (Operator::Min, search_start(b, ty, false)),
        _ if ty != ElementType::I1 => {
            return Err(b.error(format_args!("it is not defined on {ty}")));
        }
        ReduceAll => (Operator::BitAnd, Val::int(ty, 1)),
        _ => (Operator::BitOr, Val::int(ty, 0)),
    };
    let mut sizes = b.sizes(input);
    sizes.remove(axis);
    let operands = [input, b.filled(&sizes, ty, start)];
    let body = b.scalar_body(&operands, |b, x| {
        let element = b.emit_as(x[0], ty);
        [match operator {
            Operator::Max | Operator::Min => extremum(b, operator, element, x[1]),
            _ => element.binary(operator, x[1]),
        }]
    });
    let dimensions = attrs([("dimensions", Attr::array(ElementType::I64, &[axis as i64]))]);
    let reduced = b.values(LinalgReduce, &operands, &[b.ty(operands[1])], dimensions, &[body])[0];
    let reduced = b.converted(reduced, result);

    let mut groups = vec![1; sizes.len()];
    if let Some(neighbour) = groups.get_mut(axis.saturating_sub(1)) {
        *neighbour = 2;
    }
    sizes.insert(axis, Val::index(1));
    Ok(vec![b.expand(reduced, &groups, &sizes)])
}

/// `argmax` and `argmin`. Of equal values the first wins, and so does the first NaN that counts.
pub fn position(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let axis = b.axis()?;
    let seeks_largest = b.op().kind() == ArgMax;
    let ty = b.number(input);
    let mut sizes = b.sizes(input);
    let rank = sizes.len();
    sizes.remove(axis);
    let outs = [
        b.filled(&sizes, b.element(), 0),
        b.filled(&sizes, ty, search_start(b, ty, seeks_largest)),
    ];
    let kept = AffineMap::picking(rank, (0..rank).filter(|&dim| dim != axis));
    let results = b.generic(vec![(input, identity(rank))], outs, kept, |b, x| {
        let value = x[0];
        let index = x[1];
        let best = x[2];
        let (larger, smaller) = if seeks_largest { (value, best) } else { (best, value) };
        let mut wins = larger.compare(Relation::NotLessEqual, smaller);
        if ty.is_float() {
            wins = wins & if skips_nan(b, ty) { value } else { best }.is_number();
        }
        let wins = b.emit(wins);
        [wins.select(b.position(axis).to(index.ty()), index), wins.select(value, best)]
    });
    Ok(vec![results[0]])
}
