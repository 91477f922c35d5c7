//! The custom forms of modules, functions and the other ops around TOSA's.

use std::io;

use super::{Implied, Printer};
use crate::dialect::{Op, Param, Value};
use crate::ir::{Attr, Type};

impl<'a> Printer<'a, '_> {
    pub(super) fn module(&mut self, op: Op) -> io::Result<()> {
        if op.symbol().is_some() {
            self.symbol(op)?;
        }
        self.attrs_except(" attributes ", op, &[Param::SymName])?;
        self.nth_region(" ", op, 0, Implied::Header)
    }

    pub(super) fn function(&mut self, op: Op) -> io::Result<()> {
        if let Some(visibility) = op.attr(Param::SymVisibility).and_then(Attr::as_text) {
            self.out.put(" ")?;
            self.out.put(visibility)?;
        }
        self.symbol(op)?;
        let (inputs, results) = op.signature();
        let attrs = |param, index| {
            let attrs = op.attr(param)?.as_list()?.get(index);
            attrs.filter(|attrs| !matches!(attrs, Attr::Dictionary(entries) if entries.is_empty()))
        };

        self.out.put("(")?;
        for (index, ty) in inputs.iter().enumerate() {
            self.out.put(if index > 0 { ", " } else { "" })?;
            let module = self.module;
            let attrs = attrs(Param::ArgAttrs, index);
            match op.body(0) {
                Some(body) => self.argument(
                    module.arguments(body)[index],
                    &module.argument_origins(body)[index],
                    attrs,
                )?,
                None => self.annotated_type(ty, attrs)?,
            }
        }
        self.out.put(")")?;
        if let [first, others @ ..] = results {
            let is_bare = others.is_empty()
                && first.signature().is_none()
                && attrs(Param::ResAttrs, 0).is_none();
            self.out.put(if is_bare { " -> " } else { " -> (" })?;
            for (index, ty) in results.iter().enumerate() {
                self.out.put(if index > 0 { ", " } else { "" })?;
                self.annotated_type(ty, attrs(Param::ResAttrs, index))?;
            }
            self.out.put(if is_bare { "" } else { ")" })?;
        }
        self.attrs_except(
            " attributes ",
            op,
            &[
                Param::SymName,
                Param::SymVisibility,
                Param::FunctionType,
                Param::ArgAttrs,
                Param::ResAttrs,
            ],
        )?;
        if op.body(0).is_some() { self.nth_region(" ", op, 0, Implied::Header) } else { Ok(()) }
    }

    pub(super) fn annotated_type(&mut self, ty: &Type, attrs: Option<&Attr>) -> io::Result<()> {
        self.out.ty(ty)?;
        if let Some(Attr::Dictionary(entries)) = attrs {
            self.attrs(" ", entries.iter())
        } else {
            Ok(())
        }
    }

    /// `{…} %a, %b : types`.
    pub(super) fn terminator(&mut self, op: Op<'a>) -> io::Result<()> {
        self.attrs_except(" ", op, &[])?;
        if op.operands().len() > 0 {
            self.out.put(" ")?;
            self.values(op.operands())?;
            self.operand_types(op)?;
        }
        Ok(())
    }

    pub(super) fn call(&mut self, op: Op<'a>) -> io::Result<()> {
        self.symbol(op)?;
        self.out.put("(")?;
        self.values(op.operands())?;
        self.out.put(")")?;
        self.attrs_except(" ", op, &[Param::Callee])?;
        self.signature(op)
    }

    pub(super) fn constant(&mut self, op: Op) -> io::Result<()> {
        self.attrs(" ", op.extra_attrs())?;
        self.out.put(" ")?;
        op.attr(Param::Values).map_or(Ok(()), |value| self.out.attr(value))
    }

    pub(super) fn cast(&mut self, op: Op<'a>) -> io::Result<()> {
        self.typed_operands(op)?;
        self.out.put(" to ")?;
        self.out.ty(op.ty())
    }

    /// ` %a, %b {…} : types`.
    pub(super) fn typed_operands(&mut self, op: Op<'a>) -> io::Result<()> {
        self.out.put(" ")?;
        self.values(op.operands())?;
        self.attrs_except(" ", op, &[])?;
        self.operand_types(op)
    }

    pub(super) fn operand_types(&mut self, op: Op) -> io::Result<()> {
        self.out.put(" : ")?;
        self.out.types(op.operands().map(Value::ty))
    }

    pub(super) fn symbol(&mut self, op: Op) -> io::Result<()> {
        self.out.put(" ")?;
        self.out.symbol(op.symbol().unwrap_or_default())
    }

    pub(super) fn nth_region(
        &mut self,
        prefix: &str,
        op: Op,
        index: usize,
        implied: Implied,
    ) -> io::Result<()> {
        self.out.put(prefix)?;
        self.region(self.module[op.id].regions()[index], implied)
    }
}
