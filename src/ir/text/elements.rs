//! Constant data as text.

use std::io::{self, Write};
use std::sync::Arc;

use super::Writer;
use crate::ir::{Contents, Elements};
use crate::tensor::{Buffer, ElementType, Scalar, Tensor};

impl Writer<'_> {
    /// Everything but the type.
    pub(super) fn elements(&mut self, elements: &Elements) -> io::Result<()> {
        if self.is_rehearsing() {
            return Ok(());
        }
        let shape = elements.ty.static_shape().unwrap_or_default();
        let is_elided = exceeds(&shape, self.style.elide_above);
        match &elements.contents {
            Contents::Opaque(text) => return self.put(text),
            Contents::Resource(view) => {
                if self.seen_resources.insert(Arc::as_ptr(&view.resource)) {
                    self.resources.push(view.resource.clone());
                }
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
                    self.dense(indices, false)?;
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
        self.nested(tensor.shape(), tensor.scalars(), Scalar::write)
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
        let mut index = vec![0; shape.len()];
        let mut opening = shape.len();
        let text = &mut self.scratch;
        text.clear();
        for item in items {
            (0..opening).for_each(|_| text.push(b'['));
            write(item, text);
            opening = 0;
            for (index, &size) in index.iter_mut().zip(shape).rev() {
                *index += 1;
                if *index < size {
                    text.extend_from_slice(b", ");
                    break;
                }
                (*index, opening) = (0, opening + 1);
                text.push(b']');
            }
            if text.len() > 4096 {
                self.out.write_all(text)?;
                text.clear();
            }
        }
        self.out.write_all(text)
    }

    fn hex(&mut self, tensor: &Tensor) -> io::Result<()> {
        let buffer = match tensor.buffer() {
            _ if tensor.element_type() == ElementType::I1 && self.style.packs_bools => {
                let pack =
                    |bools: &[u8]| bools.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1);
                tensor.to_bytes().chunks(8).map(pack).collect::<Vec<u8>>().into()
            }
            Some(buffer) => buffer.clone(),
            None => Buffer::Decoded(tensor.to_bytes()),
        };
        self.put("\"0x")?;
        buffer.write_hex(&mut self.out)?;
        self.put("\"")
    }
}

fn exceeds(shape: &[usize], limit: Option<usize>) -> bool {
    limit.is_some_and(|limit| shape.iter().product::<usize>() > limit)
}
