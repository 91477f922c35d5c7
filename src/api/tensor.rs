//! The arguments and results of a function.

use std::io::{self, Write};
use std::sync::Arc;

use bytes::Bytes;

use super::{Error, ErrorKind, Source, npy};
use crate::diagnostic;
use crate::eval;
use crate::formats::text::PrintOptions;
use crate::ir::text::{Style, Writer};
use crate::ir::{Elements, Type};
use crate::tensor::{self, Class, ElementType, Workspace, element_count};

/// An immutable array of numbers. Cloning shares them.
#[derive(Clone, Debug)]
pub struct Tensor {
    pub(super) data: tensor::Tensor,
    /// What an error calls it.
    name: Arc<str>,
    /// Whether it is bytes from a file that does not say what they mean.
    is_untyped: bool,
    /// See [`Self::keeping_bits`].
    keeps_bits: bool,
}

impl Tensor {
    /// From little-endian elements in row-major order. `element_type` is as MLIR writes it, such as
    /// `f32` or `i1`, and each element takes a whole number of bytes.
    pub fn new(element_type: &str, shape: &[usize], bytes: Vec<u8>) -> Result<Self, Error> {
        let Some(ty) = crate::formats::text::element_type(element_type) else {
            return Err(Error::new(
                None,
                format!(
                    "`{element_type}` is not an integer or a float type that a tensor can hold"
                ),
            ));
        };
        if element_count(shape).and_then(|count| count.checked_mul(ty.width())) != Some(bytes.len())
        {
            return Err(Error::new(
                None,
                format!("{} bytes do not fit the shape {shape:?} of {ty}", bytes.len()),
            ));
        }
        Ok(Self::unnamed(tensor::Tensor::from_file(ty, shape, bytes.into())))
    }

    /// From the contents of a `.npy` file, which errors call `name`. They are not copied.
    pub fn from_npy(
        name: &str,
        contents: impl AsRef<[u8]> + Send + 'static,
    ) -> Result<Self, Error> {
        let file =
            Source(Arc::new(diagnostic::Source::binary(name, Bytes::from_owner(contents).into())));
        let npy::Array { data, is_untyped } = npy::read(file.0.text())
            .map_err(|error| Error::in_source(ErrorKind::Input, &file, error))?;
        Ok(Self { data, name: name.into(), is_untyped, keeps_bits: false })
    }

    /// As MLIR writes it.
    pub fn element_type(&self) -> String {
        self.data.element_type().to_string()
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        self.data.shape()
    }

