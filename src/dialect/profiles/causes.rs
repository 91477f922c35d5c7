//! What lies behind a violation, so that many are reported as one, with the pass that mends them.

use foldhash::HashMap;

use super::capabilities::Capabilities;
use super::need_for_draft;
use crate::diagnostic::{Diagnostic, Setting, counted};
use crate::dialect::{Op, Param};
use crate::ir::{Profile, Type};
use crate::tensor::ElementType;

pub struct Violation {
    pub error: Diagnostic,
    pub cause: Option<Cause>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    F64,
    I64,
    Signs,
    QuantizedTypes,
    Floats,
    Draft,
    DynamicSizes,
    OpenSizes,
    OuterValues,
}

impl Cause {
    /// Adds the note on what mends it.
    fn advise(self, error: Diagnostic) -> Diagnostic {
        let legalize = Setting::Passes("tosa-legalize");
        let (pass, effect) = match self {
            Self::F64 => ("tosa-narrow-f64-to-f32", "narrows f64"),
            Self::I64 => ("tosa-narrow-i64-to-i32", "narrows i64"),
            Self::Signs => ("tosa-convert-integer-type-to-signless", "drops signs"),
            Self::Draft => ("tosa-downgrade-1-1-to-1-0", "rewrites most of the 1.1 draft"),
            Self::OpenSizes => ("tosa-set-input-shapes", "spells out -1 once the sizes are known"),
            Self::QuantizedTypes => {
                return error.advise("{} turns quantized types into their integers", [legalize]);
            }
            Self::OuterValues => {
                return error.advise("{} passes outer values in as arguments", [legalize]);
            }
            Self::DynamicSizes => {
                let pin = Setting::Passes("tosa-set-input-shapes");
                return error.advise("{} pins a dynamic batch, and with shapes=… any size", [pin]);
            }
            Self::Floats => {
                let advice = "quantize the model first; {} mends the floats that this leaves";
                return error.advise(advice, [legalize]);
            }
        };
        error.advise(&format!("{{}} or {{}} {effect}"), [legalize, Setting::Passes(pass)])
    }
}

fn types(op: Op<'_>) -> impl Iterator<Item = &Type> {
    let (inputs, results) = op.signature();
    op.operands().chain(op.results()).map(|value| value.ty()).chain(inputs).chain(results)
}

/// For an op whose element types the target does not have.
pub fn of_types(op: Op) -> Option<Cause> {
    types(op).find_map(|ty| match ty.number() {
        Some(ElementType::F64) => Some(Cause::F64),
        Some(ElementType::I64) => Some(Cause::I64),
        Some(ElementType::Signed(_) | ElementType::Unsigned(_)) => Some(Cause::Signs),
        _ => ty.quantized().map(|_| Cause::QuantizedTypes),
    })
}

/// For an op that the target does not have on its element types.
pub fn of_support(op: Op, target: &Capabilities) -> Option<Cause> {
    if !target.has_profile(Profile::ProFp) && types(op).any(Type::is_float) {
        return Some(Cause::Floats);
    }
    need_for_draft(op).filter(|_| !target.is_draft()).map(|_| Cause::Draft)
}

pub fn of_arguments(op: Op) -> Option<Cause> {
    let is_open = |param| op.ints(param).is_some_and(|sizes| sizes.contains(&-1));
    if is_open(Param::Shape) || is_open(Param::Size) {
        return Some(Cause::OpenSizes);
    }
    need_for_draft(op).map(|_| Cause::Draft)
}

/// Each error with its remedy. In groups, only the first of those with one cause or one text stays.
pub fn explained(violations: Vec<Violation>, in_groups: bool) -> Vec<Diagnostic> {
    let mut groups: Vec<(Violation, usize)> = Vec::new();
    let mut positions = HashMap::default();
    for violation in violations {
        let key = violation.cause.ok_or_else(|| violation.error.error().text.clone());
        let position =
            if in_groups { *positions.entry(key).or_insert(groups.len()) } else { groups.len() };
        match groups.get_mut(position) {
            Some((_, repeats)) => *repeats += 1,
            None => groups.push((violation, 0)),
        }
    }
    let explain = |(Violation { mut error, cause }, repeats): (Violation, usize)| {
        if repeats > 0 {
            error = error.note(None, format!("{} of this kind", counted(repeats, "more error")));
        }
        match cause {
            Some(cause) => cause.advise(error),
            None => error,
        }
    };
    groups.into_iter().map(explain).collect()
}
