//! Steps that move or reduce data.

use super::elementwise::chain;
use crate::builder::{Builder, Value, list};
use crate::numbers::is_float;

fn any_axis(b: &mut Builder, x: &Value) -> Option<usize> {
    b.rng.choice(0..x.shape.len())
}

fn any_permutation(b: &mut Builder, x: &Value) -> Option<Vec<usize>> {
    let mut perms: Vec<_> = (0..x.shape.len()).collect();
    b.rng.shuffle(&mut perms);
    (!perms.is_empty()).then_some(perms)
}

pub fn permute(b: &mut Builder, x: &Value, perms: &[usize]) -> Value {
    let shape: Vec<_> = perms.iter().map(|&axis| x.shape[axis]).collect();
    b.op("transpose", &[x], &format!("perms = array<i32: {}>", list(perms)), &shape, x.element)
}

pub fn transpose(b: &mut Builder, x: &Value) -> Option<Value> {
    any_permutation(b, x).map(|perms| permute(b, x, &perms))
}

/// A transpose, other ops, and the transpose that undoes the first.
pub fn transposed(b: &mut Builder, x: &Value) -> Option<Value> {
    let perms = any_permutation(b, x)?;
    let mut inner = permute(b, x, &perms);
    for _ in 0..b.rng.usize(1..=2) {
        b.values.push(inner.clone());
        inner = if b.one_in(2) {
            chain(b, &inner)
        } else {
            b.pick(&[slice, pad, concat, reverse, tile, reduce])(b, &inner)?
        };
    }
    let mut inverse: Vec<_> = (0..perms.len()).collect();
    inverse.sort_by_key(|&axis| perms[axis]);
    Some(permute(b, &inner, &inverse))
}

pub fn reshape_to(b: &mut Builder, x: &Value, shape: &[usize]) -> Value {
    let sizes = b.shape(shape);
    b.op("reshape", &[x, &sizes], "", shape, x.element)
}

/// Deals the sizes of `x` out over `rank` dimensions.
pub fn with_rank(b: &mut Builder, x: &Value, rank: usize) -> Value {
    let mut shape = vec![1; rank];
    x.shape.iter().for_each(|size| shape[b.rng.usize(..rank)] *= size);
    reshape_to(b, x, &shape)
}

pub fn reshape(b: &mut Builder, x: &Value) -> Option<Value> {
    let rank = b.rng.usize(1..=4);
    Some(with_rank(b, x, rank))
}

pub fn slice(b: &mut Builder, x: &Value) -> Option<Value> {
    any_axis(b, x)?;
    let window = |&full: &usize| {
        let size = if b.one_in(2) { full } else { b.rng.usize(1..=full) };
        (b.rng.usize(..=full - size), size)
    };
    let (starts, shape): (Vec<_>, Vec<_>) = x.shape.iter().map(window).unzip();
    Some(slice_at(b, x, &starts, &shape))
}

pub fn slice_at(b: &mut Builder, x: &Value, starts: &[usize], shape: &[usize]) -> Value {
    let start = b.shape(starts);
    let size = b.shape(shape);
    b.op("slice", &[x, &start, &size], "", shape, x.element)
}

pub fn pad_with(b: &mut Builder, x: &Value, padding: &[usize], number: f64) -> Value {
    let shape: Vec<_> =
        x.shape.iter().zip(padding.chunks(2)).map(|(size, pad)| size + pad[0] + pad[1]).collect();
    let padding = b.shape(padding);
    let value = b.scalar(x.element, number);
    b.op("pad", &[x, &padding, &value], "", &shape, x.element)
}

pub fn pad(b: &mut Builder, x: &Value) -> Option<Value> {
    any_axis(b, x)?;
    let padding: Vec<_> = (0..2 * x.shape.len()).map(|_| b.pick(&[0, 0, 0, 1])).collect();
    let number = b.number(x.element);
    let padded = pad_with(b, x, &padding, number);
    if b.one_in(3) { slice(b, &padded) } else { Some(padded) }
}

pub fn concat(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = any_axis(b, x)?;
    let mut parts = vec![x.clone()];
    let mut shape = x.shape.clone();
    for _ in 0..b.rng.usize(..=2) {
        shape[axis] = b.rng.usize(1..=2);
        parts.push(if b.one_in(2) { b.constant(&shape, x.element) } else { chain(b, x) });
    }
    b.rng.shuffle(&mut parts);
    shape[axis] = parts.iter().map(|part| part.shape[axis]).sum();
    let parts: Vec<_> = parts.iter().collect();
    let joined = b.op("concat", &parts, &format!("axis = {axis} : i32"), &shape, x.element);
    if b.one_in(3) { slice(b, &joined) } else { Some(joined) }
}

pub fn reverse(b: &mut Builder, x: &Value) -> Option<Value> {
    any_axis(b, x).map(|axis| b.like("reverse", &[x], &format!("axis = {axis} : i32")))
}

pub fn tile(b: &mut Builder, x: &Value) -> Option<Value> {
    any_axis(b, x)?;
    let multiples: Vec<_> = x.shape.iter().map(|_| b.pick(&[1, 1, 2])).collect();
    let shape: Vec<_> = x.shape.iter().zip(&multiples).map(|(size, times)| size * times).collect();
    let multiples = b.shape(&multiples);
    Some(b.op("tile", &[x, &multiples], "", &shape, x.element))
}

pub fn gather(b: &mut Builder, x: &Value) -> Option<Value> {
    let x = with_rank(b, x, 3);
    let &[batch, rows, channels] = x.shape.as_array()?;
    let count = b.rng.usize(1..=3);
    let indices: Vec<_> = (0..batch * count).map(|_| b.rng.usize(..rows) as f64).collect();
    let indices = b.constant_of(&[batch, count], "i32", &indices);
    Some(b.op("gather", &[&x, &indices], "", &[batch, count, channels], x.element))
}

pub fn reduce(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = any_axis(b, x)?;
    let name = b.pick(match x.element {
        "i1" => &["reduce_all", "reduce_any"],
        "i8" | "i16" => &["reduce_max", "reduce_min"],
        _ => &["reduce_max", "reduce_min", "reduce_sum", "reduce_sum"],
    });
    let mut attributes = format!("axis = {axis} : i32");
    if name.starts_with("reduce_m") {
        attributes += &format!(", {}", b.nan_mode());
    }
    let mut shape = x.shape.clone();
    shape[axis] = 1;
    Some(b.op(name, &[x], &attributes, &shape, x.element))
}

pub fn argmax(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = any_axis(b, x).filter(|_| is_float(x.element) || x.element == "i8")?;
    let mut shape = x.shape.clone();
    shape.remove(axis);
    let attributes = format!("axis = {axis} : i32, {}", b.nan_mode());
    Some(b.op("argmax", &[x], &attributes, &shape, "i32"))
}