    /// Its elements, as [`Self::new`] takes them. It fails if there is no memory for a huge splat.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        eval::check_size(self.shape(), self.data.element_type().width())
            .map_err(|error| Error::new(None, error.to_string()).of_kind(ErrorKind::Output))?;
        Ok(self.data.to_bytes().into())
    }

    /// Writes it as a `.npy` file. A type that NumPy lacks becomes the next wider one.
    pub fn write_npy(&self, mut out: impl Write) -> io::Result<()> {
        let write = if self.keeps_bits { npy::write_bits } else { npy::write };
        write(&self.data, &mut out)
    }

    /// The same tensor, which [`Self::write_npy`] writes as Arm's reference model does: `bf16` and
    /// narrower floats as their bits, and not as `float32`.
    pub fn keeping_bits(self) -> Self {
        Self { keeps_bits: true, ..self }
    }

    /// Writes it as a `dense<…>` literal, never in hex. Of `options`, only the limit on elements counts.
    pub fn write_text(&self, options: PrintOptions, mut out: impl Write) -> io::Result<()> {
        let style = Style {
            hex_above: None,
            elide_above: options.elide_elements_above,
            ..Style::default()
        };
        let mut writer = Writer::new(&mut out, 1 << 16, style);
        writer.attr(&Elements::dense(self.data.clone()).into())?;
        writer.flush()
    }

    /// It may outlive its model, so it keeps nothing in that one's temporary files.
    pub(super) fn unnamed(data: tensor::Tensor) -> Self {
        Self {
            data: data.loaded(),
            name: "the tensor".into(),
            is_untyped: false,
            keeps_bits: false,
        }
    }

    /// Its elements, which are of the type `element` if the file has only their bits.
    pub(super) fn data_for(&self, element: ElementType) -> tensor::Tensor {
        npy::from_bits(&self.data, self.is_untyped, element).unwrap_or_else(|| self.data.clone())
    }

    /// Why it cannot be held against a result of the type `element`, if it cannot.
    pub(super) fn objection_as_result(&self, element: ElementType) -> Option<String> {
        let found = self.data_for(element).element_type();
        // Wider floats hold the same numbers. Narrower ones would loosen the tolerance.
        let is_wider = !found.is_float()
            || [npy::carrier(element), ElementType::F64].contains(&found)
            || found == ElementType::F32 && element == ElementType::F16;
        let fits =
            found == element || found.class() == element.class() && is_wider && !self.is_untyped;
        (!fits).then(|| format!("{} holds {}", self.name, self.describe(found)))
    }

    fn describe(&self, found: ElementType) -> String {
        if self.is_untyped { "bytes of no type".into() } else { describe(found) }
    }

    /// Its elements as a value of type `ty` holds them, or why it is no such value.
    pub(super) fn as_value_of(
        &self,
        workspace: &Workspace,
        ty: &Type,
    ) -> Result<tensor::Tensor, String> {
        self.convert(workspace, ty).map_err(|why| format!("{} {why}", self.name))
    }

    /// Like [`Self::as_value_of`], but any numbers may become floats, as `2` does in `x * 2`.
    pub(super) fn as_constant_of(
        &self,
        workspace: &Workspace,
        ty: &Type,
    ) -> Result<tensor::Tensor, String> {
        match ty.number().filter(|element| element.is_float() && !self.is_untyped) {
            Some(float) => eval::convert(workspace, &self.data, float).map_err(|it| it.to_string()),
            None => self.as_value_of(workspace, ty),
        }
    }

    fn convert(&self, workspace: &Workspace, ty: &Type) -> Result<tensor::Tensor, String> {
        let element =
            eval::element_of(ty).map_err(|_| "cannot hold that type, as no .npy file can")?;
        let mut data = self.data_for(element);
        // A `.tosa` file has no unsigned types, so its `i8` may stand for `uint8`.
        if let (Some(ElementType::Signless(bits)), ElementType::Unsigned(found)) =
            (ty.number(), data.element_type())
            && bits == found
            && !self.is_untyped
        {
            data = data.reinterpreted(element);
        }
        let found = data.element_type();
        let carrier = npy::carrier(element);
        let is_readable = match element.class() {
            Class::Float => [element, carrier, ElementType::F64].contains(&found),
            // NumPy makes `int64` of Python's numbers, unless it is told otherwise.
            Class::Bool => [element, ElementType::I64].contains(&found),
            Class::Integer => found.class() == Class::Integer,
        };
        if !is_readable || self.is_untyped && found == ElementType::Unsigned(8) {
            let expected = describe(carrier);
            return Err(format!("holds {} where {expected} is expected", self.describe(found)));
        }
        let fits = if ty.dims().is_some() || ty.is_tensor() {
            ty.admits(data.shape())
        } else {
            data.shape() == ty.shape_length().as_slice()
        };
        if !fits {
            return Err(format!("has the shape {:?}", data.shape()));
        }
        if found != element {
            let mut integers = data.stored_scalars().filter_map(|value| value.as_int());
            if let Some(value) = integers.find(|value| !element.range().contains(value)) {
                return Err(format!("holds {value}, which does not fit {element}"));
            }
        }
        eval::convert(workspace, &data, element)
            .map_err(|error| format!("cannot be converted: {error}"))
    }
}

/// By NumPy's name, if it has the type.
fn describe(ty: ElementType) -> String {
    if npy::carrier(ty) == ty { npy::dtype(ty).0 } else { ty.to_string() }
}
