//! Ops in generic form, regions and blocks, and what the custom forms share with them.

use std::mem::take;
use std::num::NonZeroU32;

use cranelift_entity::EntityRef;

use super::cursor::lossy;
use super::locations::{Target, Trailing};
use super::scopes::Reference;
use super::{Few, PROVISIONAL, Parser, Spelling, tokens};
use crate::diagnostic::{Diagnostic, Position, Result, Setting, counted};
use crate::dialect::{OpDef, OpKind, Opcode, Releases, lookup};
use crate::formats::text::syntax;
use crate::ir::{Attr, Attrs, BlockId, Name, OpId, Origin, RegionId, Type, ValueId};

/// An op as far as it has been read.
pub(super) struct OpState {
    pub def: &'static OpDef,
    pub name: Name,
    pub position: Position,
    /// Those whose syntax it has kept to so far.
    pub releases: Releases,
    pub operands: Few<ValueId>,
    pub results: Few<Type>,
    pub attrs: Attrs,
    pub regions: Vec<RegionId>,
    pub successors: Vec<BlockId>,
    pub properties: Option<Attr>,
}

impl OpState {
    fn new(def: &'static OpDef, name: Name, position: Position, releases: Releases) -> Self {
        Self {
            def,
            name,
            position,
            releases,
            operands: Few::new(),
            results: Few::new(),
            attrs: Attrs::default(),
            regions: Vec::new(),
            successors: Vec::new(),
            properties: None,
        }
    }
}

/// A block argument that has been read, and that its block may not exist for yet.
pub(super) struct Argument<'s> {
    pub reference: Reference<'s>,
    pub ty: Type,
    pub location: Trailing<'s>,
}

impl<'s> Parser<'s> {
    /// Reads one op into the end of `block`.
    pub(super) fn op(&mut self, block: BlockId) -> Result<()> {
        self.visit();
        let mut names = Few::new();
        if self.peek() == Some(b'%') {
            self.separated_into(&mut names, Self::result_name)?;
            self.expect("=")?;
        }
        let position = self.position();
        let is_custom = self.peek() != Some(b'"');
        let (def, name, named_in) = self.op_name(is_custom)?;
        let releases = if is_custom { named_in & syntax::custom_in(def.kind) } else { named_in };
        let mut state = OpState::new(def, name, position, releases);
        match (is_custom, def.kind) {
            (true, OpKind::Foreign) => state.properties = Some(self.llvm_global(&mut state)?),
            (true, _) => self.custom_form(&mut state)?,
            (false, _) => self.generic_form(&mut state)?,
        }

        let named = names.iter().map(|&(_, count)| count.get() as usize).sum::<usize>();
        if named != 0 && named != state.results.len() {
            let message = format!(
                "{} has {}, but {named} are named",
                state.name,
                counted(state.results.len(), "result")
            );
            return Err(Diagnostic::new(names[0].0.position, message));
        }
        let op = self.create(&mut state, block);
        let differs = state.releases != Releases::ALL && def.kind != OpKind::Foreign;
        if def.is_tosa() || differs || def.has_markers() {
            let releases = state.releases;
            self.spellings.push(Spelling { op, kind: def.kind, named_in, is_custom, releases });
        }
        let location = self.trailing_location()?;
        self.locate(Target::Op(op), location);

        let mut next = self.graph[op].results().next().map_or(0, ValueId::index);
        for &(reference, count) in &names {
            self.define(reference.name, reference.position, ValueId::new(next), count)?;
            next += count.get() as usize;
        }
        Ok(())
    }

    fn create(&mut self, state: &mut OpState, block: BlockId) -> OpId {
        let opcode = Opcode { op: state.def.kind, release: PROVISIONAL };
        let attrs = take(&mut state.attrs);
        let origin = Origin::at(state.position);
        let op =
            self.graph.create_op(opcode, &state.operands, state.results.drain(..), attrs, origin);
        self.graph.place(op, block, None);
        state.regions.iter().for_each(|&region| self.graph.add_region(op, region));
        if !state.successors.is_empty() {
            self.graph[op].extras_mut().successors = take(&mut state.successors);
        }
        if state.def.kind == OpKind::Foreign {
            self.graph[op].extras_mut().name = take(&mut state.name);
            self.graph.set_foreign_properties(op, state.properties.take());
        }
        op
    }

