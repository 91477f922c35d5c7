//! The custom forms that a [`Format`] describes.

use std::io::{self, Write};

use super::affine_ops::{fits_loop, map_takes};
use super::{Few, Implied, Printer};
use crate::dialect::{
    AttrKind, DYNAMIC, GroupRanges, Op, OpKind, Param, Place, Presence, Release, SEGMENTS, Slot,
    Value,
};
use crate::formats::text::format::{Directive, Format};
use crate::formats::text::implied;
use crate::ir::{Attr, Elements, Type, TypeKind};
use crate::tensor::ElementType;

/// A cache that `mlir-opt` keeps on named ops, and shows only in generic form.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// An op that is being printed by its format.
#[derive(Clone, Copy)]
struct Formatted<'a, 'f> {
    op: Op<'a>,
    format: &'f Format,
    ranges: &'f GroupRanges,
}

impl<'a> Formatted<'a, '_> {
    fn group(self, index: usize) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let op = self.op;
        self.ranges[index].clone().map(move |operand| op.input(operand))
    }

    fn has_content(self, directive: &Directive) -> bool {
        match *directive {
            Directive::Text(_) | Directive::MoreAttrs => false,
            Directive::Operands(group) | Directive::Types(group) => !self.ranges[group].is_empty(),
            Directive::Property(name, _) => self.op.attrs().get(name).is_some(),
            Directive::Attrs => self.other_attrs().next().is_some(),
            Directive::Results | Directive::ResultList => self.op.results().len() > 0,
            _ => true,
        }
    }

    /// Those that only `{attrs}` shows.
    fn other_attrs(self) -> impl Iterator<Item = (&'a str, &'a Attr)> {
        self.op.attrs().iter().filter(move |&(name, attr)| {
            let is_own = self.op.def().all_slots().any(|slot| slot.name == name);
            let is_shown = is_own && (name == SEGMENTS || self.format.shows(name));
            !is_shown && name != MEMOIZED_MAPS && !self.is_implied(name, attr)
        })
    }

    fn is_implied(self, name: &str, attr: &Attr) -> bool {
        let op = self.op;
        if !matches!(op.kind(), OpKind::VectorTransferRead | OpKind::VectorTransferWrite) {
            return false;
        }
        let types: Vec<_> = op.operands().chain(op.results()).map(|it| it.ty().clone()).collect();
        implied::transfer_attrs(op.kind(), &types).iter().any(|it| it.0 == name && it.1 == *attr)
    }

    /// Whether `directive` reads back as the op has it.
    fn fits(self, directive: &Directive) -> bool {
        let op = self.op;
        let size = |group: usize| self.ranges[group].len();
        match directive {
            Directive::Applied | Directive::Subscripts => {
                map_takes(op, Param::Map, size(self.ranges.len() - 1))
            }
            Directive::Loop => fits_loop(op, [0, 1, 2].map(size)),
            Directive::BufferTypes if op.release() < Release::Llvm20 => {
                let (tensor, memref) = tensor_and_memref(op);
                *tensor == implied::tensor_like(memref)
            }
            Directive::Initializer => {
                let ty = op.attr(Param::Type).and_then(Attr::as_type).map(implied::tensor_like);
                let is_plain =
                    |it: &Elements| it.ty.number().is_some() && Some(&it.ty) == ty.as_ref();
                let value = op.attr(Param::InitialValue).filter(|&value| *value != Attr::Unit);
                value.is_none_or(|value| value.as_elements().is_some_and(|it| is_plain(it)))
            }
            _ => true,
        }
    }

    fn can_show(self, slot: &Slot) -> bool {
        let Place::Attribute(kind) = slot.place else { return true };
        let attr = self.op.attrs().get(slot.name);
        match (kind, attr) {
            (_, None)
                if slot.presence == Presence::Required
                    && slot.releases.contains(self.op.release()) =>
            {
                false
            }
            (_, Some(attr)) if slot.name != SEGMENTS && !kind.accepts(attr) => false,
            (AttrKind::PartlyStatic(group), _) => {
                let sizes =
                    attr.and_then(Attr::to_tensor).into_iter().flat_map(|sizes| sizes.scalars());
                let dynamic = sizes.filter(|size| size.bits() == DYNAMIC as u64).count();
                self.format
                    .grouping
                    .index_of(group)
                    .is_some_and(|group| self.ranges[group].len() == dynamic)
            }
            (AttrKind::Flags(name), Some(attr)) => flags(attr, name).is_some(),
            _ => true,
        }
    }
}

