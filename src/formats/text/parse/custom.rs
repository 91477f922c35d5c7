//! The custom forms of TOSA's ops.

use std::sync::Arc;

use super::cursor::lossy;
use super::locations::Trailing;
use super::ops::{Argument, OpState};
use super::scopes::Reference;
use super::{Few, PROVISIONAL, Parser};
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{AttrKind, OpKind, Opcode, Place, Release, Releases};
use crate::formats::text::syntax::{self, Form};
use crate::ir::{Attr, Attrs, Origin, RegionId, Type};
use crate::tensor::{ElementType, Tensor};

const CLAUSES: Releases = Releases::since(24);

impl<'s> Parser<'s> {
    pub(super) fn custom_form(&mut self, state: &mut OpState) -> Result<()> {
        match syntax::form(state.def.kind) {
            Form::Functional => self.functional(state),
            Form::Module => self.module(state),
            Form::Function => self.function(state),
            Form::Return | Form::Yield => self.terminator(state),
            Form::Call => self.call(state),
            Form::Constant => self.constant(state),
            Form::Cast => self.cast(state),
            Form::If => self.cond_if(state),
            Form::While => self.while_loop(state),
            Form::Variable => self.variable(state),
            Form::VariableRead | Form::VariableWrite => self.variable_access(state),
            Form::ScfIf => self.scf_if(state),
            Form::ScfFor => self.scf_for(state),
            Form::Formatted(_) => self.formatted(state),
        }
    }

    /// `%a, %b clause(…) {…} : (types) -> types`.
    #[inline(always)]
    fn functional(&mut self, state: &mut OpState) -> Result<()> {
        let mut operands = Few::new();
        if self.peek() == Some(b'%') {
            self.separated_into(
                &mut operands,
                #[inline(always)]
                |parser| parser.reference(),
            )?;
        }
        while !self.peek_word().is_empty() {
            self.clause(state)?;
        }
        if self.peek() == Some(b'{') {
            let def = state.def;
            let releases = &mut state.releases;
            self.entries(def, &mut state.attrs, |parser, name| {
                let slot = def.attr_slot(Release::Llvm24, name);
                if slot.is_some() {
                    *releases = *releases - CLAUSES;
                }
                match slot.and_then(|slot| slot.enumeration()) {
                    Some(enumeration) if !parser.peek_word().is_empty() => {
                        *releases = *releases & Releases::since(22);
                        parser.case(enumeration).map(Attr::Case)
                    }
                    _ => parser.attr(),
                }
            })?;
        }
        self.typed_signature(state, &operands)
    }

    /// LLVM 24's `axis(1)`, `perms([1, 0])` or `nan_mode<IGNORE>`.
    fn clause(&mut self, state: &mut OpState) -> Result<()> {
        let position = self.position();
        let word = lossy(self.peek_word());
        let slot = state
            .def
            .attr_slot(Release::Llvm24, &word)
            .ok_or_else(|| self.expected("`:` and the op's types"))?;
        self.advance(word.len());
        let value = match (slot.enumeration(), slot.place) {
            (Some(enumeration), _) => {
                Attr::Case(self.within("<>", |parser| parser.case(enumeration))?)
            }
            (_, Place::Attribute(AttrKind::Number(ty))) => {
                Attr::Number(self.within("()", |parser| parser.scalar(ty))?)
            }
            (_, Place::Attribute(AttrKind::Array(ty, _))) => {
                let values: Vec<_> =
                    self.within("()", |parser| parser.list("[]", |parser| parser.scalar(ty)))?;
                Attr::Array(Arc::new(Tensor::from_scalars(ty, &[values.len()], values)))
            }
            _ => self.within("()", Self::attr)?,
        };
        if state.attrs.get(slot.name).is_some() {
            return Err(Diagnostic::new(position, format!("`{word}` is given twice")));
        }
        state.attrs.set(slot.name, value);
        state.releases = state.releases & CLAUSES;
        Ok(())
    }

