//! The forms that a legal module can take for a consumer, and the choice among them.
//!
//! The optimizer knows neither limits nor costs. So the mends and an NPU's rules come after it, and
//! a form without it is there for when it does harm.

use super::Consumer;
use super::mend::Demands;
use super::npu::{Npu, tune};
use crate::diagnostic::Diagnostic;
use crate::dialect::{Family, Module};
use crate::ir::OpId;
use crate::passes::context::{Context, FoldOptions, PassResult};
use crate::passes::convert::{self, downgrade, isolate::isolate_regions};
use crate::passes::simplify::symbol_dce;
use crate::passes::{fold, optimize};

/// A module, and what the passes have noted on the way to it.
#[derive(Clone)]
pub struct Form {
    pub module: Module,
    pub context: Context,
}

/// It may still fall short of `demands`, which validation will then report.
pub fn best(input: &Form, consumer: &Consumer, demands: &Demands) -> Result<Form, Vec<Diagnostic>> {
    let goal = Goal::new(consumer, demands, &input.module);
    let mut best = input.clone();
    optimize::run(&mut best.module, &mut best.context, &optimize::Options::default())?;
    // To merge equal ops or to move a transpose may break up what an NPU runs as one.
    let rival = if consumer.npus.is_empty() { None } else { Some(folded(input)?) };
    let rival = rival.filter(|rival| computing_ops(&rival.module) != computing_ops(&best.module));
    goal.tune_and_mend(&mut best)?;
    if let Some(mut rival) = rival {
        goal.tune_and_mend(&mut rival)?;
        best = std::cmp::min_by_key(best, rival, |form| goal.shortfall(&form.module));
    }
    // Even a fold can do harm, as when it takes away the op that a `rescale` was fused into.
    if !consumer.npus.is_empty() && goal.shortfall(&best.module).is_slower {
        let mut unfolded = input.clone();
        goal.tune_and_mend(&mut unfolded)?;
        best = std::cmp::min_by_key(best, unfolded, |form| goal.shortfall(&form.module));
    }

    let Err(mut errors) = demands.check(&best.module, true) else { return Ok(best) };
    let mut plain = input.clone();
    goal.tune_and_mend(&mut plain)?;
    let cause = errors.swap_remove(0).prefixed("left unoptimized, since otherwise: ");
    plain.context.journal.warnings.push(cause);
    Ok(if demands.are_met(&plain.module) { plain } else { best })
}

fn folded(input: &Form) -> Result<Form, Vec<Diagnostic>> {
    let Form { mut module, mut context } = input.clone();
    let options = FoldOptions { is_for_consumer: true, ..FoldOptions::default() };
    context.for_consumers(&mut module, |module, context| fold::run(module, context, &options))?;
    Ok(Form { module, context })
}

fn computing_ops(module: &Module) -> Vec<OpId> {
    module.ops().filter(|op| op.family() != Family::Constant).map(|op| op.id).collect()
}

/// What a form must meet, and the input that it must not fall behind.
struct Goal<'a> {
    consumer: &'a Consumer,
    demands: &'a Demands<'a>,
    /// For each NPU.
    sram_budgets: Vec<u64>,
    input_cycles: Vec<u64>,
}

/// The better of two forms has the smaller one. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    is_refused: bool,
    needs_more_sram: bool,
    /// Than the input, on some NPU.
    is_slower: bool,
    cycles: u64,
}

impl<'a> Goal<'a> {
    fn new(consumer: &'a Consumer, demands: &'a Demands, input: &Module) -> Self {
        let npus = consumer.npus.iter();
        let sram_budgets = npus.clone().map(|npu| npu.sram_budget(input)).collect();
        let input_cycles = npus.map(|npu| npu.cycles(input)).collect();
        Self { consumer, demands, sram_budgets, input_cycles }
    }

    fn shortfall(&self, module: &Module) -> Shortfall {
        let npus = self.consumer.npus.iter();
        let cycles: Vec<_> = npus.clone().map(|npu| npu.cycles(module)).collect();
        let fits = |(npu, &budget): (&&Npu, &u64)| npu.peak_sram_bytes(module) <= budget;
        Shortfall {
            is_refused: !self.demands.are_met(module),
            needs_more_sram: !npus.zip(&self.sram_budgets).all(fits),
            is_slower: cycles.iter().zip(&self.input_cycles).any(|(new, old)| new > old),
            cycles: cycles.into_iter().fold(0, u64::saturating_add),
        }
    }

    /// It leaves the module exactly as it will be written.
    fn tune_and_mend(&self, Form { module, context }: &mut Form) -> PassResult {
        as_written(module, self.consumer)?;
        let untouched = module.revision();
        context.for_consumers(module, |module, context| {
            // Tuning takes the cheapest way around a limit, and so has the first try.
            self.tune(module, context);
            let tuned = module.revision();
            self.demands.mend(module, context);
            if module.revision() != tuned {
                self.tune(module, context);
            }
        });
        if module.revision() == untouched { Ok(()) } else { as_written(module, self.consumer) }
    }

    fn tune(&self, module: &mut Module, context: &mut Context) {
        if !self.consumer.npus.is_empty() {
            tune::run(module, context, self.consumer.npus, &self.sram_budgets, self.demands);
        }
    }
}

/// Conversion turns a `tensor.cast` into an op of TOSA, and the writer of `.tosa` files would
/// isolate regions by itself.
fn as_written(module: &mut Module, consumer: &Consumer) -> PassResult {
    if consumer.reads_tosa_files {
        isolate_regions(module);
        symbol_dce::drop_unused_variables(module);
        downgrade::declare_1_0(module);
    }
    convert::run(module, consumer.release)
}
