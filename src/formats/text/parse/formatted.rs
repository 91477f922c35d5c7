//! The custom forms that a [`Format`] describes.

use super::ops::OpState;
use super::scopes::Reference;
use super::{Few, PROVISIONAL, Parser, tokens};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::dialect::{
    Arity, AttrKind, BodyBuilder, DYNAMIC, Grouping, OpKind, Payload, SEGMENTS, Typing,
    iterator_type, lookup,
};
use crate::formats::text::format::{Directive, Format};
use crate::ir::{Attr, Origin, Type};
use crate::tensor::ElementType;

const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

/// The operands of one group, and those of their types that the text has shown.
#[derive(Clone, Default)]
struct ParsedGroup<'s> {
    references: Few<Reference<'s>>,
    types: Few<Type>,
}

/// What the directives have read that is not part of the op yet.
struct Pending<'s> {
    grouping: &'static Grouping,
    groups: Vec<ParsedGroup<'s>>,
    payload: Option<Payload>,
}

impl OpState {
    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::new(self.position, format!("{}: {message}", self.name))
    }
}

impl<'s> Parser<'s> {
    pub(super) fn formatted(&mut self, state: &mut OpState) -> Result<()> {
        let format = Format::of(state.def.kind).expect("the op has a format string");
        let groups = vec![ParsedGroup::default(); format.grouping.groups.len()];
        let mut pending = Pending { grouping: format.grouping, groups, payload: state.def.payload };
        self.directives(state, &mut pending, &format.directives)?;
        self.resolve_groups(state, &pending)?;
        if matches!(state.def.kind, OpKind::VectorTransferRead | OpKind::VectorTransferWrite) {
            self.complete_transfer(state);
        }
        if let Some(payload) = pending.payload {
            let unsigned = Attr::opaque("#linalg.type_fn<cast_unsigned>");
            let builder = BodyBuilder {
                graph: &mut self.graph,
                release: PROVISIONAL,
                origin: Origin::at(state.position),
                is_unsigned: state.attrs.get("cast") == Some(&unsigned),
            };
            let body = builder.build(payload, &state.operands).ok_or_else(|| {
                state.error(format!("cannot take {}", counted(state.operands.len(), "operand")))
            })?;
            state.regions.push(body);
        }
        Ok(())
    }

    fn resolve_groups(&mut self, state: &mut OpState, pending: &Pending<'s>) -> Result<()> {
        let Pending { grouping, groups, .. } = pending;
        let result = state.results.first().cloned();
        let derive =
            |typing| grouping.derive(typing, |group| groups[group].types.first(), result.as_ref());
        for (parsed, group) in groups.iter().zip(grouping.groups) {
            let derived =
                derive(group.typing).map(|ty| Few::from_elem(ty, parsed.references.len()));
            self.add_operands(
                state,
                &parsed.references,
                derived.as_ref().unwrap_or(&parsed.types),
            )?;
        }
        if let Some(ty) = derive(grouping.results) {
            state.results = Few::from_elem(ty, state.def.results.len());
        } else if let (Typing::Outputs, Some(outputs)) = (grouping.results, groups.last()) {
            state.results = outputs.types.iter().filter(|ty| ty.is_tensor()).cloned().collect();
        }
        if grouping.has_segments() {
            let sizes: Few<_> = groups.iter().map(|group| group.references.len() as i64).collect();
            state.attrs.set(SEGMENTS, Attr::array(ElementType::I32, &sizes));
        }
        Ok(())
    }

    fn directives(
        &mut self,
        state: &mut OpState,
        pending: &mut Pending<'s>,
        directives: &[Directive],
    ) -> Result<()> {
        directives.iter().try_for_each(|directive| self.directive(state, pending, directive))
    }

    fn directive(
        &mut self,
        state: &mut OpState,
        pending: &mut Pending<'s>,
        directive: &Directive,
    ) -> Result<()> {
        let is_single = |group: usize| pending.grouping.groups[group].arity == Arity::One;
        match *directive {
            Directive::Text(text) => self.fixed_text(text)?,
            Directive::Operands(group) if is_single(group) => {
                pending.groups[group].references.push(self.reference()?)
            }
            Directive::Operands(group) => {
                pending.groups[group].references = self.optional_references()?
            }
            Directive::Types(group) if is_single(group) => {
                pending.groups[group].types.push(self.ty()?)
            }
            Directive::Types(group) => pending.groups[group].types = self.separated(Self::ty)?,
            Directive::Property(name, kind) => {
                let value = self.property(pending, kind)?;
                state.attrs.set(name, value);
            }
            Directive::Optional(ref parts) if self.is_at_start_of(parts) => {
                self.directives(state, pending, parts)?
            }
            Directive::Optional(_) => {}
            Directive::Attrs | Directive::MoreAttrs => self.optional_attrs(state)?,
            Directive::Results => state.results = self.separated(Self::ty)?,
            Directive::ResultList => self.result_types(&mut state.results)?,
            Directive::Signature => {
                let signature = self.signature()?;
                let (inputs, results) = signature.signature().unwrap_or_default();
                pending.groups[0].types = inputs.into();
                state.results = results.into();
            }
            Directive::SelectTypes => {
                let mut condition = Type::from(ElementType::I1);
                let mut values = self.ty()?;
                if self.eat(",") {
                    condition = std::mem::replace(&mut values, self.ty()?);
                }
                pending.groups[0].types.push(condition);
                pending.groups[1].types.push(values);
            }
            Directive::Symbol => {
                _ = state.attrs.set("sym_name", Attr::String(self.symbol()?, None))
            }
            Directive::Visibility => {
                let known = |word: &[u8]| VISIBILITIES.into_iter().find(|it| it.as_bytes() == word);
                let visibility = self.one_of(|| VISIBILITIES.into(), known)?;
                state.attrs.set("sym_visibility", Attr::string(visibility));
            }
            Directive::Successor(group) => {
                state.successors.push(self.successor()?);
                if self.eat("(") {
                    pending.groups[group].references = self.optional_references()?;
                    self.expect(":")?;
                    pending.groups[group].types = self.separated(Self::ty)?;
                    self.expect(")")?;
                }
            }
            Directive::Applied | Directive::Subscripts => {
                let is_applied = matches!(directive, Directive::Applied);
                let (map, operands) =
                    if is_applied { self.applied_map()? } else { self.subscripts()? };
                state.attrs.set("map", map);
                pending.groups.last_mut().expect("a map has operands").references = operands;
            }
            Directive::Loop => {
                for (group, operands) in pending.groups.iter_mut().zip(self.affine_loop(state)?) {
                    group.references = operands;
                }
                pending.groups[2].types = state.results.clone();
            }
            Directive::BufferTypes => pending.groups[0].types.push(self.buffer_types(state)?),
            Directive::Initializer => self.initializer(state)?,
            Directive::Traits => self.traits(state)?,
            Directive::Body => state.regions = vec![self.region_of(state, Vec::new())?],
            Directive::Combiner if self.peek() == Some(b'{') => {
                pending.payload = Some(Payload::Apply(self.within("{}", Self::combiner)?))
            }
            Directive::Reducer if pending.payload.is_none() => {
                let arguments = self.list("()", Self::argument)?;
                state.regions = vec![self.region_of(state, arguments)?];
            }
            Directive::Combiner | Directive::Reducer => {}
        }
        Ok(())
    }