    /// `%c -> (types) {…} else {…}`, or from LLVM 22 on `%c (%x = %a) : type (types) -> types {…} else {…}`.
    fn cond_if(&mut self, state: &mut OpState) -> Result<()> {
        let condition = self.reference()?;
        let (names, inputs) = self.assignments()?;
        let mut types = Few::new();
        if self.eat(":") {
            state.releases = state.releases & Releases::since(22);
            let ty = self.ty()?;
            if self.peek() == Some(b'(') {
                types = self.list("()", Self::ty)?;
            }
            self.add_operands(state, &[condition], &[ty])?;
        } else {
            state.releases = state.releases & Releases::until(21);
            let known = self.look_up(condition)?.map(|value| self.graph.type_of(value));
            self.add_operands(
                state,
                &[condition],
                &[known.unwrap_or(&Type::static_tensor(&[], ElementType::I1)).clone()],
            )?;
        }
        self.add_operands(state, &inputs, &types)?;
        if self.eat("->") {
            self.result_types(&mut state.results)?;
        }
        for is_else in [false, true] {
            let region = if !is_else || self.eat_word("else") {
                self.region_with(state, &names, &types)?
            } else {
                self.graph.create_region()
            };
            if state.results.is_empty() {
                self.imply_yield(OpKind::Yield, region, Origin::at(state.position));
            }
            state.regions.push(region);
        }
        self.optional_attrs(state)
    }

    pub(super) fn imply_yield(&mut self, kind: OpKind, region: RegionId, origin: Origin) {
        let block = self.entry_block(region);
        if self
            .graph
            .last_op(block)
            .is_none_or(|last| !self.graph[last].kind.op.def().is_terminator)
        {
            let opcode = Opcode { op: kind, release: PROVISIONAL };
            let op = self.graph.create_op(opcode, &[], [], Attrs::default(), origin);
            self.graph.place(op, block, None);
        }
    }

    /// `(%x = %a) : (types) -> types {…} do {…} attributes {…}`.
    fn while_loop(&mut self, state: &mut OpState) -> Result<()> {
        let (names, inputs) = self.assignments()?;
        self.typed_signature(state, &inputs)?;
        let types: Few<_> =
            state.operands.iter().map(|&operand| self.graph.type_of(operand).clone()).collect();
        let condition = self.region_with(state, &names, &types)?;
        self.expect_word("do")?;
        state.regions = vec![condition, self.region_of(state, Vec::new())?];
        self.keyword_attrs(state)
    }

    /// `(%x = %a, %y = %b)`, if it is there: the new names, and the values.
    pub(super) fn assignments(&mut self) -> Result<(Vec<Reference<'s>>, Vec<Reference<'s>>)> {
        if self.peek() != Some(b'(') {
            return Ok(Default::default());
        }
        self.list("()", |parser| {
            let name = parser.value_name()?;
            parser.expect("=")?;
            Ok((name, parser.reference()?))
        })
    }

    /// A region with these arguments, unless its first block has a label and declares its own.
    pub(super) fn region_with(
        &mut self,
        owner: &OpState,
        names: &[Reference<'s>],
        types: &[Type],
    ) -> Result<RegionId> {
        let start = self.position();
        let has_label = self.eat("{") && self.peek() == Some(b'^');
        self.seek(start);
        let argument = |(&reference, ty)| Argument {
            reference,
            ty: Type::clone(ty),
            location: Trailing::Absent,
        };
        self.region_of(
            owner,
            names.iter().zip(types).filter(|_| !has_label).map(argument).collect(),
        )
    }

    /// `@name {…} : type = value`, with a type, a value or both. LLVM 24 may put `"private"` first.
    fn variable(&mut self, state: &mut OpState) -> Result<()> {
        if self.peek() == Some(b'"') {
            state.attrs.set("sym_visibility", self.attr()?);
            state.releases = state.releases & CLAUSES;
        }
        state.attrs.set("sym_name", Attr::String(self.symbol()?, None));
        self.optional_attrs(state)?;
        let mut ty = if self.eat(":") { Some(self.ty()?) } else { None };
        if self.eat("=") {
            let value = self.attr()?;
            ty = ty.or(value.value_type());
            state.attrs.set("initial_value", value);
        }
        state.attrs.set(
            "type",
            Attr::Type(ty.ok_or_else(|| self.expected("`:` and a type, or `=` and a value"))?),
        );
        Ok(())
    }

    /// `@name {…} : type` to read, and `@name {…}, %value : type` to write.
    fn variable_access(&mut self, state: &mut OpState) -> Result<()> {
        state.attrs.set("name", Attr::String(self.symbol()?, None));
        self.optional_attrs(state)?;
        if state.def.kind == OpKind::VariableWrite {
            self.expect(",")?;
            return self.typed_operand(state);
        }
        self.expect(":")?;
        state.results.push(self.ty()?);
        Ok(())
    }
}
