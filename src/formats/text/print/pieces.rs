//! The custom forms that a [`Format`] describes.

use std::io::{self, Write};

use super::ops::Implied;
use super::{Few, Printer};
use crate::dialect::format::{
    DYNAMIC, Format, Groups, Notation, Piece, Property, SEGMENTS, iterator_case,
};
use crate::dialect::{Op, Value};
use crate::ir::Attr;
use crate::tensor::ElementType;

/// A cache that `mlir-opt` keeps on named ops, and shows only in generic form.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

impl<'a> Printer<'a, '_> {
    pub(super) fn pieces(&mut self, op: Op<'a>, format: &Format) -> io::Result<()> {
        let groups = op.groups().expect("an op that does not fit is printed in generic form");
        format.pieces.iter().try_for_each(|&piece| self.piece(op, format, &groups, piece))
    }

    fn piece(
        &mut self,
        op: Op<'a>,
        format: &Format,
        groups: &Groups,
        piece: Piece,
    ) -> io::Result<()> {
        let group = |index: usize| groups[index].clone().map(move |operand| op.input(operand));
        let (properties, results) = (op.def().properties, op.results().map(Value::ty));
        match piece {
            Piece::Text(text) => self.out.put(text),
            Piece::Operands(index) => self.values(group(index)),
            Piece::Types(index) => self.out.types(group(index).map(Value::ty)),
            Piece::Typed(index) | Piece::Clause(_, index) | Piece::Subscripts(index)
                if groups[index].is_empty() =>
            {
                Ok(())
            }
            Piece::Subscripts(index) => {
                self.out.put("[")?;
                self.values(group(index))?;
                self.out.put("]")
            }
            Piece::Typed(index) => {
                self.out.put(" ")?;
                self.typed_values(group(index))
            }
            Piece::Clause(word, index) => {
                write!(self.out, " {word}(")?;
                self.typed_values(group(index))?;
                self.out.put(")")
            }
            Piece::Results => self.out.types(results),
            Piece::Arrow if results.len() == 0 => Ok(()),
            Piece::Arrow => self.out.put(" -> ").and_then(|()| self.out.result_types(results)),
            Piece::Signature => self.out.signature(op.operands().map(Value::ty), results),
            Piece::SelectTypes => {
                let condition = Some(op.input(0).ty()).filter(|&ty| ty != ElementType::I1.into());
                self.out.types(condition.into_iter().chain(results))
            }
            Piece::Property(index) => self.property(op, groups, &properties[index]),
            Piece::PropertiesFrom(first) => {
                properties[first..].iter().try_for_each(|each| self.property(op, groups, each))
            }
            Piece::Traits => self.traits(op),
            Piece::Attrs(lead) => {
                let has_traits = format.pieces.contains(&Piece::Traits);
                let is_shown = |name| match properties.iter().find(|each| each.name == name) {
                    Some(property) => has_traits || property.notation != Notation::Entry,
                    None => name == MEMOIZED_MAPS || name == SEGMENTS && format.is_segmented(),
                };
                self.attrs(lead, op.attrs().iter().filter(|&(name, _)| !is_shown(name)))
            }
            Piece::Body => self.nth_region(" ", op, 0, Implied::Nothing),
            Piece::Reducer if combiner(op).is_some() => Ok(()),
            Piece::Reducer => self.reducer(op),
            Piece::Combiner => {
                combiner(op).map_or(Ok(()), |only| write!(self.out, " {{ {} }}", only.name()))
            }
        }
    }

    /// `%a, %b : types`.
    fn typed_values(&mut self, values: impl Iterator<Item = Value<'a>> + Clone) -> io::Result<()> {
        self.values(values.clone())?;
        self.out.put(" : ")?;
        self.out.types(values.map(Value::ty))
    }

    fn property(&mut self, op: Op, groups: &Groups, property: &Property) -> io::Result<()> {
        let attr = op.attrs().get(property.name).filter(|_| property.notation != Notation::Entry);
        let Some(attr) = attr else { return Ok(()) };
        self.out.put(property.lead)?;
        match (property.notation, attr) {
            (Notation::Unit, _) => Ok(()),
            (Notation::Case(_, cases), Attr::Number(index)) => {
                self.out.put(cases[index.bits() as usize])
            }
            (Notation::Flags(prefix), Attr::Opaque(text, _)) => self.out.put(&text[prefix.len()..]),
            (_, Attr::Number(number)) => self.out.scalar(*number),
            (notation, Attr::Array(sizes)) => {
                let mut operands = if let Notation::Mixed(index) = notation {
                    groups[index].clone()
                } else {
                    0..0
                };
                self.out.put("[")?;
                self.out.list(sizes.scalars(), |out, size| {
                    match (size.bits() == DYNAMIC as u64).then(|| operands.next()).flatten() {
                        Some(operand) => self.names.write(op.input(operand).id, out),
                        None => out.scalar(size),
                    }
                })?;
                self.out.put("]")
            }
            _ => self.out.attr(attr),
        }
    }

    fn traits(&mut self, op: Op) -> io::Result<()> {
        let quoted = |item: &Attr| iterator_case(item).map_or_else(|| item.clone(), Attr::string);
        let shown = |property: &Property| match op.attrs().get(property.name)? {
            Attr::List(items) => {
                Some((property.name, Attr::List(items.iter().map(quoted).collect())))
            }
            attr => Some((property.name, attr.clone())),
        };
        let traits: Few<_> = op.def().properties.iter().filter_map(shown).collect();
        self.out.put(" ")?;
        self.out.dictionary(traits.iter().map(|(name, attr)| (*name, attr)))
    }

    fn reducer(&mut self, op: Op) -> io::Result<()> {
        let Some(body) = op.body(0) else { return Ok(()) };
        self.indent += 2;
        self.out.put("\n")?;
        self.start_line()?;
        self.out.put("(")?;
        for (index, &argument) in self.module.arguments(body).iter().enumerate() {
            self.out.put(if index > 0 { ", " } else { "" })?;
            self.argument(argument, self.module.argument_origins(body)[index], None)?;
        }
        self.nth_region(") ", op, 0, Implied::Header)?;
        self.indent -= 2;
        Ok(())
    }
}

/// The one op in a reduction's body, if it takes the result so far and the input, and is yielded.
fn combiner(op: Op<'_>) -> Option<Op<'_>> {
    let (module, body) = (op.module, op.body(0)?);
    let &[input, so_far] = module.arguments(body) else { return None };
    let (only, last) = (module.first_op(body)?, module.last_op(body)?);
    let is_plain = module.next_op(only) == Some(last)
        && module[only].attrs.is_empty()
        && module[only].operands().eq([so_far, input])
        && module[last].operands().eq(module[only].results());
    Some(module.op(only)).filter(|only| is_plain && only.def().format().is_some())
}
