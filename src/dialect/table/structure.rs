//! The ops of other dialects that hold a TOSA program together.

use super::slots::{attr, string};
use crate::dialect::OpKind::*;
use crate::dialect::type_rule::ANYTHING;
use crate::dialect::{AttrKind, Family, OpDef, Param, Slot};

const VISIBILITY: &[Slot] = &[string(Param::SymVisibility).optional()];

const ARGUMENTS: Slot = attr(Param::ArgAttrs, AttrKind::Dictionaries).optional();
const RESULTS: Slot = attr(Param::ResAttrs, AttrKind::Dictionaries).optional();
const NO_INLINE: Slot = attr(Param::NoInline, AttrKind::Unit).optional().since(20);

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    OpDef::new(Foreign, "").types(&[ANYTHING.many()], &[ANYTHING.many()]).side_effects(),
    OpDef::new(Module, "builtin.module").regions(1).isolated().side_effects()
        .params(&[&[string(Param::SymName).optional()], VISIBILITY]),
    OpDef::new(Function, "func.func").regions(1).isolated().side_effects()
        .params(&[&[string(Param::SymName), attr(Param::FunctionType, AttrKind::FunctionType)], VISIBILITY, &[ARGUMENTS, RESULTS, NO_INLINE]]),
    OpDef::new(Return, "func.return").types(&[ANYTHING.many()], &[]).terminator(),
    OpDef::new(Call, "func.call").types(&[ANYTHING.many()], &[ANYTHING.many()]).side_effects()
        .params(&[&[attr(Param::Callee, AttrKind::Symbol), ARGUMENTS.since(21), RESULTS.since(21), NO_INLINE]]),
    OpDef::new(ArithConstant, "arith.constant").family(Family::Constant).types(&[], &[ANYTHING])
        .params(&[&[attr(Param::Values, AttrKind::Any).named("value")]]),
    OpDef::new(TensorCast, "tensor.cast").types(&[ANYTHING], &[ANYTHING]),
];
