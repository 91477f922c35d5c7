//! Ops as only LLVM 19 and earlier write them.

use crate::builder::{Builder, Value};

/// It pads with zeros, or with its zero point.
pub fn pad_without_value(b: &mut Builder, x: &Value) -> Option<Value> {
    let rank = x.shape.len();
    let padding: Vec<_> = (0..2 * rank).map(|_| b.rng.usize(..2)).collect();
    let shape: Vec<_> =
        x.shape.iter().zip(padding.chunks(2)).map(|(size, pad)| size + pad[0] + pad[1]).collect();
    let numbers: Vec<_> = padding.iter().map(|&size| size as f64).collect();
    let padding = b.constant_of(&[rank, 2], "i32", &numbers);
    let zero_point = format!("quantization_info = #tosa.pad_quant<input_zp = {}>", b.rng.i8(..));
    let attributes = if x.element == "i8" { &zero_point } else { "" };
    Some(b.op("pad", &[x, &padding], attributes, &shape, x.element))
}

pub fn operand_of_lower_rank(b: &mut Builder, x: &Value) -> Option<Value> {
    let dropped = b.rng.usize(1..=x.shape.len());
    let y = b.parameter(&x.shape[dropped..], x.element);
    let operands = b.pick(&[[x, &y], [&y, x]]);
    Some(b.op("sub", &operands, "", &x.shape, x.element))
}
