//! Chooses which sizes of arguments and constants to shrink, and by how much.

use std::cmp::Reverse;

use super::constants::{is_parameter, tensor_constants};
use super::interface::open_functions;
use super::resize::{Axis, resize};
use super::search::Search;
use crate::dialect::Module;

/// How many sizes from a goal upwards are tried, to find one that strides and reshapes allow.
const MAX_TRIES: usize = 16;

pub fn shrink<E>(search: &mut Search<E>) -> Result<(), E> {
    let all: Vec<_> = long_axes(search.best()).into_iter().map(|(axis, _)| axis).collect();
    if all.len() > 1
        && let Some(candidate) = search.candidate(|module| resize(module, &all, 1))
    {
        search.test(candidate)?;
    }
    // Axes of one size mostly have to stay equal, as those of a sum's two inputs do.
    for alike in long_axes(search.best()).chunk_by(|a, b| a.1 == b.1) {
        let axes: Vec<_> = alike.iter().map(|&(axis, _)| axis).collect();
        if axes.len() > 1 {
            shrink_together(search, &axes, alike[0].1)?;
        }
    }
    for (axis, size) in long_axes(search.best()) {
        shrink_together(search, &[axis], size)?;
    }
    Ok(())
}

/// Tries sizes of about 1, 2, 4 and so on, up to the first on which the test still fails.
fn shrink_together<E>(search: &mut Search<E>, axes: &[Axis], size: usize) -> Result<(), E> {
    let goals = std::iter::successors(Some(1usize), |goal| goal.checked_mul(2));
    for goal in goals.take_while(|&goal| goal < size) {
        let mut sizes = (goal..size.min(goal.saturating_mul(2))).take(MAX_TRIES);
        let candidate = sizes.find_map(|new| search.candidate(|module| resize(module, axes, new)));
        if let Some(candidate) = candidate
            && search.test(candidate)?
        {
            break;
        }
    }
    Ok(())
}

/// Those that no op decides, each with its size. The longest come first.
fn long_axes(module: &Module) -> Vec<(Axis, usize)> {
    let functions = open_functions(module);
    let arguments = functions.iter().flat_map(|function| function.arguments(module));
    let constants = tensor_constants(module).map(|op| op.result()).filter(|&it| !is_parameter(it));
    let values = arguments.map(|&id| module.value(id)).chain(constants);

    let mut axes = Vec::new();
    for value in values.filter(|value| !value.ty().depends_on_position()) {
        for (index, size) in value.ty().dims().unwrap_or_default().iter().enumerate() {
            let size = size.filter(|&size| size > 1);
            axes.extend(size.map(|size| (Axis { value: value.id, index }, size)));
        }
    }
    axes.sort_by_key(|&(_, size)| Reverse(size));
    axes
}
