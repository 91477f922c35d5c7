//! `--run` and `--check-equivalence`, with the files of `--arg`.

use std::path::Path;

use tosa_opt::{Error, Function, Model, Tensor};

use super::flags::Flags;
use super::progress::ProgressLine;
use super::{input, tell};

pub fn evaluate(model: &Model, flags: &Flags) -> Result<Vec<Tensor>, Error> {
    let function = chosen_function(model, flags)?;
    let arguments = read_arguments(function, flags)?;
    let results = function.result_types().len();
    if !flags.result.is_empty() && flags.result.len() != results {
        let has = format!("has {}", counted(results, "result"));
        return Err(miscounted(function, &has, "--result", flags.result.len()));
    }
    let mut line = ProgressLine::new();
    function.run_observed(&arguments, |progress| line.update(progress))
}

/// Shows the differences, and fails unless every function could be evaluated and agrees.
pub fn check_equivalence(before: &Model, after: &Model, flags: &Flags) -> Result<(), Error> {
    let mut line = ProgressLine::new();
    let equivalence = if flags.arg.is_empty() {
        flags.pipeline.check_equivalence(before, after, |progress| line.update(progress))
    } else {
        let function = chosen_function(before, flags)?;
        let arguments = read_arguments(function, flags)?;
        flags.pipeline.check_call(function, &arguments, after, |progress| line.update(progress))
    };
    drop(line);
    equivalence.differences.iter().for_each(|difference| tell(&format!("{difference}\n")));
    equivalence.verdict
}

fn chosen_function<'m>(model: &'m Model, flags: &Flags) -> Result<Function<'m>, Error> {
    model.function(flags.run.as_deref().filter(|name| !name.is_empty()))
}

fn read_arguments(function: Function, flags: &Flags) -> Result<Vec<Tensor>, Error> {
    let types = function.argument_types();
    if types.len() != flags.arg.len() {
        let takes = format!("takes {} ({})", counted(types.len(), "argument"), types.join(", "));
        return Err(miscounted(function, &takes, "--arg", flags.arg.len()));
    }
    let mut arguments = Vec::new();
    for (index, (path, origin)) in flags.arg.iter().zip(function.argument_origins()).enumerate() {
        let unreadable = |why| {
            let argument = format!("argument {index} of {} is a {}", function.name(), types[index]);
            Error::new(origin, format!("{argument}, but {} cannot be read: {why}", path.display()))
        };
        arguments.push(read_tensor(path).map_err(unreadable)?);
    }
    Ok(arguments)
}

fn read_tensor(path: &Path) -> Result<Tensor, String> {
    let contents = input::read_file(path).map_err(|error| error.to_string())?;
    Tensor::from_npy(&path.display().to_string(), contents)
        .map_err(|error| error.message().to_owned())
}

fn miscounted(function: Function, needs: &str, flag: &str, given: usize) -> Error {
    let given = counted(given, "time");
    Error::new(
        function.origin(),
        format!("func.func: {} {needs}, but {flag} is given {given}", function.name()),
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
