//! The passes of a target around `tosa-legalize`: conversion before it, and after it the
//! optimizer, the mends for the consumer's limits, and validation.

use super::Consumer;
use super::forms::{self, Form};
use super::mend::Demands;
use crate::dialect::Module;
use crate::dialect::profiles::Validator;
use crate::passes::context::{Context, PassResult};
use crate::passes::convert;
use crate::passes::legalize::local;

/// It comes first, so that the ops which it adds are optimized too.
pub fn convert(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    // The new release would reject them.
    local::drop_empty_tensors(module, context);
    convert::run(module, consumer.release)
}

/// Gives the module its best form within the consumer's limits.
pub fn optimize(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    let validator = Validator::new(module, &consumer.requirements())?;
    let input = Form { module: module.clone(), context: context.clone() };
    let mut left_over = Vec::new();
    // A mend for one NPU may slow another, which is worth it only if the model then runs on both.
    if let Some(soft_limits) = consumer.soft_limits {
        let demands = Demands::new(&validator, &[consumer.limits, &[soft_limits]].concat());
        let form = forms::best(&input, consumer, &demands)?;
        let Err(errors) = demands.check(&form.module, true) else {
            (*module, *context) = (form.module, form.context);
            return Ok(());
        };
        left_over = errors;
    }
    let demands = Demands::new(&validator, consumer.limits);
    Form { module: *module, context: *context } = forms::best(&input, consumer, &demands)?;
    if demands.are_met(module) {
        context.journal.warnings.extend(left_over);
    }
    Ok(())
}

/// Validates as TOSA, and then against the consumer's limits.
pub fn check(module: &mut Module, context: &mut Context, consumer: &&Consumer) -> PassResult {
    let validator = Validator::new(module, &consumer.requirements())?;
    Demands::new(&validator, consumer.limits).check(module, context.groups_errors)
}
