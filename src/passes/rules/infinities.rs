//! Extrema for a consumer that starts each search from the last finite number, not from infinity.
//! It takes the maximum of `[-inf, -inf]` to be the lowest finite number.

use super::build::{broadcast_constant, select_where};
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Expr, Family, NewOp, Op, Param, Value};
use crate::passes::analyses::Ranges;
use crate::rewrite::{Edit, Patch, Pattern, Planned, Rule};
use crate::tensor::Scalar;

pub const SEARCHES: &[OpKind] = &[ArgMax, MaxPool2d, ReduceMax, ReduceMin];

/// The sign of the infinity that never wins.
fn losing_sign(op: Op) -> f64 {
    if op.kind() == ReduceMin { 1.0 } else { -1.0 }
}

/// Whether such a start can change a result of the model.
pub fn finite_start_shows(op: Op) -> bool {
    let input = op.input(0);
    if !input.ty().is_float() || has_second_search(op) {
        return false;
    }
    let infinity = losing_sign(op) * f64::INFINITY;
    let may_be_infinite = |value| {
        let range = Ranges::near(value);
        (range.low..=range.high).contains(&infinity)
    };
    // Each side gets a look of its own, so that the marks of the second search are always finite.
    let sees_infinity = match input.producer(Select) {
        Some(select) => select.inputs().skip(1).any(may_be_infinite),
        None => may_be_infinite(input),
    };
    sees_infinity && !is_hidden(op.result(), op, MAX_MOVES)
}

/// How many layout ops may stand between a search and what hides its result.
const MAX_MOVES: usize = 4;

/// Whether each user of `value` gives the same for the last finite number as for infinity.
fn is_hidden(value: Value, search: Op, moves: usize) -> bool {
    let bound = if search.kind() == ReduceMin { Param::MaxVal } else { Param::MinVal };
    let hides = |user: Op| match user.kind() {
        Clamp => user.scalar(bound).is_some_and(|bound| bound.to_float().is_finite()),
        Sub => user.input(1) == value && starts_softmax(user, search),
        _ if user.family() == Family::Layout && moves > 0 => {
            is_hidden(user.result(), search, moves - 1)
        }
        _ => false,
    };
    search.kind() != ArgMax && value.users().all(hides)
}

/// The softmax of a row of `-inf` is NaN either way, since its terms add up to zero.
fn starts_softmax(difference: Op, maximum: Op) -> bool {
    let is_summed = |exp: Op| exp.result().users().any(|user| user.kind() == ReduceSum);
    maximum.kind() == ReduceMax
        && difference.input(0) == maximum.input(0)
        && difference.result().users().any(|user| user.kind() == Exp && is_summed(user))
}

/// A second search, among finite marks, tells where the infinity is the answer.
///
/// Along an axis, it reads the result of the first. IREE finds no schedule for two independent
/// searches of a computed value with several dynamic sizes.
pub const SEARCH_FOR_INFINITY: Pattern =
    Rule::exact("search-for-infinity").around(SEARCHES, search_for_infinity);

fn search_for_infinity(op: Op) -> Option<Patch> {
    let input = Planned::from(op.input(0));
    let element = input.ty.number().filter(|element| element.is_float())?;
    let number = |value| Scalar::from_float(element, value);
    let like_input = |value| broadcast_constant(number(value), &input.ty);
    // A NaN stays one, and any other number becomes zero.
    let zeroed = |x: Expr| {
        let clamp = NewOp::new(Clamp, [x], &input.ty);
        clamp.with(Param::MinVal, number(0.0)).with(Param::MaxVal, number(0.0)).into()
    };
    let mut patch = Patch::new(op);
    if op.kind() == ArgMax {
        let mut dims = input.ty.dims()?.to_vec();
        *dims.get_mut(op.axis()?)? = Some(1);
        let greatest = NewOp { kind: ReduceMax, ..NewOp::like(op) };
        let greatest = greatest.with_result(&input.ty.with_dims(Some(dims)));
        let outcomes = [like_input(1.0), zeroed((&input).into())];
        let marks = select_where(Equal, [(&input).into(), greatest.into()], outcomes, &input.ty);
        return Some(patch.finish(Edit::replace(NewOp::like(op).with_input(0, marks))));
    }

    let [mark, infinity] = [1.0, f64::INFINITY].map(|size| size * losing_sign(op));
    let first = patch.insert(NewOp::like(op));
    let others = match op.kind() {
        MaxPool2d => (&input).into(),
        _ => NewOp::new(Maximum, [&input, &first], &input.ty).into(),
    };
    let sides = [(&input).into(), like_input(infinity)];
    let marks = select_where(Equal, sides, [like_input(mark), zeroed(others)], &input.ty);
    let sides = [NewOp::like(op).with_input(0, marks).into(), like_input(mark)];
    let answer = select_where(Equal, sides, [like_input(infinity), (&first).into()], op.ty());
    Some(patch.finish(Edit::replace(answer)))
}

/// Whether [`SEARCH_FOR_INFINITY`] has made `op` as its first search.
fn has_second_search<'m>(op: Op<'m>) -> bool {
    let marks_input = |marks: Op| {
        let is_marked = marks.input(0).producer(Equal).is_some_and(|it| it.input(0) == op.input(0));
        is_marked && marks.input(2).producer(Clamp).is_some()
    };
    let marks_of_user = |user: Op<'m>| match user.kind() {
        // The answer, which tests the result of the second search.
        Select => {
            let second = user.input(0).producer(Equal)?.input(0).producer(op.kind())?;
            second.input(0).producer(Select)
        }
        Equal => user.result().sole_user().filter(|marks| next_kind(*marks) == Some(ArgMax)),
        Maximum => user.result().sole_user()?.results().next()?.sole_user(),
        _ => None,
    };
    let is_part =
        |user| marks_of_user(user).is_some_and(|it| it.kind() == Select && marks_input(it));
    op.result().users().all(is_part)
}

fn next_kind(op: Op) -> Option<OpKind> {
    op.results().next()?.sole_user().map(Op::kind)
}
