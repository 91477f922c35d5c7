//! `cond_if`, `while_loop` and `scatter`, as scf's branches and loops.

use super::builder::{Lowered, Lowering};
use super::term::Val;
use crate::diagnostic::{Result, counted};
use crate::dialect::OpKind;
use crate::ir::{Attrs, RegionId, Type, ValueId};
use crate::tensor::ElementType;

pub fn cond_if(b: &mut Lowering) -> Lowered {
    let inputs = b.inputs();
    let condition = truth(b, b.input(0))?;
    let types: Vec<_> = b.op().results().map(|result| result.ty().clone()).collect();
    let mut branch = |index| yielding(b, index, &[], Some(&inputs[1..]), &types);
    let regions = [branch(0)?, branch(1)?];
    Ok(b.values(OpKind::ScfIf, &[condition], &types, Attrs::default(), &regions))
}

pub fn while_loop(b: &mut Lowering) -> Lowered {
    // The condition's arguments must admit the values of every iteration.
    let types: Vec<_> = parameters(b, 0).into_iter().map(|parameter| b.ty(parameter)).collect();
    let initial = cast_all(b, &b.inputs(), &types)?;
    if b.op().results().len() != types.len() {
        return Err(b.error(format_args!("expected {}", counted(types.len(), "result"))));
    }
    let (test, built) = b.region(types.iter().cloned(), |b, carried| {
        let &[condition] = &inline(b, 0, carried)?[..] else {
            return Err(b.error("its condition must yield one value"));
        };
        let operands = [&[truth(b, condition)?], carried].concat();
        b.terminate(OpKind::ScfCondition, &operands);
        Ok(())
    });
    built?;
    let body = yielding(b, 1, &types, None, &types)?;
    Ok(b.values(OpKind::ScfWhile, &initial, &types, Attrs::default(), &[test, body]))
}

fn truth(b: &mut Lowering, condition: ValueId) -> Result<ValueId> {
    let value = b.only_element(condition)?;
    Ok(b.store(value, &ElementType::I1.into()))
}

fn parameters(b: &Lowering, region: usize) -> Vec<ValueId> {
    b.op().body(region).map_or_else(Vec::new, |body| b.module.arguments(body).to_vec())
}

/// A new region that runs one of the op's: on `inputs` if there are any, else on its own arguments.
fn yielding(
    b: &mut Lowering,
    index: usize,
    takes: &[Type],
    inputs: Option<&[ValueId]>,
    yields: &[Type],
) -> Result<RegionId> {
    let (region, built) = b.region(takes.iter().cloned(), |b, arguments| {
        let results = inline(b, index, inputs.unwrap_or(arguments))?;
        cast_all(b, &results, yields).map(|results| b.terminate(OpKind::ScfYield, &results))
    });
    built.map(|()| region)
}

/// Moves the ops of one of the op's regions here, and returns what they yield.
fn inline(b: &mut Lowering, region: usize, arguments: &[ValueId]) -> Result<Vec<ValueId>> {
    let parameters = parameters(b, region);
    // A branch may ignore the op's inputs, and use the values around it instead.
    if !parameters.is_empty() {
        let types: Vec<_> = parameters.iter().map(|&parameter| b.ty(parameter)).collect();
        for (parameter, argument) in parameters.into_iter().zip(cast_all(b, arguments, &types)?) {
            b.module.replace_uses(parameter, argument);
        }
    }
    let mut ops: Vec<_> =
        b.op().body(region).into_iter().flat_map(|body| b.module.ops_in(body)).collect();
    let terminator = ops.pop();
    ops.into_iter().for_each(|op| b.adopt(op));
    Ok(terminator.map_or_else(Vec::new, |terminator| b.module[terminator].operands().collect()))
}

fn cast_all(b: &mut Lowering, values: &[ValueId], types: &[Type]) -> Result<Vec<ValueId>> {
    if values.len() != types.len() {
        let expected = counted(types.len(), "value");
        return Err(
            b.error(format_args!("expected {expected} to be passed on, found {}", values.len()))
        );
    }
    values.iter().zip(types).map(|(&value, ty)| b.cast(value, ty)).collect()
}

/// Two loops that copy one row of channels at a time.
pub fn scatter(b: &mut Lowering) -> Lowered {
    let values = b.input(0);
    let indices = b.input(1);
    let rows = b.input(2);
    b.ranked::<3>(values)?;
    let rows_and_count = &b.ranked::<3>(rows)?[..2];
    b.require_equal("number of rows", rows_and_count, &b.ranked::<2>(indices)?)?;
    let [batch, count, channels] = [0, 1, 2].map(|axis| b.spelled_size(rows, axis));
    let [zero, one] = [0, 1].map(|number| b.index(number));
    let result = repeat(b, [zero, batch, one], values, |b, n, values| {
        repeat(b, [zero, count, one], values, |b, w, values| {
            let target = b.extract(indices, [n, w]);
            let offsets = [n, b.emit_as(target, ElementType::Index), zero];
            let sizes = [one, one, channels];
            let row = b.extract_slice(rows, &[n, w, zero], &sizes, one);
            b.insert_slice(row, values, &offsets, &sizes, one)
        })
    });
    Ok(vec![result])
}

/// An `scf.for` with these `bounds` and step, whose body maps the counter and a tensor to the next.
fn repeat(
    b: &mut Lowering,
    bounds: [Val; 3],
    initial: ValueId,
    step: impl FnOnce(&mut Lowering, Val, ValueId) -> ValueId,
) -> ValueId {
    let mut operands = b.ids(&bounds);
    let ty = b.ty(initial);
    operands.push(initial);
    let (body, ()) = b.region([ElementType::Index.into(), ty.clone()], |b, arguments| {
        let next = step(b, Val::Runtime(arguments[0], ElementType::Index), arguments[1]);
        b.terminate(OpKind::ScfYield, &[next]);
    });
    b.values(OpKind::ScfFor, &operands, &[ty], Attrs::default(), &[body])[0]
}
