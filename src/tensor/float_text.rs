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
    // The usual format gets a copy of the code in which all that depends on it is constant.
    if format == FloatFormat::F32 {
        write_as(FloatFormat::F32, bits, out)
    } else {
        write_as(format, bits, out)
    }
}

#[inline(always)]
fn write_as(format: FloatFormat, bits: u64, out: &mut Vec<u8>) {
    let value = format.widen(bits);
    let digits = 2 + digits_in(format.precision());
    let reads_back = |short: f64| format.narrow(short) == bits;
    let is_written = value.is_finite()
        && write_quickly(value, digits, reads_back, out)
            .unwrap_or_else(|| write_with_big_numbers(value, digits, reads_back, out));
    if !is_written {
        let _ = write!(out, "0x{bits:X}");
    }
}

/// The decimal digits that `bits` binary ones are sure to hold: log10(2) is just above 59/196.
fn digits_in(bits: u32) -> u32 {
    bits * 59 / 196
}

/// Returns false, with nothing written, if the text would have no `.`.
#[cold]
fn write_with_big_numbers(
    value: f64,
    digits: u32,
    reads_back: impl Fn(f64) -> bool,
    out: &mut Vec<u8>,
) -> bool {
    let value = Double::from_bits(value.to_bits().into());
    let short = format!("{value:#width$.digits$}", width = 0, digits = SHORT_DIGITS as usize);
    let text = match short.parse() {
        Ok(read) if reads_back(read) => short,
        _ => format!("{value:.digits$}", digits = digits as usize),
    };
    text.contains('.').then(|| out.extend(text.bytes())).is_some()
}

/// The same, but `None` if the exact decimal expansion does not fit 128 bits.
#[inline(always)]
fn write_quickly(
    value: f64,
    digits: u32,
    reads_back: impl Fn(f64) -> bool,
    out: &mut Vec<u8>,
) -> Option<bool> {
    let exact = Expansion::of(value.abs())?;
    let short = exact.round(SHORT_DIGITS);
    let text = if reads_back(short.to_f64()?.copysign(value)) {
        Some(short.trimmed().padded())
    } else {
        exact.round(digits).trimmed().bare(digits)
    };
    Some(text.map(|text| text.append_to(value.is_sign_negative(), out)).is_some())
}

const fn powers<const N: usize>(base: u128) -> [u128; N] {
    let mut table = [1; N];
    let mut i = 1;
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
    #[inline(always)]
    fn of(magnitude: f64) -> Option<Self> {
        if magnitude == 0.0 {
            return Some(Self { integer: 0, places: 0, length: 0 });
        }
        let significand = magnitude.to_bits() & ((1 << 52) - 1) | 1 << 52;
        let zeros = significand.trailing_zeros();
        let exponent = (magnitude.to_bits() >> 52) as i32 - 1075 + zeros as i32;
        if exponent >= 64 {
            return None;
        }
        let integer = u128::from(significand >> zeros) << exponent.max(0);
        let places = (-exponent).max(0) as u32;
        let length = integer.checked_mul(*FIVES.get(places as usize)?)?.ilog2() + 1;
        Some(Self { integer, places, length })
    }

    /// Not correctly rounded, on purpose: MLIR first cuts off as many digits as it estimates from
    /// the bit length to be surplus, and rounds only what then remains, half up.
    #[inline(always)]
    fn round(&self, digits: u32) -> Decimal {
        let cut = digits_in(self.length.saturating_sub((digits * 196).div_ceil(59)));
        let kept = match self.places.checked_sub(cut) {
            Some(places) => (self.integer * FIVES[places as usize]) >> cut,
            None => self.integer * FIVES[self.places as usize] / TENS[cut as usize],
        } as u64;
        // At most two digits too many remain. Selecting is quicker than branching on how many.
        let surplus = [0, 1].map(|more| usize::from(kept >= TENS[digits as usize + more] as u64));
        let surplus = surplus[0] + surplus[1];
        let significand = [kept, (kept + 5) / 10, (kept + 50) / 100][surplus];
        Decimal { significand, exponent: (cut as usize + surplus) as i32 - self.places as i32 }
    }
}

