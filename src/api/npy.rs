//! NumPy's `.npy` files.

use std::io::{self, Write};

use crate::storage::Span;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, multispace0, one_of, u64 as natural};
use nom::combinator::{map, opt, value};
use nom::multi::{length_data, many0};
use nom::number::complete::{le_u16, le_u32};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::diagnostic::{Diagnostic, Result};
use crate::eval;
use crate::tensor::{
    Buffer, ElementType, FloatFormat, Scalar, Shape, Tensor, Workspace, element_count,
};

/// The type that holds `ty`'s values in a file. NumPy has no `bf16`, `i4` or `i48`, for instance.
pub fn carrier(ty: ElementType) -> ElementType {
    let bits = ty.bits().next_power_of_two().max(8) as u8;
    match ty {
        ElementType::I1 | ElementType::Float(FloatFormat::F16 | FloatFormat::F64) => ty,
        _ if ty.is_float() => ElementType::F32,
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

/// The descriptor under which Arm's reference model saves the bits of a type that NumPy lacks.
fn descriptor_of_bits(ty: ElementType) -> Option<&'static str> {
    match ty {
        ElementType::BF16 => Some("<V2"),
        ElementType::Float(FloatFormat::F8E4M3FN | FloatFormat::F8E8M0FNU) => Some("<V1"),
        ElementType::Float(FloatFormat::F8E5M2) | ElementType::MxInt8(_) => Some("|u1"),
        _ if is_packed(ty) => Some("|u1"),
        _ => None,
    }
}

/// Whether Arm's reference model packs the elements without gaps, and counts a row in bytes.
fn is_packed(ty: ElementType) -> bool {
    ty.is_float() && ty.bits() < 8
}

/// The array of a file.
pub struct Array {
    pub data: Tensor,
    /// Whether the file leaves open what each byte means, as for most types of `ml_dtypes`.
    pub is_untyped: bool,
}

/// The elements of type `ty` whose bits `bytes` holds. `None` if it holds numbers of its own type,
/// or no such bits.
pub fn from_bits(bytes: &Tensor, is_untyped: bool, ty: ElementType) -> Option<Tensor> {
    let is_bytes = match bytes.element_type() {
        ElementType::Unsigned(8) => ty.is_float() || is_untyped && ty.bits() == 4,
        ElementType::I8 => matches!(ty, ElementType::MxInt8(_)),
        _ => false,
    };
    if !is_bytes || ty.width() != 1 {
        return None;
    }
    if is_packed(ty) && !is_untyped {
        let mut shape = Shape::from_slice(bytes.shape());
        let row = shape.last_mut()?;
        *row = row.checked_mul(8)? / ty.bits() as usize;
        element_count(&shape)?;
        return Tensor::from_packed(ty, &shape, &bytes.to_bytes());
    }
    let elements = bytes.scalars().map(|byte| Scalar::from_bits(ty, byte.bits()));
    Some(Tensor::from_scalars(ty, bytes.shape(), elements))
}

const MAGIC: &[u8] = b"\x93NUMPY";
/// Where the header's length stands, after the magic string and the version.
const HEADER: usize = 8;

/// A value in the header, which is a Python dictionary. Only a structured type has any other.
#[derive(Clone)]
enum Field<'a> {
    Text(&'a [u8]),
    Truth(bool),
    Sizes(Vec<u64>),
}

fn token<'a, T>(
    parser: impl Parser<&'a [u8], Output = T, Error = nom::error::Error<&'a [u8]>>,
) -> impl Parser<&'a [u8], Output = T, Error = nom::error::Error<&'a [u8]>> {
    preceded(multispace0, parser)
}

fn quoted(input: &[u8]) -> IResult<&[u8], &[u8]> {
    token(delimited(one_of("'\""), take_till(|byte| b"'\"".contains(&byte)), one_of("'\"")))
        .parse(input)
}

fn fields(input: &[u8]) -> IResult<&[u8], Vec<(&[u8], Field<'_>)>> {
    // Python 2 wrote an `L` after a long integer.
    let size = terminated(token(natural), (opt(char('L')), opt(token(char(',')))));
    let field = alt((
        map(quoted, Field::Text),
        value(Field::Truth(true), token(tag("True"))),
        value(Field::Truth(false), token(tag("False"))),
        map(delimited(token(char('(')), many0(size), token(char(')'))), Field::Sizes),
    ));
    let entry = terminated(separated_pair(quoted, token(char(':')), field), opt(token(char(','))));
    delimited(token(char('{')), many0(entry), token(char('}'))).parse(input)
}

/// Returns the header's text, and the data after it.
fn split_header(file: &[u8]) -> Result<(&[u8], &[u8])> {
    let parsed: IResult<_, _> = match file.strip_prefix(MAGIC) {
        Some([1, _, rest @ ..]) => length_data(le_u16).parse(rest),
        Some([2 | 3, _, rest @ ..]) => length_data(le_u32).parse(rest),
        _ => return Err(Diagnostic::new(0, "it is not a .npy file")),
    };
    let (data, header) =
        parsed.map_err(|_| Diagnostic::new(file.len(), "it ends inside its header"))?;
    Ok((header, data))
}

