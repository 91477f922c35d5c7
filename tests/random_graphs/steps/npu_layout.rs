//! Ops that move data, in forms that cost an Ethos-U more than they need to.

use super::integer_ops::*;
use crate::builder::{Builder, Value};

/// Each head of keys is repeated for a group of queries.
pub fn grouped_queries(b: &mut Builder) -> Vec<Value> {
    let [heads, group] = [b.rng.usize(1..=3), b.rng.usize(2..=4)];
    let [rows, depth, columns] = [b.rng.usize(1..=9), b.rng.usize(4..=16), b.rng.usize(5..=20)];
    let element = data_type(b);
    let queries = b.static_parameter(&[heads * group, rows, depth], element);
    let keys = b.static_parameter(&[heads, 1, columns, depth], element);
    let multiples = b.shape(&[1, group, 1, 1]);
    let keys =
        b.static_op("tile", &[&keys, &multiples], "", &[heads, group, columns, depth], element);
    let keys = reshape(b, &keys, &[heads * group, columns, depth]);
    let keys = transpose(b, &keys, &[0, 2, 1]);
    let [left_zp, right_zp] = [(); 2].map(|()| {
        let zero = zero_point(b, element);
        b.scalar(element, zero)
    });
    let operands = [&queries, &keys, &left_zp, &right_zp];
    let shape = [heads * group, rows, columns];
    let sums = b.static_op("matmul", &operands, "", &shape, accumulator(element));
    vec![narrow(b, &sums, element, if element == "i8" { 1e-3 } else { 1e-5 })]
}

/// One row of a key-value cache is replaced, at a position that is known only at run time.
pub fn cache_update(b: &mut Builder) -> Vec<Value> {
    let [heads, rows, depth] = [b.rng.usize(1..=4), b.rng.usize(20..=70), b.pick(&[5, 8, 16])];
    let element = data_type(b);
    let cache = b.static_parameter(&[heads, rows, depth], element);
    let (old, batch) = match b.one_in(4) {
        true => (cache, heads),
        false => {
            let by_row = transpose(b, &cache, &[1, 0, 2]);
            (reshape(b, &by_row, &[1, rows, heads * depth]), 1)
        }
    };
    let new = b.static_parameter(&[batch, 1, old.shape[2]], element);
    let position = b.static_parameter(&[batch, 1], "i8");
    let bounds = format!("min_val = 0 : i8, max_val = {} : i8", rows - 1);
    let position = b.static_op("clamp", &[&position], &bounds, &[batch, 1], "i8");
    let index = b.static_op("cast", &[&position], "", &[batch, 1], "i32");
    let updated = b.static_op("scatter", &[&old, &index, &new], "", &old.shape, element);
    if batch == heads {
        return vec![updated];
    }
    let by_row = reshape(b, &updated, &[rows, heads, depth]);
    vec![transpose(b, &by_row, &[1, 0, 2])]
}

/// A concat that is cut again, between its parts or through them.
pub fn recut_concat(b: &mut Builder) -> Vec<Value> {
    let element = data_type(b);
    let axis = b.rng.usize(1..=3);
    let mut shape = [1, 9, 11, 16];
    let parts = [(); 3].map(|()| {
        shape[axis] = b.rng.usize(4..=12);
        b.static_parameter(&shape, element)
    });
    let joined = concat(b, &parts, axis);
    let length = joined.shape[axis];
    let anywhere = b.rng.usize(1..length);
    let cut = b.pick(&[parts[0].shape[axis], anywhere, anywhere]);
    vec![slice(b, &joined, axis, 0, cut), slice(b, &joined, axis, cut, length - cut)]
}

/// Reshapes and transposes of a high rank, as in a pixel shuffle or the windows of a Swin block.
pub fn layout_chain(b: &mut Builder) -> Vec<Value> {
    let element = data_type(b);
    let mut factors: Vec<_> = (0..b.rng.usize(4..=6)).map(|_| b.pick(&[2, 2, 3, 4, 7])).collect();
    let count: usize = factors.iter().product();
    let mut x = b.static_parameter(&[1, count], element);
    for _ in 0..b.rng.usize(1..=3) {
        b.rng.shuffle(&mut factors);
        let mut perms: Vec<_> = (0..factors.len()).collect();
        b.rng.shuffle(&mut perms);
        x = reshape(b, &x, &factors);
        x = transpose(b, &x, &perms);
        if b.one_in(4) {
            x = activation(b, &x);
        }
    }
    vec![reshape(b, &x, &[1, factors[0], count / factors[0]])]
}

/// Elementwise ops on a last axis that is too short to fill the NPU, between layout ops.
pub fn narrow_last_axis(b: &mut Builder) -> Vec<Value> {
    let element = data_type(b);
    let [rows, columns, depth] = [b.rng.usize(3..=9), b.pick(&[16, 32, 35]), b.rng.usize(2..=3)];
    let is_transposed = b.one_in(2);
    let wide = [1, rows, depth, columns];
    let [left, right] = [(); 2].map(|()| {
        let x = b.static_parameter(&wide, element);
        let x = match is_transposed {
            true => transpose(b, &x, &[0, 1, 3, 2]),
            false => reshape(b, &x, &[1, rows, columns, depth]),
        };
        widen(b, &x, 1.0)
    });
    let name = b.pick(&["add", "sub", "maximum"]);
    let result = binary(b, name, &left, &right);
    let y = narrow(b, &result, element, 0.5);
    let flat = [(); 2].map(|()| reshape(b, &y, &wide));
    flat.iter().map(|y| activation(b, y)).collect()
}
