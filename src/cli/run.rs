//! `--run`: choosing a function, binding `--arg` files to it, and evaluating it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{input, npy, tell};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::dialect::{Module, Op, Param, shape_length};
use crate::eval::{self, Fault, Interpreter, Results};
use crate::ir::{Attr, Elements, Type};
use crate::tensor::Tensor;

/// The function called `name` or, if that is empty, `@main` or the only public one.
pub fn entry<'m>(module: &'m Module, name: &str) -> Result<Op<'m>> {
    let defined: Vec<_> =
        module.functions().filter(|function| function.body(0).is_some()).collect();
    let named = |name: &str| {
        defined.iter().copied().find(|function| function.symbol() == Some(name.as_bytes()))
    };
    let only = |functions: &[Op<'m>]| functions.first().copied().filter(|_| functions.len() == 1);
    let public: Vec<_> = defined.iter().copied().filter(|function| is_public(*function)).collect();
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

pub fn is_public(function: Op) -> bool {
    function
        .attr(Param::SymVisibility)
        .and_then(Attr::as_text)
        .is_none_or(|visibility| visibility == b"public")
}

pub fn arguments(function: Op, paths: &[PathBuf]) -> Result<Vec<Tensor>> {
    let (types, name) = (function.signature().0, function.symbol_text());
    if types.len() != paths.len() {
        let listed: Vec<_> = types.iter().map(Type::to_string).collect();
        let expected = format!("{} ({})", counted(types.len(), "argument"), listed.join(", "));
        return Err(function.error(format_args!(
            "{name} takes {expected}, but --arg is given {}",
            counted(paths.len(), "time")
        )));
    }
    let origins = function.body(0).map_or(&[][..], |body| function.module.argument_origins(body));
    let one = |(index, path): (usize, &PathBuf)| {
        let message = |why| {
            format!(
                "argument {index} of {name} is a {}, but {} {why}",
                types[index],
                path.display()
            )
        };
        argument(types[index], path)
            .map_err(|why| Diagnostic::new(origins[index].position, message(why)))
    };
    paths.iter().enumerate().map(one).collect()
}

fn argument(ty: Type, path: &Path) -> Result<Tensor, String> {
    let read = input::read_file(path).and_then(|file| npy::read(&file));
    let (tensor, element) =
        (read.map_err(|error| format!("cannot be read: {error}"))?, eval::element_of(ty));
    let element = element.map_err(|_| "cannot hold that type, as no .npy file can")?;
    let (expected, found) = (npy::carrier(element), tensor.element_type());
    if found != expected {
        return Err(format!(
            "holds {} where {} is expected",
            npy::dtype(found).0,
            npy::dtype(expected).0
        ));
    }
    let fits = if ty.dims().is_some() || ty.is_tensor() {
        ty.admits(tensor.shape())
    } else {
        tensor.shape() == shape_length(ty).as_slice()
    };
    if !fits {
        return Err(format!("has the shape {:?}", tensor.shape()));
    }
    let is_narrowed = element.bits() < found.bits() && !element.is_float();
    if is_narrowed
        && let Some(value) = tensor
            .scalars()
            .filter_map(|value| value.as_int())
            .find(|value| !element.range().contains(value))
    {
        return Err(format!("holds {value}, which does not fit {element}"));
    }
    eval::convert(&tensor, element).map_err(|error| format!("cannot be converted: {error}"))
}

/// Shows progress on a terminal once it has taken a second.
pub fn call(function: Op, arguments: &[Tensor]) -> Result<Results, Fault> {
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
    let results = Interpreter::for_calls(module).observed_by(&mut show).call(function, arguments);
    tell(if is_shown { "\r\x1b[K" } else { "" });
    results
}

/// Each result as a dense literal on a line of its own.
pub fn print(
    results: &[Tensor],
    style: crate::ir::text::Style,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let mut writer = crate::ir::text::Writer::new(out, 1 << 16, style);
    for result in results {
        writer.attr(&Elements::dense(result.clone()).into())?;
        writer.put("\n")?;
    }
    io::Write::flush(&mut writer)
}
