//! Steps that keep the shape of a value.

use crate::builder::{Builder, Flavor, Value, list};
use crate::numbers::{Element, is_float, literal};

pub fn unary(b: &mut Builder, x: &Value) -> Option<Value> {
    let names: &[_] = match (x.element, b.flavor) {
        ("i1", _) => &["logical_not", "identity"],
        ("i8" | "i16", _) => &["bitwise_not", "identity"],
        ("i32" | "i64", Flavor::Wild) => &["abs", "bitwise_not", "clz"],
        (_, Flavor::Wild) => &[
            "abs",
            "ceil",
            "floor",
            "exp",
            "log",
            "reciprocal",
            "rsqrt",
            "sigmoid",
            "tanh",
            "erf",
            "sin",
        ],
        _ => &["abs", "identity"],
    };
    let name = b.pick(names);
    let once = b.like(name, &[x], "");
    Some(if b.one_in(4) { b.like(name, &[&once], "") } else { once })
}

pub fn negate(b: &mut Builder, x: &Value) -> Option<Value> {
    (x.element != "i1").then(|| {
        let input = b.zero_point(x.element);
        let output = b.zero_point(x.element);
        b.like("negate", &[x, &input, &output], "")
    })
}

pub fn binary(b: &mut Builder, x: &Value) -> Option<Value> {
    let name = b.pick(match x.element {
        "i1" => &["logical_and", "logical_or", "logical_xor"],
        "i8" | "i16" => &["bitwise_and", "bitwise_or", "bitwise_xor"],
        _ => &["add", "add", "sub", "maximum", "minimum"],
    });
    let y = b.partner(&x.shape, x.element);
    let operands = b.pick(&[[x, &y], [&y, x]]);
    let attributes = if name.ends_with("imum") { b.nan_mode() } else { "" };
    Some(b.op(name, &operands, attributes, &x.shape, x.element))
}

pub fn mul(b: &mut Builder, x: &Value) -> Option<Value> {
    if x.element == "i1" {
        return None;
    }
    let y = b.partner(&x.shape, x.element);
    let shift = if x.element == "i32" { b.pick(&[0.0, 0.0, 1.0, 2.0]) } else { 0.0 };
    Some(product(b, x, &y, shift))
}

/// Of `x` and a `y` that broadcasts to it, in either order.
pub fn product(b: &mut Builder, x: &Value, y: &Value, shift: f64) -> Value {
    let shift = b.scalar("i8", shift);
    let element = if matches!(x.element, "i8" | "i16") { "i32" } else { x.element };
    let operands = b.pick(&[[x, y, &shift], [y, x, &shift]]);
    b.op("mul", &operands, "", &x.shape, element)
}

/// `x` with one of these element types.
fn among(b: &mut Builder, x: &Value, elements: &[Element]) -> Value {
    if elements.contains(&x.element) {
        x.clone()
    } else {
        b.op("cast", &[x], "", &x.shape, elements[0])
    }
}

pub fn quotient(b: &mut Builder, x: &Value) -> Option<Value> {
    (b.flavor == Flavor::Wild).then(|| {
        let x = among(b, x, &["f32", "f16"]);
        let numerator = b.partner(&x.shape, x.element);
        let reciprocal = b.like("reciprocal", &[&x], "");
        let shift = b.scalar("i8", 0.0);
        b.op("mul", &[&numerator, &reciprocal, &shift], "", &x.shape, x.element)
    })
}

/// Ops whose second operand must be a small positive number.
pub fn scale(b: &mut Builder, x: &Value) -> Option<Value> {
    let (name, attributes) = match x.element {
        "i32" if b.one_in(2) => ("intdiv", ""),
        "i8" | "i16" | "i32" => {
            b.pick(&[("logical_right_shift", ""), ("arithmetic_right_shift", "round = true")])
        }
        element if is_float(element) && b.flavor == Flavor::Wild => ("pow", ""),
        _ => return None,
    };
    let amount = b.pick(&[1.0, 2.0, 3.0]);
    let y = b.constant_of(&vec![1; x.shape.len()], x.element, &[amount]);
    Some(b.like(name, &[x, &y], attributes))
}

