//! Floats as `mlir-opt` prints them.
//!
//! It tries six digits and keeps them if they read back to the same bits. Otherwise it prints as
//! many digits as the format needs if that text has a `.`, and otherwise the bits in hex.
//! `rustc_apfloat` defines the digits. The values that models hold get the same ones here from
//! machine words, twenty times as fast.

use std::hint::select_unpredictable;
use std::io::Write;

use rustc_apfloat::{Float, ieee::Double};

use super::FloatFormat;

const SHORT_DIGITS: u32 = 6;
/// As `f32` needs. With a sign, a point and an exponent, they fit a [`ShortText`].
const MOST_DIGITS: u32 = 9;

pub fn write(format: FloatFormat, bits: u64, out: &mut Vec<u8>) {
    if let Some(text) = short_text(format, bits) {
        return text.append_to(out);
    }
    let value = format.widen(bits);
    let reads_back = |short: f64| format.narrow(short) == bits;
    if !value.is_finite() || !write_with_big_numbers(value, full_digits(format), reads_back, out) {
        let _ = write!(out, "0x{bits:X}");
    }
}

/// What [`write`] writes, if that is decimal and short, and its exact expansion fits 128 bits.
#[inline]
fn short_text(format: FloatFormat, bits: u64) -> Option<ShortText> {
    // The usual format gets a copy of the code in which all that depends on it is constant.
    if format == FloatFormat::F32 {
        short_text_as(FloatFormat::F32, bits)
    } else {
        short_text_as(format, bits)
    }
}

#[inline(always)]
fn short_text_as(format: FloatFormat, bits: u64) -> Option<ShortText> {
    let value = format.widen(bits);
    let exact = Expansion::of(value.abs())?;
    let digits = full_digits(format);
    let full = exact.round(digits.min(MOST_DIGITS));
    if format != FloatFormat::F32 || full.may_be_short() {
        let short = exact.round(SHORT_DIGITS);
        if format.narrow(short.to_f64()?.copysign(value)) == bits {
            return Some(short.trimmed().padded().with_sign(value.is_sign_negative()));
        }
    }
    if digits > MOST_DIGITS {
        return None;
    }
    Some(full.trimmed().bare(digits)?.with_sign(value.is_sign_negative()))
}

/// How many digits tell all values of the format apart.
fn full_digits(format: FloatFormat) -> u32 {
    2 + digits_in(format.precision())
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
    integer: u64,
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
        let integer = significand >> zeros;
        let integer = if exponent > 0 {
            integer.checked_mul(1u64.checked_shl(exponent as u32)?)?
        } else {
            integer
        };
        let places = (-exponent).max(0) as u32;
        let length = u128::from(integer).checked_mul(*FIVES.get(places as usize)?)?.ilog2() + 1;
        Some(Self { integer, places, length })
    }

    /// Not correctly rounded, on purpose: MLIR first cuts off as many digits as it estimates from
    /// the bit length to be surplus, and rounds only what then remains, half up.
    #[inline(always)]
    fn round(&self, digits: u32) -> Decimal {
        let cut = digits_in(self.length.saturating_sub((digits * 196).div_ceil(59)));
        let kept = match self.places.checked_sub(cut).map(|places| FIVES[places as usize]) {
            // Nearly always, one word is enough.
            Some(fives)
                if let Ok(fives) = u64::try_from(fives)
                    && let Some(scaled) = self.integer.checked_mul(fives) =>
            {
                scaled >> cut
            }
            _ => self.without_last(cut),
        };
        // At most two digits too many remain. Selecting is quicker than branching on how many.
        let surplus = [0, 1].map(|more| usize::from(kept >= TENS[digits as usize + more] as u64));
        let surplus = surplus[0] + surplus[1];
        let significand = select_unpredictable(
            surplus == 0,
            kept,
            select_unpredictable(surplus == 1, (kept + 5) / 10, (kept + 50) / 100),
        );
        Decimal { significand, exponent: (cut as usize + surplus) as i32 - self.places as i32 }
    }

    /// Its digits, less the last `cut`.
    #[cold]
    fn without_last(&self, cut: u32) -> u64 {
        (u128::from(self.integer) * FIVES[self.places as usize] / u128::from(10u8).pow(cut)) as u64
    }
}

