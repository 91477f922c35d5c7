//! What a model costs on an Ethos-U after Vela has compiled it, and the search for cheaper forms.
//!
//! Vela fuses TOSA's ops into [operations](operation), and chains some of those into one
//! [job](job::Job). Each does some [work](work::Work), which the NPU's [rates](rates) turn into cycles.

#[cfg(test)]
mod fit;
mod job;
mod ledger;
mod memory;
mod moves;
mod operation;
mod planner;
mod rates;
mod sums;
mod tactics;
pub mod tune;
mod work;

use crate::dialect::{Module, Op};
use crate::ir::OpId;
use job::Job;
use work::Rates;

pub struct Npu {
    /// As Vela's `--accelerator-config` has it.
    pub name: &'static str,
    rates: &'static Rates,
    /// It goes through a pixel's channels in groups of this many.
    channel_group: usize,
    /// Whether the model's arguments and results are outside the SRAM, as its constants always are.
    has_external_ends: bool,
    /// Whether an elementwise operation can take its input straight from the operation before it.
    chains: bool,
    /// Whether it can rotate three axes in one step, and do so on the way out of another operation.
    transposes_freely: bool,
    /// Whether any two widenings fuse into an `add`, and any `rescale` into the result of one.
    rescales_freely: bool,
}

pub static U55: Npu = Npu {
    name: "ethos-u55-128",
    rates: &rates::OF_U55,
    channel_group: 8,
    has_external_ends: false,
    chains: false,
    transposes_freely: false,
    rescales_freely: false,
};

pub static U85: Npu = Npu {
    name: "ethos-u85-256",
    rates: &rates::OF_U85,
    channel_group: 16,
    has_external_ends: true,
    chains: true,
    transposes_freely: true,
    rescales_freely: true,
};

impl Npu {
    /// Those of the job that `op` starts. An op that is part of another's job has none.
    pub fn cycles_of(&self, op: Op) -> u64 {
        let work = Job::starting_at(self, op).into_iter().flat_map(|job| job.work(self));
        work.map(|work| work.cycles(self.rates)).sum::<f64>() as u64
    }

    /// The ops that start a job, with its cycles. Each counts once, however often it runs.
    pub fn cycles_by_op(&self, module: &Module) -> impl Iterator<Item = (OpId, u64)> {
        module.ops().map(|op| (op.id, self.cycles_of(op))).filter(|&(_, cycles)| cycles > 0)
    }

    pub fn cycles(&self, module: &Module) -> u64 {
        self.cycles_by_op(module).map(|(_, cycles)| cycles).fold(0, u64::saturating_add)
    }
}