    /// `%name`, or `%name:count` for several results.
    #[inline(always)]
    fn result_name(&mut self) -> Result<(Reference<'s>, NonZeroU32)> {
        let reference = self.value_name()?;
        let positive = nom::combinator::map_opt(nom::character::complete::u32, NonZeroU32::new);
        Ok((
            reference,
            if self.eat(":") {
                self.token("a number of results", positive)?
            } else {
                NonZeroU32::MIN
            },
        ))
    }

    /// Also returns the releases that have this name.
    fn op_name(&mut self, is_custom: bool) -> Result<(&'static OpDef, Name, Releases)> {
        let position = self.position();
        let written = if is_custom {
            self.token("an op", tokens::identifier)?.into()
        } else {
            self.token("an op's name", tokens::quoted_name)?
        };
        let full: &[u8] = match &*written {
            b"module" if is_custom => b"builtin.module",
            b"func" if is_custom => b"func.func",
            b"return" if is_custom => b"func.return",
            b"unrealized_conversion_cast" if is_custom => b"builtin.unrealized_conversion_cast",
            b"call" if is_custom => b"func.call",
            b"call_indirect" if is_custom => b"func.call_indirect",
            b"constant" if is_custom => b"func.constant",
            _ => &written,
        };
        let fail = |message: String| Diagnostic::new(position, message);
        Ok(match lookup(full) {
            Some((def, releases)) => {
                let name = releases.iter().next().map_or(def.name, |release| def.name_in(release));
                (def, name.into(), releases)
            }
            None if full.starts_with(b"tosa.") => {
                return Err(fail(format!("no release has an op called `{}`", lossy(full))));
            }
            None if is_custom && !full.contains(&b'.') => {
                return Err(fail(format!("expected an op, found `{}`", lossy(full))));
            }
            None if is_custom && full != b"llvm.mlir.global" => {
                let error = fail(format!(
                    "`{}` is another dialect's op, which tosa-opt reads only in generic form",
                    lossy(full)
                ));
                return Err(error.advise(&self.conversion_advice(), [Setting::InputRelease(None)]));
            }
            None => {
                let name = str::from_utf8(full)
                    .map_err(|_| fail("an op's name must be UTF-8 text".into()))?;
                (OpKind::Foreign.def(), name.to_owned().into(), Releases::ALL)
            }
        })
    }

    /// How to get text that we can read out of the `mlir-opt` that can read the input.
    fn conversion_advice(&self) -> String {
        let name = Some(self.source.name()).filter(|name| !name.starts_with('<')).unwrap_or("-");
        format!(
            "convert it with `mlir-opt --mlir-print-op-generic {name} -o converted.mlir`, \
             then pass {{}}, where N is that mlir-opt's LLVM release"
        )
    }

    fn generic_form(&mut self, state: &mut OpState) -> Result<()> {
        let mut operands = Few::new();
        self.list_into("()", &mut operands, Self::reference)?;
        if self.peek() == Some(b'[') {
            state.successors = self.list("[]", Self::successor)?;
        }
        if self.eat("<") {
            match state.def.kind {
                OpKind::Foreign => state.properties = Some(self.attr()?),
                _ if self.peek() == Some(b'#') => state.attrs = self.aliased_dictionary()?,
                _ => self.entries(state.def, &mut state.attrs, |parser, _| parser.attr())?,
            }
            self.expect(">")?;
        }
        if self.peek() == Some(b'(') {
            state.regions = self.list("()", |parser| parser.region_of(state, Vec::new()))?;
        }
        self.optional_attrs(state)?;
        self.typed_signature(state, &operands)
    }

    fn aliased_dictionary(&mut self) -> Result<Attrs> {
        let position = self.position();
        match self.attr()? {
            Attr::Dictionary(entries) => Ok(Attrs::clone(&entries)),
            other => Err(Diagnostic::new(
                position,
                format!("expected a dictionary of properties, found {other}"),
            )),
        }
    }

    pub(super) fn optional_attrs(&mut self, state: &mut OpState) -> Result<()> {
        if self.peek() == Some(b'{') && !self.rest.starts_with(b"{-#") {
            self.entries(state.def, &mut state.attrs, |parser, _| parser.attr())?;
        }
        Ok(())
    }

