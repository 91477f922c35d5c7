//! The custom forms that a [`Format`] describes.

use super::cursor::lossy;
use super::ops::{Draft, Few};
use super::scopes::Reference;
use super::{PROVISIONAL, Parser, tokens};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::dialect::format::{
    Arity, DYNAMIC, Format, Notation, Piece, Property, SEGMENTS, Typing, iterator_type,
};
use crate::dialect::{BodyBuilder, OpKind, Payload, lookup};
use crate::ir::{Attr, Origin, Type};
use crate::tensor::ElementType;

/// The operands of one group, and those of their types that the text has shown.
#[derive(Clone, Default)]
struct Group<'s> {
    references: Few<Reference<'s>>,
    types: Few<Type>,
}

struct Reading<'s> {
    format: &'static Format,
    groups: Vec<Group<'s>>,
    payload: Option<Payload>,
}

impl Draft {
    /// So that two ops are equal whether or not they spell out a default.
    pub(super) fn drop_default_properties(&mut self) {
        for property in self.def.properties {
            if self
                .attrs
                .get(property.name)
                .is_some_and(|attr| Some(attr) == property.default().as_ref())
            {
                self.attrs.remove(property.name);
            }
        }
    }

    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::new(self.position, format!("{}: {message}", self.name))
    }
}

impl<'s> Parser<'s> {
    pub(super) fn pieces(&mut self, draft: &mut Draft, format: &'static Format) -> Result<()> {
        let groups = vec![Group::default(); format.groups.len()];
        let mut reading = Reading { format, groups, payload: draft.def.payload };
        format.pieces.iter().try_for_each(|&piece| self.piece(draft, &mut reading, piece))?;
        self.resolve_groups(draft, &reading)?;
        if let Some(payload) = reading.payload {
            let unsigned = Attr::opaque("#linalg.type_fn<cast_unsigned>");
            let builder = BodyBuilder {
                graph: &mut self.graph,
                release: PROVISIONAL,
                origin: Origin::at(draft.position),
                is_unsigned: draft.attrs.get("cast") == Some(&unsigned),
            };
            let body = builder.build(payload, &draft.operands).ok_or_else(|| {
                draft.error(format!("cannot take {}", counted(draft.operands.len(), "operand")))
            })?;
            draft.regions.push(body);
        }
        Ok(())
    }

    fn resolve_groups(&mut self, draft: &mut Draft, reading: &Reading<'s>) -> Result<()> {
        let Reading { format, groups, .. } = reading;
        let result = draft.results.first().copied();
        let derive =
            |typing: Typing| typing.derive(|group| groups[group].types.first().copied(), result);
        for (group, &(_, typing)) in groups.iter().zip(format.groups) {
            let derived = derive(typing).map(|ty| Few::from_elem(ty, group.references.len()));
            self.add_operands(draft, &group.references, derived.as_ref().unwrap_or(&group.types))?;
        }
        if let Some(ty) = derive(format.results) {
            draft.results = Few::from_elem(ty, draft.def.results.len());
        } else if let (Typing::Outputs, Some(outputs)) = (format.results, groups.last()) {
            draft.results = outputs.types.iter().copied().filter(|ty| ty.is_tensor()).collect();
        }
        if format.is_segmented() {
            let sizes: Few<_> = groups.iter().map(|group| group.references.len() as i64).collect();
            draft.attrs.set(SEGMENTS, Attr::array(ElementType::I32, &sizes));
        }
        Ok(())
    }

    fn piece(&mut self, draft: &mut Draft, reading: &mut Reading<'s>, piece: Piece) -> Result<()> {
        let (groups, properties) = (&mut reading.groups, draft.def.properties);
        match piece {
            Piece::Text(text) => self.fixed_text(text)?,
            Piece::Operands(index) if reading.format.groups[index].0 == Arity::One => {
                groups[index].references.push(self.reference()?);
            }
            Piece::Operands(index) => groups[index].references = self.optional_references()?,
            Piece::Subscripts(index) => {
                if self.peek() == Some(b'[') {
                    groups[index].references = self.list("[]", Self::reference)?;
                }
            }
            Piece::Types(index) => groups[index].types.push(self.ty()?),
            Piece::Typed(index) => groups[index] = self.typed_group()?,
            Piece::Clause(word, index) => {
                if self.eat_word(word) {
                    groups[index] = self.within("()", Self::typed_group)?;
                }
            }
            Piece::Results => draft.results = self.separated(Self::ty)?,
            Piece::Arrow => draft.results = self.optional_results()?,
            Piece::Signature => self.signature(&mut groups[0].types, &mut draft.results)?,
            Piece::SelectTypes => {
                let first = self.ty()?;
                let (condition, values) = if self.eat(",") {
                    (first, self.ty()?)
                } else {
                    (ElementType::I1.into(), first)
                };
                groups[0].types.push(condition);
                groups[1].types.push(values);
            }
            Piece::Property(index) => self.property(draft, groups, &properties[index])?,
            Piece::PropertiesFrom(first) => {
                for property in &properties[first..] {
                    self.property(draft, groups, property)?;
                }
            }
            Piece::Traits => self.traits(draft)?,
            Piece::Attrs(lead) => {
                if lead.trim().is_empty() || self.is_at(lead) {
                    self.fixed_text(lead)?;
                    self.optional_attrs(draft)?;
                }
            }
            Piece::Body => draft.regions = vec![self.region_of(draft, Vec::new())?],
            Piece::Reducer if reading.payload.is_some() => {}
            Piece::Reducer => {
                let arguments = self.list("()", Self::argument)?;
                draft.regions = vec![self.region_of(draft, arguments)?];
            }
            Piece::Combiner => {
                if self.peek() == Some(b'{') {
                    reading.payload = Some(Payload::Apply(self.within("{}", Self::combiner)?));
                }
            }
        }
        Ok(())
    }

