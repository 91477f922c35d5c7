//! Runs of ops as exporters write them, which the rules of `--tosa-optimize` look for.

use super::elementwise::chain;
use super::layout::{
    concat, permute, reduce, reshape, reshape_to, slice, slice_at, transpose, with_rank,
};
use super::windows::{convolution, matmul};
use crate::builder::{Builder, Flavor, Value};
use crate::numbers::is_float;

/// The shape of `x` with two neighbouring axes joined, one split, or a size of 1 added.
fn regrouped(b: &mut Builder, x: &Value) -> Vec<usize> {
    let mut shape = x.shape.clone();
    let axis = b.rng.usize(..=shape.len());
    match *shape.get(axis..).unwrap_or_default() {
        [outer, inner, ..] if b.one_in(2) => drop(shape.splice(axis..axis + 2, [outer * inner])),
        [size, ..] if size % 2 == 0 => drop(shape.splice(axis..=axis, [2, size / 2])),
        _ if shape.len() < 5 => shape.insert(axis, 1),
        _ => {}
    }
    shape
}

fn regroup(b: &mut Builder, x: &Value) -> Option<Value> {
    let shape = regrouped(b, x);
    Some(reshape_to(b, x, &shape))
}

/// A reshape, other ops, and a reshape back if they have kept the number of elements.
pub fn reshaped(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut inner = regroup(b, x)?;
    for _ in 0..b.rng.usize(1..=2) {
        b.values.push(inner.clone());
        inner = if b.one_in(2) {
            chain(b, &inner)
        } else {
            b.pick(&[slice, concat, reduce])(b, &inner)?
        };
    }
    if inner.count() == x.count() {
        Some(reshape_to(b, &inner, &x.shape))
    } else {
        regroup(b, &inner)
    }
}

pub fn layout_chain(b: &mut Builder, x: &Value) -> Option<Value> {
    (0..b.rng.usize(2..=5)).try_fold(x.clone(), |y, _| b.pick(&[regroup, transpose])(b, &y))
}

/// The same with slices among them. A link may have a second user, which must keep its value.
pub fn sliced_chain(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut links = vec![x.clone()];
    for _ in 0..b.rng.usize(3..=7) {
        let step = b.pick(&[regroup, regroup, reshape, transpose, transpose, slice, slice]);
        links.push(step(b, links.last()?)?);
    }
    let last = links.pop()?;
    if !b.one_in(4) {
        return Some(last);
    }
    let shared = b.pick(&links);
    let [first, second] = [&last, &shared].map(|link| reshape_to(b, link, &[link.count()]));
    let count = first.count() + second.count();
    Some(b.op("concat", &[&first, &second], "axis = 0 : i32", &[count], x.element))
}

/// A channel shuffle in another layout.
pub fn shuffle(b: &mut Builder, x: &Value) -> Option<Value> {
    let x = with_rank(b, x, 2);
    let rows = x.shape[0];
    let x = b.op("concat", &[&x; 6], "axis = 1 : i32", &[rows, 6 * x.shape[1]], x.element);
    let turned = permute(b, &x, &[1, 0]);
    let split = reshape_to(b, &turned, &[2, turned.shape[0] / 2, rows]);
    let swapped = permute(b, &split, &[1, 0, 2]);
    let joined = reshape_to(b, &swapped, &turned.shape);
    let last = chain(b, &joined);
    Some(permute(b, &last, &[1, 0]))
}

/// Two slices along one axis, each on its way back into one `concat`.
pub fn split(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = b.rng.choice(0..x.shape.len()).filter(|&axis| x.shape[axis] > 1)?;
    let cut = b.rng.usize(1..x.shape[axis]);
    let parts = [0..cut, cut..x.shape[axis]].map(|range| {
        let mut starts = vec![0; x.shape.len()];
        let mut shape = x.shape.clone();
        (starts[axis], shape[axis]) = (range.start, range.len());
        let part = slice_at(b, x, &starts, &shape);
        if is_float(x.element) && b.one_in(2) { step(b, &part) } else { part }
    });
    Some(b.op(
        "concat",
        &[&parts[0], &parts[1]],
        &format!("axis = {axis} : i32"),
        &x.shape,
        x.element,
    ))
}

