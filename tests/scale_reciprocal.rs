//! Runs what `--tosa-scale-reciprocal` emits on simulated hardware whose reciprocal flushes
//! subnormal results, and compares it with exact division.

use std::collections::HashMap;

use tosa_opt::Model;

const BOUND: f64 = 2.5;
const BATCH: usize = 2048;

/// The numerator of a quotient.
#[derive(Clone, Copy, Debug)]
enum Numerator {
    One,
    MinusOne,
    /// Differs with every divisor, over all normal values.
    Varying,
}

/// Each numerator, with the options under which it is scaled.
const FORMS: [(Numerator, &str); 3] = [
    (Numerator::One, "tosa-scale-reciprocal{denormals=true}"),
    (Numerator::MinusOne, "tosa-scale-reciprocal{denormals=true}"),
    (Numerator::Varying, "tosa-scale-reciprocal{denormals=false}"),
];

impl Numerator {
    fn model(self) -> Model {
        let (numerator, result) = match self {
            Self::One => ("%a", "%r"),
            Self::MinusOne => ("%m", "%q"),
            Self::Varying => ("%a", "%q"),
        };
        let ty = "tensor<?xf32>";
        let numerator_ty = if numerator == "%m" { "tensor<1xf32>" } else { ty };
        let text = format!(
            r#"func.func @main(%a: {ty}, %b: {ty}) -> {ty} {{
              %z = "tosa.const"() <{{values = dense<0> : tensor<1xi8>}}> : () -> tensor<1xi8>
              %m = "tosa.const"() <{{values = dense<-1.0> : tensor<1xf32>}}> : () -> tensor<1xf32>
              %r = tosa.reciprocal %b : ({ty}) -> {ty}
              %q = tosa.mul {numerator}, %r, %z : ({numerator_ty}, {ty}, tensor<1xi8>) -> {ty}
              return {result} : {ty}
            }}"#
        );
        Model::parse("quotient.mlir", text, None).unwrap()
    }

    fn value(self, divisor: f32) -> f32 {
        match self {
            Self::One => 1.0,
            Self::MinusOne => -1.0,
            Self::Varying => {
                let hash = u64::from(divisor.to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let exponent = 1 + (hash >> 16 & 0xFFFF) as u32 % 254;
                f32::from_bits((hash >> 32) as u32 & 0x807F_FFFF | exponent << 23)
            }
        }
    }
}

/// A printed function. Every value is a register of `BATCH` numbers, and a boolean is 0 or 1.
struct Machine {
    /// The name of each op, the register that it writes, and those that it reads.
    steps: Vec<(String, usize, Vec<usize>)>,
    registers: Vec<Vec<f32>>,
    result: usize,
}

impl Machine {
    fn new(model: &Model) -> Self {
        let text = model.to_string();
        let mut machine = Self { steps: vec![], registers: vec![vec![0.0; BATCH]; 2], result: 0 };
        let mut names = HashMap::from([("%arg0", 0), ("%arg1", 1)]);
        for line in text.lines() {
            let words = line.split([' ', ',']).filter(|word| !word.is_empty());
            match words.take_while(|&word| word != ":").collect::<Vec<_>>()[..] {
                ["return", value] => machine.result = names[value],
                [name, "=", op, ref operands @ ..] => {
                    let register = machine.registers.len();
                    let mut fill = 0.0;
                    if let Some((_, number)) = line.split_once("dense<") {
                        fill = parse_number(number.split_once('>').unwrap().0);
                    } else {
                        let operands = operands.iter().map(|operand| names[operand]).collect();
                        machine.steps.push((op.into(), register, operands));
                    }
                    machine.registers.push(vec![fill; BATCH]);
                    names.insert(name, register);
                }
                _ => {}
            }
        }
        machine
    }

    fn run(&mut self, numerators: &[f32], divisors: &[f32]) -> &[f32] {
        self.registers[0][..numerators.len()].copy_from_slice(numerators);
        self.registers[1][..divisors.len()].copy_from_slice(divisors);
        for (op, register, operands) in &self.steps {
            let (earlier, rest) = self.registers.split_at_mut(*register);
            let inputs = [0, 1, 2].map(|index| &earlier[operands[index % operands.len()]][..]);
            let out = &mut rest[0];
            match op.as_str() {
                "tosa.abs" => map(out, inputs, |x, _, _| x.abs()),
                "tosa.greater" => map(out, inputs, |x, y, _| f32::from(x > y)),
                "tosa.select" => map(out, inputs, |x, y, z| if x != 0.0 { y } else { z }),
                "tosa.mul" => map(out, inputs, |x, y, _| x * y),
                "tosa.reciprocal" => map(out, inputs, |x, _, _| flush(1.0 / x)),
                other => panic!("the hardware has no {other}"),
            }
        }
        &self.registers[self.result]
    }
}

