//! The tables of attributes and types.
//!
//! Any entry may be text. That is how all that is rare is written, and all whose encoding differs
//! between releases.

use std::sync::Arc;

use super::attr_key::{AttrKey, AttrKeys};
use super::numbering::Numbering;
use crate::formats::Pieces;
use crate::formats::bytecode::codes::{AttrCode, TypeCode, WORD_TYPES};
use crate::ir::{
    Attr, Contents, Dim, Elements, Location, LocationKind, Resource, Signedness, Text, Type,
    TypeKind,
};
use crate::tensor::{Buffer, ElementType, Scalar, Tensor, Workspace};

#[derive(Default)]
pub struct Entries {
    pub strings: Numbering<Text>,
    attrs: Table<AttrKey>,
    keys: AttrKeys,
    types: Table<Type>,
    /// Those that an attribute views, each under its name.
    pub resources: Vec<Arc<Resource>>,
    resource_names: Numbering<Text>,
    /// It stores the booleans that have been packed.
    workspace: Workspace,
}

struct Table<T> {
    indices: Numbering<T>,
    sizes: Pieces,
    data: Pieces,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { indices: Numbering::default(), sizes: Pieces::default(), data: Pieces::default() }
    }
}

impl<T: Eq + std::hash::Hash> Table<T> {
    fn add(&mut self, item: T, data: Pieces, is_binary: bool) -> u64 {
        self.sizes.flagged(data.len(), is_binary);
        self.data.append(data);
        self.indices.index(item)
    }
}

/// An entry that starts with `code` and goes on with `numbers`.
pub fn entry(code: u64, numbers: &[u64]) -> Pieces {
    let mut entry = Pieces::default();
    [code].iter().chain(numbers).for_each(|&number| entry.varint(number));
    entry
}

impl Entries {
    pub fn new(workspace: &Workspace) -> Self {
        Self { workspace: workspace.clone(), ..Self::default() }
    }

    pub fn attr(&mut self, attr: &Attr) -> u64 {
        let key = self.keys.key(attr);
        if let Some(index) = self.attrs.indices.find(&key) {
            return index;
        }
        let encoding = self.encode_attr(attr);
        let is_binary = encoding.is_some();
        let data = encoding.unwrap_or_else(|| self.text(attr));
        self.attrs.add(key, data, is_binary)
    }

    pub fn ty(&mut self, ty: &Type) -> u64 {
        if let Some(index) = self.types.indices.find(ty) {
            return index;
        }
        let encoding = self.encode_type(ty);
        let is_binary = encoding.is_some();
        let data = encoding.unwrap_or_else(|| self.text(&Attr::Type(ty.clone())));
        self.types.add(ty.clone(), data, is_binary)
    }

    /// An entry of text. The file gets the resources that it names.
    fn text(&mut self, attr: &Attr) -> Pieces {
        let (text, resources) = attr.to_text_and_resources();
        for resource in &resources {
            self.resource(resource);
        }
        let mut data = Pieces::default();
        data.push(&text);
        data.push(&[0]);
        data
    }

    fn resource(&mut self, resource: &Arc<Resource>) -> u64 {
        let index = self.resource_names.index(resource.name.clone());
        if index == self.resources.len() as u64 {
            self.resources.push(resource.clone());
        }
        index
    }

    pub fn location(&mut self, location: &Location) -> u64 {
        self.attr(&Attr::Location(location.clone()))
    }

    fn name(&mut self, name: &[u8]) -> u64 {
        self.attr(&Attr::string(name))
    }

    /// The sections of sizes and of data. Every entry is filed under the first dialect, `builtin`.
    pub fn take_sections(&mut self) -> (Pieces, Pieces) {
        let attrs = std::mem::take(&mut self.attrs);
        let types = std::mem::take(&mut self.types);
        let counts = [attrs.indices.items().len(), types.indices.items().len()];
        let mut sizes = Pieces::default();
        let mut data = Pieces::default();
        counts.into_iter().for_each(|count| sizes.count(count));
        let groups = [(attrs.sizes, attrs.data), (types.sizes, types.data)];
        for (count, (group_sizes, group_data)) in counts.into_iter().zip(groups) {
            if count > 0 {
                sizes.varint(0);
                sizes.count(count);
                sizes.append(group_sizes);
                data.append(group_data);
            }
        }
        (sizes, data)
    }

    fn encode_attr(&mut self, attr: &Attr) -> Option<Pieces> {
        use AttrCode as Code;
        let start = |code: Code, numbers: &[u64]| entry(code as u64, numbers);
        let mut out;
        match attr {
            Attr::Unit => out = start(Code::Unit, &[]),
            Attr::Type(ty) => out = start(Code::Type, &[self.ty(ty)]),
            // A bare one is text, whose number ties it to its uses in other dialects' text.
            Attr::Distinct(_, inner) if **inner != Attr::Unit => {
                out = start(Code::Distinct, &[self.attr(inner)])
            }
            Attr::String(text, None) => {
                out = start(Code::String, &[self.strings.index(text.clone())])
            }
            Attr::String(text, Some(ty)) => {
                out = start(Code::TypedString, &[self.strings.index(text.clone()), self.ty(ty)])
            }
            Attr::Symbol(path) if path.len() == 1 => {
                out = start(Code::Symbol, &[self.name(&path[0])])
            }
            Attr::Number(number) => out = self.number(*number),
            Attr::List(items) => {
                out = start(Code::List, &[]);
                out.list(items.iter().map(|item| self.attr(item)));
            }
            Attr::Dictionary(entries) => {
                out = start(Code::Dictionary, &[entries.iter().count() as u64]);
                for (name, value) in entries.iter() {
                    out.varint(self.name(name.as_bytes()));
                    out.varint(self.attr(value));
                }
            }
            Attr::Array(array) => {
                let bytes = array.to_bytes();
                let element = self.ty(&array.element_type().into());
                out = start(Code::Array, &[element, array.len() as u64, bytes.len() as u64]);
                out.push(&bytes);
            }
            Attr::Elements(elements) => out = self.elements(elements)?,
            Attr::Location(location) => out = self.encode_location(location)?,
            _ => return None,
        }
        Some(out)
    }