/// A scale or an offset, for each channel or for all.
fn step(b: &mut Builder, x: &Value) -> Value {
    let mut shape = vec![1; x.shape.len()];
    if let Some(channels) = shape.last_mut() {
        *channels = b.pick(&[1, x.shape[x.shape.len() - 1]]);
    }
    let constant = b.constant(&shape, x.element);
    let shift = b.scalar("i8", 0.0);
    match b.pick(&["mul", "mul", "add", "sub"]) {
        "mul" => b.like("mul", &[x, &constant, &shift], ""),
        name => b.like(name, &[x, &constant], ""),
    }
}

/// A product between scales and offsets, with at times a change of layout among them.
pub fn linear_layer(b: &mut Builder, x: &Value) -> Option<Value> {
    let steps = |b: &mut Builder, x: Value| {
        (0..b.rng.usize(..=3)).try_fold(x, |y, _| match b.rng.u8(..6) {
            0 => regroup(b, &y),
            1 => transpose(b, &y),
            _ => Some(step(b, &y)),
        })
    };
    let element = if x.element == "f16" { "f16" } else { "f32" };
    let x = b.op("cast", &[x], "", &x.shape, element);
    let input = steps(b, x)?;
    let product = b.pick(&[matmul, matmul, convolution])(b, &input)?;
    let result = steps(b, product)?;
    if b.one_in(2) { split(b, &result) } else { Some(result) }
}

/// A `clamp`, written as a `maximum` and a `minimum`.
pub fn extrema(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut sides = [("maximum", b.pick(&[-1.0, 0.0, -0.0])), ("minimum", b.pick(&[0.0, 2.0]))];
    b.rng.shuffle(&mut sides);
    is_float(x.element).then(|| {
        sides.into_iter().fold(x.clone(), |y, (name, bound)| {
            let bound = b.constant_of(&vec![1; y.shape.len()], y.element, &[bound]);
            let operands = b.pick(&[[&y, &bound], [&bound, &y]]);
            let mode = b.nan_mode();
            b.op(name, &operands, mode, &y.shape, y.element)
        })
    })
}

/// A `relu6` whose lower bound is `zeros_like(x)`, and so turns out constant only late.
pub fn extrema_with_zeros_like(b: &mut Builder, x: &Value) -> Option<Value> {
    let row = reshape_to(b, x, &[x.count()]);
    let length = b.shape_value(1);
    let length = b.op_giving("dim", &[&row], "axis = 0 : i32", length);
    let zero = b.scalar(x.element, 0.0);
    let zeros = b.op("tile", &[&zero, &length], "", &row.shape, x.element);
    let six = b.scalar(x.element, 6.0);
    let positive = b.like("maximum", &[&zeros, &row], "");
    Some(b.like("minimum", &[&positive, &six], ""))
}

/// An operand that is tiled to the shape that it would broadcast to.
pub fn tiled_operand(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis =
        b.rng.choice(0..x.shape.len()).filter(|_| x.element == "i32" || is_float(x.element))?;
    let mut shape = x.shape.clone();
    shape[axis] = 1;
    let first = slice_at(b, x, &vec![0; shape.len()], &shape);
    let multiples: Vec<_> = x.shape.iter().zip(&shape).map(|(all, own)| all / own).collect();
    let multiples = b.shape(&multiples);
    let tiled = b.op("tile", &[&first, &multiples], "", &x.shape, x.element);
    Some(b.like("sub", &[x, &tiled], ""))
}

pub fn slices(b: &mut Builder, x: &Value) -> Option<Value> {
    let first = slice(b, x)?;
    slice(b, &first)
}

pub fn square(b: &mut Builder, x: &Value) -> Option<Value> {
    (is_float(x.element) && b.flavor == Flavor::Tame).then(|| {
        let two = b.constant_of(&vec![1; x.shape.len()], x.element, &[2.0]);
        b.like("pow", &[x, &two], "")
    })
}
