//! `--run`: choosing a function, evaluating it, and showing its results.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::tell;
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Module, Op};
use crate::eval::{Fault, Interpreter, Program, Results};
use crate::ir::Elements;
use crate::ir::text::{Style, Writer};
use crate::tensor::Tensor;

/// The function called `name` or, if that is empty, `@main` or the only public one.
pub fn entry<'m>(module: &'m Module, name: &str) -> Result<Op<'m>> {
    let defined: Vec<_> =
        module.functions().filter(|function| function.body(0).is_some()).collect();
    let named = |name: &str| {
        defined.iter().copied().find(|function| function.symbol() == Some(name.as_bytes()))
    };
    let only = |functions: &[Op<'m>]| functions.first().copied().filter(|_| functions.len() == 1);
    let public: Vec<_> = defined.iter().copied().filter(|function| function.is_public()).collect();
    let found = match name {
        "" => named("main").or(only(&public)).or(only(&defined)),
        _ => named(name.strip_prefix('@').unwrap_or(name)),
    };
    found.ok_or_else(|| {
        let names: Vec<_> =
            defined.iter().take(20).map(|function| function.symbol_text()).collect();
        let message = match name {
            _ if names.is_empty() => "there is no function to run".to_owned(),
            "" => format!("choose a function with --run=NAME: there are {}", names.join(", ")),
            _ => format!("there is no function @{name} with a body, only {}", names.join(", ")),
        };
        Diagnostic::new(module[module.root].origin.position, message)
    })
}

/// Shows progress on a terminal once it has taken a second.
pub fn call(program: &Program, function: Op, arguments: &[Tensor]) -> Result<Results, Fault> {
    let (module, is_watched) = (function.module, io::stderr().is_terminal());
    let ops = if is_watched { module.descendants(function.id) } else { Vec::new() };
    let (mut due, mut is_shown) = (Instant::now() + Duration::from_secs(1), false);
    let mut show = |op: Op| {
        if is_watched
            && Instant::now() >= due
            && let Some(index) = ops.iter().position(|&other| other == op.id)
        {
            tell(&format!(
                "\r\x1b[K{}: op {} of {}, {}",
                function.symbol_text(),
                index + 1,
                ops.len(),
                op.def().name
            ));
            (due, is_shown) = (Instant::now() + Duration::from_millis(100), true);
        }
    };
    let results = Interpreter::for_calls(program).observed_by(&mut show).call(function, arguments);
    tell(if is_shown { "\r\x1b[K" } else { "" });
    results
}

/// Each result as a dense literal on a line of its own.
pub fn print(
    results: &[Tensor],
    elide_above: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer =
        Writer::new(out, 1 << 16, Style { hex_above: None, elide_above, ..Style::default() });
    for result in results {
        writer.attr(&Elements::dense(result.clone()).into())?;
        writer.put("\n")?;
    }
    writer.flush()
}