    fn number(&mut self, number: Scalar) -> Pieces {
        let code = if number.ty().is_float() { AttrCode::Float } else { AttrCode::Integer };
        let mut out = entry(code as u64, &[self.ty(&number.ty().into())]);
        if number.ty().bits() <= 8 {
            out.push(&[number.bits() as u8]);
        } else {
            out.signed(number.bits().cast_signed());
        }
        out
    }

    fn elements(&mut self, elements: &Elements) -> Option<Pieces> {
        if let Some(resource) = elements.resource() {
            let index = self.resource(resource);
            return Some(entry(AttrCode::ResourceElements as u64, &[self.ty(&elements.ty), index]));
        }
        let data = match &elements.contents {
            Contents::Dense(tensor) if elements.ty.number().is_some() => {
                dense_data(&self.workspace, tensor)
            }
            Contents::Sparse(parts) if parts[0].len() > 0 && elements.ty.number().is_some() => {
                let [indices, values] =
                    parts.clone().map(|part| self.attr(&Elements::dense(part).into()));
                let ty = self.ty(&elements.ty);
                return Some(entry(AttrCode::SparseElements as u64, &[ty, indices, values]));
            }
            _ => return None,
        };
        let mut out = entry(AttrCode::DenseElements as u64, &[self.ty(&elements.ty)]);
        out.blob(data);
        Some(out)
    }

    fn encode_location(&mut self, location: &Location) -> Option<Pieces> {
        let (code, numbers) = match location.kind() {
            LocationKind::Unknown | LocationKind::Input(_) => (AttrCode::UnknownLocation, vec![]),
            LocationKind::File { name, start, end } if start == end => {
                (AttrCode::FileLocation, vec![self.name(name), start.0 as u64, start.1 as u64])
            }
            LocationKind::File { .. } => return None,
            LocationKind::Named(name, child) => {
                (AttrCode::NamedLocation, vec![self.name(name), self.location(child)])
            }
            LocationKind::CallSite { callee, caller } => {
                (AttrCode::CallSiteLocation, vec![self.location(callee), self.location(caller)])
            }
            LocationKind::Fused { metadata, parts } => {
                let mut numbers = vec![parts.len() as u64];
                numbers.extend(parts.iter().map(|part| self.location(part)));
                numbers.extend(metadata.iter().map(|metadata| self.attr(metadata)));
                match metadata {
                    Some(_) => (AttrCode::FusedLocationWithMetadata, numbers),
                    None => (AttrCode::FusedLocation, numbers),
                }
            }
        };
        Some(entry(code as u64, &numbers))
    }

    fn encode_type(&mut self, ty: &Type) -> Option<Pieces> {
        let integer = |bits: u8, sign: Signedness| {
            entry(TypeCode::Integer as u64, &[u64::from(bits) << 2 | sign as u64])
        };
        Some(match ty.kind() {
            &TypeKind::Number(ElementType::Signless(bits)) => integer(bits, Signedness::Signless),
            &TypeKind::Number(ElementType::Signed(bits)) => integer(bits, Signedness::Signed),
            &TypeKind::Number(ElementType::Unsigned(bits)) => integer(bits, Signedness::Unsigned),
            TypeKind::Number(number) => {
                let name = number.to_string();
                entry(WORD_TYPES.iter().find(|(_, word)| *word == name)?.0, &[])
            }
            TypeKind::Function { inputs, results } => {
                let mut out = entry(TypeCode::Function as u64, &[]);
                out.list(inputs.iter().map(|input| self.ty(input)));
                out.list(results.iter().map(|result| self.ty(result)));
                out
            }
            TypeKind::Tensor { dims: None, element, .. } => {
                entry(TypeCode::UnrankedTensor as u64, &[self.ty(element)])
            }
            TypeKind::Tensor { dims: Some(dims), element, encoding } => {
                self.ranked_tensor(dims, element, encoding.as_ref())
            }
            TypeKind::MemRef { .. } | TypeKind::Tuple(_) => return self.type_with_resource(ty),
            _ => return None,
        })
    }

    fn ranked_tensor(&mut self, dims: &[Dim], element: &Type, encoding: Option<&Attr>) -> Pieces {
        let mut out = match encoding {
            Some(encoding) => entry(TypeCode::EncodedTensor as u64, &[self.attr(encoding)]),
            None => entry(TypeCode::Tensor as u64, &[]),
        };
        out.dims(dims);
        out.varint(self.ty(element));
        out
    }
}

/// A splat is stored once, and a boolean takes a bit.
fn dense_data(workspace: &Workspace, tensor: &Tensor) -> Pieces {
    let mut data = Pieces::default();
    let ty = tensor.element_type();
    match (tensor.as_splat(), tensor.buffer()) {
        (Some(value), _) if ty.bits() == 1 => {
            data.push(&[if value.bits() == 0 { 0 } else { 0xFF }])
        }
        (Some(value), _) => data.push(&value.bits().to_le_bytes()[..ty.width()]),
        (_, Some(buffer)) if ty.bits() > 1 => data.push_shared(buffer),
        _ => data.push_shared(&Buffer::from(tensor.to_packed()).stored_in(workspace)),
    }
    data
}
