//! The fast number paths, against `rustc_apfloat`.

use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use super::*;

/// Every value of a small format; a seeded sample of a large one, half of it of ordinary size.
fn samples(format: FloatFormat) -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(1);
    match format.bits() {
        bits @ ..=16 => (0..1 << bits).collect(),
        bits => (0..if bits == 32 { 8_000 } else { 500 })
            .flat_map(|_| {
                let ordinary = (random.f64() - 0.5) * 10f64.powi(random.i32(-8..12));
                let short = format!("{ordinary:.*e}", random.usize(..7)).parse().unwrap();
                [random.u64(..) >> (64 - bits), format.narrow(ordinary), format.narrow(short)]
            })
            .collect(),
    }
}

fn text_matches<F: Float>(format: FloatFormat) {
    for bits in samples(format) {
        let value = F::from_bits(bits.into());
        let short = format!("{value:#width$.6}", width = 0);
        let long = format!("{value}");
        let expected = if value.is_finite() && short.parse::<F>().unwrap().bitwise_eq(value) {
            short
        } else if value.is_finite() && long.contains('.') {
            long
        } else {
            format!("0x{bits:X}")
        };
        assert_eq!(Scalar::from_bits(ElementType::Float(format), bits).to_string(), expected);
    }
}

/// Loads every sample, and stores it, the midpoint above it, and the `f64`s beside that.
fn conversions_match<F: FloatConvert<Double>>(format: FloatFormat)
where
    Double: FloatConvert<F>,
{
    let ty = ElementType::Float(format);
    let bits = samples(format);
    let bytes: Vec<u8> = bits.iter().flat_map(|b| b.to_le_bytes()[..ty.width()].to_vec()).collect();
    let loaded = Tensor::new(ty, &[bits.len()], bytes).to_lanes::<f64>();
    let widen = |value: F| f64::from_bits(value.convert(&mut false).value.to_bits() as u64);
    let mut probes = vec![f64::MAX, f64::MIN_POSITIVE, widen(F::largest()) * 1.04];
    for (&bits, loaded) in bits.iter().zip(loaded) {
        let value = F::from_bits(bits.into());
        assert!(loaded.to_bits() == widen(value).to_bits() || loaded.is_nan() && value.is_nan());
        let middle = (loaded + widen(value.next_up().value)) / 2.0;
        probes.extend([loaded, middle, middle.next_up(), middle.next_down()]);
    }
    let stored = Tensor::from_lanes(ty, &[probes.len()], &probes);
    for (probe, stored) in probes.into_iter().zip(stored.scalars()) {
        let narrowed: F = Double::from_bits(probe.to_bits().into()).convert(&mut false).value;
        let expected = if narrowed.is_nan() { F::NAN } else { narrowed };
        assert_eq!(u128::from(stored.bits()), expected.to_bits(), "{probe:e} as {format}");
        assert_eq!(stored, probe.to_scalar(ty));
    }
}

#[test]
fn float_text() {
    text_matches::<Double>(FloatFormat::F64);
    text_matches::<Single>(FloatFormat::F32);
    text_matches::<Half>(FloatFormat::F16);
    text_matches::<BFloat>(FloatFormat::BF16);
    text_matches::<Float8E4M3FN>(FloatFormat::F8E4M3FN);
    text_matches::<Float8E5M2>(FloatFormat::F8E5M2);
}

#[test]
fn digits_that_round_up_to_a_power_of_ten() {
    let digits = Decimal { significand: 1_000_000_000, exponent: -9 }.digits();
    assert_eq!((digits.first, digits.others.to_le_bytes()), (b'1', *b"00000000"));
    assert_eq!((digits.count, digits.before_point), (1, 1));
}

/// What the quick reader makes of `number`, in the middle of a list.
fn read_quickly(number: &str) -> Option<(f64, usize)> {
    let (decimal, length) = Decimal::read(format!("{number}, {}", "1.0, ".repeat(8)).as_bytes())?;
    Some((decimal.to_f64()?, length))
}

#[test]
fn decimals_are_read_exactly_or_not_at_all() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..20_000 {
        let digits: String = (0..30).map(|_| random.digit(10)).collect();
        let whole = &digits[..random.usize(1..10)];
        let fraction = &digits[10..random.usize(10..28)];
        let power = match random.u8(..4) {
            0 => String::new(),
            1 => format!("E{}", random.i32(-120..120)),
            _ => format!("e{:+03}", random.i32(-30..30)),
        };
        let number = format!("{whole}.{fraction}{power}");
        if let Some(found) = read_quickly(&number) {
            assert_eq!(found, (number.parse().unwrap(), number.len()), "{number}");
            read += 1;
        }
    }
    assert!(read > 5_000, "only {read} were read");
}

#[test]
fn other_text_is_left_to_the_full_reader() {
    for text in ["1", ".5", "0x7F", "1e+05", "1.5e", "1.5e+", "1.5e,05", "1.5e-100", "1.5e+0:"] {
        assert_eq!(read_quickly(text), None, "{text}");
    }
    // The bytes on either side of the digits, in the last place of a word.
    assert_eq!(read_quickly("1.2500000:"), Some((1.25, 9)));
    assert_eq!(read_quickly("1.2500000/"), Some((1.25, 9)));
}

#[test]
fn float_conversions() {
    conversions_match::<Single>(FloatFormat::F32);
    conversions_match::<Half>(FloatFormat::F16);
    conversions_match::<BFloat>(FloatFormat::BF16);
    conversions_match::<Float8E4M3FN>(FloatFormat::F8E4M3FN);
    conversions_match::<Float8E5M2>(FloatFormat::F8E5M2);
}

#[test]
fn large_integers_round_once() {
    for integer in [(1 << 60) + (1 << 36) + 1, -(1 << 62) - (1 << 38) - 1, u64::MAX.into()] {
        let rounded = Scalar::from_int(ElementType::F32, integer);
        assert_eq!(u128::from(rounded.bits()), Single::from_i128(integer).value.to_bits());
    }
}

#[test]
fn hex_is_a_splat_whatever_its_case() {
    let hex =
        Buffer::leading_hex(&super::Workspace::default(), &("aB01Ab01".repeat(100) + "\"").into());
    let splat = Tensor::new(ElementType::I16, &[200], hex).as_splat();
    assert_eq!(splat.and_then(Scalar::as_int), Some(0x01AB));
}
