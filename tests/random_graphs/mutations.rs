//! Changes one op or one constant of a printed graph.

use fancy_regex::Regex;
use fastrand::Rng;

/// Each op can stand for the other, with the same operands and attributes.
const SWAPS: [[&str; 2]; 12] = [
    ["add", "sub"],
    ["maximum", "minimum"],
    ["exp", "tanh"],
    ["erf", "sigmoid"],
    ["floor", "ceil"],
    ["log", "sin"],
    ["abs", "identity"],
    ["reduce_max", "reduce_min"],
    ["reduce_all", "reduce_any"],
    ["greater", "equal"],
    ["bitwise_and", "bitwise_xor"],
    ["logical_and", "logical_or"],
];

/// The new text, and the number of the line that differs.
pub fn mutate(text: &str, rng: &mut Rng) -> Option<(String, usize)> {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let change = if rng.bool() { other_op } else { other_constant };
    let changes: Vec<_> =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, change(line)?))).collect();
    let (index, line) = rng.choice(changes)?;
    lines[index] = line;
    Some((lines.join("\n"), index + 1))
}

fn other_op(line: &str) -> Option<String> {
    // A loop that counts down never ends.
    if line.contains("tosa.add") && line.ends_with("-> tensor<i32>") {
        return None;
    }
    let name = Regex::new(r#"= "?tosa\.(\w+)"#).unwrap().captures(line).unwrap()?.get(1)?;
    let pair = SWAPS.iter().find(|pair| pair.contains(&name.as_str()))?;
    let other = pair.iter().find(|&&other| other != name.as_str())?;
    Some(format!("{}{other}{}", &line[..name.start()], &line[name.end()..]))
}

/// Its first number changes.
fn other_constant(line: &str) -> Option<String> {
    let first = Regex::new(
        r#"(?:tosa\.const["\s]|arith\.constant).*?dense<\[*(-?\d+(\.[\deE+-]+)?)[\],>]"#,
    )
    .unwrap();
    let found = first.captures(line).unwrap()?;
    let number = found.get(1)?;
    let value = if number.as_str().parse::<f64>().ok()? == 1.0 { "2" } else { "1" };
    let fraction = if found.get(2).is_some() { ".0" } else { "" };
    Some(format!("{}{value}{fraction}{}", &line[..number.start()], &line[number.end()..]))
}
