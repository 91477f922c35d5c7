//! Float formats, and exact conversion between their bits and `f64`.

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
pub enum FloatFormat {
    #[strum(serialize = "f64")]
    F64,
    #[strum(serialize = "f32")]
    F32,
    #[strum(serialize = "f16")]
    F16,
    #[strum(serialize = "bf16")]
    BF16,
    #[strum(serialize = "f8E4M3FN")]
    F8E4M3FN,
    #[strum(serialize = "f8E5M2")]
    F8E5M2,
    /// The scale of a block: a power of two, with no sign and no zero.
    #[strum(serialize = "f8E8M0FNU")]
    F8E8M0FNU,
    #[strum(serialize = "f6E2M3FN")]
    F6E2M3FN,
    #[strum(serialize = "f6E3M2FN")]
    F6E3M2FN,
    #[strum(serialize = "f4E2M1FN")]
    F4E2M1FN,
}

/// What the largest exponent encodes.
#[derive(Clone, Copy, PartialEq)]
enum Top {
    InfinityAndNan,
    /// Numbers, except that all ones is NaN.
    OneNan,
    Numbers,
}

impl FloatFormat {
    /// Exponent bits, fraction bits, and the use of the largest exponent.
    const fn layout(self) -> (u32, u32, Top) {
        match self {
            Self::F64 => (11, 52, Top::InfinityAndNan),
            Self::F32 => (8, 23, Top::InfinityAndNan),
            Self::F16 => (5, 10, Top::InfinityAndNan),
            Self::BF16 => (8, 7, Top::InfinityAndNan),
            Self::F8E4M3FN => (4, 3, Top::OneNan),
            Self::F8E5M2 => (5, 2, Top::InfinityAndNan),
            Self::F8E8M0FNU => (8, 0, Top::OneNan),
            Self::F6E2M3FN => (2, 3, Top::Numbers),
            Self::F6E3M2FN => (3, 2, Top::Numbers),
            Self::F4E2M1FN => (2, 1, Top::Numbers),
        }
    }

    pub fn bits(self) -> u32 {
        let (exponent, fraction, _) = self.layout();
        exponent + fraction + u32::from(self.has_sign())
    }

    pub fn has_sign(self) -> bool {
        self != Self::F8E8M0FNU
    }

    /// The smallest positive value that still has the format's full precision.
    pub fn smallest_normal(self) -> f64 {
        power_of_two(self.min_exponent())
    }

    /// The largest finite value.
    pub fn largest(self) -> f64 {
        self.widen(self.limits()[0])
    }

    /// Significant bits, the implicit one included.
    pub fn precision(self) -> u32 {
        self.layout().1 + 1
    }

    /// False for the formats that only occur inside block-scaled tensors.
    pub fn has_arithmetic(self) -> bool {
        self.bits() >= 8 && self != Self::F8E8M0FNU
    }

    fn min_exponent(self) -> i32 {
        2 - (1 << (self.layout().0 - 1))
    }

    fn sign_bit(self) -> u64 {
        1 << (self.layout().0 + self.layout().1)
    }

    /// The bits of the largest finite value, of what overflows, and of the positive quiet NaN.
    fn limits(self) -> [u64; 3] {
        let (_, fraction, top) = self.layout();
        let ones = self.sign_bit() - 1;
        let infinity = ones >> fraction << fraction;
        match top {
            Top::InfinityAndNan => [infinity - 1, infinity, infinity | 1 << (fraction - 1)],
            Top::OneNan => [ones - 1, ones, ones],
            Top::Numbers => [ones; 3],
        }
    }

    #[inline]
    pub fn widen(self, bits: u64) -> f64 {
        match self {
            Self::F64 => f64::from_bits(bits),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F8E8M0FNU if bits < 0xFF => power_of_two(bits as i32 - 127),
            _ => self.widen_small(bits),
        }
    }

    fn widen_small(self, bits: u64) -> f64 {
        let fraction = self.layout().1;
        let [largest, overflow, nan] = self.limits();
        let unsigned = bits & (self.sign_bit() - 1);
        let magnitude = if unsigned <= largest {
            // Subnormals share the step size of the first normal binade.
            let binade = (unsigned >> fraction).saturating_sub(1);
            let steps = unsigned - (binade << fraction);
            steps as f64 * power_of_two(self.min_exponent() + binade as i32 - fraction as i32)
        } else if unsigned == overflow && overflow != nan {
            f64::INFINITY
        } else {
            f64::NAN
        };
        if bits == unsigned { magnitude } else { -magnitude }
    }

    /// Rounds to nearest even. Every NaN becomes the positive quiet one.
    #[inline]
    pub fn narrow(self, value: f64) -> u64 {
        match self {
            _ if value.is_nan() => self.limits()[2],
            Self::F64 => value.to_bits(),
            Self::F32 => (value as f32).to_bits().into(),
            Self::F8E8M0FNU => (exponent_of(value * 4.0 / 3.0) + 127).clamp(0, 0xFF) as u64,
            _ => self.narrow_small(value),
        }
    }

    fn narrow_small(self, value: f64) -> u64 {
        let fraction = self.layout().1;
        let [largest, overflow, _] = self.limits();
        let magnitude = value.abs().min(power_of_two(200));
        let exponent = exponent_of(magnitude).max(self.min_exponent());
        let steps = (magnitude * power_of_two(fraction as i32 - exponent)).round_ties_even();
        let unsigned = (((exponent - self.min_exponent()) as u64) << fraction) + steps as u64;
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        sign | if unsigned > largest { overflow } else { unsigned }
    }

    /// The nearest value of this format.
    #[inline]
    pub fn round(self, value: f64) -> f64 {
        let exponent = exponent_of(value);
        if !matches!(self, Self::F16 | Self::BF16) || exponent > -self.min_exponent() {
            return self.widen(self.narrow(value));
        }
        // Nothing overflows. A sum with this number has just the format's bits left for `value`.
        let dropped = 52 - self.layout().1 as i32;
        let large = power_of_two(exponent.max(self.min_exponent()) + dropped);
        (value.abs() + large - large).copysign(value)
    }

    /// An `f64` that narrows to the same value as `integer` would if it were rounded only once.
    #[inline]
    pub fn round_to_odd(self, integer: i128) -> f64 {
        let magnitude = integer.unsigned_abs();
        if magnitude < 1 << 53 {
            return integer as i64 as f64;
        }
        if self == Self::F64 {
            return integer as f64;
        }
        // Round to odd: the last bit kept records whether anything was dropped.
        let dropped = magnitude.ilog2() - 52;
        let kept = magnitude >> dropped | u128::from(magnitude.trailing_zeros() < dropped);
        (integer.signum() * (kept << dropped) as i128) as f64
    }
}

pub(super) fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7FF) as i32 - 1023
}

pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
