//! A pipeline as text: `builtin.module(func.func(canonicalize{max-iterations=2}),cse)`.

use super::{PipelineError, nesting, parse_pass};
use crate::passes::context::{Anchor, Pass};

/// No module nests deeper than this.
const MAX_ANCHORS: usize = 256;

/// The passes in order, each with the anchors that it is nested under.
pub fn parse_pipeline(text: &str) -> Result<Vec<Pass>, PipelineError> {
    let mut rest = text.trim();
    let mut anchors = Vec::new();
    let mut passes = Vec::new();
    let malformed = |at: &str| {
        PipelineError::Malformed(if at.is_empty() { "its end".into() } else { format!("`{at}`") })
    };
    while !rest.is_empty() {
        let (name, after) = rest.split_at(rest.find(['(', ')', '{', ',']).unwrap_or(rest.len()));
        let name = name.trim();
        let mut options = "";
        rest = after;
        if let Some(inner) = after.strip_prefix('(') {
            if anchors.len() == MAX_ANCHORS {
                return Err(malformed(after));
            }
            anchors.push(anchor(name)?);
            rest = inner;
            continue;
        }
        if after.starts_with('{') {
            let end = closing_brace(after).ok_or_else(|| malformed(after))?;
            (options, rest) = (&after[1..end], after[end + 1..].trim_start());
        }
        if !name.is_empty() || !rest.starts_with(')') {
            let mut pass = parse_pass(name, options)?;
            pass.anchors = below_the_root(&anchors).to_vec();
            passes.push(pass);
        }
        while let Some(after) = rest.strip_prefix(')') {
            anchors.pop().ok_or_else(|| malformed(rest))?;
            rest = after.trim_start();
        }
        if !rest.is_empty() {
            rest = rest.strip_prefix(',').ok_or_else(|| malformed(rest))?;
        }
    }
    if anchors.is_empty() { Ok(passes) } else { Err(malformed(rest)) }
}

fn anchor(name: &str) -> Result<Anchor, PipelineError> {
    name.parse().map_err(|_| PipelineError::UnknownAnchor(name.into()))
}

/// The passes and nests of the outermost level, indented and with one pass on each line.
pub fn print_pipeline(passes: &[&Pass]) -> Vec<String> {
    entries(passes, 0)
}

/// `passes` share their first `depth` anchors. Neighbours that were given the same next one are a nest.
fn entries(passes: &[&Pass], depth: usize) -> Vec<String> {
    let indent = "  ".repeat(depth + 1);
    let next_anchor = |pass: &Pass| nesting(pass).get(depth).copied();
    let nests = passes
        .chunk_by(|a, b| a.anchors.len() > depth && a.anchors.get(depth) == b.anchors.get(depth));
    let text = |nest: &[&Pass]| match (next_anchor(nest[0]), nest[0]) {
        (Some(anchor), _) => {
            format!("{indent}{anchor}(\n{}\n{indent})", entries(nest, depth + 1).join(",\n"))
        }
        (None, pass) if pass.options.is_empty() => format!("{indent}{}", pass.name),
        (None, pass) => format!("{indent}{}{{{}}}", pass.name, pass.options),
    };
    nests.map(text).collect()
}

/// The outermost anchor names the file's own module, unless that is left out.
fn below_the_root(anchors: &[Anchor]) -> &[Anchor] {
    match anchors {
        [Anchor::Module | Anchor::Any, inner @ ..] => inner,
        _ => anchors,
    }
}

/// Where the brace that `text` starts with is closed.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|c| {
        depth += i32::from(c == b'{') - i32::from(c == b'}');
        depth == 0
    })
}
