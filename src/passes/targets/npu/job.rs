//! The operations that an NPU runs as one, and the work that they come to.

use smallvec::{SmallVec, smallvec};

use super::operation::{Operation, is_constant, is_elementwise, next_op, placed};
use super::work::{BRICK, Map, Unit, Work};
use super::{Npu, moves, sums};
use crate::dialect::OpKind::*;
use crate::dialect::{Family, Op, Param, Value};

const MAX_CHAINED: usize = 4;
/// The feature maps that a chain may read from memory.
const MAX_INPUTS: usize = 3;
/// Where the chains of a longer row of operations begin is not worked out.
const MAX_ROW: usize = 12;

/// An operation, and the elementwise ones that are chained to it.
pub struct Job<'m> {
    pub operations: SmallVec<[Operation<'m>; 1]>,
}

impl<'m> Job<'m> {
    pub fn starting_at(npu: &Npu, op: Op<'m>) -> Option<Self> {
        let own = Operation::around(npu, op)?;
        let mut row: SmallVec<[_; 4]> =
            std::iter::successors(Some(own), |it| leader_of(npu, it)).take(MAX_ROW + 1).collect();
        let mut room = MAX_ROW.saturating_sub(row.len());
        if row.len() > MAX_ROW {
            row.truncate(1);
        }
        let mut job = Self { operations: smallvec![row.pop()?] };
        while let Some(next) = row.pop() {
            if !job.has_room_for(&next) {
                job.operations.clear();
            }
            job.operations.push(next);
        }
        if job.operations.len() > 1 {
            return None;
        }
        while room > 0
            && let Some(next) = follower_of(npu, job.last()).filter(|it| job.has_room_for(it))
        {
            job.operations.push(next);
            room -= 1;
        }
        Some(job)
    }

    pub fn last(&self) -> &Operation<'m> {
        &self.operations[self.operations.len() - 1]
    }

    fn has_room_for(&self, next: &Operation<'m>) -> bool {
        let maps = |it: &Operation| {
            it.inputs.iter().filter(|&&input| Map::of(input).elements() > 1.0).count()
        };
        let inputs: usize = self.operations.iter().chain([next]).map(maps).sum();
        self.operations.len() < MAX_CHAINED
            && inputs.saturating_sub(self.operations.len()) <= MAX_INPUTS
    }

    /// One for each step.
    pub fn work(&self, npu: &Npu) -> Vec<Work> {
        let (first, followers) = self.operations.split_first().expect("a job has an operation");
        // Vela's estimate leaves out where a chain writes to.
        let output =
            if followers.is_empty() { placed(npu, first.output) } else { Map::of(first.output) };
        let mut steps = match first.core.kind() {
            kind if is_elementwise(kind) => {
                vec![elementwise(npu, first, Work::NONE).writing(&as_run(npu, first, output))]
            }
            Cast | Clamp | Rescale | Table => {
                vec![one_by_one(npu, first).writing(&as_run(npu, first, output))]
            }
            _ if first.core.family() == Family::Layout => moves::work(npu, first, &output),
            _ => sums::work(npu, first, &output),
        };
        let Some(mut last) = steps.pop() else { return steps };
        for follower in followers {
            // What the first operation reads is read once.
            let mut follower = follower.clone();
            follower.inputs.retain(|input| !first.inputs.contains(input));
            last = if is_elementwise(first.core.kind()) {
                elementwise(npu, &follower, last)
            } else {
                reading(npu, &follower, last).with(Unit::ChainedElement, output.elements())
            };
        }
        if let Some(transpose) = first.transpose {
            last = moves::on_the_way_out(npu, last, transpose);
        }
        steps.push(last);
        steps
    }
}

/// The operation that `operation` could be chained to.
fn leader_of<'m>(npu: &Npu, operation: &Operation<'m>) -> Option<Operation<'m>> {
    if !npu.chains || !is_elementwise(operation.core.kind()) {
        return None;
    }
    // Vela runs what the first operand needs last.
    let leader = operation.inputs.iter().find_map(|&input| Operation::feeding(npu, input))?;
    let reads_it_twice = operation.inputs.iter().filter(|&&it| it == leader.output).count() > 1;
    let is_reshaped = leader.output.ty().dims() != operation.core.ty().dims();
    let can_lead = leader.core.family() != Family::Layout
        && leader.core.kind() != Resize
        && leader.transpose.is_none()
        && !reads_it_twice
        && !(is_reshaped && leader.core.is_convolution());
    (can_lead && Map::of(leader.output).elements() == Map::of(operation.output).elements())
        .then_some(leader)
}

