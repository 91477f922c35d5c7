//! The passes of a target around `tosa-legalize`: conversion before it, and after it the
//! optimizer, the mends for the consumer's limits, and validation.

use super::Consumer;
use super::mend::Demands;
use crate::dialect::Module;
use crate::dialect::profiles::Validator;
use crate::passes::context::{Context, PassResult};
use crate::passes::convert::{self, downgrade, isolate::isolate_regions};
use crate::passes::legalize::local;
use crate::passes::optimize;
use crate::passes::simplify::symbol_dce;

/// It comes first, so that the ops which it adds are optimized too.
pub fn convert(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    // The new release would reject them.
    local::drop_empty_tensors(module, context);
    convert::run(module, consumer.release)
}

/// The optimizer knows no limits, so the mends come after it. If it has made something that they
/// cannot mend, they get the module as it was.
pub fn optimize(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    let validator = Validator::new(module, &consumer.requirements())?;
    let demands = Demands::new(&validator, consumer.limits);
    let mut plain = (module.clone(), context.clone());
    optimize::run(module, context, &optimize::Options::default())?;
    fit(module, context, consumer, &demands)?;
    if let Err(mut errors) = demands.check(module, true) {
        let (plain_module, plain_context) = &mut plain;
        fit(plain_module, plain_context, consumer, &demands)?;
        if !demands.are_met(plain_module) {
            return Ok(());
        }
        (*module, *context) = plain;
        let cause = errors.swap_remove(0).prefixed("left unoptimized, since otherwise: ");
        context.journal.warnings.push(cause);
    }
    if let Some(wishes) = consumer.wishes {
        let demands = Demands::new(&validator, &[consumer.limits, &[wishes]].concat());
        fit_if_possible(module, context, consumer, &demands)?;
    }
    Ok(())
}

/// Validates as TOSA, and then against the consumer's limits.
pub fn check(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    let validator = Validator::new(module, &consumer.requirements())?;
    Demands::new(&validator, consumer.limits).check(module, context.groups_errors)
}

/// Mends, and leaves the module exactly as it will be written.
fn fit(
    module: &mut Module,
    context: &mut Context,
    consumer: &Consumer,
    demands: &Demands,
) -> PassResult {
    as_written(module, consumer)?;
    let revision = module.revision();
    context.for_consumers(module, |module, context| demands.mend(module, context));
    if module.revision() == revision { Ok(()) } else { as_written(module, consumer) }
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

/// A mend for one NPU may slow another, which is worth it only if the model then runs on both.
fn fit_if_possible(
    module: &mut Module,
    context: &mut Context,
    consumer: &Consumer,
    demands: &Demands,
) -> PassResult {
    if demands.are_met(module) {
        return Ok(());
    }
    let mut trial = module.clone();
    let mut trial_context = context.clone();
    fit(&mut trial, &mut trial_context, consumer, demands)?;
    match demands.check(&trial, true) {
        Err(mut errors) => context.journal.warnings.push(errors.swap_remove(0)),
        Ok(()) => (*module, *context) = (trial, trial_context),
    }
    Ok(())
}