    /// The words and the punctuation of `text`, with any white space between them.
    pub(super) fn fixed_text(&mut self, text: &str) -> Result<()> {
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let word = first_word(rest);
            let token = if word.is_empty() { &rest[..1] } else { word };
            if word.is_empty() {
                self.expect(token)?
            } else {
                self.expect_word(token)?
            }
            rest = rest[token.len()..].trim_start();
        }
        Ok(())
    }

    fn is_at(&self, lead: &str) -> bool {
        self.peek_word() == first_word(lead.trim_start()).as_bytes()
    }

    /// `%a, %b : types`, or nothing.
    fn typed_group(&mut self) -> Result<Group<'s>> {
        let references = self.optional_references()?;
        if references.is_empty() {
            return Ok(Group::default());
        }
        self.expect(":")?;
        Ok(Group { references, types: self.separated(Self::ty)? })
    }

    pub(super) fn optional_results(&mut self) -> Result<Few<Type>> {
        let mut types = Few::new();
        if self.eat("->") {
            self.result_types(&mut types)?;
        }
        Ok(types)
    }

    fn property(
        &mut self,
        draft: &mut Draft,
        groups: &mut [Group<'s>],
        property: &Property,
    ) -> Result<()> {
        let is_there = match property.notation {
            Notation::Entry => false,
            _ if property.is_required => true,
            Notation::Case(_, cases) => cases.iter().any(|case| self.is_at(case)),
            _ => self.is_at(property.lead),
        };
        if !is_there {
            return Ok(());
        }
        self.fixed_text(property.lead)?;
        let integer = |parser: &mut Self| parser.token("a whole number", tokens::integer);
        let value = match property.notation {
            Notation::Entry | Notation::Unit => Attr::Unit,
            Notation::Attr | Notation::Maps(_) => self.attr()?,
            Notation::Integer(ty) => Attr::int(ty, integer(self)?),
            Notation::Integers => {
                Attr::array(ElementType::I64, &self.list::<_, Few<_>>("[]", integer)?)
            }
            Notation::Mixed(index) => {
                let sizes: Few<_> = self.list("[]", |parser| {
                    if parser.peek() != Some(b'%') {
                        return integer(parser);
                    }
                    groups[index].references.push(parser.reference()?);
                    Ok(DYNAMIC)
                })?;
                Attr::array(ElementType::I64, &sizes)
            }
            Notation::Case(ty, cases) => {
                let (position, what) = (self.position(), format!("one of {}", cases.join(", ")));
                let word = self.name(&what)?;
                let index = cases.iter().position(|case| case.as_bytes() == &*word);
                let unknown = || format!("expected {what}, found `{}`", lossy(&word));
                Attr::int(ty, index.ok_or_else(|| Diagnostic::new(position, unknown()))? as i64)
            }
            Notation::Flags(prefix) => {
                let flags = self.token("flags in `<>`", tokens::balanced)?;
                Attr::opaque([prefix.as_bytes(), flags].concat())
            }
        };
        draft.attrs.set(property.name, value);
        Ok(())
    }

    /// A dictionary or an alias of one, whose iterator types are strings.
    fn traits(&mut self, draft: &mut Draft) -> Result<()> {
        let traits = self.attr()?;
        let Attr::Dictionary(entries) = traits else {
            return Err(draft.error(format!("expected a dictionary of traits, found {traits}")));
        };
        draft.attrs = (*entries).clone();
        if let Some(iterators) = entries.get("iterator_types").and_then(Attr::as_list) {
            let case = |iterator: &Attr| {
                iterator.as_text().map_or_else(|| iterator.clone(), iterator_type)
            };
            draft.attrs.set("iterator_types", Attr::List(iterators.iter().map(case).collect()));
        }
        Ok(())
    }

    fn combiner(&mut self) -> Result<OpKind> {
        let known = nom::combinator::map_opt(tokens::identifier, |name| {
            lookup(name)
                .map(|(def, _)| def)
                .filter(|def| def.format().is_some() && def.regions == 0)
        });
        self.token("an op such as `arith.addf`", known).map(|def| def.kind)
    }
}

fn first_word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(text.len())]
}
