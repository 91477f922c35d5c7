//! The number types that kernels compute in, and conversion of stored elements to and from them.
//!
//! `f64` has more than twice the precision of every narrower format, so adding, multiplying,
//! dividing or taking a root in it and then narrowing is the same as rounding once. That also holds
//! for `f32` and the formats of 16 bits, and it is twice as quick.
//! `i128` holds every integer type, signed or not, with room to notice overflow.

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use multiversion::multiversion;

use super::element::{extend, little_endian};
use super::{ElementType, Scalar};

pub trait Lane: Copy + Default + PartialOrd + Send + Sync + 'static {
    fn of(scalar: Scalar) -> Self;
    fn to_scalar(self, ty: ElementType) -> Scalar;
    fn load(ty: ElementType, bytes: &[u8], lanes: &mut [Self]);
    /// Floats round to nearest even, and NaNs become the positive quiet one. Integers wrap.
    fn store(ty: ElementType, lanes: &[Self], bytes: &mut [u8]);

    #[inline]
    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }
}

impl Lane for i128 {
    fn of(scalar: Scalar) -> Self {
        extend(scalar.ty(), scalar.bits())
    }

    fn to_scalar(self, ty: ElementType) -> Scalar {
        Scalar::from_int(ty, self)
    }

    fn load(ty: ElementType, bytes: &[u8], lanes: &mut [Self]) {
        // As `extend`, with what depends on the type worked out once.
        let mask = ty.mask();
        let sign = if ty.extends_sign() { mask ^ mask >> 1 } else { 0 };
        load_bits(ty, bytes, lanes, |bits| i128::from(bits & mask ^ sign) - i128::from(sign));
    }

    fn store(ty: ElementType, lanes: &[Self], bytes: &mut [u8]) {
        let mask = ty.mask();
        store_bits(ty, lanes, bytes, |lane| lane as u64 & mask);
    }
}

impl Lane for f64 {
    fn of(scalar: Scalar) -> Self {
        scalar.to_float()
    }

    fn to_scalar(self, ty: ElementType) -> Scalar {
        // A format without infinity overflows to NaN, which must be the positive one too.
        let scalar = Scalar::from_float(ty, self);
        if scalar.to_float().is_nan() { Scalar::from_float(ty, f64::NAN) } else { scalar }
    }

    fn load(ty: ElementType, bytes: &[u8], lanes: &mut [Self]) {
        match ty {
            ElementType::F64 => load_each::<8, _>(bytes, lanes, f64::from_bits),
            _ => load_floats(ty, bytes, lanes, f64::from, Self::of),
        }
    }

    fn store(ty: ElementType, lanes: &[Self], bytes: &mut [u8]) {
        match ty {
            ElementType::F64 => store_each::<8, _>(lanes, bytes, |lane| {
                if lane.is_nan() { 0x7FF8 << 48 } else { lane.to_bits() }
            }),
            ElementType::F32 => store_floats(ty, lanes, bytes, |lane| lane as f32),
            _ => store_floats(ty, lanes, bytes, round_to_odd),
        }
    }
}

impl Lane for f32 {
    fn of(scalar: Scalar) -> Self {
        scalar.to_float() as f32
    }

    fn to_scalar(self, ty: ElementType) -> Scalar {
        f64::from(self).to_scalar(ty)
    }

    fn load(ty: ElementType, bytes: &[u8], lanes: &mut [Self]) {
        load_floats(ty, bytes, lanes, |single| single, Self::of);
    }

    fn store(ty: ElementType, lanes: &[Self], bytes: &mut [u8]) {
        store_floats(ty, lanes, bytes, |lane| lane);
    }
}

/// How many f16 values `half` converts in one call.
const HALF_BLOCK: usize = 256;

/// The common formats go by way of `f32`, as vector code.
#[multiversion(targets("x86_64+avx2"))]
fn load_floats<L, W: Fn(f32) -> L, R: Fn(Scalar) -> L>(
    ty: ElementType,
    bytes: &[u8],
    lanes: &mut [L],
    widen: W,
    read_rare: R,
) {
    let single = |bits: u64| widen(f32::from_bits(bits as u32));
    match ty {
        ElementType::F32 => load_each::<4, _>(bytes, lanes, single),
        ElementType::BF16 => load_each::<2, _>(bytes, lanes, |bits| single(bits << 16)),
        ElementType::F16 => load_each::<2, _>(bytes, lanes, |bits| widen(widen_half(bits as u32))),
        _ => load_bits(ty, bytes, lanes, |bits| read_rare(Scalar::from_bits(ty, bits))),
    }
}