    /// `attributes {…}`, for ops where a bare `{` would start a region.
    pub(super) fn keyword_attrs(&mut self, state: &mut OpState) -> Result<()> {
        if self.eat_word("attributes") {
            self.entries(state.def, &mut state.attrs, |parser, _| parser.attr())?;
        }
        Ok(())
    }

    pub(super) fn optional_references(&mut self) -> Result<Few<Reference<'s>>> {
        if self.peek() == Some(b'%') { self.separated(Self::reference) } else { Ok(Few::new()) }
    }

    /// `: (operand types) -> result types`.
    #[inline(always)]
    pub(super) fn typed_signature(
        &mut self,
        state: &mut OpState,
        operands: &[Reference<'s>],
    ) -> Result<()> {
        self.expect(":")?;
        let signature = self.signature()?;
        let (inputs, results) = signature.signature().unwrap_or_default();
        for ty in results {
            state.results.push(ty.clone());
        }
        self.add_operands(state, operands, inputs)
    }

    #[inline(always)]
    pub(super) fn add_operands(
        &mut self,
        state: &mut OpState,
        operands: &[Reference<'s>],
        types: &[Type],
    ) -> Result<()> {
        if operands.len() != types.len() {
            let operands = counted(operands.len(), "operand");
            let types = counted(types.len(), "operand type");
            return Err(Diagnostic::new(
                state.position,
                format!("{} has {operands}, but {types}", state.name),
            ));
        }
        for (&reference, ty) in operands.iter().zip(types) {
            state.operands.push(self.resolve(reference, ty)?);
        }
        Ok(())
    }

    /// `{ blocks }`. With `arguments`, the first block has those and no label.
    pub(super) fn region_of(
        &mut self,
        owner: &OpState,
        arguments: Vec<Argument<'s>>,
    ) -> Result<RegionId> {
        let start = self.position();
        let region = self.graph.create_region();
        self.expect("{")?;
        self.scopes.enter();
        let mut block = None;
        if !arguments.is_empty() || !matches!(self.peek(), Some(b'^' | b'}')) {
            let entry = self.graph.create_block();
            block = Some(self.start_block(region, entry, arguments)?);
        }
        self.nested(|parser| {
            while !parser.eat("}") {
                match (parser.peek(), block) {
                    (None, _) => {
                        return Err(parser.expected("`}`").note(start, "to close this region"));
                    }
                    (Some(next), Some(block)) if next != b'^' => parser.op(block)?,
                    _ => block = Some(parser.block_header(region)?),
                }
            }
            Ok(())
        })?;
        self.scopes.leave()?;
        if owner.def.kind == OpKind::Function {
            self.scopes.check_resolved(start)?;
        }
        Ok(region)
    }

    fn block_header(&mut self, region: RegionId) -> Result<BlockId> {
        let block = self.label()?;
        let arguments =
            if self.peek() == Some(b'(') { self.list("()", Self::argument)? } else { Vec::new() };
        self.expect(":")?;
        self.start_block(region, block, arguments)
    }

    /// `%name: type loc(…)`.
    pub(super) fn argument(&mut self) -> Result<Argument<'s>> {
        let reference = self.value_name()?;
        self.expect(":")?;
        Ok(Argument { reference, ty: self.ty()?, location: self.trailing_location()? })
    }

    fn start_block(
        &mut self,
        region: RegionId,
        block: BlockId,
        arguments: Vec<Argument<'s>>,
    ) -> Result<BlockId> {
        self.graph.add_block(region, block);
        for (index, Argument { reference, ty, location }) in arguments.into_iter().enumerate() {
            let value = self.graph.add_argument(block, ty, Origin::at(reference.position));
            self.locate(Target::Argument(block, index), location);
            self.define(reference.name, reference.position, value, NonZeroU32::MIN)?;
        }
        Ok(block)
    }

    /// The region's first block, which is made if `{}` left it without one.
    pub(super) fn entry_block(&mut self, region: RegionId) -> BlockId {
        self.graph.blocks(region).first().copied().unwrap_or_else(|| {
            let block = self.graph.create_block();
            self.graph.add_block(region, block);
            block
        })
    }
}
