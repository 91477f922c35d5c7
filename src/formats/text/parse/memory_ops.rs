//! The parts of the ops on buffers and globals that no plain format string can say.

use super::Parser;
use super::ops::OpState;
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{OpKind, Releases};
use crate::formats::text::implied::{self, tensor_like};
use crate::ir::{Attr, Attrs, Type, TypeKind};
use crate::tensor::ElementType;

impl Parser<'_> {
    /// `tensor<…> to memref<…>` or the reverse, of which LLVM 19 has only the memref. Returns the
    /// type of the operand.
    pub(super) fn buffer_types(&mut self, state: &mut OpState) -> Result<Type> {
        let first = self.ty()?;
        let (operand, result, releases) = if self.eat_word("to") {
            (first, self.ty()?, Releases::since(20))
        } else if state.def.kind == OpKind::ToTensor {
            (first.clone(), tensor_like(&first), Releases::until(19))
        } else {
            (tensor_like(&first), first, Releases::until(19))
        };
        state.results.push(result);
        state.releases = state.releases & releases;
        Ok(operand)
    }

    /// `= uninitialized`, or `= dense<…>` without its type, if either is there.
    pub(super) fn initializer(&mut self, state: &mut OpState) -> Result<()> {
        if !self.eat("=") {
            return Ok(());
        }
        let value = if self.eat_word("uninitialized") {
            Attr::Unit
        } else {
            self.implied_type = state.attrs.get("type").and_then(Attr::as_type).map(tensor_like);
            let value = self.attr();
            self.implied_type = None;
            value?
        };
        state.attrs.set("initial_value", value);
        Ok(())
    }

    /// Adds what the text of a `vector.transfer_read` or `transfer_write` leaves out.
    pub(super) fn complete_transfer(&self, state: &mut OpState) {
        let types = state.operands.iter().map(|&operand| self.graph.type_of(operand));
        let types: Vec<_> = types.chain(&state.results).cloned().collect();
        if state.def.kind == OpKind::VectorTransferWrite {
            state.results.extend(types.get(1).filter(|base| base.is_tensor()).cloned());
        }
        for (name, value) in implied::transfer_attrs(state.def.kind, &types) {
            if state.attrs.get(name).is_none() {
                state.attrs.set(name, value);
            }
        }
    }

    /// `private constant @name("text") {…} : type`, and returns the op's properties. It stays a
    /// foreign op, since its other forms hold the whole `llvm` dialect.
    pub(super) fn llvm_global(&mut self, state: &mut OpState) -> Result<Attr> {
        const LINKAGES: [&str; 11] = [
            "private",
            "internal",
            "available_externally",
            "linkonce",
            "weak",
            "common",
            "appending",
            "extern_weak",
            "linkonce_odr",
            "weak_odr",
            "external",
        ];
        let mut properties = Attrs::default();
        let linkage = LINKAGES.into_iter().find(|word| self.eat_word(word)).unwrap_or("external");
        properties.set("linkage", Attr::opaque(format!("#llvm.linkage<{linkage}>")));
        if self.eat_word("constant") {
            properties.set("constant", Attr::Unit);
        }
        properties.set("sym_name", Attr::String(self.symbol()?, None));
        let position = self.position();
        let values: Vec<_> = self.list("()", Self::attr)?;
        self.optional_attrs(state)?;
        let ty = match (self.optional_type()?, &values[..]) {
            (Some(ty), [] | [_]) => ty,
            (None, [Attr::String(text, None)]) => {
                let array = format!("!llvm.array<{} x i8>", text.len());
                Type::new(TypeKind::Opaque(array.as_bytes().into()))
            }
            _ => {
                return Err(Diagnostic::new(
                    position,
                    "expected one string, or at most one value and a type",
                ));
            }
        };
        properties.set("global_type", Attr::Type(ty));
        values.into_iter().for_each(|value| _ = properties.set("value", value));
        let space = state.attrs.remove("addr_space");
        properties.set("addr_space", space.unwrap_or(Attr::int(ElementType::I32, 0)));
        state.regions.push(self.graph.create_region());
        Ok(Attr::Dictionary(properties.into()))
    }
}
