//! `tosa-legalize`: runs the steps that a target needs, mends single ops, and then validates.

use super::mend::Demands;
use super::steps::STEPS;
use crate::dialect::profiles::{Requirements, Validator};
use crate::dialect::{Module, Op};
use crate::ir::{OpId, Type};
use crate::passes::context::{Context, PassResult};

pub fn run(module: &mut Module, context: &mut Context, requirements: &Requirements) -> PassResult {
    let validator = Validator::new(module, requirements)?;
    for step in STEPS {
        if !(step.is_needed)(module, &validator) {
            continue;
        }
        let before = public_signatures(module);
        if let Some(deed) = context.for_consumers(module, step.run)? {
            tell(&deed, &before, module, context);
        }
    }
    let demands = Demands::new(&validator, &[]);
    context.for_consumers(module, |module, context| demands.mend(module, context));
    demands.check(module, context.groups_errors)
}

fn public_signatures(module: &Module) -> Vec<(OpId, Type)> {
    module
        .functions()
        .filter(|function| function.is_public())
        .map(|it| (it.id, signature(it)))
        .collect()
}

fn signature(function: Op) -> Type {
    let (inputs, results) = function.signature();
    Type::function(inputs.to_vec(), results.to_vec())
}

/// Prints a line on what a step has done, with the signatures that are no longer as `before`.
fn tell(deed: &str, before: &[(OpId, Type)], module: &Module, context: &mut Context) {
    /// A test file may have hundreds of functions.
    const MAX_SHOWN: usize = 3;
    let mut line = format!("tosa-legalize: {deed}");
    let changed = before
        .iter()
        .map(|(id, old)| (module.op(*id), old))
        .filter(|(function, old)| signature(*function) != **old);
    let changed: Vec<_> = changed.map(|(function, _)| function).collect();
    for function in changed.iter().take(MAX_SHOWN) {
        line += &format!("; {} is now {}", function.symbol_text(), signature(*function));
    }
    if changed.len() > MAX_SHOWN {
        line += &format!("; {} in all have changed", changed.len());
    }
    context.output += &(line + "\n");
}
