//! The custom forms of modules, functions and the other ops around TOSA's.

use std::sync::Arc;

use super::first_equal;
use super::ops::{Argument, OpState};
use super::{Few, Parser};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Attr, Attrs, Type};

impl Parser<'_> {
    /// `module @name attributes {…} { … }`.
    pub(super) fn module(&mut self, state: &mut OpState) -> Result<()> {
        if self.peek() == Some(b'@') {
            state.attrs.set("sym_name", Attr::String(self.symbol()?, None));
        }
        self.keyword_attrs(state)?;
        let region = self.region_of(state, Vec::new())?;
        self.entry_block(region);
        state.regions.push(region);
        Ok(())
    }

    /// `func.func private @name(%a: type {…}) -> (type {…}) attributes {…} { … }`.
    pub(super) fn function(&mut self, state: &mut OpState) -> Result<()> {
        if let Some(visibility) =
            ["private", "public", "nested"].into_iter().find(|word| self.eat_word(word))
        {
            state.attrs.set("sym_visibility", Attr::string(visibility));
        }
        state.attrs.set("sym_name", Attr::String(self.symbol()?, None));

        let position = self.position();
        let mut arguments = Vec::new();
        let inputs: Vec<_> = self.list("()", |parser| {
            let reference =
                if parser.peek() == Some(b'%') { Some(parser.reference()?) } else { None };
            if reference.is_some() {
                parser.expect(":")?;
            }
            let (ty, attrs) = parser.annotated_type()?;
            let location = parser.trailing_location()?;
            arguments.extend(reference.map(|reference| Argument {
                reference,
                ty: ty.clone(),
                location,
            }));
            Ok((ty, attrs))
        })?;
        if !arguments.is_empty() && arguments.len() != inputs.len() {
            return Err(Diagnostic::new(position, "either all arguments have names or none has"));
        }
        let results = if !self.eat("->") {
            Vec::new()
        } else if self.peek() == Some(b'(') {
            self.list("()", Self::annotated_type)?
        } else {
            vec![(self.ty()?, Attrs::default())]
        };
        let inputs = unzip(state, "arg_attrs", inputs);
        let results = unzip(state, "res_attrs", results);
        let ty = first_equal(&mut self.function_types, Type::function(inputs, results));
        state.attrs.set("function_type", Attr::Type(ty));
        self.keyword_attrs(state)?;

        let has_body = self.peek() == Some(b'{') && !self.rest.starts_with(b"{-#");
        let region =
            if has_body { self.region_of(state, arguments)? } else { self.graph.create_region() };
        if has_body {
            self.entry_block(region);
        }
        state.regions.push(region);
        Ok(())
    }

    fn annotated_type(&mut self) -> Result<(Type, Attrs)> {
        Ok((
            self.ty()?,
            if self.peek() == Some(b'{') { self.dictionary()? } else { Attrs::default() },
        ))
    }

    /// `return {…} %a, %b : types`, or `tosa.yield %a, %b {…} : types`.
    pub(super) fn terminator(&mut self, state: &mut OpState) -> Result<()> {
        self.optional_attrs(state)?;
        let operands = self.optional_references()?;
        self.optional_attrs(state)?;
        if operands.is_empty() {
            self.eat(":");
            return Ok(());
        }
        self.expect(":")?;
        let types: Few<_> = self.separated(Self::ty)?;
        self.add_operands(state, &operands, &types)
    }

    /// `call @name(%a) {…} : (types) -> types`.
    pub(super) fn call(&mut self, state: &mut OpState) -> Result<()> {
        state.attrs.set("callee", Attr::Symbol([self.symbol()?].into()));
        let operands: Few<_> = self.list("()", Self::reference)?;
        self.optional_attrs(state)?;
        self.typed_signature(state, &operands)
    }

    /// `arith.constant {…} 1 : i32`.
    pub(super) fn constant(&mut self, state: &mut OpState) -> Result<()> {
        self.optional_attrs(state)?;
        let position = self.position();
        let value = self.attr()?;
        let untyped = || {
            Diagnostic::new(
                position,
                format!("a constant needs a value with a type, found {value}"),
            )
        };
        state.results.push(value.value_type().ok_or_else(untyped)?);
        state.attrs.set("value", value);
        Ok(())
    }

    /// `tensor.cast %a {…} : type to type`.
    pub(super) fn cast(&mut self, state: &mut OpState) -> Result<()> {
        self.typed_operand(state)?;
        self.expect_word("to")?;
        state.results.push(self.ty()?);
        Ok(())
    }

    /// `%a {…} : type`.
    pub(super) fn typed_operand(&mut self, state: &mut OpState) -> Result<()> {
        let operand = self.reference()?;
        self.optional_attrs(state)?;
        self.expect(":")?;
        let ty = self.ty()?;
        self.add_operands(state, &[operand], &[ty])
    }
}

/// Returns the types, and stores their attributes under `name` if there are any.
fn unzip(state: &mut OpState, name: &'static str, annotated: Vec<(Type, Attrs)>) -> Vec<Type> {
    let (types, attrs): (_, Vec<_>) = annotated.into_iter().unzip();
    if attrs.iter().any(|attrs| !attrs.is_empty()) {
        state.attrs.set(
            name,
            Attr::List(attrs.into_iter().map(|attrs| Attr::Dictionary(Arc::new(attrs))).collect()),
        );
    }
    types
}
