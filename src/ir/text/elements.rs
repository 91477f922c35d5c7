//! Constant data as text.

use std::io::{self, Write};
use std::iter::repeat_n;

use super::Writer;
use crate::ir::{Contents, Elements, TypeKind};
use crate::tensor::{ElementType, MxInt8, Scalar, Tensor};

impl Writer<'_> {
    pub(super) fn elements(&mut self, elements: &Elements) -> io::Result<()> {
        match &elements.contents {
            Contents::Dense(tensor) | Contents::TypeFirst(tensor)
                if elements.ty.storage().is_none() && !self.is_rehearsing() =>
            {
                self.micro_scaled(elements, &tensor.unscaled())
            }
            _ => self.contents(elements).and_then(|()| self.type_suffix(Some(&elements.ty))),
        }
    }

    /// Data that was read with its type first stays so. Other data of TOSA's own types is written as
    /// strings, since Arm's translator misreads most that stands after its type.
    fn micro_scaled(&mut self, elements: &Elements, values: &Tensor) -> io::Result<()> {
        let shape = if values.as_splat().is_some() { &[] } else { values.shape() };
        let is_block_scaled = elements.ty.block_scaled().is_some();
        let has_type_first = matches!(elements.contents, Contents::TypeFirst(_))
            || *elements.ty.element().kind() == TypeKind::MxInt8(MxInt8::Builtin)
            || is_block_scaled && self.style.hex_above.is_none();
        if exceeds(shape, self.style.elide_above) && !shape.is_empty() {
            self.put("dense_resource<__elided__")?;
        } else if has_type_first {
            return self.type_first(elements, shape, values);
        } else if is_block_scaled && !shape.is_empty() {
            self.put("dense<")?;
            self.hex(values)?;
        } else {
            self.put("dense<")?;
            self.nested(shape, values.stored_scalars(), |value, text| {
                text.extend(format!("\"0x{:02X}\"", value.bits()).bytes())
            })?;
        }
        self.put(">")?;
        self.type_suffix(Some(&elements.ty))
    }

    /// `dense<tensor<2x!tosa.mxint8> : [1 : i8, 2 : i8]>`. A splat is written in the empty `shape`.
    fn type_first(
        &mut self,
        elements: &Elements,
        shape: &[usize],
        values: &Tensor,
    ) -> io::Result<()> {
        self.put("dense<")?;
        self.ty(&elements.ty)?;
        self.put(" : ")?;
        let suffix = format!(" : {}", values.element_type().written_as());
        self.nested(shape, values.stored_scalars(), |value, text| {
            value.write(text);
            text.extend_from_slice(suffix.as_bytes());
        })?;
        self.put(">")
    }

    /// Everything but the type.
    pub fn contents(&mut self, elements: &Elements) -> io::Result<()> {
        if self.is_rehearsing() {
            return Ok(());
        }
        let shape = elements.ty.static_shape().unwrap_or_default();
        let is_elided = exceeds(&shape, self.style.elide_above);
        match &elements.contents {
            Contents::Opaque(text) => return self.put(text),
            Contents::Strings(_, text) if !is_elided || !text.starts_with(b"dense<[") => {
                return self.put(text);
            }
            Contents::Resource(view) => {
                self.note_resource(&view.resource);
                self.put("dense_resource<")?;
                self.name(&view.resource.name)?;
            }
            Contents::Dense(tensor) if !is_elided || tensor.as_splat().is_some() => {
                self.put("dense<")?;
                self.dense(tensor, true)?;
            }
            Contents::EmptySplat(_, value) => {
                self.put("dense<")?;
                self.scalar(*value)?;
            }
            Contents::Complex(parts) if !is_elided || parts.len() == 2 => {
                self.put("dense<")?;
                self.complex(parts)?;
            }
            Contents::Sparse(parts) if !is_elided => {
                let [indices, values] = &**parts;
                self.put("sparse<")?;
                if indices.len() > 0 {
                    // One number would read back as the index of one value.
                    if values.len() > 1 && values.as_splat().is_none() {
                        self.listed(indices)?;
                    } else {
                        self.dense(indices, false)?;
                    }
                    self.put(", ")?;
                    self.dense(values, true)?;
                }
            }
            _ => self.put("dense_resource<__elided__")?,
        }
        self.put(">")
    }

    fn dense(&mut self, tensor: &Tensor, allow_hex: bool) -> io::Result<()> {
        // Here `ui1` and `si1` are truth values too.
        if tensor.element_type().bits() == 1 && tensor.element_type() != ElementType::I1 {
            return self.dense(&tensor.reinterpreted(ElementType::I1), allow_hex);
        }
        if let Some(value) = tensor.as_splat() {
            return self.scalar(value);
        }
        if allow_hex && exceeds(tensor.shape(), self.style.hex_above) {
            return self.hex(tensor);
        }
        let ty = tensor.element_type();
        let bytes = tensor.to_bytes();
        self.nested(tensor.shape(), bytes.chunks_exact(ty.width()), |element, text| {
            Scalar::from_bytes(ty, element).write(text)
        })
    }

    /// Every element, even of a splat.
    pub(super) fn listed(&mut self, tensor: &Tensor) -> io::Result<()> {
        self.nested(tensor.shape(), tensor.scalars(), |value, text| value.write(text))
    }

    fn complex(&mut self, parts: &Tensor) -> io::Result<()> {
        let shape = &parts.shape()[..parts.shape().len() - 1];
        if parts.len() > 2 && exceeds(shape, self.style.hex_above) {
            return self.hex(parts);
        }
        let parts: Vec<_> = parts.scalars().collect();
        self.nested(shape, parts.chunks(2), |pair, text| {
            text.extend(format!("({},{})", pair[0], pair[1]).bytes())
        })
    }

    /// Writes `items` as lists of lists of the given shape.
    fn nested<T>(
        &mut self,
        shape: &[usize],
        items: impl Iterator<Item = T>,
        write: impl Fn(T, &mut Vec<u8>),
    ) -> io::Result<()> {
        let text = &mut self.scratch;
        text.clear();
        let Some((&row_length, outer)) = shape.split_last() else {
            items.for_each(|item| write(item, text));
            return self.out.write_all(text);
        };
        let mut column = 0;
        let mut row = 0;
        for item in items {
            if column > 0 || row > 0 {
                text.extend(*b", ");
            }
            if column == 0 {
                text.extend(repeat_n(b'[', brackets_at(row, outer)));
            }
            write(item, text);
            column += 1;
            if column == row_length {
                column = 0;
                row += 1;
                text.extend(repeat_n(b']', brackets_at(row, outer)));
            }
            if text.len() > 4096 {
                self.out.write_all(text)?;
                text.clear();
            }
        }
        self.out.write_all(text)
    }

    fn hex(&mut self, tensor: &Tensor) -> io::Result<()> {
        let is_packed = tensor.element_type() == ElementType::I1 && self.style.packs_bools;
        let buffer = if is_packed { tensor.to_packed().into() } else { tensor.to_buffer() };
        self.put("\"0x")?;
        buffer.write_hex(&mut self.out)?;
        self.put("\"")
    }
}

fn exceeds(shape: &[usize], limit: Option<usize>) -> bool {
    limit.is_some_and(|limit| shape.iter().product::<usize>() > limit)
}

/// How many lists open at the start of this row. The same number close after the previous row.
fn brackets_at(mut row: usize, outer_sizes: &[usize]) -> usize {
    let mut count = 1;
    for &size in outer_sizes.iter().rev() {
        if !row.is_multiple_of(size) {
            break;
        }
        row /= size;
        count += 1;
    }
    count
}
