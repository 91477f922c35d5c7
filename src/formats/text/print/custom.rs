//! The custom forms of TOSA's ops.

use std::io::{self, Write};

use super::{Implied, Printer};
use crate::dialect::{AttrKind, Op, OpKind, Param, Place, Presence, Release, Value};
use crate::formats::text::syntax::{self, Form};
use crate::ir::Attr;

impl<'a> Printer<'a, '_> {
    pub(super) fn custom_form(&mut self, op: Op<'a>) -> io::Result<()> {
        // Directly inside a function or a module, that op's dialect goes without saying.
        let implied = match op.parent().map(Op::kind) {
            Some(OpKind::Function) => "func.",
            Some(OpKind::Module) | None => "builtin.",
            _ => "",
        };
        self.out.put(op.name().strip_prefix(implied).unwrap_or(op.name()))?;
        match syntax::form(op.kind()) {
            Form::Functional => self.functional(op),
            Form::Module => self.module(op),
            Form::Function => self.function(op),
            Form::Return => self.terminator(op),
            Form::Yield => self.typed_operands(op),
            Form::Call => self.call(op),
            Form::Constant => self.constant(op),
            Form::Cast => self.cast(op),
            Form::If => self.cond_if(op),
            Form::While => self.while_loop(op),
            Form::Variable => self.variable(op),
            Form::VariableRead | Form::VariableWrite => self.variable_access(op),
            Form::ScfIf => self.scf_if(op),
            Form::ScfFor => self.scf_for(op),
            Form::Formatted(_) => self.formatted(op),
        }
    }

    fn functional(&mut self, op: Op<'a>) -> io::Result<()> {
        let def = op.def();
        let release = op.release();
        self.out.put(" ")?;
        self.values(op.operands())?;
        let is_default =
            |name, attr| def.attr_slot(release, name).is_some_and(|slot| slot.is_default(attr));
        let entries = op.attrs().iter().filter(|&(name, attr)| !is_default(name, attr));
        if release >= Release::Llvm24 {
            self.clauses(op)?;
            self.attrs(" ", op.extra_attrs())?;
        } else if release >= Release::Llvm22
            && !op.attrs().is_empty()
            && def.slots(release).any(|slot| slot.enumeration().is_some())
            && !matches!(op.kind(), OpKind::ReshapeBlockScaled | OpKind::RowGatherBlockScaled)
        {
            self.entries_with_bare_cases(op, entries.collect())?;
        } else {
            self.attrs(" ", entries)?;
        }
        self.signature(op)
    }

    /// LLVM 22 and 23 have a printer of their own for most ops with an enumeration. It also spells out `unit`.
    fn entries_with_bare_cases(
        &mut self,
        op: Op,
        entries: super::Few<(&str, &Attr)>,
    ) -> io::Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        self.out.put(" {")?;
        self.out.list(entries, |out, (name, attr)| {
            out.name(name.as_bytes())?;
            out.put(" = ")?;
            let is_own = op.def().attr_slot(op.release(), name).is_some();
            match attr.as_case().filter(|_| is_own) {
                Some(case) => out.put(case.name()),
                None => out.attr(attr),
            }
        })?;
        self.out.put("}")
    }

    /// LLVM 24's `axis(1)`, `perms([1, 0])` and `nan_mode<IGNORE>`.
    fn clauses(&mut self, op: Op) -> io::Result<()> {
        for slot in op.def().slots(op.release()) {
            let Place::Attribute(kind) = slot.place else { continue };
            let attr = op.attrs().get(slot.name);
            if attr.is_some() || slot.presence == Presence::Optional {
                self.out.put(" ")?;
            }
            let Some(attr) = attr else { continue };
            if let Some(case) = attr.as_case() {
                write!(self.out, "{}<{}>", slot.name, case.name())?;
                continue;
            }
            write!(self.out, "{}(", slot.name)?;
            match (kind, attr) {
                (AttrKind::Number(_), Attr::Number(number)) => self.out.scalar(*number)?,
                (_, Attr::Array(array)) => {
                    self.out.put("[")?;
                    self.out.list(array.scalars(), |out, number| out.scalar(number))?;
                    self.out.put("]")?;
                }
                _ => self.out.attr(attr)?,
            }
            self.out.put(")")?;
        }
        Ok(())
    }

    fn cond_if(&mut self, op: Op<'a>) -> io::Result<()> {
        let inputs = op.operands().skip(1);
        let results = op.results().map(Value::ty);
        self.out.put(" ")?;
        self.values([op.input(0)])?;
        let implied = if op.release() >= Release::Llvm22 {
            self.assignments(" (", op, 0, inputs.clone())?;
            self.out.put(" : ")?;
            self.out.ty(op.input(0).ty())?;
            if inputs.len() > 0 {
                self.out.put(" (")?;
                self.out.types(inputs.map(Value::ty))?;
                self.out.put(")")?;
            }
            self.out.put(" -> ")?;
            self.out.result_types(results)?;
            Implied::Nothing
        } else if results.len() > 0 {
            self.out.put(" -> (")?;
            self.out.types(results)?;
            self.out.put(")")?;
            Implied::Header
        } else {
            Implied::HeaderAndTerminator
        };
        self.nth_region(" ", op, 0, implied)?;
        self.nth_region(" else ", op, 1, implied)?;
        self.attrs_except(" ", op, &[])
    }

    fn while_loop(&mut self, op: Op<'a>) -> io::Result<()> {
        self.assignments(" (", op, 0, op.operands())?;
        self.signature(op)?;
        self.nth_region(" ", op, 0, Implied::Header)?;
        self.nth_region(" do ", op, 1, Implied::Nothing)?;
        self.attrs_except(" attributes ", op, &[])
    }

    /// ` (%argument = %value, …)` for the first region's arguments from `first` on, if any.
    pub(super) fn assignments(
        &mut self,
        opening: &str,
        op: Op,
        first: usize,
        values: impl ExactSizeIterator<Item = Value<'a>>,
    ) -> io::Result<()> {
        if values.len() == 0 {
            return Ok(());
        }
        let arguments = op.body(0).map_or(&[][..], |body| self.module.arguments(body));
        self.out.put(opening)?;
        self.out.list(arguments.iter().skip(first).zip(values), |out, (&argument, value)| {
            self.names.write(argument, out)?;
            out.put(" = ")?;
            self.names.write(value.id, out)
        })?;
        self.out.put(")")
    }

    fn variable(&mut self, op: Op) -> io::Result<()> {
        if let Some(visibility) = op.attr(Param::SymVisibility) {
            self.out.put(" ")?;
            self.out.attr(visibility)?;
        }
        self.symbol(op)?;
        self.attrs(" ", op.extra_attrs())?;
        let value = op.attr(Param::InitialValue);
        if let Some(ty) =
            op.variable_type().filter(|ty| value.and_then(Attr::value_type) != Some(ty.clone()))
        {
            self.out.put(" : ")?;
            self.out.ty(&ty)?;
        }
        value.map_or(Ok(()), |value| self.out.put(" = ").and_then(|()| self.out.attr(value)))
    }

    fn variable_access(&mut self, op: Op<'a>) -> io::Result<()> {
        self.symbol(op)?;
        self.attrs(" ", op.extra_attrs())?;
        self.out.put(if op.operands().len() > 0 { ", " } else { "" })?;
        self.values(op.operands())?;
        self.out.put(" : ")?;
        self.out.types(op.operands().chain(op.results()).map(Value::ty))
    }
}