/// `significand * 10^exponent`.
#[derive(Clone, Copy)]
struct Decimal {
    significand: u64,
    exponent: i32,
}

impl Decimal {
    /// Correctly rounded, since both factors are exact up to 10^22.
    fn to_f64(self) -> Option<f64> {
        static SCALES: [f64; 23] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
        ];
        let scale = SCALES.get(self.exponent.unsigned_abs() as usize)?;
        let significand = self.significand as f64;
        Some(if self.exponent < 0 { significand / scale } else { significand * scale })
    }

    #[inline(always)]
    fn trimmed(mut self) -> Self {
        while self.significand.is_multiple_of(10) && self.significand != 0 {
            self = Self { significand: self.significand / 10, exponent: self.exponent + 1 };
        }
        self
    }

    fn length(self) -> i32 {
        self.significand.checked_ilog10().unwrap_or(0) as i32 + 1
    }

    /// `1.250000e+02`.
    fn padded(self) -> Text {
        let padding = SHORT_DIGITS as i32 + 1 - self.length();
        let mantissa =
            Text::fixed(self.significand * TENS[padding as usize] as u64, 1, SHORT_DIGITS as i32);
        mantissa.with_power(b'e', self.exponent + self.length() - 1, 2)
    }

    /// `12.5`, `0.00125` or `1.25E-7`: scientific where more than three zeros, or more than
    /// `digits` digits, would be needed. `None` for a whole number, which would have no `.`.
    #[inline(always)]
    fn bare(self, digits: u32) -> Option<Text> {
        let whole = self.exponent + self.length();
        if self.exponent > 3 || whole > digits as i32 || whole < -2 {
            let significand =
                if self.length() == 1 { 10 * self.significand } else { self.significand };
            return Some(Text::fixed(significand, 1, (self.length() - 1).max(1)).with_power(
                b'E',
                whole - 1,
                1,
            ));
        }
        (self.exponent < 0).then(|| Text::fixed(self.significand, whole.max(1), -self.exponent))
    }
}

/// A number's text. Copies of a fixed size compile to a few instructions; others are calls.
struct Text {
    bytes: [u8; 64],
    length: usize,
}

impl Text {
    /// The last `whole + places` digits of `value`, which are at most 24, with a `.` between them.
    #[inline(always)]
    fn fixed(value: u64, whole: i32, places: i32) -> Self {
        let whole = whole as usize;
        let places = places as usize;
        let mut digits = [b'0'; 48];
        let high = value / 100_000_000;
        let low = value % 100_000_000;
        digits[16..24].copy_from_slice(&eight_digits(low));
        if high < 10 {
            digits[15] += high as u8;
        } else {
            digits[8..16].copy_from_slice(&eight_digits(high % 100_000_000));
            digits[..8].copy_from_slice(&eight_digits(high / 100_000_000));
        }
        let mut bytes = [0; 64];
        bytes[..24].copy_from_slice(&digits[24 - places - whole..][..24]);
        bytes[whole] = b'.';
        bytes[whole + 1..][..24].copy_from_slice(&digits[24 - places..][..24]);
        Self { bytes, length: whole + 1 + places }
    }

    /// Adds an exponent below 100, of at least `width` digits.
    fn with_power(mut self, letter: u8, power: i32, width: usize) -> Self {
        let size = power.unsigned_abs() as u8;
        let sign = if power < 0 { b'-' } else { b'+' };
        let digits = &[b'0' + size / 10, b'0' + size % 10][usize::from(size < 10 && width < 2)..];
        for &byte in [letter, sign].iter().chain(digits) {
            self.bytes[self.length] = byte;
            self.length += 1;
        }
        self
    }

    #[inline(always)]
    fn append_to(&self, is_negative: bool, out: &mut Vec<u8>) {
        let start = out.len() + usize::from(is_negative);
        out.push(b'-');
        out.truncate(start);
        out.extend_from_slice(&self.bytes[..32]);
        out.truncate(start + self.length);
    }
}

/// Halves the number three times over, with all the parts side by side in one word.
#[inline]
fn eight_digits(value: u64) -> [u8; 8] {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    (tens | ((twos - 10 * tens) << 8) | u64::from_le_bytes([b'0'; 8])).to_le_bytes()
}
