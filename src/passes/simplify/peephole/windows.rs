//! Pools whose window is one element, or is known.

use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::rewrite::Edit;

pub fn maximum_of_one(op: Op) -> Option<Edit> {
    let is_all =
        |param, number| op.ints(param).is_some_and(|list| list.iter().all(|&it| it == number));
    let takes_each_element =
        is_all(Param::Kernel, 1) && is_all(Param::Stride, 1) && is_all(Param::Pad, 0);
    let is_one_pixel = matches!(op.ty().dims(), Some([_, Some(1), Some(1), _]));
    let keeps_all = takes_each_element || is_one_pixel && is_all(Param::Kernel, 1);
    (keeps_all && op.input(0).ty() == op.ty()).then(|| Edit::replace(op.input(0)))
}

/// The sum starts from `0.0`, so the average of `-0.0` is `0.0`.
pub fn average_of_one(op: Op) -> Option<Edit> {
    let [input, output] = [Param::InputZp, Param::OutputZp].map(|param| op.scalar(param));
    if input?.to_float() == output?.to_float() { maximum_of_one(op) } else { None }
}

pub fn integer_average_of_one(op: Op) -> Option<Edit> {
    if op.ty().storage()?.is_float() { None } else { average_of_one(op) }
}

/// An adaptive pool whose window is constant is a plain one. The gate refuses any other.
pub fn fixed_window(op: Op) -> Option<Edit> {
    let is_average = op.kind() == OpKind::AvgPool2dAdaptive;
    let kind = if is_average { OpKind::AvgPool2d } else { OpKind::MaxPool2d };
    Some(Edit::replace(NewOp { kind, ..NewOp::like(op) }))
}
