//! The custom forms of `scf.if` and `scf.for`.

use std::io;

use super::{Implied, Printer};
use crate::dialect::{Op, Param, Value};
use crate::tensor::ElementType;

impl<'a> Printer<'a, '_> {
    pub(super) fn scf_if(&mut self, op: Op<'a>) -> io::Result<()> {
        self.out.put(" ")?;
        self.values(op.operands())?;
        let implied = self.yielded_types(op)?;
        self.nth_region(" ", op, 0, implied)?;
        if op.body(1).is_some() {
            self.nth_region(" else ", op, 1, implied)?;
        }
        self.attrs_except(" ", op, &[])
    }

    pub(super) fn scf_for(&mut self, op: Op<'a>) -> io::Result<()> {
        let counter = op.body(0).and_then(|body| self.module.arguments(body).first());
        self.out.put(if op.attr(Param::UnsignedCmp).is_some() { " unsigned " } else { " " })?;
        self.values(counter.map(|&counter| self.module.value(counter)))?;
        for (lead, bound) in [" = ", " to ", " step "].into_iter().zip(op.operands()) {
            self.out.put(lead)?;
            self.values([bound])?;
        }
        self.assignments(" iter_args(", op, 1, op.operands().skip(3))?;
        let implied = self.yielded_types(op)?;
        if *op.input(0).ty() != ElementType::Index.into() {
            self.out.put("  : ")?;
            self.out.ty(op.input(0).ty())?;
        }
        self.nth_region(" ", op, 0, implied)?;
        self.attrs_except(" ", op, &[Param::UnsignedCmp])
    }

    /// ` -> (types)`. An op without results leaves out this and its terminators.
    pub(super) fn yielded_types(&mut self, op: Op) -> io::Result<Implied> {
        if op.results().len() == 0 {
            return Ok(Implied::HeaderAndTerminator);
        }
        self.out.put(" -> (")?;
        self.out.types(op.results().map(Value::ty))?;
        self.out.put(")").map(|()| Implied::Header)
    }
}
