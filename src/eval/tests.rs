//! The float kernels against `rustc_apfloat`, and the strided copy against plain indexing.
//! Whole ops are judged from outside this crate, by `scripts/check_ops.py`.

use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use super::*;
use crate::dialect::{Builder, Module, NewOp, Opcode, Release};
use crate::ir::{Attrs, Graph, Origin};
use crate::tensor::{Buffer, FloatFormat, Scalar, Workspace};

/// Evaluates an op of `kind` whose result is of type `ty`.
fn run(kind: OpKind, inputs: &[Tensor], ty: ElementType) -> Vec<u64> {
    let mut graph = Graph::default();
    let release = Release::Llvm19;
    let root = graph.create_op(
        Opcode { op: OpKind::Module, release },
        &[],
        [],
        Attrs::default(),
        Origin::default(),
    );
    let mut module = Module::new(graph, root, Vec::new(), Workspace::default());
    let block = module.create_block();
    let argument = |input: &Tensor| {
        module.add_argument(block, Type::tensor(None, input.element_type()), Origin::default())
    };
    let new =
        NewOp::new(kind, inputs.iter().map(argument).collect::<Vec<_>>(), &Type::tensor(None, ty));
    let op = Builder::at(&mut module, block, None, Origin::default()).op(new).unwrap();
    evaluate(module.op(op), inputs).unwrap()[0].scalars().map(Scalar::bits).collect()
}

/// Every value of a format of up to 16 bits, and else a sample; in an order that depends on `seed`.
fn values(format: FloatFormat, seed: u64) -> Tensor {
    let ty = ElementType::Float(format);
    let mut random = fastrand::Rng::with_seed(seed);
    let any = |index| if format.bits() <= 16 { index } else { random.u64(..) };
    let mut values: Vec<_> = (0..if format.bits() == 16 { 1 << 16 } else { 1 << 13 })
        .map(any)
        .map(|bits| Scalar::from_bits(ty, bits))
        .collect();
    random.shuffle(&mut values);
    Tensor::from_scalars(ty, &[values.len()], values)
}

fn canonical<F: Float>(value: F) -> u64 {
    (if value.is_nan() { F::NAN } else { value }).to_bits() as u64
}

fn to<A: FloatConvert<B>, B: Float>(value: A) -> B {
    value.convert(&mut false).value
}

type Rule<'a, F> = &'a dyn Fn(F, F) -> F;

fn kernels_match<F: FloatConvert<Double> + FloatConvert<Half>>(format: FloatFormat)
where
    Double: FloatConvert<F>,
{
    let ty = ElementType::Float(format);
    let inputs = [values(format, 1), values(format, 2)];
    let [a, b] = inputs.clone().map(|input| {
        input.scalars().map(|value| F::from_bits(value.bits().into())).collect::<Vec<_>>()
    });
    let inverse = |value: F| (F::from_u128(1).value / value).value;
    // apfloat has no square root, but that of an f64 is correctly rounded and exact enough to narrow.
    let root = |value: F| {
        to::<_, F>(Double::from_bits(
            f64::from_bits(to::<F, Double>(value).to_bits() as u64).sqrt().to_bits().into(),
        ))
    };
    let rules: [(OpKind, Rule<F>); 9] = [
        (OpKind::Reciprocal, &|a, _| inverse(a)),
        (OpKind::Rsqrt, &|a, _| inverse(root(a))),
        (OpKind::Abs, &|a, _| a.abs()),
        (OpKind::Negate, &|a, _| -a),
        (OpKind::Ceil, &|a, _| a.round_to_integral(Round::TowardPositive).value),
        (OpKind::Floor, &|a, _| a.round_to_integral(Round::TowardNegative).value),
        (OpKind::Add, &|a, b| (a + b).value),
        (OpKind::Sub, &|a, b| (a - b).value),
        (OpKind::Mul, &|a, b| (a * b).value),
    ];
    for (kind, rule) in rules {
        for ((&a, &b), found) in
            a.iter().zip(&b).zip(run(kind, &inputs[..kind.def().inputs.len()], ty))
        {
            assert_eq!(found, canonical(rule(a, b)), "{kind:?} of {a} and {b} in {format}");
        }
    }
    for (&a, found) in a
        .iter()
        .zip(run(OpKind::Cast, &inputs[..1], ElementType::F16))
        .filter(|_| format != FloatFormat::F16)
    {
        assert_eq!(found, canonical(to::<F, Half>(a)), "{a} from {format} to f16");
    }
}

