//! The shapes that a user asks of a function's arguments, as text: `1x8,_,?x4` or `arg2:1x8`.

use super::options::{OptionText, Result};
use crate::dialect::shape::MAX_RANK;
use crate::ir::Dim;
use crate::passes::legalize::set_input_shapes::{Options, Request};
use crate::tensor::element_count;

pub fn pinning(text: &mut OptionText) -> Result<Options> {
    let batch = text.get("batch", "a size of at least 1", size)?;
    let mut all = requests(text, "shapes")?;
    all.extend(requests(text, "args")?);
    Ok(Options { batch, requests: all, function: text.text("function")? })
}

pub fn requests(text: &mut OptionText, name: &'static str) -> Result<Vec<Request>> {
    Ok(text.get(name, "a list such as `1x8,_,?x4` or `arg2:1x8`", list)?.unwrap_or_default())
}

fn size(text: &str) -> Option<usize> {
    text.parse::<i64>().ok().filter(|&size| size > 0)?.try_into().ok()
}

/// An entry is for the argument at its position, unless it names one. `_` or nothing skips one.
fn list(text: &str) -> Option<Vec<Request>> {
    let entries = text.split([',', ';']).map(str::trim).enumerate();
    let one = |(position, entry): (usize, &str)| {
        let (argument, shape) = match entry.split_once([':', '=']) {
            Some((name, shape)) => {
                (name.trim_start_matches('%').trim_start_matches("arg").parse().ok()?, shape)
            }
            None => (position, entry),
        };
        Some(Request { argument, dims: dims(shape.trim())? })
    };
    entries.filter(|(_, entry)| !matches!(*entry, "" | "_")).map(one).collect()
}

/// `1x?x8`, or a whole type such as `tensor<1x?x8xf32>`, of which only the sizes count.
fn dims(text: &str) -> Option<Vec<Dim>> {
    let inner = text.strip_prefix("tensor<").and_then(|rest| rest.strip_suffix('>'));
    let mut parts: Vec<_> = inner.unwrap_or(text).split('x').collect();
    let is_element = |part: &mut &str| {
        ["i", "si", "ui", "f", "bf"].iter().any(|prefix| {
            part.strip_prefix(prefix).is_some_and(|bits| bits.starts_with(char::is_numeric))
        })
    };
    parts.pop_if(is_element);
    let dim = |part| if matches!(part, "?" | "-1") { Some(None) } else { size(part).map(Some) };
    let dims: Vec<Dim> = parts.into_iter().map(dim).collect::<Option<_>>()?;
    let sizes: Vec<_> = dims.iter().flatten().copied().collect();
    (dims.len() <= MAX_RANK && element_count(&sizes).is_some()).then_some(dims)
}
