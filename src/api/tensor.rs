//! The arguments and results of a function.

use std::io::{self, Write};
use std::sync::Arc;

use bytes::Bytes;

use super::{Error, Source, npy};
use crate::diagnostic;
use crate::eval;
use crate::formats::text::PrintOptions;
use crate::ir::text::{Style, Writer};
use crate::ir::{Elements, Type};
use crate::tensor::{self, ElementType, element_count};

/// An immutable array of numbers. Cloning shares them.
#[derive(Clone, Debug)]
pub struct Tensor {
    pub(super) data: tensor::Tensor,
    /// What an error calls it.
    name: Arc<str>,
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
        let data = npy::read(file.0.text()).map_err(|error| Error::in_source(&file, error))?;
        Ok(Self { data, name: name.into() })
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
            .map_err(|error| Error::new(None, error.to_string()))?;
        Ok(self.data.to_bytes().into())
    }

    /// Writes it as a `.npy` file. A type that NumPy lacks becomes the next wider one.
    pub fn write_npy(&self, mut out: impl Write) -> io::Result<()> {
        npy::write(&self.data, &mut out)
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

    pub(super) fn unnamed(data: tensor::Tensor) -> Self {
        Self { data, name: "the tensor".into() }
    }

    /// Its elements as a value of type `ty` holds them, or why it is no such value.
    pub(super) fn as_value_of(&self, ty: &Type) -> Result<tensor::Tensor, String> {
        self.convert(ty).map_err(|why| format!("{} {why}", self.name))
    }

    fn convert(&self, ty: &Type) -> Result<tensor::Tensor, String> {
        let element =
            eval::element_of(ty).map_err(|_| "cannot hold that type, as no .npy file can")?;
        let found = self.data.element_type();
        let carrier = npy::carrier(element);
        // These are what NumPy makes of Python's numbers, unless it is told otherwise.
        let default = if element.is_float() { ElementType::F64 } else { ElementType::I64 };
        if ![element, carrier, default].contains(&found) {
            return Err(format!(
                "holds {} where {} is expected",
                describe(found),
                describe(carrier)
            ));
        }
        let fits = if ty.dims().is_some() || ty.is_tensor() {
            ty.admits(self.shape())
        } else {
            self.shape() == ty.shape_length().as_slice()
        };
        if !fits {
            return Err(format!("has the shape {:?}", self.shape()));
        }
        if found != element {
            let mut integers = self.data.stored_scalars().filter_map(|value| value.as_int());
            if let Some(value) = integers.find(|value| !element.range().contains(value)) {
                return Err(format!("holds {value}, which does not fit {element}"));
            }
        }
        eval::convert(&self.data, element).map_err(|error| format!("cannot be converted: {error}"))
    }
}

/// By NumPy's name, if it has the type.
fn describe(ty: ElementType) -> String {
    if npy::carrier(ty) == ty { npy::dtype(ty).0 } else { ty.to_string() }
}
