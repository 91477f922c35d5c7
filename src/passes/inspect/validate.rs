//! `tosa-validate` and `tosa-attach-target`. The dialect knows what TOSA's profiles demand.

use crate::dialect::Module;
use crate::dialect::profiles::{Requirements, TARGET_ATTRIBUTE, Validator};
use crate::ir::{Attr, TargetEnv};
use crate::passes::context::{Context, PassResult};

pub fn run(module: &mut Module, context: &mut Context, requirements: &Requirements) -> PassResult {
    let mut validator = Validator::new(module, requirements)?;
    validator.emulates = context.policy.emulates();
    validator.check(module, context.groups_errors)
}

pub fn attach_target(module: &mut Module, _: &mut Context, target: &TargetEnv) -> PassResult {
    let root = module.root;
    module.set_attr(root, TARGET_ATTRIBUTE, Attr::TargetEnv(target.clone().into()));
    Ok(())
}
