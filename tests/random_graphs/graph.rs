//! A random valid module, with arguments to run it on.

use crate::builder::{Builder, Flavor, Value, list, names_and_types};
use crate::{control, elementwise, exported, layout, windows};

/// Adds ops that use a value, unless they have no meaning on its type.
type Step = fn(&mut Builder, &Value) -> Option<Value>;

/// Each with how often it is drawn.
const STEPS: &[(usize, Step)] = &[
    (3, elementwise::unary),
    (4, elementwise::binary),
    (2, elementwise::select),
    (1, elementwise::negate),
    (3, elementwise::mul),
    (2, elementwise::quotient),
    (1, elementwise::scale),
    (3, elementwise::clamp),
    (2, elementwise::cast),
    (1, elementwise::table),
    (3, elementwise::rescale),
    (2, layout::transpose),
    (4, layout::transposed),
    (2, layout::reshape),
    (2, layout::slice),
    (2, layout::pad),
    (2, layout::concat),
    (1, layout::reverse),
    (1, layout::tile),
    (1, layout::gather),
    (2, layout::reduce),
    (1, layout::argmax),
    (7, windows::convolution),
    (3, windows::pool),
    (1, windows::matmul),
    (2, control::call),
    (1, control::branch),
    (1, control::repeat),
];

/// The steps of graphs that are made for `--tosa-optimize`.
const EXPORTED_STEPS: &[(usize, Step)] = &[
    (1, elementwise::unary),
    (2, elementwise::cast),
    (4, exported::reshaped),
    (3, exported::layout_chain),
    (1, exported::shuffle),
    (1, exported::split),
    (5, exported::linear_layer),
    (2, exported::extrema),
    (1, exported::tiled_operand),
    (1, exported::slices),
    (1, exported::square),
];
/// The first steps, whose text is the same in LLVM 19.
const LEGACY_STEPS: usize = 3;
const MAX_ELEMENTS: usize = 200;

pub struct Graph {
    pub text: String,
    /// The contents of a `.npy` file for each argument.
    pub arguments: Vec<Vec<u8>>,
    /// Their shapes, as in `2x3,_,4`.
    pub shapes: String,
}

/// Which steps a graph is made of.
#[derive(Clone, Copy, Debug)]
pub enum Mix {
    AllOps,
    Exported,
    /// The same as all ops, in folders of their own.
    ToMutate,
}

pub fn generate(seed: u64, flavor: Flavor, mix: Mix) -> Graph {
    let b = &mut Builder::new(seed, flavor);
    let steps = match mix {
        _ if flavor == Flavor::Legacy => &STEPS[..LEGACY_STEPS],
        Mix::AllOps | Mix::ToMutate => STEPS,
        Mix::Exported => EXPORTED_STEPS,
    };
    let steps: Vec<_> = steps.iter().flat_map(|&(weight, step)| vec![step; weight]).collect();
    let mut arguments = Vec::new();
    let mut results = Vec::new();
    for _ in 0..b.rng.usize(2..=4) {
        let shape = b.any_shape();
        let element = b.any_element();
        // NumPy has no bf16.
        let mut x = if element == "bf16" || b.one_in(4) {
            b.constant(&shape, element)
        } else {
            arguments.push(b.value(&shape, element));
            arguments[arguments.len() - 1].clone()
        };
        for _ in 0..b.rng.usize(2..=7) {
            b.values.push(x.clone());
            if b.one_in(8) {
                results.push(x);
                x = b.pick(&b.values.clone());
            }
            let next = b.pick(&steps)(b, &x);
            x = next
                .filter(|next| next.shape.iter().product::<usize>() <= MAX_ELEMENTS)
                .unwrap_or(x);
        }
        results.push(x);
    }
    let signature = list(arguments.iter().map(|value| format!("{}: {}", value.name, value.ty)));
    let (names, types) = names_and_types(&results.iter().collect::<Vec<_>>());
    let Builder { callees, body, .. } = &b;
    let text = format!(
        "func.func @main({signature}) -> ({types}) {{\n{body}  return {names} : {types}\n}}\n{callees}"
    );
    let shape = |value: &Value| {
        if value.shape.is_empty() { "_".into() } else { list(&value.shape).replace(", ", "x") }
    };
    let shapes = arguments.iter().map(shape).collect::<Vec<_>>().join(",");
    Graph { text, shapes, arguments: arguments.iter().map(|argument| npy(b, argument)).collect() }
}

fn npy(b: &mut Builder, Value { shape, element, .. }: &Value) -> Vec<u8> {
    let width = element[1..].parse::<usize>().unwrap().div_ceil(8);
    let kind = if *element == "i1" { "b" } else { &element[..1] };
    let sizes: String = shape.iter().map(|size| format!("{size},")).collect();
    let header =
        format!("{{'descr': '<{kind}{width}', 'fortran_order': False, 'shape': ({sizes})}}");
    let mut bytes = [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat();
    for _ in 0..shape.iter().product() {
        let number = b.number(element);
        let bits: u64 = match *element {
            "f16" => half::f16::from_f64(number).to_bits().into(),
            "f32" => (number as f32).to_bits().into(),
            "f64" => number.to_bits(),
            _ => (number as i64).cast_unsigned(),
        };
        bytes.extend(&bits.to_le_bytes()[..width]);
    }
    bytes
}