#[test]
fn wide_float_kernels() {
    kernels_match::<Double>(FloatFormat::F64);
    kernels_match::<Single>(FloatFormat::F32);
}

#[test]
fn narrow_float_kernels() {
    kernels_match::<Half>(FloatFormat::F16);
    kernels_match::<BFloat>(FloatFormat::BF16);
    kernels_match::<Float8E4M3FN>(FloatFormat::F8E4M3FN);
    kernels_match::<Float8E5M2>(FloatFormat::F8E5M2);
}

/// Each element is its own index, so the right result can be computed from the axes alone.
#[test]
fn strided_copies_match_indexing() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..200 {
        let rank = random.usize(1..=4);
        let shape: Vec<_> =
            (0..rank).map(|_| random.usize(1..=[0, 300, 200, 40, 12][rank])).collect();
        let ty = [ElementType::I16, ElementType::I32, ElementType::I48][round % 3];
        let indices: Vec<i64> = (0..shape.iter().product::<usize>() as i64).collect();
        let mut input = Tensor::from_ints(ty, &indices).reshaped(&shape);
        if random.bool() {
            input = Tensor::new(
                ty,
                &shape,
                Buffer::leading_hex(
                    &Workspace::default(),
                    &const_hex::encode(input.to_bytes()).into(),
                ),
            );
        }

        let mut axes = strided::axes_of(&shape);
        let mut start = 0;
        for (size, stride) in &mut axes {
            match random.u8(..6) {
                0 => (start, *stride) = (start + (*size - 1) * *stride as usize, -*stride),
                1 => *size = random.usize(1..=*size),
                2 => *stride = 0,
                _ => {}
            }
        }
        random.shuffle(&mut axes);
        let expected = axes.iter().fold(vec![start as i64], |outer, &(size, stride)| {
            outer
                .iter()
                .flat_map(|base| (0..size as i64).map(move |step| base + step * stride as i64))
                .collect()
        });
        let found = strided::gather(&Workspace::default(), &input, start, &axes, &[expected.len()])
            .unwrap();
        assert!(found == Tensor::from_ints(ty, &expected), "{axes:?} of {shape:?}");
    }
}

#[test]
fn any_part_of_a_broadcast_reads_as_if_it_were_spelled_out() {
    let shape = [3, 2, 4, 5];
    for mask in 0..16 {
        let own: Vec<usize> =
            (0..4).map(|axis| if mask >> axis & 1 == 1 { shape[axis] } else { 1 }).collect();
        let numbers: Vec<_> = (0..own.iter().product::<usize>() as i64).collect();
        let input = Tensor::from_ints(ElementType::I16, &numbers).reshaped(&own);
        let source = |index: usize| {
            let place = [index / 40, index / 20 % 2, index / 5 % 4, index % 5];
            place.iter().zip(&own).fold(0, |source, (at, size)| source * size + at % size) as i128
        };
        let broadcast = strided::Broadcast::new(&input, &shape);
        for start in 0..120 {
            for count in [1, 7, 47].map(|count: usize| count.min(120 - start)) {
                let mut lanes = vec![0; count];
                broadcast.load(start, &mut lanes, &mut Vec::new());
                assert_eq!(lanes, (start..start + count).map(source).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn a_few_columns_of_a_wide_tensor_are_fetched_right() {
    let numbers: Vec<_> = (0..40 * 1000).collect();
    let input = Tensor::from_ints(ElementType::I32, &numbers);
    for (count, stride) in [(1, 1), (600, 1), (2, 3)] {
        let view = strided::gather(
            &Workspace::default(),
            &input,
            39_005,
            &[(40, -1000), (count, stride)],
            &[40, count],
        );
        let element =
            |at: usize| (39_005 - at / count * 1000 + at % count * stride as usize) as i128;
        assert_eq!(
            view.unwrap().to_lanes::<i128>(),
            (0..40 * count).map(element).collect::<Vec<_>>()
        );
    }
}
