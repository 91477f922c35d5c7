//! The custom forms of TOSA's ops.

use std::sync::Arc;

use super::cursor::lossy;
use super::locations::Trailing;
use super::ops::{Argument, Draft};
use super::scopes::Reference;
use super::{Few, PROVISIONAL, Parser};
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{AttrKind, OpKind, Opcode, Place, Release, Releases};
use crate::formats::text::syntax::{self, Form};
use crate::ir::{Attr, Attrs, Origin, RegionId, Type};
use crate::tensor::{ElementType, Tensor};

const CLAUSES: Releases = Releases::since(24);

impl<'s> Parser<'s> {
    pub(super) fn custom_form(&mut self, draft: &mut Draft) -> Result<()> {
        match syntax::form(draft.def.kind) {
            Form::Functional => self.functional(draft),
            Form::Module => self.module(draft),
            Form::Function => self.function(draft),
            Form::Return | Form::Yield => self.terminator(draft),
            Form::Call => self.call(draft),
            Form::Constant => self.constant(draft),
            Form::Cast => self.cast(draft),
            Form::If => self.cond_if(draft),
            Form::While => self.while_loop(draft),
            Form::Variable => self.variable(draft),
            Form::VariableRead | Form::VariableWrite => self.variable_access(draft),
            Form::ScfIf => self.scf_if(draft),
            Form::ScfFor => self.scf_for(draft),
            Form::Formatted(_) => self.formatted(draft),
        }
    }

    /// `%a, %b clause(…) {…} : (types) -> types`.
    fn functional(&mut self, draft: &mut Draft) -> Result<()> {
        let mut operands = Few::new();
        if self.peek() == Some(b'%') {
            self.separated_into(&mut operands, Self::reference)?;
        }
        while !self.peek_word().is_empty() {
            self.clause(draft)?;
        }
        if self.peek() == Some(b'{') {
            let (def, releases) = (draft.def, &mut draft.releases);
            self.entries(def, &mut draft.attrs, |parser, name| {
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
        self.typed_signature(draft, &operands)
    }

    /// LLVM 24's `axis(1)`, `perms([1, 0])` or `nan_mode<IGNORE>`.
    fn clause(&mut self, draft: &mut Draft) -> Result<()> {
        let (position, word) = (self.position(), lossy(self.peek_word()));
        let slot = draft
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
        if draft.attrs.get(slot.name).is_some() {
            return Err(Diagnostic::new(position, format!("`{word}` is given twice")));
        }
        draft.attrs.set(slot.name, value);
        draft.releases = draft.releases & CLAUSES;
        Ok(())
    }

    /// `%c -> (types) {…} else {…}`, or from LLVM 22 on `%c (%x = %a) : type (types) -> types {…} else {…}`.
    fn cond_if(&mut self, draft: &mut Draft) -> Result<()> {
        let condition = self.reference()?;
        let (names, inputs) = self.assignments()?;
        let mut types = Few::new();
        if self.eat(":") {
            draft.releases = draft.releases & Releases::since(22);
            let ty = self.ty()?;
            if self.peek() == Some(b'(') {
                types = self.list("()", Self::ty)?;
            }
            self.add_operands(draft, &[condition], &[ty])?;
        } else {
            draft.releases = draft.releases & Releases::until(21);
            let known = self.look_up(condition)?.map(|value| self.graph.type_of(value));
            self.add_operands(
                draft,
                &[condition],
                &[known.unwrap_or(Type::static_tensor(&[], ElementType::I1))],
            )?;
        }
        self.add_operands(draft, &inputs, &types)?;
        if self.eat("->") {
            self.result_types(&mut draft.results)?;
        }
        for is_else in [false, true] {
            let region = match !is_else || self.eat_word("else") {
                true => self.region_with(draft, &names, &types)?,
                false => self.graph.create_region(),
            };
            if draft.results.is_empty() {
                self.imply_yield(OpKind::Yield, region, Origin::at(draft.position));
            }
            draft.regions.push(region);
        }
        self.optional_attrs(draft)
    }

    pub(super) fn imply_yield(&mut self, kind: OpKind, region: RegionId, origin: Origin) {
        let block = self.entry_block(region);
        if self
            .graph
            .last_op(block)
            .is_none_or(|last| !self.graph[last].kind.op.def().is_terminator)
        {
            let opcode = Opcode { op: kind, release: PROVISIONAL };
            let op = self.graph.create_op(opcode, &[], &[], Attrs::default(), origin);
            self.graph.place(op, block, None);
        }
    }

    /// `(%x = %a) : (types) -> types {…} do {…} attributes {…}`.
    fn while_loop(&mut self, draft: &mut Draft) -> Result<()> {
        let (names, inputs) = self.assignments()?;
        self.typed_signature(draft, &inputs)?;
        let types: Few<_> =
            draft.operands.iter().map(|&operand| self.graph.type_of(operand)).collect();
        let condition = self.region_with(draft, &names, &types)?;
        self.expect_word("do")?;
        draft.regions = vec![condition, self.region_of(draft, Vec::new())?];
        self.keyword_attrs(draft)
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
        owner: &Draft,
        names: &[Reference<'s>],
        types: &[Type],
    ) -> Result<RegionId> {
        let start = self.position();
        let has_label = self.eat("{") && self.peek() == Some(b'^');
        self.seek(start);
        let argument = |(&reference, &ty)| Argument { reference, ty, location: Trailing::Absent };
        self.region_of(
            owner,
            names.iter().zip(types).filter(|_| !has_label).map(argument).collect(),
        )
    }

    /// `@name {…} : type = value`, with a type, a value or both.
    fn variable(&mut self, draft: &mut Draft) -> Result<()> {
        draft.attrs.set("sym_name", Attr::String(self.symbol()?, None));
        self.optional_attrs(draft)?;
        let mut ty = self.eat(":").then(|| self.ty()).transpose()?;
        if self.eat("=") {
            let value = self.attr()?;
            ty = ty.or(value.value_type());
            draft.attrs.set("initial_value", value);
        }
        draft.attrs.set(
            "type",
            Attr::Type(ty.ok_or_else(|| self.expected("`:` and a type, or `=` and a value"))?),
        );
        Ok(())
    }

    /// `@name {…} : type` to read, and `@name {…}, %value : type` to write.
    fn variable_access(&mut self, draft: &mut Draft) -> Result<()> {
        draft.attrs.set("name", Attr::String(self.symbol()?, None));
        self.optional_attrs(draft)?;
        if draft.def.kind == OpKind::VariableWrite {
            self.expect(",")?;
            return self.typed_operand(draft);
        }
        self.expect(":")?;
        draft.results.push(self.ty()?);
        Ok(())
    }
}
