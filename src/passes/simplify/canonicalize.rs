//! `canonicalize`: applies the canonical rules until none matches.

use crate::diagnostic::counted;
use crate::dialect::Module;
use crate::passes::context::{Context, PassResult};
use crate::passes::rules::canonical;
use crate::rewrite::{MAX_ITERATIONS, Stop};

pub struct Options {
    pub max_iterations: usize,
    /// Whether it fails if the last iteration still changed something.
    pub must_converge: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_iterations: MAX_ITERATIONS, must_converge: false }
    }
}

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let limit = options.max_iterations;
    let stop = context.rewriter(module).iterate(limit, |it| it.sweep(canonical::simplify));
    if stop != Stop::Converged && options.must_converge {
        let why = format!("still changes after {}", counted(limit, "iteration"));
        return Err(module.op(module.root).error(why).into());
    }
    Ok(())
}