/// An `f16` in the place of an `f32` is too small by the difference of their exponents' biases.
#[inline(always)]
fn widen_half(bits: u32) -> f32 {
    const SMALLEST_NORMAL: f32 = 1.0 / (1 << 14) as f32;
    let (sign, rest) = ((bits & 0x8000) << 16, (bits & 0x7FFF) << 13);
    let size = match bits & 0x7C00 {
        0x7C00 => f32::from_bits(rest | 0x7F80_0000),
        0 => f32::from_bits(rest + (113 << 23)) - SMALLEST_NORMAL,
        _ => f32::from_bits(rest + (112 << 23)),
    };
    f32::from_bits(size.to_bits() | sign)
}

/// `narrow` must not change how a lane rounds to `ty`, if that is one of the common formats.
#[multiversion(targets("x86_64+avx2"))]
fn store_floats<L: Lane, N: Fn(L) -> f32>(
    ty: ElementType,
    lanes: &[L],
    bytes: &mut [u8],
    narrow: N,
) {
    let single = |lane| quiet(narrow(lane));
    match ty {
        ElementType::F32 => store_each::<4, _>(lanes, bytes, |lane| single(lane).to_bits().into()),
        ElementType::BF16 => {
            store_each::<2, _>(lanes, bytes, |lane| bf16::from_f32(single(lane)).to_bits().into())
        }
        ElementType::F16 => {
            let (mut singles, mut halves) = ([0.0; HALF_BLOCK], [f16::ZERO; HALF_BLOCK]);
            for (bytes, lanes) in bytes.chunks_mut(2 * HALF_BLOCK).zip(lanes.chunks(HALF_BLOCK)) {
                singles.iter_mut().zip(lanes).for_each(|(it, &lane)| *it = single(lane));
                halves[..lanes.len()].convert_from_f32_slice(&singles[..lanes.len()]);
                store_each::<2, _>(&halves, bytes, |half| half.to_bits().into());
            }
        }
        _ => store_bits(ty, lanes, bytes, |lane| lane.to_scalar(ty).bits()),
    }
}

/// An `f32` that rounds to a 16-bit format as `value` itself would. It keeps 13 bits, the last of
/// which records whether anything was dropped. (`half`'s own `from_f64` misrounds.)
#[inline(always)]
fn round_to_odd(value: f64) -> f32 {
    const DROPPED: u64 = (1 << 40) - 1;
    let bits = value.to_bits();
    f64::from_bits((bits | ((bits & DROPPED) + DROPPED)) & !DROPPED) as f32
}

#[inline(always)]
fn quiet(value: f32) -> f32 {
    f32::from_bits(if value.is_nan() { 0x7FC0_0000 } else { value.to_bits() })
}

fn load_bits<T>(ty: ElementType, bytes: &[u8], lanes: &mut [T], convert: impl Fn(u64) -> T) {
    match ty.width() {
        1 => load_each::<1, T>(bytes, lanes, convert),
        2 => load_each::<2, T>(bytes, lanes, convert),
        4 => load_each::<4, T>(bytes, lanes, convert),
        8 => load_each::<8, T>(bytes, lanes, convert),
        width => (lanes.iter_mut().zip(bytes.chunks_exact(width)))
            .for_each(|(lane, element)| *lane = convert(little_endian(element))),
    }
}

fn store_bits<T: Copy>(ty: ElementType, lanes: &[T], bytes: &mut [u8], convert: impl Fn(T) -> u64) {
    match ty.width() {
        1 => store_each::<1, T>(lanes, bytes, convert),
        2 => store_each::<2, T>(lanes, bytes, convert),
        4 => store_each::<4, T>(lanes, bytes, convert),
        8 => store_each::<8, T>(lanes, bytes, convert),
        width => bytes.chunks_exact_mut(width).zip(lanes).for_each(|(element, &lane)| {
            element.copy_from_slice(&convert(lane).to_le_bytes()[..width]);
        }),
    }
}

#[inline(always)]
fn load_each<const WIDTH: usize, T>(bytes: &[u8], lanes: &mut [T], convert: impl Fn(u64) -> T) {
    for (lane, element) in lanes.iter_mut().zip(bytes.as_chunks::<WIDTH>().0) {
        let mut word = [0; 8];
        word[..WIDTH].copy_from_slice(element);
        *lane = convert(u64::from_le_bytes(word));
    }
}

#[inline(always)]
fn store_each<const WIDTH: usize, T: Copy>(
    lanes: &[T],
    bytes: &mut [u8],
    convert: impl Fn(T) -> u64,
) {
    for (element, &lane) in bytes.as_chunks_mut::<WIDTH>().0.iter_mut().zip(lanes) {
        element.copy_from_slice(&convert(lane).to_le_bytes()[..WIDTH]);
    }
}