fn follower_of<'m>(npu: &Npu, leader: &Operation<'m>) -> Option<Operation<'m>> {
    let reader = next_op(leader.output).filter(|_| npu.chains)?;
    let core = if reader.is_widening_rescale() { next_op(reader.result())? } else { reader };
    let follower = Operation::around(npu, core)?;
    (leader_of(npu, &follower)?.core.id == leader.core.id).then_some(follower)
}

/// A map of an elementwise operation, in the shape in which Vela runs that.
fn as_run(npu: &Npu, operation: &Operation, map: Map) -> Map {
    let elements = Map::of(operation.output).elements();
    let is_whole = |input: &Value| {
        [1.0, elements].contains(&Map::of(*input).elements()) && input.producer(Slice).is_none()
    };
    let is_part = next_op(operation.output).is_some_and(|it| it.kind() == Concat);
    let is_free = operation.inputs.iter().all(is_whole)
        && !is_part
        && !operation.core.flag(Param::PerChannel);
    if is_free && npu.chains { map.flattened() } else { map }
}

fn elementwise(npu: &Npu, operation: &Operation, work: Work) -> Work {
    let result = as_run(npu, operation, Map::of(operation.output));
    let is_wide = |&value: &Value| Map::of(value).element_bytes > 2;
    let wide = operation.inputs.iter().chain([&operation.output]).any(is_wide);
    let (unit, steps) = match operation.core.kind() {
        Add | Sub if !wide => (Unit::AddedElement, 1.0),
        // Each side is masked, and the two are joined.
        Select => (Unit::OtherElement, 3.0),
        _ => (Unit::OtherElement, 1.0),
    };
    let elements = steps * result.padded_elements(npu);
    let work =
        reading(npu, operation, work).with(Unit::ElementwiseStart, steps * result.batches as f64);
    work.with(unit, elements).with(Unit::WideElement, if wide { elements } else { 0.0 })
}

/// Adds the reading of an elementwise operation's inputs.
fn reading(npu: &Npu, operation: &Operation, work: Work) -> Work {
    let result = Map::of(operation.output);
    operation.inputs.iter().fold(work, |work, &input| match Map::of(input) {
        _ if !is_constant(input) => {
            let map = as_run(npu, operation, placed(npu, input));
            work.accessing(&map, Unit::StreamedByte, streaming_waste(operation, &map))
        }
        constant if constant.elements() == 1.0 => work,
        constant if constant.depth() < result.depth() => {
            work.with(Unit::ConstantAcrossDepthElement, result.elements())
        }
        constant => work.with(
            Unit::ConstantOperandElement,
            result.elements() * (64 / constant.depth()).max(1) as f64,
        ),
    })
}

/// The size of a burst over the part of it that an elementwise operation uses, when it reads `map`.
fn streaming_waste(operation: &Operation, map: &Map) -> f64 {
    let result = Map::of(operation.output);
    let operands = operation.inputs.iter().map(|&input| Map::of(input));
    let broadcast = operands.filter(|it| 1.0 < it.elements() && it.elements() < result.elements());
    let is_column = broadcast.map(|it| it.depth() < result.depth()).reduce(|a, b| a || b);
    let is_flat = map.sizes[0] < 4 && map.sizes[1] > 2 * BRICK && map.depth() > BRICK;
    match map.depth() {
        depth if map.is_ragged() && (depth < BRICK || is_column == Some(false)) => 8.0,
        depth if map.is_ragged() && depth < 2 * BRICK => 4.0,
        _ if map.is_ragged() => 2.5,
        // A flat map is read in long blocks of few channels.
        _ if is_flat && is_column != Some(true) => 8.0,
        _ => 1.0,
    }
}

/// A table, a clamp or a rescale that is fused into nothing.
fn one_by_one(npu: &Npu, operation: &Operation) -> Work {
    let input = as_run(npu, operation, placed(npu, operation.inputs[0]));
    let result = as_run(npu, operation, Map::of(operation.output));
    let elements = result.padded_elements(npu);
    let work = Work::NONE.with(Unit::Start, result.batches as f64).reading(&input);
    match operation.core.kind() {
        Rescale if operation.core.flag(Param::PerChannel) => {
            work.with(Unit::RescaledPerChannelElement, elements)
        }
        Rescale if input.element_bytes > 2 => work.with(Unit::RescaledWideElement, elements),
        // The U55 first widens, and then multiplies.
        Rescale if !npu.rescales_freely && result.element_bytes > 2 => {
            work.with(Unit::RescaledWideElement, 2.0 * elements)
        }
        _ => work.with(Unit::LookedUpElement, elements * input.element_bytes as f64),
    }
}
