//! Decimal numbers that fit a machine word, from text and to text, eight digits at a time.

#[rustfmt::skip]
pub static TENS: [u64; 11] = [
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000,
    10_000_000_000,
];

/// Eight bytes of text are one word, with the first in its lowest byte.
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// `significand * 10^exponent`.
#[derive(Clone, Copy)]
pub struct Decimal {
    pub significand: u64,
    pub exponent: i32,
}

/// A number as text, without its point.
#[derive(Clone, Copy)]
pub struct Digits {
    pub first: u8,
    /// The text of the next eight, filled up with `0`.
    pub others: u64,
    /// How many there are before the zeros at the end.
    pub count: usize,
    /// 2 for 12.5, 0 for 0.125 and -1 for 0.0125.
    pub before_point: i32,
}

impl Digits {
    /// As many as `f32` needs.
    pub const MOST: u32 = 9;
}

impl Decimal {
    /// The number that `text` starts with, such as `1.25` or `1.25e-03`, and its length.
    /// `None` unless it has at most 15 digits, at most 7 of them before the point, and any exponent
    /// has a sign and two digits. Also `None` if `text` is shorter than 32 bytes.
    #[inline(always)]
    pub fn read(text: &[u8]) -> Option<(Self, usize)> {
        let text: &[u8; 32] = text.first_chunk()?;
        let mut significand = 0;
        let point = read_digits(text, 0, &mut significand);
        if !(1..8).contains(&point) || text[point] != b'.' {
            return None;
        }

        let mut end = point + 1;
        if let Some(eight) = value_of_eight(u64::from_le_bytes(*text[end..].first_chunk()?)) {
            significand = significand * TENS[8] + eight;
            end += 8;
        }
        end = read_digits(text, end, &mut significand);
        if end > 16 {
            return None;
        }
        let places = (end - point - 1) as i32;

        let (power, length) = read_power(*text[end..].first_chunk()?)?;
        Some((Self { significand, exponent: power - places }, end + length))
    }

    /// `None` for an exponent beyond 22, up or down. Within that and 15 digits, both factors are
    /// exact, so the result is correctly rounded.
    #[inline(always)]
    pub fn to_f64(self) -> Option<f64> {
        static SCALES: [f64; 23] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
        ];
        let scale = SCALES.get(self.exponent.unsigned_abs() as usize)?;
        let significand = self.significand as i64 as f64;
        Some(if self.exponent < 0 { significand / scale } else { significand * scale })
    }

    #[inline(always)]
    pub fn digits(self) -> Digits {
        debug_assert!(self.significand <= TENS[Digits::MOST as usize], "too many digits");
        let (nine_digits, length) = match self.significand {
            100_000_000..1_000_000_000 => (self.significand, 9),
            1_000_000_000.. => (self.significand / 10, 10),
            shorter => {
                let length = shorter.checked_ilog10().unwrap_or(0) + 1;
                (shorter * TENS[(Digits::MOST - length) as usize], length)
            }
        };
        let others = digits_of_eight(nine_digits % 100_000_000);
        Digits {
            first: b'0' + (nine_digits / 100_000_000) as u8,
            others: others | ZEROS,
            count: (Digits::MOST - others.leading_zeros() / 8) as usize,
            before_point: self.exponent + length as i32,
        }
    }
}

/// Appends the digits from `start` on to `value`, which may wrap, and returns where they end.
#[inline(always)]
fn read_digits(text: &[u8], start: usize, value: &mut u64) -> usize {
    let mut end = start;
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        *value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
        end += 1;
    }
    end
}

/// An exponent such as `e-03`, or the lack of one, and its length. `None` for any other spelling.
#[inline(always)]
fn read_power([letter, sign, tens, ones, next]: [u8; 5]) -> Option<(i32, usize)> {
    if !letter.eq_ignore_ascii_case(&b'e') {
        return Some((0, 0));
    }
    // `+` and `-` lie on either side of the comma. Signs are random, so this must not branch on one.
    let sign = i32::from(b',') - i32::from(sign);
    let is_usual =
        sign.abs() == 1 && tens.is_ascii_digit() && ones.is_ascii_digit() && !next.is_ascii_digit();
    is_usual.then(|| (sign * i32::from(10 * (tens - b'0') + (ones - b'0')), 4))
}

/// `None` unless all eight bytes are digits. It joins neighbours three times over, with all the
/// parts side by side in one word.
#[inline(always)]
fn value_of_eight(text: u64) -> Option<u64> {
    let ones = text ^ ZEROS;
    // A byte of 10 or more has its top bit set, or gets it by this sum.
    if (ones | ones.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080 != 0 {
        return None;
    }
    let twos = (10 * ones + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (100 * twos + (twos >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(10_000 * (fours & 0xFFFF) + (fours >> 32))
}

/// The reverse: a digit's value in each byte.
#[inline(always)]
fn digits_of_eight(value: u64) -> u64 {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | ((twos - 10 * tens) << 8)
}
