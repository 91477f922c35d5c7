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
use super::decimal::{Decimal, Digits, TENS};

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
    let start = out.len();
    // The first byte is the minus sign. A positive number overwrites it.
    out.extend([b'-'; 1 + size_of::<Field>()]);
    let after_sign = start + usize::from(format.widen(bits).is_sign_negative());
    let field = out[after_sign..].first_chunk_mut().expect("the room was just made");
    match lay_out_magnitude(format, bits, field) {
        Some(length) => out.truncate(after_sign + length),
        None => {
            out.truncate(start);
            write_slowly(format, bits, out);
        }
    }
}

/// `None` unless the text is decimal and short, and the value's exact expansion fits 128 bits.
#[inline(always)]
fn lay_out_magnitude(format: FloatFormat, bits: u64, field: &mut Field) -> Option<usize> {
    let value = format.widen(bits);
    let exact = Expansion::of(value.abs())?;
    let most = full_digits(format);
    let full = exact.round(most.min(Digits::MOST));
    if format != FloatFormat::F32 || may_be_short(full) {
        let short = exact.round(SHORT_DIGITS);
        if format.narrow(short.to_f64()?.copysign(value)) == bits {
            return Some(padded(short.digits(), field));
        }
    }
    if most > Digits::MOST {
        return None;
    }
    bare(full.digits(), most, field)
}

#[cold]
fn write_slowly(format: FloatFormat, bits: u64, out: &mut Vec<u8>) {
    let value = format.widen(bits);
    let reads_back = |short: f64| format.narrow(short) == bits;
    if !value.is_finite() || !write_with_big_numbers(value, full_digits(format), reads_back, out) {
        let _ = write!(out, "0x{bits:X}");
    }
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

static FIVES: [u128; 56] = {
    let mut powers = [1; 56];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = 5 * powers[index - 1];
        index += 1;
    }
    powers
};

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
        let surplus = [0, 1].map(|more| usize::from(kept >= TENS[digits as usize + more]));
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

/// Of an `f32` with nine digits: false if the nearest number of six lies outside its precision.
fn may_be_short(Decimal { significand, .. }: Decimal) -> bool {
    // Half a step between floats, in units of the ninth digit, and 2 for that digit's rounding.
    // The numbers of six digits are the multiples of 1000.
    let reach = (significand >> f32::MANTISSA_DIGITS) + 2;
    significand < 100_000_000 || (significand + reach) % 1000 <= 2 * reach
}

/// Where a number is laid out. To avoid calls of `memcpy`, each layout stores whole words of
/// digits, and then returns how many of the bytes belong to the number.
type Field = [u8; 24];

fn store(field: &mut Field, at: usize, word: u64) {
    field[at..at + 8].copy_from_slice(&word.to_le_bytes());
}

/// `1.250000e+02`.
fn padded(digits: Digits, field: &mut Field) -> usize {
    scientific(digits, SHORT_DIGITS as usize, b'e', 2, field)
}

/// `12.5`, `0.00125` or `1.25E-7`: scientific where more than three zeros, or more than `most`
/// digits, would be needed. `None` for a whole number, which would have no `.`.
#[inline(always)]
fn bare(digits: Digits, most: u32, field: &mut Field) -> Option<usize> {
    let zeros_at_end = digits.before_point - digits.count as i32;
    if zeros_at_end > 3 || digits.before_point > most as i32 || digits.before_point < -2 {
        Some(scientific(digits, (digits.count - 1).max(1), b'E', 1, field))
    } else if zeros_at_end < 0 {
        Some(positional(digits, field))
    } else {
        None
    }
}

/// With `places` digits after the point, and at least `width` in the exponent.
fn scientific(digits: Digits, places: usize, letter: u8, width: usize, field: &mut Field) -> usize {
    field[..2].copy_from_slice(&[digits.first, b'.']);
    store(field, 2, digits.others);

    let power = digits.before_point - 1;
    debug_assert!(power.abs() < 100, "the exponent has three digits");
    let sign = if power < 0 { b'-' } else { b'+' };
    let tens = b'0' + (power.unsigned_abs() / 10) as u8;
    let ones = b'0' + (power.unsigned_abs() % 10) as u8;
    let suffix: &[u8] = if tens == b'0' && width == 1 {
        &[letter, sign, ones]
    } else {
        &[letter, sign, tens, ones]
    };
    field[2 + places..][..suffix.len()].copy_from_slice(suffix);
    2 + places + suffix.len()
}

/// `12.5` or `0.00125`. Weights lie on both sides of 1, so it does not branch on which it is.
#[inline(always)]
fn positional(digits: Digits, field: &mut Field) -> usize {
    let leading_zeros = (1 - digits.before_point).max(0) as usize;
    let point = digits.before_point.max(1) as usize;
    store(field, 0, u64::from_le_bytes([b'0'; 8]));
    // A first digit that comes after the point stands one further right.
    let start = leading_zeros + leading_zeros.min(1);
    field[start] = digits.first;
    store(field, start + 1, digits.others);
    // The other digits that come after the point make room for it.
    store(field, leading_zeros + point + 1, digits.others >> (8 * (point - 1)));
    field[point] = b'.';
    leading_zeros + digits.count + 1
}
