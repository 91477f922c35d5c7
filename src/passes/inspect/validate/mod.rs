//! Holds a program against the TOSA specification, for one target. Reports every violation.

mod arguments;
mod elements;
mod levels;
mod support;
mod table;
mod target;

use std::fmt::Display;

use strum::VariantNames;

use crate::diagnostic::Diagnostic;
use crate::dialect::{Module, Op};
use crate::ir::{Extension, Level, Profile, SpecVersion};
use crate::passes::{Context, OptionDef, OptionKind, Options, PassDef, PassResult};
use target::{ATTRIBUTE, Target};

const STRICT: &str = "strict-op-spec-alignment";
const ANY_TYPES: &str = "allow-invalid-op-datatype-combinations";
const SIGNATURES: &str = "validate-function-signature";

pub static PASS: PassDef = PassDef {
    name: "tosa-validate",
    summary: "Check TOSA's profiles, extensions and levels",
    options: &[
        OptionDef::new("profile", OptionKind::Choices(target::PROFILE_OPTIONS), ""),
        OptionDef::new("extension", OptionKind::Choices(Extension::VARIANTS), ""),
        OptionDef::new("level", OptionKind::Choice(Level::VARIANTS), ""),
        OptionDef::flag(STRICT),
        OptionDef::flag(ANY_TYPES),
        OptionDef::flag(SIGNATURES),
    ],
    run: validate,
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
        module.set_attr(root, ATTRIBUTE, target::attribute(options));
        Ok(())
    },
};

/// One op under examination, and what has been found so far.
struct Check<'a> {
    op: Op<'a>,
    target: &'a Target,
    is_strict: bool,
    violations: &'a mut Vec<Diagnostic>,
}

impl Check<'_> {
    fn report(&mut self, message: impl Display) {
        self.violations.push(self.op.error(message));
    }

    fn require(&mut self, holds: bool, message: impl Display) {
        if !holds {
            self.report(message);
        }
    }
}

fn validate(module: &mut Module, options: &Options, _: &mut Context) -> PassResult {
    let root = module.op(module.root);
    let target = Target::new(module, options).map_err(|why| root.error(why))?;
    let [is_strict, allows_any_types, checks_signatures] =
        [STRICT, ANY_TYPES, SIGNATURES].map(|name| options.flag(name));

    let mut violations = Vec::new();
    for op in module.ops() {
        let check = &mut Check { op, target: &target, is_strict, violations: &mut violations };
        if checks_signatures {
            support::function_signature(check);
        }
        if op.def().is_tosa() {
            support::check(check, allows_any_types);
            levels::check(check);
            arguments::check(check);
        }
    }
    if violations.is_empty() { Ok(()) } else { Err(violations) }
}