/// The type that a descriptor such as `<f4` stands for, and whether it is big-endian.
fn element_type(descriptor: &[u8]) -> Option<(ElementType, bool)> {
    let (is_big_endian, code) = match descriptor {
        [b'<', code @ ..] => (false, code),
        [b'>', code @ ..] => (true, code),
        [b'=' | b'|', code @ ..] | code => (cfg!(target_endian = "big"), code),
    };
    let ty = match *code {
        [b'b', b'1'] | [b'?'] => ElementType::I1,
        [b'i', size @ (b'1' | b'2' | b'4' | b'8')] => ElementType::Signless(8 * (size - b'0')),
        [b'u', size @ (b'1' | b'2' | b'4' | b'8')] => ElementType::Unsigned(8 * (size - b'0')),
        [b'f', b'2'] => ElementType::F16,
        [b'f', b'4'] => ElementType::F32,
        [b'f', b'8'] => ElementType::F64,
        // `ml_dtypes` has only one type for each of these two descriptors, and many for the third.
        [b'V', b'2'] => ElementType::BF16,
        [b'f', b'1'] => ElementType::Float(FloatFormat::F8E5M2),
        [b'V', b'1'] => ElementType::Unsigned(8),
        _ => return None,
    };
    Some((ty, is_big_endian))
}

pub fn read(file: &Span) -> Result<Array> {
    let (header, rest) = split_header(file)?;
    let fields = fields(header).map(|(_, fields)| fields).unwrap_or_default();
    let field =
        |name: &str| fields.iter().find(|(key, _)| *key == name.as_bytes()).map(|(_, field)| field);
    let (
        Some(Field::Text(descriptor)),
        Some(&Field::Truth(is_column_major)),
        Some(Field::Sizes(sizes)),
    ) = (field("descr"), field("fortran_order"), field("shape"))
    else {
        return Err(Diagnostic::new(
            HEADER,
            "its header is damaged, or its type is not a boolean, an integer or a float",
        ));
    };
    let (ty, is_big_endian) = element_type(descriptor).ok_or_else(|| {
        let descriptor = String::from_utf8_lossy(descriptor);
        Diagnostic::new(
            HEADER,
            format!("its type '{descriptor}' is not a boolean, an integer or a float"),
        )
    })?;
    let mut shape: Shape =
        sizes.iter().map(|&size| size.try_into().unwrap_or(usize::MAX)).collect();
    if element_count(&shape).and_then(|count| count.checked_mul(ty.width())) != Some(rest.len()) {
        return Err(Diagnostic::new(
            file.len() - rest.len(),
            format!("its {} bytes of data do not fit the shape {shape:?}", rest.len()),
        ));
    }
    let data: Buffer = if is_big_endian {
        let swapped = rest.chunks(ty.width()).flat_map(|element| element.iter().rev());
        swapped.copied().collect::<Vec<_>>().into()
    } else {
        Buffer::Decoded(file.slice(file.len() - rest.len()..))
    };
    let is_untyped = descriptor.ends_with(b"V1");
    if !is_column_major {
        return Ok(Array { data: Tensor::from_file(ty, &shape, data), is_untyped });
    }
    shape.reverse();
    let axes: Vec<_> = (0..shape.len()).rev().collect();
    let data = eval::transpose(&Workspace::default(), &Tensor::from_file(ty, &shape, data), &axes)
        .map_err(|error| Diagnostic::new(HEADER, error.to_string()))?;
    Ok(Array { data, is_untyped })
}

/// Writes the numbers of `tensor` in their [`carrier`].
pub fn write(tensor: &Tensor, out: &mut dyn Write) -> io::Result<()> {
    let ty = carrier(tensor.element_type());
    let tensor = eval::convert(&Workspace::default(), tensor, ty).map_err(io::Error::other)?;
    eval::check_size(tensor.shape(), ty.width()).map_err(io::Error::other)?;
    // One byte has no order, and Arm's reference model takes no other spelling.
    let order = if ty.width() == 1 { '|' } else { '<' };
    write_header(&format!("{order}{}{}", dtype(ty).1, ty.width()), tensor.shape(), out)?;
    out.write_all(&tensor.to_bytes())
}

/// Like [`write`], but the floats that NumPy lacks keep their bits.
pub fn write_bits(tensor: &Tensor, out: &mut dyn Write) -> io::Result<()> {
    let ty = tensor.element_type();
    let Some(descriptor) = descriptor_of_bits(ty) else { return write(tensor, out) };
    eval::check_size(tensor.shape(), ty.width()).map_err(io::Error::other)?;
    if !is_packed(ty) {
        write_header(descriptor, tensor.shape(), out)?;
        return out.write_all(&tensor.to_bytes());
    }
    let mut shape = Shape::from_slice(tensor.shape());
    let row_bits = shape.pop().and_then(|row| row.checked_mul(ty.bits() as usize));
    // A row that does not fill its last byte has no packed form.
    let Some(row_bits) = row_bits.filter(|bits| bits.is_multiple_of(8)) else {
        return write(tensor, out);
    };
    shape.push(row_bits / 8);
    write_header(descriptor, &shape, out)?;
    out.write_all(&tensor.to_packed())
}

fn write_header(descriptor: &str, shape: &[usize], out: &mut dyn Write) -> io::Result<()> {
    let sizes: Vec<_> = shape.iter().map(usize::to_string).collect();
    let sizes = sizes.join(", ") + if shape.len() == 1 { "," } else { "" };
    let fields =
        format!("{{'descr': '{descriptor}', 'fortran_order': False, 'shape': ({sizes}), }}");
    // The data starts at a multiple of 64 bytes.
    let length = (fields.len() + 11).next_multiple_of(64) - 10;
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&u16::try_from(length).map_err(io::Error::other)?.to_le_bytes())?;
    out.write_all(format!("{fields:0$}\n", length - 1).as_bytes())
}
