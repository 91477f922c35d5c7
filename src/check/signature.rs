//! Whether two functions take and return the same types.

use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::Op;
use crate::ir::Type;
use crate::tensor::{ElementType, MicroFormat};

/// How the type of a result may differ between two functions that are equal.
#[derive(Clone, Copy)]
pub enum TypeChanges {
    /// As passes change it on purpose: to 32 bits from 64, and to plain integers.
    OfPasses,
    /// For each function, whether it is from a `.tosa` file, which has only plain integers.
    OfFiles([bool; 2]),
}

/// Fails, at the second function, unless one set of arguments can serve both.
pub fn check_arguments([first, second]: [Op; 2]) -> Result<(), Diagnostic> {
    let (arguments, results) = first.signature();
    let (other_arguments, other_results) = second.signature();
    for (noun, expected, found) in
        [("argument", arguments, other_arguments), ("result", results, other_results)]
    {
        if expected.len() != found.len() {
            return Err(second.error(format_args!(
                "{} has {}, and its counterpart {}",
                second.symbol_text(),
                counted(found.len(), noun),
                expected.len()
            )));
        }
    }
    check_types(second, "argument", [arguments, other_arguments], can_share_values)
}

/// Fails, at the second function, if the elements of a result have changed their type.
pub fn check_results(functions: [Op; 2], changes: TypeChanges) -> Result<(), Diagnostic> {
    let results = functions.map(|function| function.signature().1);
    check_types(functions[1], "result", results, |a, b| changes.allow(a, b))
}

fn check_types(
    second: Op,
    noun: &str,
    [expected, found]: [&[Type]; 2],
    fit: impl Fn(&Type, &Type) -> bool,
) -> Result<(), Diagnostic> {
    match expected.iter().zip(found).position(|(a, b)| !fit(a, b)) {
        Some(index) => Err(second.error(format_args!(
            "the type of {noun} {index} of {} differs: it is a {}, and that of its counterpart a {}",
            second.symbol_text(),
            found[index],
            expected[index]
        ))),
        None => Ok(()),
    }
}

/// One of the two may be narrower, but the same stored number must mean the same in both.
fn can_share_values(a: &Type, b: &Type) -> bool {
    let are_floats =
        a.value_element().zip(b.value_element()).map(|(a, b)| (a.is_float(), b.is_float()));
    a.has_compatible_shape(b)
        && are_floats.is_none_or(|(a, b)| a == b)
        && a.quantized().zip(b.quantized()).is_none_or(|(a, b)| a == b)
}

impl TypeChanges {
    fn allow(self, old: &Type, new: &Type) -> bool {
        old.element() == new.element()
            || are_mxint8(old, new)
            || match self {
                Self::OfPasses => is_stored_as(old, new) || is_narrowed(old, new),
                Self::OfFiles([is_old_plain, is_new_plain]) => {
                    is_new_plain && is_stored_as(old, new) || is_old_plain && is_stored_as(new, old)
                }
            }
    }
}

/// Releases have different names for the one type.
fn are_mxint8(a: &Type, b: &Type) -> bool {
    use ElementType::{BlockScaled, MxInt8};
    matches!(
        a.value_element().zip(b.value_element()),
        Some(
            (MxInt8(_), MxInt8(_))
                | (BlockScaled(MicroFormat::Int8(_)), BlockScaled(MicroFormat::Int8(_)))
        )
    )
}

/// Whether `plain` has the bits of the integers of `ty`, without their sign or their scale.
fn is_stored_as(ty: &Type, plain: &Type) -> bool {
    let stored = ty.storage().filter(|stored| !stored.is_float());
    stored.zip(plain.number()).is_some_and(|(stored, plain)| {
        plain == stored || plain == ElementType::Signless(stored.bits() as u8)
    })
}

fn is_narrowed(old: &Type, new: &Type) -> bool {
    old.number().zip(new.number()).is_some_and(|(old, new)| {
        (old.bits(), new.bits()) == (64, 32) && old.class() == new.class()
    })
}
