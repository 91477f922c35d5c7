//! Holds a program against the TOSA specification, for one target. Finds every violation.

mod arguments;
mod causes;
mod extensions;
mod levels;
mod signature;
mod support;
mod table;
mod target;

use std::fmt::Display;

use strum::VariantNames;

use crate::diagnostic::Diagnostic;
use crate::dialect::{Module, Op};
use crate::ir::{Extension, Level, Profile, SpecVersion};
use crate::passes::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use causes::{Cause, Violation};
pub use support::has_cast;
pub use target::ATTRIBUTE as TARGET_ATTRIBUTE;
use target::Target;

const STRICT: &str = "strict-op-spec-alignment";
const ANY_TYPES: &str = "allow-invalid-op-datatype-combinations";
const SIGNATURES: &str = "validate-function-signature";

pub const OPTIONS: &[OptionDef] = &[
    OptionDef::new("profile", OptionKind::Choices(target::PROFILE_OPTIONS), ""),
    OptionDef::new("extension", OptionKind::Choices(Extension::VARIANTS), ""),
    OptionDef::new("level", OptionKind::Choice(Level::VARIANTS), ""),
    OptionDef::new("specification_version", OptionKind::Choice(SpecVersion::VARIANTS), ""),
    OptionDef::flag(STRICT),
    OptionDef::flag(ANY_TYPES),
    OptionDef::flag(SIGNATURES),
];

pub static PASS: PassDef = PassDef {
    name: "tosa-validate",
    summary: "Check TOSA's profiles, extensions and levels",
    options: OPTIONS,
    run: |module, options, context| Validator::new(module, options)?.check(module, context),
};

pub static ATTACH_TARGET: PassDef = PassDef {
    name: "tosa-attach-target",
    summary: "Record the target that --tosa-validate checks",
    options: &[
        OptionDef::new("specification_version", OptionKind::Choice(SpecVersion::VARIANTS), "1.0"),
        OptionDef::new("level", OptionKind::Choice(Level::VARIANTS), "8k"),
        OptionDef::new("profiles", OptionKind::Choices(Profile::VARIANTS), ""),
        OptionDef::new("extensions", OptionKind::Choices(Extension::VARIANTS), ""),
    ],
    run: |module, options, _| {
        let root = module.root;
        module.set_attr(root, TARGET_ATTRIBUTE, target::attribute(options));
        Ok(())
    },
};

/// One op under examination, and what has been found so far.
struct Check<'a> {
    op: Op<'a>,
    target: &'a Target,
    is_strict: bool,
    violations: &'a mut Vec<Violation>,
}

/// A target, and how closely a program is held to it.
pub struct Validator {
    pub target: Target,
    pub is_strict: bool,
    pub allows_any_types: bool,
    checks_signatures: bool,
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
    pub fn new(module: &Module, options: &Options) -> Result<Self, Diagnostic> {
        Ok(Self {
            target: Target::new(module, options)
                .map_err(|why| module.op(module.root).error(why))?,
            is_strict: options.flag(STRICT),
            allows_any_types: options.flag(ANY_TYPES),
            checks_signatures: options.flag(SIGNATURES),
        })
    }

    fn violations(&self, op: Op) -> Vec<Violation> {
        let mut violations = Vec::new();
        let target = &self.target;
        let check =
            &mut Check { op, target, is_strict: self.is_strict, violations: &mut violations };
        if self.checks_signatures {
            check.blaming(causes::of_types, support::function_signature);
        }
        if op.def().is_tosa() {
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

    pub fn check(&self, module: &Module, context: &Context) -> PassResult {
        let violations: Vec<_> = module.ops().flat_map(|op| self.violations(op)).collect();
        if violations.is_empty() {
            Ok(())
        } else {
            Err(causes::explained(violations, context.groups_errors))
        }
    }
}

/// Why `op` is no TOSA 1.0, if that is something which the 1.1 draft would mend.
pub fn need_for_draft(op: Op) -> Option<Diagnostic> {
    let violations = |version| {
        let mut violations = Vec::new();
        let target = &Target::whole(version);
        let check = &mut Check { op, target, is_strict: true, violations: &mut violations };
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
