//! The custom forms of modules, functions and the other ops around TOSA's.

use std::sync::Arc;

use super::ops::{Argument, Draft};
use super::{Few, Parser};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Attr, Attrs, Type};

impl Parser<'_> {
    /// `module @name attributes {…} { … }`.
    pub(super) fn module(&mut self, draft: &mut Draft) -> Result<()> {
        if self.peek() == Some(b'@') {
            draft.attrs.set("sym_name", Attr::String(self.symbol()?, None));
        }
        self.keyword_attrs(draft)?;
        let region = self.region_of(draft, Vec::new())?;
        self.entry_block(region);
        draft.regions.push(region);
        Ok(())
    }

    /// `func.func private @name(%a: type {…}) -> (type {…}) attributes {…} { … }`.
    pub(super) fn function(&mut self, draft: &mut Draft) -> Result<()> {
        if let Some(visibility) =
            ["private", "public", "nested"].into_iter().find(|word| self.eat_word(word))
        {
            draft.attrs.set("sym_visibility", Attr::string(visibility));
        }
        draft.attrs.set("sym_name", Attr::String(self.symbol()?, None));

        let (position, mut arguments) = (self.position(), Vec::new());
        let inputs: Vec<_> = self.list("()", |parser| {
            let reference =
                (parser.peek() == Some(b'%')).then(|| parser.reference()).transpose()?;
            if reference.is_some() {
                parser.expect(":")?;
            }
            let ((ty, attrs), location) = (parser.annotated_type()?, parser.trailing_location()?);
            arguments.extend(reference.map(|reference| Argument { reference, ty, location }));
            Ok((ty, attrs))
        })?;
        if !arguments.is_empty() && arguments.len() != inputs.len() {
            return Err(Diagnostic::new(position, "either all arguments have names or none has"));
        }
        let results = match self.eat("->") {
            true if self.peek() == Some(b'(') => self.list("()", Self::annotated_type)?,
            true => vec![(self.ty()?, Attrs::default())],
            false => Vec::new(),
        };
        let (inputs, results) =
            (unzip(draft, "arg_attrs", inputs), unzip(draft, "res_attrs", results));
        draft.attrs.set("function_type", Attr::Type(Type::function(inputs, results)));
        self.keyword_attrs(draft)?;

        let has_body = self.peek() == Some(b'{') && !self.rest.starts_with(b"{-#");
        let region =
            if has_body { self.region_of(draft, arguments)? } else { self.graph.create_region() };
        if has_body {
            self.entry_block(region);
        }
        draft.regions.push(region);
        Ok(())
    }

    fn annotated_type(&mut self) -> Result<(Type, Attrs)> {
        Ok((
            self.ty()?,
            if self.peek() == Some(b'{') { self.dictionary()? } else { Attrs::default() },
        ))
    }

    /// `return {…} %a, %b : types`, or `tosa.yield %a, %b {…} : types`.
    pub(super) fn terminator(&mut self, draft: &mut Draft) -> Result<()> {
        self.optional_attrs(draft)?;
        let operands = self.optional_references()?;
        self.optional_attrs(draft)?;
        if operands.is_empty() {
            self.eat(":");
            return Ok(());
        }
        self.expect(":")?;
        let types: Few<_> = self.separated(Self::ty)?;
        self.add_operands(draft, &operands, &types)
    }

    /// `call @name(%a) {…} : (types) -> types`.
    pub(super) fn call(&mut self, draft: &mut Draft) -> Result<()> {
        draft.attrs.set("callee", Attr::Symbol([self.symbol()?].into()));
        let operands: Few<_> = self.list("()", Self::reference)?;
        self.optional_attrs(draft)?;
        self.typed_signature(draft, &operands)
    }

    /// `arith.constant {…} 1 : i32`.
    pub(super) fn constant(&mut self, draft: &mut Draft) -> Result<()> {
        self.optional_attrs(draft)?;
        let (position, value) = (self.position(), self.attr()?);
        let untyped = || {
            Diagnostic::new(
                position,
                format!("a constant needs a value with a type, found {value}"),
            )
        };
        draft.results.push(value.value_type().ok_or_else(untyped)?);
        draft.attrs.set("value", value);
        Ok(())
    }

    /// `tensor.cast %a {…} : type to type`.
    pub(super) fn cast(&mut self, draft: &mut Draft) -> Result<()> {
        self.typed_operand(draft)?;
        self.expect_word("to")?;
        draft.results.push(self.ty()?);
        Ok(())
    }

    /// `%a {…} : type`.
    pub(super) fn typed_operand(&mut self, draft: &mut Draft) -> Result<()> {
        let operand = self.reference()?;
        self.optional_attrs(draft)?;
        self.expect(":")?;
        let ty = self.ty()?;
        self.add_operands(draft, &[operand], &[ty])
    }
}

/// Returns the types, and stores their attributes under `name` if there are any.
fn unzip(draft: &mut Draft, name: &'static str, annotated: Vec<(Type, Attrs)>) -> Vec<Type> {
    let (types, attrs): (_, Vec<_>) = annotated.into_iter().unzip();
    if attrs.iter().any(|attrs| !attrs.is_empty()) {
        draft.attrs.set(
            name,
            Attr::List(attrs.into_iter().map(|attrs| Attr::Dictionary(Arc::new(attrs))).collect()),
        );
    }
    types
}
