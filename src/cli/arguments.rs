//! `--arg`: files as the arguments of a function.

use std::path::{Path, PathBuf};

use super::{input, npy};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::dialect::{Op, shape_length};
use crate::eval;
use crate::ir::Type;
use crate::tensor::Tensor;

pub fn read(function: Op, paths: &[PathBuf]) -> Result<Vec<Tensor>> {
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
