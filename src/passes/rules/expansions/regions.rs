//! Regions that hand an argument on, as a loop does with what it only reads.

use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Value};
use crate::rewrite::{Edit, Pattern, Rule};

pub const COPY_YIELDED_ARGUMENTS: Pattern =
    Rule::exact("copy-yielded-arguments").on(&[Yield], copy_arguments);

pub fn yields_an_argument(op: Op) -> bool {
    op.operands().any(|value| value.op().is_none())
}

fn copy_arguments(op: Op) -> Option<Edit> {
    let copied = |value: Value| match value.op() {
        Some(_) => Expr::from(value),
        None => NewOp::new(Identity, [value], value.ty()).into(),
    };
    let operands = op.operands().map(copied).collect();
    yields_an_argument(op).then(|| Edit::Amend(operands, op.attrs().clone()))
}
