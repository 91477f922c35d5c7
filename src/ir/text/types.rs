//! Types as text.

use std::io::{self, Write};

use super::{Writer, mentions};
use crate::ir::{Dim, Type, TypeKind};

impl Writer<'_> {
    #[inline]
    pub fn ty(&mut self, ty: &Type) -> io::Result<()> {
        match ty.fixed_text() {
            Some(text) => self.put(text),
            None => self.type_body(ty),
        }
    }

    pub fn types<'t>(&mut self, types: impl IntoIterator<Item = &'t Type>) -> io::Result<()> {
        self.list(types, Self::ty)
    }

    /// `(inputs) -> results`.
    pub fn signature<'t>(
        &mut self,
        inputs: impl Iterator<Item = &'t Type>,
        results: impl ExactSizeIterator<Item = &'t Type> + Clone,
    ) -> io::Result<()> {
        self.put("(")?;
        self.types(inputs)?;
        self.put(") -> ")?;
        self.result_types(results)
    }

    /// One type needs no parentheses, unless it is a function's.
    pub fn result_types<'t>(
        &mut self,
        types: impl ExactSizeIterator<Item = &'t Type> + Clone,
    ) -> io::Result<()> {
        if types.len() == 1 && types.clone().all(|ty| ty.signature().is_none()) {
            return self.types(types);
        }
        self.put("(")?;
        self.types(types)?;
        self.put(")")
    }

    pub(super) fn type_body(&mut self, ty: &Type) -> io::Result<()> {
        let attrs = match ty.kind() {
            TypeKind::Number(number) => return write!(self, "{number}"),
            TypeKind::WideInteger(signedness, bits) => return write!(self, "{signedness}{bits}"),
            TypeKind::RareFloat(format) => return self.put(<&str>::from(format)),
            TypeKind::None => return self.put("none"),
            TypeKind::Quantized(quantized) => return self.quantized(quantized),
            TypeKind::BlockScaled(scaled) => return self.block_scaled(scaled),
            TypeKind::MxInt8(name) => return self.put(<&str>::from(name)),
            TypeKind::Token => return self.put("token"),
            TypeKind::Shape(length) => return write!(self, "!tosa.shape<{length}>"),
            TypeKind::Opaque(text) => return self.opaque(text),
            TypeKind::Function { inputs, results } => {
                return self.signature(inputs.iter(), results.iter());
            }
            TypeKind::Tensor { dims, element, encoding } => {
                self.container("tensor<", dims.as_deref(), &[], element)?;
                encoding.as_slice()
            }
            TypeKind::MemRef { dims, element, attrs } => {
                self.container("memref<", dims.as_deref(), &[], element)?;
                attrs
            }
            TypeKind::Vector { dims, scalable, element } => {
                self.container("vector<", Some(dims), scalable, element)?;
                &[]
            }
            TypeKind::Complex(element) => {
                self.container("complex<", Some(&[]), &[], element)?;
                &[]
            }
            TypeKind::Tuple(types) => {
                self.put("tuple<")?;
                self.types(types)?;
                &[]
            }
        };
        for attr in attrs {
            self.put(", ")?;
            if ty.is_tensor() { self.attr(attr)? } else { self.attr_with_implied_type(attr)? }
        }
        self.put(">")
    }

    fn container(
        &mut self,
        open: &str,
        dims: Option<&[Dim]>,
        scalable: &[bool],
        element: &Type,
    ) -> io::Result<()> {
        self.put(open)?;
        if dims.is_none() {
            self.put("*x")?;
        }
        for (index, dim) in dims.into_iter().flatten().enumerate() {
            match dim {
                Some(size) if scalable.get(index) == Some(&true) => write!(self, "[{size}]x")?,
                Some(size) => write!(self, "{size}x")?,
                None => self.put("?x")?,
            }
        }
        self.ty(element)
    }
}

/// Whether its text is worth keeping. That of an attribute depends on the printer, and that of
/// types that can nest would be kept once for each level.
pub(super) fn has_fixed_text(ty: &Type) -> bool {
    use TypeKind::*;
    let is_flat = |ty: &Type| {
        !matches!(ty.kind(), Tuple(_) | Function { .. } | MemRef { .. } | Complex(_))
            && ty.fixed_text().is_some()
    };
    match ty.kind() {
        Tensor { element, encoding, .. } => encoding.is_none() && is_flat(element),
        MemRef { element, attrs, .. } => attrs.is_empty() && is_flat(element),
        Vector { element, .. } | Complex(element) => is_flat(element),
        Tuple(types) => types.iter().all(is_flat),
        Function { inputs, results } => inputs.iter().chain(results).all(is_flat),
        Number(_) | WideInteger(..) | RareFloat(_) | None | Quantized(_) | BlockScaled(_)
        | Token | MxInt8(_) | Shape(_) => true,
        Opaque(text) => mentions::distinct_ids(text).is_empty(),
    }
}
