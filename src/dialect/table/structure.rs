//! The ops of other dialects that hold a TOSA program together.

use super::slots::{attr, string};
use crate::dialect::OpKind::*;
use crate::dialect::type_rule::ANYTHING;
use crate::dialect::{AttrKind, Family, OpDef, Param, Slot};

const VISIBILITY: &[Slot] = &[string(Param::SymVisibility).optional()];

const CALLABLE: &[Slot] = &[
    attr(Param::ArgAttrs, AttrKind::Dictionaries).optional(),
    attr(Param::ResAttrs, AttrKind::Dictionaries).optional(),
    attr(Param::NoInline, AttrKind::Unit).optional().since(20),
];

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    OpDef::new(Foreign, "").types(&[ANYTHING.many()], &[ANYTHING.many()]).side_effects(),
    OpDef::new(Module, "builtin.module").regions(1).isolated().side_effects()
        .params(&[&[string(Param::SymName).optional()], VISIBILITY]),
    OpDef::new(Function, "func.func").regions(1).isolated().side_effects()
        .params(&[&[string(Param::SymName), attr(Param::FunctionType, AttrKind::FunctionType)], VISIBILITY, CALLABLE]),
    OpDef::new(Return, "func.return").types(&[ANYTHING.many()], &[]).terminator(),
    OpDef::new(Call, "func.call").types(&[ANYTHING.many()], &[ANYTHING.many()]).side_effects()
        .params(&[&[attr(Param::Callee, AttrKind::Symbol)], CALLABLE]),
    OpDef::new(ArithConstant, "arith.constant").family(Family::Constant).types(&[], &[ANYTHING])
        .params(&[&[attr(Param::Values, AttrKind::Any).named("value")]]),
    OpDef::new(TensorCast, "tensor.cast").types(&[ANYTHING], &[ANYTHING]),
];