/// Whether the op's format string can say all that there is to say about it.
pub(super) fn fits_format(op: Op) -> bool {
    let (Some(format), Some(ranges)) = (Format::of(op.kind()), op.group_ranges()) else {
        return false;
    };
    let formatted = Formatted { op, format, ranges: &ranges };
    let is_masked = format.grouping.index_of("mask").is_some_and(|mask| !ranges[mask].is_empty());
    op.module[op.id].regions().iter().all(|&region| op.module.blocks(region).len() == 1)
        && format.directives.iter().all(|directive| formatted.fits(directive))
        && !is_masked
        && !has_access_hint_of_24(op)
        && op.def().all_slots().all(|slot| formatted.can_show(slot))
        && op.has_derived_types(format.grouping, &ranges)
}

/// Builds of LLVM 24 differ in how they spell these, and all of them read the generic form.
fn has_access_hint_of_24(op: Op) -> bool {
    let hints = [Param::Alignment, Param::Nontemporal, Param::Invariant];
    op.release() >= Release::Llvm24
        && hints.iter().any(|hint| op.attrs().get(hint.into_str()).is_some())
}

impl<'a> Printer<'a, '_> {
    pub(super) fn formatted(&mut self, op: Op<'a>) -> io::Result<()> {
        let format = Format::of(op.kind()).expect("the op has a format string");
        let ranges = op.group_ranges().expect("an op that does not fit is printed in generic form");
        self.directives(Formatted { op, format, ranges: &ranges }, &format.directives)
    }

    fn directives(
        &mut self,
        formatted: Formatted<'a, '_>,
        directives: &[Directive],
    ) -> io::Result<()> {
        directives.iter().try_for_each(|directive| self.directive(formatted, directive))
    }

    fn directive(&mut self, formatted: Formatted<'a, '_>, directive: &Directive) -> io::Result<()> {
        let op = formatted.op;
        let results = op.results().map(Value::ty);
        match *directive {
            Directive::Text(text) => self.out.put(text),
            Directive::Operands(group) => self.values(formatted.group(group)),
            Directive::Types(group) => self.out.types(formatted.group(group).map(Value::ty)),
            Directive::Property(name, kind) => {
                op.attrs().get(name).map_or(Ok(()), |attr| self.property(formatted, kind, attr))
            }
            Directive::Optional(ref parts)
                if parts.iter().any(|part| formatted.has_content(part)) =>
            {
                self.directives(formatted, parts)
            }
            Directive::Optional(_) => Ok(()),
            Directive::Attrs => self.attrs(" ", formatted.other_attrs()),
            Directive::MoreAttrs => Ok(()),
            Directive::Results => self.out.types(results),
            Directive::ResultList => self.out.result_types(results),
            Directive::Signature => self.out.signature(op.operands().map(Value::ty), results),
            Directive::SelectTypes => {
                let condition = op.input(0).ty();
                let is_plain = *condition.kind() == TypeKind::Number(ElementType::I1);
                self.out.types((!is_plain).then_some(condition).into_iter().chain(results))
            }
            Directive::Symbol => self.out.symbol(op.symbol().unwrap_or_default()),
            Directive::Visibility => self
                .out
                .name(op.attr(Param::SymVisibility).and_then(Attr::as_text).unwrap_or(b"public")),
            Directive::Successor(group) => self.successor(formatted, group),
            Directive::Applied => self.applied_map(op, Param::Map, &Vec::from_iter(op.operands())),
            Directive::Subscripts => {
                self.subscripts(op, &Vec::from_iter(formatted.group(formatted.ranges.len() - 1)))
            }
            Directive::Loop => {
                self.affine_loop(op, [0, 1, 2].map(|index| formatted.group(index).collect()))
            }
            Directive::BufferTypes if op.release() < Release::Llvm20 => {
                self.out.ty(tensor_and_memref(op).1)
            }
            Directive::BufferTypes => {
                self.out.ty(op.input(0).ty())?;
                self.out.put(" to ")?;
                self.out.ty(op.ty())
            }
            Directive::Initializer => match op.attr(Param::InitialValue).map(Attr::as_elements) {
                None => Ok(()),
                Some(None) => self.out.put(" = uninitialized"),
                Some(Some(elements)) => {
                    self.out.put(" = ").and_then(|()| self.out.contents(elements))
                }
            },
            Directive::Traits => self.traits(op),
            Directive::Body => self.nth_region("", op, 0, Implied::Nothing),
            Directive::Combiner => {
                combiner(op).map_or(Ok(()), |only| write!(self.out, " {{ {} }}", only.name()))
            }
            Directive::Reducer if combiner(op).is_some() => Ok(()),
            Directive::Reducer => self.reducer(op),
        }
    }

    fn property(
        &mut self,
        formatted: Formatted<'a, '_>,
        kind: AttrKind,
        attr: &Attr,
    ) -> io::Result<()> {
        match (kind, attr) {
            (AttrKind::Unit, _) => Ok(()),
            (AttrKind::Numbered(_, cases), Attr::Number(index)) => {
                self.out.put(cases[index.bits() as usize])
            }
            (AttrKind::Flags(name), _) => self.out.put(flags(attr, name).unwrap_or_default()),
            (_, Attr::Number(number)) => self.out.scalar(*number),
            (_, Attr::Array(sizes)) => {
                let group = match kind {
                    AttrKind::PartlyStatic(group) => formatted.format.grouping.index_of(group),
                    _ => None,
                };
                let mut operands = group.into_iter().flat_map(|group| formatted.group(group));
                self.out.put("[")?;
                self.out.list(sizes.scalars(), |out, size| {
                    if size.bits() == DYNAMIC as u64
                        && let Some(operand) = operands.next()
                    {
                        self.names.write(operand.id, out)
                    } else {
                        out.scalar(size)
                    }
                })?;
                self.out.put("]")
            }
            _ => self.out.attr(attr),
        }
    }

    /// The last groups of operands go to the successors, one to each.
    fn successor(&mut self, formatted: Formatted<'a, '_>, group: usize) -> io::Result<()> {
        let successors = self.module[formatted.op.id].successors();
        let block = successors[group + successors.len() - formatted.ranges.len()];
        write!(self.out, "^bb{}", self.names.block(block))?;
        if formatted.ranges[group].is_empty() {
            return Ok(());
        }
        self.out.put("(")?;
        self.values(formatted.group(group))?;
        self.out.put(" : ")?;
        self.out.types(formatted.group(group).map(Value::ty))?;
        self.out.put(")")
    }

    /// The iterator types are shown as strings.
    fn traits(&mut self, op: Op) -> io::Result<()> {
        let quoted = |item: &Attr| match flags(item, "#linalg.iterator_type") {
            Some([b'<', case @ .., b'>']) => Attr::string(case),
            _ => item.clone(),
        };
        let mut traits = Few::new();
        for (name, value) in op.properties().into_iter().filter(|(name, _)| *name != SEGMENTS) {
            traits.push(match value.as_list() {
                Some(items) => (name, Attr::List(items.iter().map(quoted).collect())),
                None => (name, value.into_owned()),
            });
        }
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
            self.argument(argument, &self.module.argument_origins(body)[index], None)?;
        }
        self.nth_region(") ", op, 0, Implied::Header)?;
        self.indent -= 2;
        Ok(())
    }
}

/// The types of an op that turns one into the other.
fn tensor_and_memref(op: Op<'_>) -> (&Type, &Type) {
    let (from, to) = (op.input(0).ty(), op.ty());
    if op.kind() == OpKind::ToTensor { (to, from) } else { (from, to) }
}

/// The one op in a reduction's body, if it takes the result so far and the input, and is yielded.
fn combiner(op: Op<'_>) -> Option<Op<'_>> {
    let module = op.module;
    let body = op.body(0)?;
    let &[input, so_far] = module.arguments(body) else { return None };
    let only = module.first_op(body)?;
    let last = module.last_op(body)?;
    let is_plain = module.next_op(only) == Some(last)
        && module[only].attrs().is_empty()
        && module[only].operands().eq([so_far, input])
        && module[last].operands().eq(module[only].results());
    Some(module.op(only)).filter(|only| is_plain && only.def().grouping.is_some())
}

/// The `<…>` of another dialect's attribute, if that is called `name`.
fn flags<'a>(attr: &'a Attr, name: &str) -> Option<&'a [u8]> {
    let Attr::Opaque(text, None) = attr else { return None };
    text.strip_prefix(name.as_bytes()).filter(|flags| flags.starts_with(b"<"))
}
