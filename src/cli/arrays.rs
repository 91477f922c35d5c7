//! The `.npy` and `.npz` files of `--arg`, `--expect`, `--dump-values` and `--save-input`.

use std::io;
use std::path::{Path, PathBuf};

use tosa_opt::{Error, Function, NpzWriter, OnValue, Tensor, read_npz};

use super::input;
use super::write_file;

enum Arrays {
    One(Tensor),
    Archive(Vec<(String, Tensor)>),
}

fn read(path: &Path) -> Result<Arrays, String> {
    let contents = input::read_file(path).map_err(|error| error.to_string())?;
    let name = path.display().to_string();
    let arrays = if contents.starts_with(b"PK") {
        read_npz(&name, &contents).map(Arrays::Archive)
    } else {
        Tensor::from_npy(&name, contents).map(Arrays::One)
    };
    arrays.map_err(|error| error.message().to_owned())
}

/// `paths` has a `.npy` file for each argument, or one `.npz` file.
pub fn read_arguments(function: Function, paths: &[PathBuf]) -> Result<Vec<Tensor>, Error> {
    let types = function.argument_types();
    let origins = function.argument_origins();
    let unreadable = |index: usize, path: &Path, why: &str| {
        let problem = format!("{} cannot be read: {why}", path.display());
        match types.get(index) {
            Some(ty) => Error::new(
                origins[index].clone(),
                format!("argument {index} of {} is a {ty}, but {problem}", function.name()),
            ),
            None => Error::new(function.origin(), problem),
        }
    };
    let mut arguments = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        match read(path).map_err(|why| unreadable(index, path, &why))? {
            Arrays::One(argument) => arguments.push(argument),
            Arrays::Archive(arrays) if paths.len() == 1 => return function.arguments_from(arrays),
            Arrays::Archive(_) => {
                return Err(unreadable(index, path, "a .npz file must be the only --arg"));
            }
        }
    }
    if types.len() != arguments.len() {
        let takes = format!("takes {} ({})", counted(types.len(), "argument"), types.join(", "));
        return Err(miscounted(function, &takes, "--arg", paths.len()));
    }
    Ok(arguments)
}

/// `paths` has a `.npy` file for each result, or one `.npz` file.
pub fn read_expected(function: Function, paths: &[PathBuf]) -> Result<Vec<Tensor>, Error> {
    let mut tensors = Vec::new();
    for path in paths {
        let unreadable = |why: &str| {
            Error::new(function.origin(), format!("{} cannot be read: {why}", path.display()))
        };
        match read(path).map_err(|why| unreadable(&why))? {
            Arrays::One(tensor) => tensors.push(tensor),
            Arrays::Archive(arrays) if paths.len() == 1 => return function.results_from(arrays),
            Arrays::Archive(_) => return Err(unreadable("a .npz file must be the only --expect")),
        }
    }
    Ok(tensors)
}

/// Writes the arrays that `fill` hands to its argument. They are kept even if it then fails, since
/// that is when they are most needed. If it fails before the first, an old file stays.
pub fn write_npz<T>(
    path: &Path,
    fill: impl FnOnce(OnValue) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut outcome = None;
    let mut is_empty = true;
    let written = write_file(path, |out| {
        let mut archive = NpzWriter::new(io::BufWriter::new(out));
        let mut status = Ok(());
        let filled = outcome.insert(fill(&mut |name, tensor| {
            is_empty = false;
            if status.is_ok() {
                status = archive.add(name, &tensor);
            }
        }));
        if is_empty && filled.is_err() {
            return Err(io::Error::other("there is nothing to save"));
        }
        status.and_then(|()| archive.finish())
    });
    match (written, outcome) {
        (Ok(()), Some(outcome)) | (_, Some(outcome @ Err(_))) => outcome,
        (Err(error), _) => Err(Error::new(None, format!("tosa-opt: error: {error}"))),
        (Ok(()), None) => unreachable!("the output has called its writer"),
    }
}

pub fn miscounted(function: Function, needs: &str, flag: &str, given: usize) -> Error {
    let given = counted(given, "time");
    Error::new(
        function.origin(),
        format!("func.func: {} {needs}, but {flag} is given {given}", function.name()),
    )
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