pub fn select(b: &mut Builder, x: &Value) -> Option<Value> {
    let y = b.partner(&x.shape, x.element);
    let mut condition = if matches!(x.element, "i1" | "i8" | "i16") || b.one_in(3) {
        b.partner(&x.shape, "i1")
    } else {
        let name = b.pick(&["equal", "greater", "greater_equal"]);
        b.op(name, &[x, &y], "", &x.shape, "i1")
    };
    if b.one_in(3) {
        condition = b.like("logical_not", &[&condition], "");
    }
    let operands = b.pick(&[[&condition, x, &y], [&condition, &y, x]]);
    Some(b.op("select", &operands, "", &x.shape, x.element))
}

pub fn clamp(b: &mut Builder, x: &Value) -> Option<Value> {
    let extremes = match x.element {
        "i1" | "i32" | "i64" => return None,
        "i8" => [-128.0, 127.0],
        "i16" => [-32768.0, 32767.0],
        _ => [f64::NEG_INFINITY, f64::INFINITY],
    };
    let mut result = x.clone();
    for _ in 0..b.rng.usize(1..=2) {
        let mut bounds = extremes.map(|extreme| b.pick(&[extreme, extreme, -2.0, 0.0, 1.0, 3.0]));
        bounds.sort_by(f64::total_cmp);
        result = clamp_between(b, &result, bounds[0], bounds[1]);
    }
    Some(result)
}

pub fn clamp_between(b: &mut Builder, x: &Value, min: f64, max: f64) -> Value {
    let [min, max] = [min, max].map(|it| format!("{} : {}", literal(it, x.element), x.element));
    let attributes = format!("min_val = {min}, max_val = {max}, {}", b.nan_mode());
    b.like("clamp", &[x], &attributes)
}

pub fn cast(b: &mut Builder, x: &Value) -> Option<Value> {
    let element = b.any_element();
    let there = b.op("cast", &[x], "", &x.shape, element);
    Some(if b.one_in(3) { b.op("cast", &[&there], "", &x.shape, x.element) } else { there })
}

pub fn table(b: &mut Builder, x: &Value) -> Option<Value> {
    (x.element == "i8").then(|| {
        let table = b.constant(&[256], "i8");
        b.like("table", &[x, &table], "")
    })
}

/// To i8, at times by way of ui8.
pub fn rescale(b: &mut Builder, x: &Value) -> Option<Value> {
    if b.flavor != Flavor::Wild {
        return None;
    }
    let x = among(b, x, &["i8", "i16", "i32"]);
    let path: &[_] = if x.element != "i32" && b.one_in(2) { &["ui8", "i8"] } else { &["i8"] };
    let rounding = b.pick(&["SINGLE_ROUND", "DOUBLE_ROUND"]);
    Some(path.iter().fold(x, |x, element| rescale_to(b, &x, element, rounding)))
}

pub fn rescale_to(b: &mut Builder, x: &Value, element: Element, rounding: &str) -> Value {
    let channels = x.shape.last().copied().filter(|_| b.one_in(2));
    let count = channels.unwrap_or(1);
    let multipliers: Vec<_> = (0..count).map(|_| b.rng.i32(1 << 29..).into()).collect();
    let multiplier = b.constant_of(&[count], "i32", &multipliers);
    let shift = b.constant_of(&[count], "i8", &[31.0]);
    let input = b.zero_point(x.element);
    let output = b.zero_point(element);
    let attributes = list([
        "scale32 = true".into(),
        format!("rounding_mode = #tosa.rounding_mode<{rounding}>"),
        format!("per_channel = {}", channels.is_some()),
        format!("input_unsigned = {}", x.element == "ui8"),
        format!("output_unsigned = {}", element == "ui8"),
    ]);
    b.op("rescale", &[x, &multiplier, &shift, &input, &output], &attributes, &x.shape, element)
}

/// One to three steps that keep the element type too.
pub fn chain(b: &mut Builder, x: &Value) -> Value {
    (0..b.rng.usize(1..=3)).fold(x.clone(), |y, _| {
        let step = b.pick(&[unary, negate, binary, binary, mul, select, clamp]);
        step(b, &y).filter(|result| result.element == x.element).unwrap_or(y)
    })
}
