//! Passes by name, and pipelines of them as `--pass-pipeline` writes them.

use super::{Options, Pass, REGISTRY, convert};
use crate::dialect::Release;

#[derive(Debug, thiserror::Error)]
pub enum PipelineError {
    #[error("there is no pass called `{0}`")]
    UnknownPass(String),
    #[error("{pass}: {why}")]
    BadOptions { pass: &'static str, why: String },
    #[error("passes can be nested under builtin.module, func.func or any, but not under `{0}`")]
    UnknownAnchor(String),
    #[error(
        "the pipeline is malformed at {0}: expected text such as builtin.module(func.func(canonicalize),cse)"
    )]
    Malformed(String),
}

pub fn parse_pass(name: &str, options: &str) -> Result<Pass, PipelineError> {
    let def = REGISTRY.iter().find(|def| def.name == name);
    let def = def.ok_or_else(|| PipelineError::UnknownPass(name.into()))?;
    let options = Options::parse(def.options, options)
        .map_err(|why| PipelineError::BadOptions { pass: def.name, why })?;
    Ok(Pass { def, options })
}

/// The pass behind `--output-version`.
pub fn conversion(release: Release) -> Pass {
    Pass::of(&convert::PASS, &format!("version={release}"))
}

/// The passes in order. Every pass finds the ops that it works on by itself, so nesting only groups.
pub fn parse_pipeline(text: &str) -> Result<Vec<Pass>, PipelineError> {
    let mut rest = text.trim();
    let mut depth = 0usize;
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
            if !matches!(name, "builtin.module" | "func.func" | "any") {
                return Err(PipelineError::UnknownAnchor(name.into()));
            }
            (rest, depth) = (inner, depth + 1);
            continue;
        }
        if after.starts_with('{') {
            let end = closing_brace(after).ok_or_else(|| malformed(after))?;
            (options, rest) = (&after[1..end], after[end + 1..].trim_start());
        }
        if !name.is_empty() || !rest.starts_with(')') {
            passes.push(parse_pass(name, options)?);
        }
        while let Some(after) = rest.strip_prefix(')') {
            depth = depth.checked_sub(1).ok_or_else(|| malformed(rest))?;
            rest = after.trim_start();
        }
        if !rest.is_empty() {
            rest = rest.strip_prefix(',').ok_or_else(|| malformed(rest))?;
        }
    }
    if depth == 0 { Ok(passes) } else { Err(malformed(rest)) }
}

/// Where the brace that `text` starts with is closed.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|c| {
        depth += i32::from(c == b'{') - i32::from(c == b'}');
        depth == 0
    })
}
