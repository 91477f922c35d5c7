//! `--tosa-legalize`: runs the steps that a target needs, and then validates.

mod element_types;
mod powers;
mod steps;

use crate::dialect::{Module, Op};
use crate::ir::{OpId, Type};
use crate::passes::inspect::validate::{self, Validator};
use crate::passes::{Context, Options, Pass, PassDef, PassResult, fold};
use crate::rewrite::Policy;
use steps::STEPS;

pub static PASS: PassDef = PassDef {
    name: "tosa-legalize",
    summary: "Mend what --tosa-validate would reject",
    options: validate::OPTIONS,
    run,
};

fn run(module: &mut Module, options: &Options, context: &mut Context) -> PassResult {
    let validator = Validator::new(module, options)?;

    for step in STEPS {
        if !(step.is_needed)(module, &validator) {
            continue;
        }
        let before = public_signatures(module);
        let deed =
            context.under(careful(module, context), |context| (step.run)(module, context))?;
        if let Some(deed) = deed {
            tell(&deed, &before, module, context);
        }
    }
    if validator.check(module, context).is_ok() {
        return Ok(());
    }
    // An op that the target lacks may depend on constants alone, and so may a parameter.
    let policy = Policy { strict_float: true, ..careful(module, context) };
    context.under(policy, |context| Pass::of(&fold::PASS, "").run(module, context))?;
    validator.check(module, context)
}

/// The present policy, under which no step undoes quantization or isolation.
fn careful(module: &Module, context: &Context) -> Policy {
    let isolated = module.isolated_control_flow().map(|op| op.id).collect();
    Policy { keeps_quantization: true, isolated, ..context.policy.clone() }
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
    let mut line = format!("{}: {deed}", PASS.name);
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
