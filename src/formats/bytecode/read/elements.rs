//! Constant data. It stays in the file, unless it is packed into bits.

use std::sync::Arc;

use super::attrs::wide_number;
use super::cursor::Cursor;
use super::entries::{Entries, from_text};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::formats::reading::check_view;
use crate::ir::{Attr, Contents, Elements, Type, TypeKind};
use crate::tensor::{ElementType, Scalar, Shape, Tensor, Workspace};

impl Entries<'_> {
    /// `array<…>`: a type, a count and the bytes.
    pub fn array(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let ty = self.ty(cursor)?;
        let count = cursor.natural()?;
        let data = cursor.blob()?;
        let width = ty.bits().map_or(0, |bits| bits.div_ceil(8));
        if width == 0 || count.checked_mul(width) != Some(data.rest().len()) {
            return Err(misfit(data, &format!("an array of {count} {ty}")));
        }
        if let TypeKind::Number(number) = *ty.kind() {
            return Ok(Attr::Array(Arc::new(Tensor::new(number, &[count], self.file.share(data)))));
        }
        let numbers: Vec<_> = data.rest().chunks(width).map(|it| wide_element(&ty, it)).collect();
        let separator = if count == 0 { "" } else { ": " };
        from_text(data, format!("array<{ty}{separator}{}>", numbers.join(", ")).into_bytes())
    }

    fn static_type(&mut self, cursor: &mut Cursor) -> Result<(Type, Shape)> {
        let start = *cursor;
        let ty = self.ty(cursor)?;
        match ty.static_shape() {
            Some(shape) => Ok((ty, shape)),
            None => Err(start.error(format!("elements need a static shape, found {ty}"))),
        }
    }

    pub fn dense(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let (ty, shape) = self.static_type(cursor)?;
        let data = cursor.blob()?;
        let workspace = self.file.workspace;
        let contents = match (ty.element().kind(), ty.data_element()) {
            (TypeKind::Complex(part), _) if let Some(part) = part.number() => {
                complex(workspace, part, &shape, data.rest())
            }
            (TypeKind::MxInt8(_) | TypeKind::BlockScaled(_), Some(element)) => self
                .tensor(element, &shape, data)
                .map(|values| Contents::TypeFirst(ty.with_own_scales(values).stored_in(workspace))),
            (_, Some(element)) if shape.contains(&0) && data.rest().len() == element.width() => {
                let value = Scalar::from_bytes(element, data.rest());
                Some(Contents::EmptySplat(Tensor::splat(value, &shape), value))
            }
            (_, Some(element)) => self.tensor(element, &shape, data).map(Contents::Dense),
            (_, None) => return wide_dense(&ty, &shape, data),
        };
        let contents = contents.ok_or_else(|| misfit(data, &format!("a {ty}")))?;
        Ok(Elements { ty, contents }.into())
    }

    /// From all elements, or from one that stands for all.
    fn tensor(&self, ty: ElementType, shape: &[usize], data: Cursor) -> Option<Tensor> {
        let bytes = data.rest();
        if ty.bits() == 1
            && !matches!(bytes, [0 | 0xFF])
            && let Some(bools) =
                Tensor::from_packed(ty, shape, self.file.source.text().read(data.range()))
        {
            return Some(bools.stored_in(self.file.workspace));
        }
        if bytes.len() == ty.width() {
            return Some(Tensor::splat(Scalar::from_bytes(ty, bytes), shape));
        }
        let length = shape.iter().product::<usize>().checked_mul(ty.width())?;
        (length == bytes.len()).then(|| Tensor::from_file(ty, shape, self.file.share(data)))
    }

    pub fn strings(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let start = *cursor;
        let (ty, shape) = self.static_type(cursor)?;
        let shape = if cursor.varint()? == 0 { &shape[..] } else { &[] };
        let count = cursor.check_count(shape.iter().product::<usize>() as u64)?;
        let quoted = (0..count).map(|_| Ok(Attr::String(self.text(cursor)?, None).to_text()));
        dense_from_text(start, &ty, shape, quoted.collect::<Result<_>>()?)
    }

    pub fn sparse(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let start = *cursor;
        let (ty, _) = self.static_type(cursor)?;
        let parts = [self.attr(cursor)?, self.attr(cursor)?];
        let [Some(indices), Some(values)] = parts.each_ref().map(Attr::as_elements) else {
            return Err(start.error("the indices and values of sparse elements must be elements"));
        };
        // The text has no room for a count, so its reader checks that the indices fit the values.
        let lists = match indices.ty.dims() {
            Some([Some(0), ..]) => Vec::new(),
            _ => self.sparse_lists(indices, values, start)?,
        };
        from_text(start, [b"sparse<", &lists[..], b"> : ", &Attr::Type(ty).to_text()].concat())
    }

    /// Equal indices are stored as a splat, whose text would be the index of only one value.
    fn sparse_lists(
        &mut self,
        indices: &Elements,
        values: &Elements,
        place: Cursor,
    ) -> Result<Vec<u8>> {
        let values_text = values.data_text(Some(100));
        let is_one_value = match values.tensor() {
            Some(values) => values.as_splat().is_some(),
            None => !values_text.starts_with(b"["),
        };
        let indices_text = if is_one_value {
            indices.data_text(None)
        } else {
            self.count_bytes(indices.tensor().map_or(0, Tensor::len), place)?;
            indices.listed_text().ok_or_else(|| place.error("sparse indices must be numbers"))?
        };
        Ok([indices_text, values_text].join(&b", "[..]))
    }

    pub fn resource(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let start = *cursor;
        let ty = self.ty(cursor)?;
        if *ty.element() == ty {
            return Err(start.error(format!("elements need a type with a shape, found {ty}")));
        }
        let resource = cursor.pick("resource", self.resources)?;
        check_view(resource, &ty, start.position())?;
        Ok(Elements::from_resource(&ty, resource.clone()).into())
    }
}