fn parse_number(text: &str) -> f32 {
    match text.strip_prefix("0x") {
        Some(hex) => f32::from_bits(u32::from_str_radix(hex, 16).unwrap()),
        None => text.parse().unwrap(),
    }
}

fn map(out: &mut [f32], [x, y, z]: [&[f32]; 3], rule: impl Fn(f32, f32, f32) -> f32) {
    for (((out, &x), &y), &z) in out.iter_mut().zip(x).zip(y).zip(z) {
        *out = rule(x, y, z);
    }
}

fn flush(value: f32) -> f32 {
    if value.abs() < f32::MIN_POSITIVE { 0f32.copysign(value) } else { value }
}

/// In units of the last place of `exact`. Infinity counts as 2^128, and so does all beyond that.
fn error_in_ulp(found: f32, exact: f64) -> f64 {
    let limit = 2.0 * (1u128 << 127) as f64;
    let found = f64::from(found).clamp(-limit, limit);
    let exact = exact.clamp(-limit, limit);
    let magnitude = exact.abs().clamp(f32::MIN_POSITIVE.into(), f32::MAX.into());
    let inverse_binade = f64::from_bits((2046 - (magnitude.to_bits() >> 52)) << 52);
    let error = (found - exact).abs() * inverse_binade / f64::from(f32::EPSILON);
    if error.is_nan() { f64::INFINITY } else { error }
}

#[derive(Debug)]
struct Findings {
    worst: f64,
    failures: u64,
    /// The smallest magnitude of a divisor that is off by more than the bound.
    first_failure: f32,
}

impl Findings {
    const NONE: Self = Self { worst: 0.0, failures: 0, first_failure: f32::INFINITY };

    /// Numbers without a sign are ordered as their bits are, and those compare in bulk.
    fn record(&mut self, divisors: &[f32], found: &[f32], exact: &[f64]) {
        let mut worst = self.worst.to_bits();
        let mut first = self.first_failure.to_bits();
        let mut failures = 0;
        for ((divisor, &found), &exact) in divisors.iter().zip(found).zip(exact) {
            let error = error_in_ulp(found, exact);
            worst = worst.max(error.to_bits());
            first = first.min(if error > BOUND { divisor.abs().to_bits() } else { u32::MAX });
            failures += u64::from(error > BOUND);
        }
        (self.worst, self.first_failure) = (f64::from_bits(worst), f32::from_bits(first));
        self.failures += failures;
    }
}

/// Divides by every `step`th normal number of either sign, with each model.
fn sweep(models: [Model; 2], numerator: Numerator, step: u32) -> [Findings; 2] {
    let mut runs = models.map(|model| (Machine::new(&model), Findings::NONE));
    let normals = f32::MIN_POSITIVE.to_bits()..f32::INFINITY.to_bits();
    for sign in [0, 1 << 31] {
        for start in normals.clone().step_by(step as usize * BATCH) {
            let count = (normals.end - start).div_ceil(step).min(BATCH as u32);
            let divisors: Vec<_> =
                (0..count).map(|index| f32::from_bits(sign + start + index * step)).collect();
            let numerators: Vec<_> = divisors.iter().map(|&b| numerator.value(b)).collect();
            let pairs = numerators.iter().zip(&divisors);
            let exact: Vec<_> = pairs.map(|(&a, &b)| f64::from(a) / f64::from(b)).collect();
            for (machine, findings) in &mut runs {
                findings.record(&divisors, machine.run(&numerators, &divisors), &exact);
            }
        }
    }
    runs.map(|(_, findings)| findings)
}

fn compare_forms(step: u32) {
    for (numerator, pass) in FORMS {
        let models = [numerator.model(), numerator.model().run_passes(pass).unwrap()];
        let [plain, scaled] = sweep(models, numerator, step);
        println!("{numerator:?}\n  plain:  {plain:?}\n  scaled: {scaled:?}");
        assert!(scaled.worst <= BOUND, "{numerator:?}: {scaled:?}");
        // Beyond 2^126 the reciprocal is subnormal.
        let just_beyond = 2f32.powi(126).next_up()..2f32.powi(126) * 1.1;
        assert!(just_beyond.contains(&plain.first_failure), "{numerator:?}: {plain:?}");
    }
}

#[test]
fn scaling_repairs_a_sample_of_divisors() {
    compare_forms(32_771);
}

#[test]
#[ignore = "slow: cargo test --release --test scale_reciprocal -- --ignored --nocapture"]
fn scaling_repairs_every_normal_divisor() {
    compare_forms(1);
}

#[test]
fn a_second_run_changes_nothing() {
    for (numerator, _) in FORMS {
        for (_, pass) in FORMS {
            let once = numerator.model().run_passes(pass).unwrap();
            assert_eq!(once.to_string(), once.run_passes(pass).unwrap().to_string());
        }
    }
}