    /// Whether the next token is the first of an optional part.
    fn is_at_start_of(&self, parts: &[Directive]) -> bool {
        match parts {
            [Directive::Text(" "), rest @ ..] => self.is_at_start_of(rest),
            [Directive::Text(text), ..] => self.is_at(first_token(text.trim_start())),
            [Directive::Property(_, AttrKind::Numbered(_, cases)), ..] => {
                cases.iter().any(|case| self.is_at(case))
            }
            [Directive::Property(_, AttrKind::String), ..] => self.peek() == Some(b'"'),
            _ => self.peek() == Some(b'%'),
        }
    }

    /// The words and the punctuation of `text`, with any white space between them.
    pub(super) fn fixed_text(&mut self, text: &str) -> Result<()> {
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let token = first_token(rest);
            if !self.is_at(token) {
                return Err(self.expected(&format!("`{token}`")));
            }
            self.advance(token.len());
            rest = rest[token.len()..].trim_start();
        }
        Ok(())
    }

    fn is_at(&self, token: &str) -> bool {
        match self.peek_word() {
            [] => self.rest.starts_with(token.as_bytes()),
            word => word == token.as_bytes(),
        }
    }

    pub(super) fn optional_results(&mut self) -> Result<Few<Type>> {
        let mut types = Few::new();
        if self.eat("->") {
            self.result_types(&mut types)?;
        }
        Ok(types)
    }

    fn property(&mut self, pending: &mut Pending<'s>, kind: AttrKind) -> Result<Attr> {
        let integer = |parser: &mut Self| parser.token("a whole number", tokens::integer);
        Ok(match kind {
            AttrKind::Unit => Attr::Unit,
            AttrKind::Number(ty) => Attr::int(ty, integer(self)?),
            AttrKind::Array(ty, _) => Attr::array(ty, &self.list::<_, Few<_>>("[]", integer)?),
            AttrKind::PartlyStatic(group) => {
                let group = pending.grouping.index_of(group).expect("the op has this group");
                let sizes: Few<_> = self.list("[]", |parser| {
                    if parser.peek() != Some(b'%') {
                        return integer(parser);
                    }
                    pending.groups[group].references.push(parser.reference()?);
                    Ok(DYNAMIC)
                })?;
                Attr::array(ElementType::I64, &sizes)
            }
            AttrKind::Numbered(ty, cases) => {
                let index_of = |word: &[u8]| cases.iter().position(|case| case.as_bytes() == word);
                Attr::int(ty, self.one_of(|| cases.to_vec(), index_of)? as i64)
            }
            AttrKind::Flags(name) => {
                let flags = self.token("flags in `<>`", tokens::balanced)?;
                Attr::opaque([name.as_bytes(), flags].concat())
            }
            _ => self.attr()?,
        })
    }

    /// A dictionary or an alias of one, whose iterator types are strings.
    fn traits(&mut self, state: &mut OpState) -> Result<()> {
        let traits = self.attr()?;
        let Attr::Dictionary(entries) = traits else {
            return Err(state.error(format!("expected a dictionary of traits, found {traits}")));
        };
        state.attrs = (*entries).clone();
        if let Some(iterators) = entries.get("iterator_types").and_then(Attr::as_list) {
            let case = |iterator: &Attr| {
                iterator.as_text().map_or_else(|| iterator.clone(), iterator_type)
            };
            state.attrs.set("iterator_types", Attr::List(iterators.iter().map(case).collect()));
        }
        Ok(())
    }

    fn combiner(&mut self) -> Result<OpKind> {
        let known = nom::combinator::map_opt(tokens::identifier, |name| {
            lookup(name)
                .map(|(def, _)| def)
                .filter(|def| def.grouping.is_some() && def.regions == 0)
        });
        self.token("an op such as `arith.addf`", known).map(|def| def.kind)
    }
}

/// The word that `text` starts with, or else its first character.
fn first_token(text: &str) -> &str {
    let word = text.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(text.len());
    &text[..word.max(1)]
}
