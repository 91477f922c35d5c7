//! What TOSA's profiles, extensions and levels demand of a program, beyond what the verifier does.
//! A validator holds a program against one target, and finds every violation.

mod arguments;
mod capabilities;
mod causes;
mod extensions;
mod levels;
mod older;
mod signature;
mod support;
mod table;

use std::fmt::Display;

use crate::diagnostic::Diagnostic;
use crate::dialect::{Module, Op};
use crate::ir::SpecVersion;
use capabilities::Capabilities;
pub use capabilities::{Requirements, TARGET_ATTRIBUTE};
use causes::{Cause, Violation};
pub use levels::{MAX_RANK_OF_8K, MAX_TENSOR_LIST_OF_8K};
pub use support::has_in_1_0;

/// One op under examination, and what has been found so far.
struct Check<'a> {
    op: Op<'a>,
    target: &'a Capabilities,
    is_strict: bool,
    emulates: bool,
    violations: &'a mut Vec<Violation>,
}

/// A target, and how closely a program is held to it.
pub struct Validator {
    pub target: Capabilities,
    pub is_strict: bool,
    pub allows_any_types: bool,
    checks_signatures: bool,
    exempts: fn(Op) -> bool,
    /// Whether a file from before TOSA 1.0 also gets the checks of its own release.
    pub emulates: bool,
}

impl Check<'_> {
    fn report(&mut self, message: impl Display) {
        self.add(self.op.error(message), None);
    }

    fn add(&mut self, error: Diagnostic, cause: Option<Cause>) {
        self.violations.push(Violation { error, cause });
    }

    /// Runs `checks`, and gives what they find a cause, if it has none.
    fn blaming(&mut self, cause: impl FnOnce(Op) -> Option<Cause>, checks: impl FnOnce(&mut Self)) {
        let first = self.violations.len();
        checks(self);
        if self.violations.len() > first {
            let cause = cause(self.op);
            self.violations[first..].iter_mut().for_each(|it| it.cause = it.cause.or(cause));
        }
    }

    fn require(&mut self, holds: bool, message: impl Display) {
        if !holds {
            self.report(message);
        }
    }
}

impl Validator {
    pub fn new(module: &Module, requirements: &Requirements) -> Result<Self, Diagnostic> {
        Ok(Self {
            target: Capabilities::new(module, requirements)
                .map_err(|why| module.op(module.root).error(why))?,
            is_strict: requirements.is_strict,
            allows_any_types: requirements.allows_any_types,
            checks_signatures: requirements.checks_signatures,
            exempts: requirements.exempts,
            emulates: false,
        })
    }

    fn violations(&self, op: Op) -> Vec<Violation> {
        let mut violations = Vec::new();
        let target = &self.target;
        let check = &mut Check {
            op,
            target,
            is_strict: self.is_strict,
            emulates: self.emulates,
            violations: &mut violations,
        };
        if self.checks_signatures {
            check.blaming(causes::of_types, support::function_signature);
        }
        if op.def().is_tosa() && !(self.exempts)(op) && !older::skips(check) {
            older::check(check);
            let types = |op: Op| causes::of_types(op).or_else(|| causes::of_support(op, target));
            check.blaming(types, |check| support::check(check, self.allows_any_types));
            levels::check(check);
            check.blaming(causes::of_arguments, arguments::check);
        }
        violations
    }

    pub fn rejects(&self, op: Op) -> bool {
        !self.violations(op).is_empty()
    }

    /// `in_groups`, the errors of one kind are reported as one.
    pub fn check(&self, module: &Module, in_groups: bool) -> Result<(), Vec<Diagnostic>> {
        if self.emulates {
            older::check_variables(module)?;
        }
        let violations: Vec<_> = module.ops().flat_map(|op| self.violations(op)).collect();
        if violations.is_empty() { Ok(()) } else { Err(causes::explained(violations, in_groups)) }
    }
}

/// `in_groups`, only the first of the errors with one text stays, as in validation.
pub fn grouped(errors: Vec<Diagnostic>, in_groups: bool) -> Vec<Diagnostic> {
    let violations = errors.into_iter().map(|error| Violation { error, cause: None });
    causes::explained(violations.collect(), in_groups)
}

/// Why `op` is no TOSA 1.0, if that is something which the 1.1 draft would mend.
pub fn need_for_draft(op: Op) -> Option<Diagnostic> {
    let violations = |version| {
        let mut violations = Vec::new();
        let target = &Capabilities::whole(version);
        let check = &mut Check {
            op,
            target,
            is_strict: true,
            emulates: false,
            violations: &mut violations,
        };
        support::check(check, false);
        arguments::check(check);
        violations
    };
    if !op.def().is_tosa() {
        return None;
    }
    let in_1_0 = violations(SpecVersion::V1_0);
    let is_mended = !in_1_0.is_empty() && in_1_0.len() > violations(SpecVersion::V1_1Draft).len();
    in_1_0.into_iter().next().filter(|_| is_mended).map(|violation| violation.error)
}
