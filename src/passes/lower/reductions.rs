//! Reductions along one axis, and the position of an extreme.

use super::builder::{Lowered, Lowering, attrs, known};
use super::elementwise::skips_nan;
use super::loops::identity;
use super::term::{Math, Operator, Relation, Term, Val};
use crate::dialect::OpKind::*;
use crate::ir::{AffineMap, Attr, Attrs, ValueId};
use crate::tensor::ElementType;

/// What a search for the largest or smallest value starts from. `mlir-opt` takes a finite float,
/// which then hides an infinite one.
pub fn search_start(b: &Lowering, ty: ElementType, seeks_largest: bool) -> Val {
    if b.choices.emulates && !b.choices.allows_non_finites {
        Val::finite_extreme(ty, !seeks_largest)
    } else {
        Val::extreme(ty, !seeks_largest)
    }
}

/// The sizes of the input, but for that along `axis`.
fn other_sizes(b: &mut Lowering, axis: usize) -> Vec<Val> {
    let input = b.input(0);
    let others = (0..b.dims(input).len()).filter(|&other| other != axis);
    others.map(|other| b.size(input, other)).collect()
}

pub fn reduce(b: &mut Lowering) -> Lowered {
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
    let sizes = other_sizes(b, axis);
    let start = b.filled(&sizes, ty, start);
    let reduced = if skips_nan(b, ty) {
        skipping_nan(b, operator, start, &sizes, axis)
    } else {
        along(b, axis, [start], |_, x| [x[0].to(ty).binary(operator, x[1])])[0]
    };
    let reduced = if ty == result {
        reduced
    } else {
        b.generate(&sizes, &result.into(), vec![(reduced, identity(sizes.len()))], |_, x| {
            x[0].into()
        })
    };

    let mut groups = vec![1; sizes.len()];
    if let Some(neighbour) = groups.get_mut(axis.min(sizes.len().saturating_sub(1))) {
        *neighbour = 2;
    }
    let mut sizes: Vec<_> = b.dims(reduced).into_iter().map(known).collect();
    sizes.insert(axis, Some(Val::index(1)));
    Ok(vec![b.expand(reduced, &groups, &sizes)])
}

/// A `linalg.reduce` of the op's input into each of `starts`. Its body gets the element once for each.
fn along<const OUTS: usize>(
    b: &mut Lowering,
    axis: usize,
    starts: [ValueId; OUTS],
    compute: impl FnOnce(&mut Lowering, &[Val]) -> [Term; OUTS],
) -> Vec<ValueId> {
    let operands = [[b.input(0); OUTS], starts].concat();
    let body = b.scalar_body(&operands, compute);
    let dimensions = attrs([("dimensions", Attr::array(ElementType::I64, &[axis as i64]))]);
    b.values(LinalgReduce, &operands, &starts.map(|start| b.ty(start)), dimensions, &[body])
}

/// A second result says where there was nothing but NaN, which is then the result.
fn skipping_nan(
    b: &mut Lowering,
    operator: Operator,
    start: ValueId,
    sizes: &[Val],
    axis: usize,
) -> ValueId {
    let ty = b.number(start);
    let truth = b.int(ElementType::I1, 1);
    let only_nan = b.filled(sizes, ElementType::I1, truth);
    let found = along(b, axis, [start, only_nan], |b, x| {
        let element = b.emit_as(x[0], ty);
        let extreme = b.emit(element.binary(operator, x[2]));
        let is_nan = b.emit(element.is_nan());
        [is_nan.select(x[2], extreme), x[3] & is_nan]
    });
    let nan = b.float(ty, f64::NAN);
    let operands = [found[1], b.filled(sizes, ty, nan), found[0]];
    let out = b.empty(sizes, ty);
    if b.has(LinalgSelect) {
        return b.named(LinalgSelect, &operands, out, Attrs::default());
    }
    let ins = operands.map(|operand| (operand, identity(sizes.len())));
    b.overwrite(out, ins.into(), |_, x| x[0].select(x[1], x[2]))
}

/// `argmax` and `argmin`. Of equal values the first wins, and so does the first NaN that counts.
pub fn position(b: &mut Lowering) -> Lowered {
    let input = b.input(0);
    let axis = b.axis()?;
    let seeks_largest = b.op().kind() == ArgMax;
    let ty = b.number(input);
    let rank = b.dims(input).len();
    let sizes = other_sizes(b, axis);
    // From NaN, the first number wins even if it is infinite.
    let starts_from_nan = skips_nan(b, ty) && !b.choices.emulates;
    let start =
        if starts_from_nan { Val::float(ty, f64::NAN) } else { search_start(b, ty, seeks_largest) };
    let outs = [b.filled(&sizes, b.element(), 0), b.filled(&sizes, ty, start)];
    let kept = AffineMap::picking(rank, (0..rank).filter(|&dim| dim != axis));
    let results = b.generic(vec![(input, identity(rank))], outs, kept, |b, x| {
        let [value, index, best] = [x[0], x[1], x[2]];
        let here = b.position(axis);
        let here = b.emit_as(here, index.ty());
        let (larger, smaller) = if seeks_largest { (value, best) } else { (best, value) };
        let wins = match (ty.is_float(), skips_nan(b, ty)) {
            (true, false) => larger.compare(Relation::NotLessEqual, smaller) & best.is_number(),
            _ if starts_from_nan => {
                larger.compare(Relation::NotLessEqual, smaller) & value.is_number()
            }
            _ => larger.exceeds(smaller),
        };
        let wins = b.emit(wins);
        let best = b.emit(wins.select(value, best));
        [wins.select(here, index), best.into()]
    });
    Ok(vec![results[0]])
}