fn misfit(data: Cursor, what: &str) -> Diagnostic {
    data.error(format!("{} of data cannot be {what}", counted(data.rest().len(), "byte")))
}

fn complex(
    workspace: &Workspace,
    part: ElementType,
    shape: &[usize],
    bytes: &[u8],
) -> Option<Contents> {
    let pair = 2 * part.width();
    let length = shape.iter().product::<usize>().checked_mul(pair)?;
    [pair, length]
        .contains(&bytes.len())
        .then(|| Contents::complex(workspace, part, shape, bytes.to_vec()))
}

/// Data of a type that nothing computes on.
fn wide_dense(ty: &Type, shape: &[usize], data: Cursor) -> Result<Attr> {
    let (number, parts) = match ty.element().kind() {
        TypeKind::Complex(part) => (part, 2),
        _ => (ty.element(), 1),
    };
    let width = parts * number.bits().map_or(0, |bits| bits.div_ceil(8));
    let bytes = data.rest();
    let shape = if bytes.len() == width { &[] } else { shape };
    if width == 0 || shape.iter().product::<usize>().checked_mul(width) != Some(bytes.len()) {
        return Err(misfit(data, &format!("a {ty}")));
    }
    let element = |bytes: &[u8]| {
        let texts: Vec<_> =
            bytes.chunks(width / parts).map(|it| wide_element(number, it)).collect();
        if parts == 1 { texts.concat() } else { format!("({})", texts.join(",")) }.into_bytes()
    };
    dense_from_text(data, ty, shape, bytes.chunks(width).map(element).collect())
}

fn wide_element(ty: &Type, bytes: &[u8]) -> String {
    let word = |bytes: &[u8]| Scalar::from_bytes(ElementType::I64, bytes).bits();
    wide_number(ty, &bytes.chunks(8).map(word).collect::<Vec<_>>())
}

/// Puts the text of each element into lists of `shape`, from the innermost out.
fn dense_from_text(
    place: Cursor,
    ty: &Type,
    shape: &[usize],
    mut items: Vec<Vec<u8>>,
) -> Result<Attr> {
    for &size in shape.iter().rev() {
        let list = |items: &[Vec<u8>]| [b"[", &items.join(&b", "[..])[..], b"]"].concat();
        items = items.chunks(size.max(1)).map(list).collect();
    }
    let ty = Attr::Type(ty.clone()).to_text();
    from_text(place, [b"dense<", &items.concat()[..], b"> : ", &ty].concat())
}
