//! The ops that compute a `!tosa.shape`.

use super::reductions::axis_of_input;
use super::require;
use super::sizes::{agree, at_least};
use crate::diagnostic::Result;
use crate::dialect::{Op, Param, Release, Value};
use crate::ir::{Attr, Dim};

fn length(shape: Value) -> Dim {
    shape.ty().shape_length()
}

fn result_has_length(op: Op, expected: Dim) -> Result<()> {
    agree(op, "the result's length", expected, length(op.result())).map(drop)
}

pub fn constant(op: Op) -> Result<()> {
    let rank = op.attr(Param::Values).and_then(Attr::value_type).and_then(|ty| ty.rank());
    agree(op, "the rank of its value", Some(1), rank).map(drop)
}

pub fn same_length(op: Op) -> Result<()> {
    let expected = length(op.input(0));
    let mut shapes = op.inputs().chain(op.results());
    shapes
        .try_for_each(|shape| agree(op, "every shape's length", expected, length(shape)).map(drop))
}

pub fn dim(op: Op) -> Result<()> {
    result_has_length(op, Some(1))?;
    axis_of_input(op)
}

pub fn concat(op: Op) -> Result<()> {
    if op.release() >= Release::Llvm24 {
        let is_full = op.inputs().len() > 0 && op.inputs().all(|input| length(input) != Some(0));
        require!(op, is_full, "needs one or more shapes, none of them empty");
    }
    result_has_length(op, Some(op.inputs().filter_map(length).fold(0, usize::saturating_add)))
}

pub fn slice(op: Op) -> Result<()> {
    at_least(op, Param::Start, 0)?;
    at_least(op, Param::Size, 1)?;
    let [start, size] = [Param::Start, Param::Size].map(|param| op.int(param).map(|n| n as usize));
    result_has_length(op, size)?;
    if let (Some(start), Some(size), Some(length)) = (start, size, length(op.input(0))) {
        let end = start + size;
        require!(
            op,
            end <= length,
            "the slice must end within {length} sizes, found the end {end}"
        );
    }
    Ok(())
}
