//! NumPy's `.npy` files.

use std::io::{self, Write};

use bytes::Bytes;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::diagnostic::{Diagnostic, Result};
use crate::eval;
use crate::tensor::{Buffer, ElementType, FloatFormat, Shape, Tensor, element_count};

/// The type that holds `ty`'s values in a file. NumPy has no `bf16`, `i4` or `i48`, for instance.
pub fn carrier(ty: ElementType) -> ElementType {
    let bits = ty.bits().next_power_of_two().max(8) as u8;
    match ty {
        ElementType::I1 | ElementType::Float(FloatFormat::F16 | FloatFormat::F64) => ty,
        ElementType::Float(_) => ElementType::F32,
        ElementType::Unsigned(_) => ElementType::Unsigned(bits),
        _ => ElementType::Signless(bits),
    }
}

/// What NumPy calls a [`carrier`], and the letter that stands for its kind.
pub fn dtype(ty: ElementType) -> (String, char) {
    let (name, letter) = match ty {
        ElementType::I1 => return ("bool".into(), 'b'),
        ElementType::Float(_) => ("float", 'f'),
        ElementType::Unsigned(_) => ("uint", 'u'),
        _ => ("int", 'i'),
    };
    (format!("{name}{}", ty.bits()), letter)
}

/// Where the header's length stands, after the magic string and the version.
const HEADER: usize = 8;

pub fn read(file: &Bytes) -> Result<Tensor> {
    // The header's reader reserves whatever length the file claims for it.
    if let [0x93, b'N', b'U', b'M', b'P', b'Y', 2 | 3, _, a, b, c, d, ref rest @ ..] = file[..]
        && u32::from_le_bytes([a, b, c, d]) as usize > rest.len()
    {
        return Err(Diagnostic::new(file.len(), "it ends inside its header"));
    }
    let mut rest = &file[..];
    let header = NpyHeader::from_reader(&mut rest)
        .map_err(|error| Diagnostic::new(0, format!("it is not a .npy file: {error}")))?;
    let unsupported = || {
        Diagnostic::new(
            HEADER,
            format!("its type {} is not a boolean, an integer or a float", header.dtype().descr()),
        )
    };
    let DType::Plain(plain) = header.dtype() else { return Err(unsupported()) };
    let ty = match (plain.type_char(), plain.size_field()) {
        (TypeChar::Bool, 1) => ElementType::I1,
        (TypeChar::Int, size @ (1 | 2 | 4 | 8)) => ElementType::Signless(8 * size as u8),
        (TypeChar::Uint, size @ (1 | 2 | 4 | 8)) => ElementType::Unsigned(8 * size as u8),
        (TypeChar::Float, 2) => ElementType::F16,
        (TypeChar::Float, 4) => ElementType::F32,
        (TypeChar::Float, 8) => ElementType::F64,
        _ => return Err(unsupported()),
    };
    let mut shape: Shape = header.shape().iter().map(|&size| size as usize).collect();
    if element_count(&shape).and_then(|count| count.checked_mul(ty.width())) != Some(rest.len()) {
        return Err(Diagnostic::new(
            file.len() - rest.len(),
            format!("its {} bytes of data do not fit the shape {shape:?}", rest.len()),
        ));
    }
    let data = match plain.endianness() {
        Endianness::Big => {
            rest.chunks(ty.width()).flat_map(|element| element.iter().rev()).copied().collect()
        }
        _ => file.slice_ref(rest),
    };
    if header.order() == Order::C {
        return Ok(Tensor::new(ty, &shape, Buffer::Decoded(data)));
    }
    shape.reverse();
    let axes: Vec<_> = (0..shape.len()).rev().collect();
    eval::transpose(&Tensor::new(ty, &shape, Buffer::Decoded(data)), &axes)
        .map_err(|error| Diagnostic::new(HEADER, error.to_string()))
}

pub fn write(tensor: &Tensor, out: &mut dyn Write) -> io::Result<()> {
    let ty = carrier(tensor.element_type());
    let tensor = eval::convert(tensor, ty).map_err(io::Error::other)?;
    eval::check_size(tensor.shape(), ty.width()).map_err(io::Error::other)?;
    let sizes: String = tensor.shape().iter().map(|size| format!("{size},")).collect();
    let fields = format!(
        "{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({sizes})}}",
        dtype(ty).1,
        ty.width()
    );
    // The data starts at a multiple of 64 bytes.
    let length = (fields.len() + 11).next_multiple_of(64) - 10;
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(length as u16).to_le_bytes())?;
    out.write_all(format!("{fields:0$}\n", length - 1).as_bytes())?;
    out.write_all(&tensor.to_bytes())
}
