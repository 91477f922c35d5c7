//! Layout ops that move nothing, or that can merge.

use super::layout::{pad_with, permute, reshape_to, slice, slice_at};
use crate::builder::{Builder, Value};

pub fn idle_op(b: &mut Builder, x: &Value) -> Option<Value> {
    let rank = x.shape.len();
    Some(match b.rng.u8(..5) {
        0 => pad_with(b, x, &vec![0; 2 * rank], 1.0),
        1 => permute(b, x, &Vec::from_iter(0..rank)),
        2 => slice_at(b, x, &vec![0; rank], &x.shape),
        3 => {
            let row = reshape_to(b, x, &[1, x.count()]);
            b.like("reverse", &[&row], "axis = 0 : i32")
        }
        _ => {
            let multiples = b.shape(&vec![1; rank]);
            b.like("tile", &[x, &multiples], "")
        }
    })
}

pub fn nested_concat(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut whole = x.clone();
    for _ in 0..2 {
        let axis = b.pick(&[0, 0, 0, 1]);
        let other = b.parameter(&whole.shape, x.element);
        let parts = b.pick(&[[&whole, &other], [&other, &whole]]);
        let mut shape = whole.shape.clone();
        shape[axis] *= 2;
        whole = b.op("concat", &parts, &format!("axis = {axis} : i32"), &shape, x.element);
    }
    if b.one_in(2) { slice(b, &whole) } else { Some(whole) }
}

/// A slice with a size of -1, of a value whose type may hide that size.
pub fn slice_to_the_end(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut starts = vec![0; x.shape.len()];
    let mut sizes: Vec<_> = x.shape.iter().map(|&size| size as i64).collect();
    sizes[0] = -1;
    if b.one_in(2) {
        let whole = Value { ty: x.ty_with_open_size(0), ..b.static_value(&x.shape, x.element) };
        b.parameters.push(whole.clone());
        let operands = [&whole, &b.shape(&starts), &b.signed_shape(&sizes)];
        let result = Value { ty: whole.ty.clone(), ..b.static_value(&x.shape, x.element) };
        return Some(b.op_giving("slice", &operands, "", result));
    }
    starts[0] = b.rng.usize(..x.shape[0]);
    let mut shape = x.shape.clone();
    shape[0] -= starts[0];
    let operands = [x, &b.shape(&starts), &b.signed_shape(&sizes)];
    Some(b.op("slice", &operands, "", &shape, x.element))
}

/// A reshape to a matrix whose first size is read with `tosa.dim`.
pub fn reshape_by_own_size(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = b.rng.usize(..x.shape.len());
    let shape = [x.shape[axis], x.count() / x.shape[axis]];
    let rows = b.shape_value(1);
    let rows = b.op_giving("dim", &[x], &format!("axis = {axis} : i32"), rows);
    let columns = b.shape(&shape[1..]);
    let sizes = b.shape_value(2);
    let sizes = b.op_giving("concat_shape", &[&rows, &columns], "", sizes);
    Some(b.op("reshape", &[x, &sizes], "", &shape, x.element))
}
