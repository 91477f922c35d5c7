//! The two number types that kernels compute in, and conversion of stored elements to and from them.
//!
//! `f64` has more than twice the precision of every narrower format, so adding, multiplying,
//! dividing or taking a root in it and then narrowing is the same as rounding once.
//! `i128` holds every integer type, signed or not, with room to notice overflow.

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use multiversion::multiversion;

use super::element::{extend, little_endian};
use super::{ElementType, FloatFormat, Scalar};

pub trait Lane: Copy + Default + PartialOrd + Send + Sync {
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
        load_bits(ty, bytes, lanes, |bits| extend(ty, bits));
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
            ElementType::F32 => load_f32(bytes, lanes),
            ElementType::F16 => load_f16(bytes, lanes),
            ElementType::BF16 => {
                load_each::<2, _>(bytes, lanes, |bits| FloatFormat::F32.widen(bits << 16))
            }
            _ => load_bits(ty, bytes, lanes, |bits| Scalar::from_bits(ty, bits).to_float()),
        }
    }

    fn store(ty: ElementType, lanes: &[Self], bytes: &mut [u8]) {
        match ty {
            ElementType::F32 => store_f32(lanes, bytes),
            ElementType::F16 => store_f16(lanes, bytes),
            ElementType::BF16 => store_each::<2, _>(lanes, bytes, |lane| {
                bf16::from_f32(round_to_odd(lane)).to_bits().into()
            }),
            _ => store_bits(ty, lanes, bytes, |lane| lane.to_scalar(ty).bits()),
        }
    }
}

/// How many f16 values `half` converts in one call.
const HALF_BLOCK: usize = 256;

#[multiversion(targets("x86_64+avx2"))]
fn load_f32(bytes: &[u8], lanes: &mut [f64]) {
    load_each::<4, _>(bytes, lanes, |bits| FloatFormat::F32.widen(bits));
}

#[multiversion(targets("x86_64+avx2"))]
fn store_f32(lanes: &[f64], bytes: &mut [u8]) {
    for (element, &lane) in bytes.as_chunks_mut().0.iter_mut().zip(lanes) {
        *element = quiet(lane as f32).to_le_bytes();
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn load_f16(bytes: &[u8], lanes: &mut [f64]) {
    let mut halves = [f16::ZERO; HALF_BLOCK];
    let mut singles = [0.0; HALF_BLOCK];
    for (bytes, lanes) in bytes.chunks(2 * HALF_BLOCK).zip(lanes.chunks_mut(HALF_BLOCK)) {
        load_each::<2, _>(bytes, &mut halves, |bits| f16::from_bits(bits as u16));
        halves.convert_to_f32_slice(&mut singles);
        lanes.iter_mut().zip(&singles).for_each(|(lane, &single)| *lane = single.into());
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn store_f16(lanes: &[f64], bytes: &mut [u8]) {
    let mut halves = [f16::ZERO; HALF_BLOCK];
    let mut singles = [0.0; HALF_BLOCK];
    for (bytes, lanes) in bytes.chunks_mut(2 * HALF_BLOCK).zip(lanes.chunks(HALF_BLOCK)) {
        singles.iter_mut().zip(lanes).for_each(|(single, &lane)| *single = round_to_odd(lane));
        halves.convert_from_f32_slice(&singles);
        store_each::<2, _>(&halves, bytes, |half| half.to_bits().into());
    }
}

/// An `f32` that rounds to a 16-bit format as `value` itself would. It keeps 13 bits, the last of
/// which records whether anything was dropped. (`half`'s own `from_f64` misrounds.)
#[inline(always)]
fn round_to_odd(value: f64) -> f32 {
    const DROPPED: u64 = (1 << 40) - 1;
    let bits = value.to_bits();
    quiet(f64::from_bits((bits | ((bits & DROPPED) + DROPPED)) & !DROPPED) as f32)
}

#[inline(always)]
fn quiet(value: f32) -> f32 {
    f32::from_bits(if value.is_nan() { 0x7FC0_0000 } else { value.to_bits() })
}

fn load_bits<T>(ty: ElementType, bytes: &[u8], lanes: &mut [T], convert: impl Fn(u64) -> T) {
    match ty.width() {
        1 => load_each::<1, T>(bytes, lanes, convert),
        4 => load_each::<4, T>(bytes, lanes, convert),
        8 => load_each::<8, T>(bytes, lanes, convert),
        width => (lanes.iter_mut().zip(bytes.chunks_exact(width)))
            .for_each(|(lane, element)| *lane = convert(little_endian(element))),
    }
}

fn store_bits<T: Copy>(ty: ElementType, lanes: &[T], bytes: &mut [u8], convert: impl Fn(T) -> u64) {
    match ty.width() {
        1 => store_each::<1, T>(lanes, bytes, convert),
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
