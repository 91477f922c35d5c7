//! The custom forms of `scf.if` and `scf.for`, and whether an op with regions fits its form.

use std::io;

use super::Printer;
use super::ops::Implied;
use crate::dialect::{Op, OpKind, Value};
use crate::ir::Type;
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
        self.out.put(" ")?;
        self.values(counter.map(|&counter| self.module.value(counter)))?;
        for (lead, bound) in [" = ", " to ", " step "].into_iter().zip(op.operands()) {
            self.out.put(lead)?;
            self.values([bound])?;
        }
        self.assignments(" iter_args(", op, 1, op.operands().skip(3))?;
        let implied = self.yielded_types(op)?;
        if op.input(0).ty() != ElementType::Index.into() {
            self.out.put("  : ")?;
            self.out.ty(op.input(0).ty())?;
        }
        self.nth_region(" ", op, 0, implied)?;
        self.attrs_except(" ", op, &[])
    }

    /// ` -> (types)`. An op without results leaves out this and its terminators.
    fn yielded_types(&mut self, op: Op) -> io::Result<Implied> {
        if op.results().len() == 0 {
            return Ok(Implied::HeaderAndTerminator);
        }
        self.out.put(" -> (")?;
        self.out.types(op.results().map(Value::ty))?;
        self.out.put(")").map(|()| Implied::Header)
    }
}

pub(super) fn fits_if(op: Op) -> bool {
    op.operands().map(Value::ty).eq([ElementType::I1.into()])
        && takes(op, 0, [])
        && (op.body(1).is_none() || takes(op, 1, []))
        && can_imply_terminators(op)
}

pub(super) fn fits_for(op: Op) -> bool {
    let operands = op.operands().map(Value::ty);
    let is_typed_like =
        |counter| operands.clone().eq([counter; 3].into_iter().chain(op.results().map(Value::ty)));
    operands.clone().next().is_some_and(is_typed_like)
        && takes(op, 0, operands.skip(2))
        && can_imply_terminators(op)
}

pub(super) fn fits_while(op: Op) -> bool {
    takes(op, 0, op.operands().map(Value::ty))
}

/// An op without results leaves its terminators out, so they must say nothing.
fn can_imply_terminators(op: Op) -> bool {
    let module = op.module;
    let is_bare = |last: Op| {
        last.kind() == OpKind::ScfYield && last.operands().len() == 0 && last.attrs().is_empty()
    };
    let mut ends = module.blocks_in(op.id).map(|block| module.last_op(block));
    op.results().len() > 0 || ends.all(|last| last.is_some_and(|last| is_bare(module.op(last))))
}

/// Whether a region's first block has arguments of these types.
fn takes(op: Op, region: usize, types: impl IntoIterator<Item = Type>) -> bool {
    let module = op.module;
    op.body(region)
        .is_some_and(|body| module.arguments(body).iter().map(|&id| module.type_of(id)).eq(types))
}