/// `significand * 10^exponent`.
#[derive(Clone, Copy)]
struct Decimal {
    significand: u64,
    exponent: i32,
}

impl Decimal {
    /// Of an `f32` with nine digits: false if the nearest number of six lies outside its precision.
    fn may_be_short(self) -> bool {
        // Half a step between floats, in units of the ninth digit, and 2 for that digit's rounding.
        // The numbers of six digits are the multiples of 1000.
        let reach = (self.significand >> f32::MANTISSA_DIGITS) + 2;
        self.significand < 100_000_000 || (self.significand + reach) % 1000 <= 2 * reach
    }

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
    fn padded(self) -> ShortText {
        let padding = SHORT_DIGITS as i32 + 1 - self.length();
        let mantissa = ShortText::fixed(
            self.significand * TENS[padding as usize] as u64,
            1,
            SHORT_DIGITS as i32,
        );
        mantissa.with_power(b'e', self.exponent + self.length() - 1, 2)
    }

    /// `12.5`, `0.00125` or `1.25E-7`: scientific where more than three zeros, or more than
    /// `digits` digits, would be needed. `None` for a whole number, which would have no `.`.
    #[inline(always)]
    fn bare(self, digits: u32) -> Option<ShortText> {
        let length = self.length();
        let whole = self.exponent + length;
        if self.exponent > 3 || whole > digits as i32 || whole < -2 {
            let significand = if length == 1 { 10 * self.significand } else { self.significand };
            let mantissa = ShortText::fixed(significand, 1, (length - 1).max(1));
            return Some(mantissa.with_power(b'E', whole - 1, 1));
        }
        (self.exponent < 0)
            .then(|| ShortText::fixed(self.significand, whole.max(1), -self.exponent))
    }
}

/// Up to 15 bytes of text in a register. The first is the lowest, and the rest are zero.
#[derive(Clone, Copy)]
struct ShortText {
    bytes: u128,
    length: usize,
}

impl ShortText {
    /// The `whole + places` digits of `value`, with a `.` between them. Neither count is zero,
    /// and `value` is below 10^9.
    #[inline(always)]
    fn fixed(value: u64, whole: i32, places: i32) -> Self {
        let whole = whole as usize;
        let length = whole + places as usize;

        let high = u128::from(u64::from_le_bytes([b'0'; 8]) + ((value / 100_000_000) << 56));
        let low = u128::from(eight_digits(value % 100_000_000));
        let digits = (high | low << 64) >> (8 * (16 - length));
        let before_point = (1 << (8 * whole)) - 1;
        let point = u128::from(b'.') << (8 * whole);
        Self {
            bytes: digits & before_point | point | (digits & !before_point) << 8,
            length: length + 1,
        }
    }

    fn with(self, byte: u8) -> Self {
        Self { bytes: self.bytes | u128::from(byte) << (8 * self.length), length: self.length + 1 }
    }

    /// Adds an exponent below 100, of at least `width` digits.
    fn with_power(self, letter: u8, power: i32, width: usize) -> Self {
        let size = power.unsigned_abs() as u8;
        let mut text = self.with(letter).with(if power < 0 { b'-' } else { b'+' });
        if size >= 10 || width == 2 {
            text = text.with(b'0' + size / 10);
        }
        text.with(b'0' + size % 10)
    }

    #[inline(always)]
    fn with_sign(self, is_negative: bool) -> Self {
        let negative = Self { bytes: self.bytes << 8 | u128::from(b'-'), length: self.length + 1 };
        select_unpredictable(is_negative, negative, self)
    }

    /// A copy of a fixed size is one instruction, where others are calls.
    #[inline(always)]
    fn append_to(self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        out.extend(self.bytes.to_le_bytes());
        out.truncate(end);
    }
}

/// Eight digits as text, the first in the lowest byte. It halves the number three times over,
/// with all the parts side by side in one word.
#[inline]
fn eight_digits(value: u64) -> u64 {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | ((twos - 10 * tens) << 8) | u64::from_le_bytes([b'0'; 8])
}
