//! The numbers on which a wrong rule shows, and how each type spells a number.

use half::{bf16, f16};

pub type Element = &'static str;

pub fn is_float(element: &str) -> bool {
    element.contains('f')
}

fn bit_count(element: &str) -> u32 {
    element.trim_start_matches(char::is_alphabetic).parse().unwrap()
}

/// NaN, the infinities, the zeros, the subnormals and the extremes of a type.
pub fn special_values(element: Element) -> Vec<f64> {
    let (largest, smallest) = match element {
        "f16" => (f16::MAX.to_f64(), f16::from_bits(1).to_f64()),
        "bf16" => (bf16::MAX.to_f64(), bf16::from_bits(1).to_f64()),
        "f32" => (f32::MAX.into(), f32::from_bits(1).into()),
        "f64" => (f64::MAX, f64::from_bits(1)),
        "i1" => return vec![0.0, 1.0],
        "i64" => return [extremes("i64"), extremes("i32"), just_beyond("i32")].concat(),
        _ => return extremes(element).into(),
    };
    let magnitudes = [0.0, smallest, largest, f64::INFINITY];
    magnitudes.into_iter().flat_map(|size| [size, -size]).chain([f64::NAN]).collect()
}

/// The largest `i64` rounds up here, and saturates back when it is stored.
pub fn extremes(integer: Element) -> [f64; 2] {
    let bound = 2f64.powi(bit_count(integer).cast_signed() - 1);
    [-bound, bound - 1.0]
}

fn just_beyond(integer: Element) -> [f64; 2] {
    let [lowest, highest] = extremes(integer);
    [lowest - 1.0, highest + 1.0]
}

fn bits(number: f64, element: &str) -> u64 {
    match element {
        "f16" => f16::from_f64(number).to_bits().into(),
        "bf16" => bf16::from_f64(number).to_bits().into(),
        "f32" => (number as f32).to_bits().into(),
        "f64" => number.to_bits(),
        _ => (number as i64).cast_unsigned(),
    }
}

/// As a tensor stores it.
pub fn bytes(number: f64, element: &str) -> Vec<u8> {
    let width = bit_count(element).div_ceil(8) as usize;
    bits(number, element).to_le_bytes()[..width].into()
}

/// As MLIR writes it.
pub fn literal(number: f64, element: Element) -> String {
    match element {
        "i1" => (number != 0.0).to_string(),
        _ if is_float(element) && number == 0.0 => format!("{number:.1}"),
        _ if is_float(element) => format!("0x{:X}", bits(number, element)),
        _ => (number as i64).to_string(),
    }
}
