//! Where the validator of a release before TOSA 1.0 differs from ours. Only emulation follows it.

use super::Check;
use crate::diagnostic::Result;
use crate::dialect::verify::check_variables_of;
use crate::dialect::{Module, OpKind, Release, Releases};
use crate::ir::Level;

const BEFORE_1_0: Releases = Releases::until(20);

fn applies(check: &Check) -> bool {
    check.emulates && BEFORE_1_0.contains(check.op.release())
}

/// A variable could have any type.
pub fn skips(check: &Check) -> bool {
    use OpKind::{Variable, VariableRead, VariableWrite};
    applies(check) && matches!(check.op.kind(), Variable | VariableRead | VariableWrite)
}

/// Later releases leave this to the verifier.
pub fn check_variables(module: &Module) -> Result<()> {
    check_variables_of(module, BEFORE_1_0)
}

pub fn check(check: &mut Check) {
    let op = check.op;
    if applies(check) && op.kind() == OpKind::FullyConnected {
        check.require(op.input(1).is_constant(), "its weight must be a constant");
        check.require(op.input(2).is_constant(), "its bias must be a constant");
    }
}

/// The limit on `resize`, if it is lower than that of TOSA 1.0.
pub fn largest_scale(check: &Check) -> Option<i128> {
    let is_lower = check.op.release() == Release::Llvm17 && check.target.level() == Level::EightK;
    Some(64).filter(|_| applies(check) && is_lower)
}
