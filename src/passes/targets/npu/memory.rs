//! The SRAM that a model's feature maps take at their peak.

use foldhash::{HashMap, HashSet};

use super::job::Job;
use super::operation::{MAX_READERS, is_constant, next_op, placed, viewed};
use super::work::{BRICK, Map};
use super::{Npu, moves};
use crate::dialect::{Module, Op, OpKind, Value};
use crate::ir::{BlockId, ValueId};

impl Npu {
    /// What the faster forms of `input` may need: 5% more, or 4 KiB if that is more.
    pub fn sram_budget(&self, input: &Module) -> u64 {
        let before = self.peak_sram_bytes(input);
        before.saturating_add((before / 20).max(4 << 10))
    }

    pub fn peak_sram_bytes(&self, module: &Module) -> u64 {
        let bodies = module.ops().flat_map(|op| module.blocks_in(op.id));
        bodies.map(|block| peak_in(self, module, block)).max().unwrap_or(0)
    }
}

fn peak_in(npu: &Npu, module: &Module, block: BlockId) -> u64 {
    let Some(terminator) = module.last_op(block).map(|op| module.op(op)) else { return 0 };
    // A job runs when its last operation is due.
    let jobs = module.ops_in(block).filter_map(|op| Job::starting_at(npu, module.op(op)));
    let mut jobs: HashMap<_, _> = jobs.map(|job| (job.last().core.id, job)).collect();
    let schedule: Vec<_> =
        in_order_of_need(terminator).into_iter().filter_map(|op| jobs.remove(&op.id)).collect();

    let mut lives: HashMap<ValueId, [usize; 2]> = HashMap::default();
    let mut touch = |value: Value, time: usize| {
        let home = home_of(npu, value);
        let birth = if home.op().is_some() { time } else { 0 };
        lives.entry(home.id).or_insert([birth, time])[1] = time;
    };
    for (time, job) in schedule.iter().enumerate() {
        let is_chained =
            |input: &Value| job.operations.iter().any(|it| it.output == viewed(*input));
        let inputs = job.operations.iter().flat_map(|it| it.inputs.iter().copied());
        inputs
            .filter(|input| !is_chained(input))
            .chain([job.last().output])
            .for_each(|it| touch(it, time));
    }
    terminator.operands().for_each(|result| touch(result, schedule.len()));

    let mut changes = vec![0.0; schedule.len() + 2];
    for (value, [birth, death]) in lives {
        let bytes = stored_bytes(npu, module.value(value));
        changes[birth] += bytes;
        changes[death + 1] -= bytes;
    }
    let levels = changes.into_iter().scan(0.0, |level, change| {
        *level += change;
        Some(*level)
    });
    levels.fold(0.0, f64::max) as u64
}

/// Vela runs each op as late as it can, and starts with what the last operand needs.
fn in_order_of_need(terminator: Op) -> Vec<Op> {
    let mut order = Vec::new();
    let mut seen = HashSet::default();
    let mut pending = vec![(terminator, false)];
    while let Some((op, is_ready)) = pending.pop() {
        if is_ready {
            order.push(op);
        } else if seen.insert(op.id) {
            pending.push((op, true));
            pending.extend(op.inputs().filter_map(Value::op).map(|writer| (writer, false)));
        }
    }
    order
}

/// The value whose memory holds `value`.
fn home_of<'m>(npu: &Npu, value: Value<'m>) -> Value<'m> {
    let value = viewed(value);
    let concat = next_op(value)
        .filter(|it| it.kind() == OpKind::Concat && it.inputs().any(|part| part == value));
    concat.filter(|_| moves::is_written_in_place(npu, value)).map_or(value, Op::result)
}

fn stored_bytes(npu: &Npu, value: Value) -> f64 {
    let map = placed(npu, value);
    if map.is_external || is_constant(value) {
        return 0.0;
    }
    let is_linear = |op: Op| op.def().is_terminator || op.kind() == OpKind::Reshape;
    let is_bricked = value.op().is_some_and(|op| !is_linear(op))
        && !value.users().take(MAX_READERS).any(is_linear);
    let depth = if is_bricked { map.depth().next_multiple_of(BRICK) } else { map.depth() };
    Map { sizes: [map.sizes[0], map.sizes[1], depth], ..map }.bytes()
}
