//! Floats as `mlir-opt` prints them.
//!
//! It tries six digits and keeps them if they read back to the same bits. Otherwise it prints as
//! many digits as the format needs if that text has a `.`, and otherwise the bits in hex.
//! `rustc_apfloat` defines the digits. The values that models hold get the same ones here from
//! 128-bit arithmetic, ten times as fast.

use std::io::Write;

use rustc_apfloat::{Float, ieee::Double};

use super::FloatFormat;

const SHORT_DIGITS: u32 = 6;

pub fn write(format: FloatFormat, bits: u64, out: &mut Vec<u8>) {
    let (value, start) = (format.widen(bits), out.len());
    if value.is_finite() {
        let digits = 2 + digits_in(format.precision());
        let reads_back = |short: f64| format.narrow(short) == bits;
        if write_quickly(value, digits, reads_back, out).is_none() {
            write_with_big_numbers(value, digits, reads_back, out);
        }
    }
    if !out[start..].contains(&b'.') {
        out.truncate(start);
        let _ = write!(out, "0x{bits:X}");
    }
}

/// The decimal digits that `bits` binary ones are sure to hold: log10(2) is just above 59/196.
fn digits_in(bits: u32) -> u32 {
    bits * 59 / 196
}

fn write_with_big_numbers(
    value: f64,
    digits: u32,
    reads_back: impl Fn(f64) -> bool,
    out: &mut Vec<u8>,
) {
    let value = Double::from_bits(value.to_bits().into());
    let short = format!("{value:#width$.digits$}", width = 0, digits = SHORT_DIGITS as usize);
    let text = match short.parse() {
        Ok(read) if reads_back(read) => short,
        _ => format!("{value:.digits$}", digits = digits as usize),
    };
    out.extend(text.bytes());
}

/// `None`, with nothing written, if the exact decimal expansion does not fit 128 bits.
fn write_quickly(
    value: f64,
    digits: u32,
    reads_back: impl Fn(f64) -> bool,
    out: &mut Vec<u8>,
) -> Option<()> {
    let exact = Expansion::of(value.abs())?;
    let short = exact.round(SHORT_DIGITS);
    let is_short = reads_back(short.to_f64()?.copysign(value));
    if value.is_sign_negative() {
        out.push(b'-');
    }
    if is_short {
        short.write_padded(out)
    } else {
        exact.round(digits).write_bare(out)
    }
    Some(())
}

const fn powers<const N: usize>(base: u128) -> [u128; N] {
    let (mut table, mut i) = ([1; N], 1);
    while i < N {
        table[i] = table[i - 1] * base;
        i += 1;
    }
    table
}

static FIVES: [u128; 56] = powers(5);
static TENS: [u128; 39] = powers(10);

/// A float as `integer / 2^places`, which is `integer * 5^places / 10^places`.
struct Expansion {
    integer: u128,
    places: u32,
    /// The length of `integer * 5^places` in bits.
    length: u32,
}

impl Expansion {
    fn of(magnitude: f64) -> Option<Self> {
        if magnitude == 0.0 {
            return Some(Self { integer: 0, places: 0, length: 0 });
        }
        let significand = magnitude.to_bits() & ((1 << 52) - 1) | 1 << 52;
        let zeros = significand.trailing_zeros();
        let exponent = (magnitude.to_bits() >> 52) as i32 - 1075 + zeros as i32;
        let scale = 1u128.checked_shl(exponent.max(0) as u32)?;
        let integer = u128::from(significand >> zeros).checked_mul(scale)?;
        let places = (-exponent).max(0) as u32;
        let length = integer.checked_mul(*FIVES.get(places as usize)?)?.ilog2() + 1;
        Some(Self { integer, places, length })
    }

    /// Not correctly rounded, on purpose: MLIR first cuts off as many digits as it estimates from
    /// the bit length to be surplus, and rounds only what then remains, half up.
    fn round(&self, digits: u32) -> Decimal {
        let cut = digits_in(self.length.saturating_sub((digits * 196).div_ceil(59)));
        let mut significand = match self.places.checked_sub(cut) {
            Some(places) => (self.integer * FIVES[places as usize]) >> cut,
            None => self.integer * FIVES[self.places as usize] / TENS[cut as usize],
        } as u64;
        let mut exponent = cut as i32 - self.places as i32;
        let mut dropped = 0;
        while significand >= TENS[digits as usize] as u64 {
            (significand, dropped, exponent) = (significand / 10, significand % 10, exponent + 1);
        }
        significand += u64::from(dropped >= 5);
        while significand != 0 && significand.is_multiple_of(10) {
            (significand, exponent) = (significand / 10, exponent + 1);
        }
        Decimal { significand, exponent, digits }
    }
}

/// `significand * 10^exponent`, rounded to `digits` digits, with no trailing zeros.
struct Decimal {
    significand: u64,
    exponent: i32,
    digits: u32,
}

impl Decimal {
    /// Correctly rounded, since both factors are exact up to 10^22.
    fn to_f64(&self) -> Option<f64> {
        static SCALES: [f64; 23] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
        ];
        let scale = SCALES.get(self.exponent.unsigned_abs() as usize)?;
        let significand = self.significand as f64;
        Some(if self.exponent < 0 { significand / scale } else { significand * scale })
    }

    /// `1.250000e+02`.
    fn write_padded(&self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let text = buffer.format(self.significand).as_bytes();
        let power = self.exponent + text.len() as i32 - 1;
        let mut padded = *b"0.000000e+00";
        padded[0] = text[0];
        padded[2..=text.len()].copy_from_slice(&text[1..]);
        padded[9] = if power < 0 { b'-' } else { b'+' };
        padded[10] += (power.abs() / 10) as u8;
        padded[11] += (power.abs() % 10) as u8;
        out.extend_from_slice(&padded);
    }

    /// `12.5`, `0.00125` or `1.25E-7`: scientific where more than three zeros would be needed.
    fn write_bare(&self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let text = buffer.format(self.significand).as_bytes();
        let whole = self.exponent + text.len() as i32;
        let mut put = |parts: &[&[u8]]| parts.iter().for_each(|part| out.extend_from_slice(part));
        if self.exponent > 3 || whole > self.digits as i32 || whole < -2 {
            put(&[&text[..1], b".", if text.len() > 1 { &text[1..] } else { b"0" }]);
            let _ = write!(out, "E{:+}", whole - 1);
        } else if self.exponent >= 0 {
            put(&[text, &b"000"[..self.exponent as usize]]);
        } else if whole > 0 {
            put(&[&text[..whole as usize], b".", &text[whole as usize..]]);
        } else {
            put(&[&b"0.00"[..(2 - whole) as usize], text]);
        }
    }
}
