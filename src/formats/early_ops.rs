//! Brings ops in a form that the tables do not describe, such as TOSA's from before LLVM 17, into one
//! that they do.

use super::Reading;
use super::early_affine::modernize_loop;
use crate::dialect::{AttrKind, DYNAMIC, Module, OpKind, Place, Release};
use crate::ir::{Attr, Attrs, OpId, ZeroPoints, ZeroPointsKind};
use crate::tensor::ElementType;

/// Adds what the op lacks, and respells what it has.
///
/// Only a module that is about to be converted may change its spelling, and a named release is
/// held to its own rules until then.
#[inline(always)]
pub fn modernize(module: &mut Module, id: OpId, kind: OpKind, reading: Reading) {
    if kind == OpKind::AvgPool2d && (reading.release.is_none() || reading.target.is_some()) {
        add_accumulator(module, id);
    }
    if kind.def().is_tosa() && reading.target.is_some() {
        respell_attributes(module, id);
    }
    if kind == OpKind::AffineFor {
        modernize_loop(module, id);
    }
}

fn add_accumulator(module: &mut Module, id: OpId) {
    let op = module.op(id);
    if op.operands().len() == 1
        && op.attrs().get("acc_type").is_none()
        && let Some(ty) = op.kind().accumulator(op.input(0).ty())
    {
        module.set_attr(id, "acc_type", Attr::Type(ty.into()));
    }
}

fn respell_attributes(module: &mut Module, id: OpId) {
    for slot in module.op(id).def().slots(Release::Llvm17) {
        let Some(name) = slot.attr_name() else { continue };
        let respelled = match (slot.place, module[id].attrs().get(name)) {
            (Place::Attribute(AttrKind::Array(ty, _)), Some(attr)) => array(ty, attr),
            (Place::Quantization(kind, _), Some(Attr::Dictionary(fields))) => {
                zero_points(kind, fields)
            }
            _ => None,
        };
        if let Some(attr) = respelled {
            module.set_attr(id, name, attr);
        }
    }
}

fn integer(attr: &Attr) -> Option<i64> {
    let Attr::Number(number) = attr else { return None };
    number.as_int()?.try_into().ok()
}

/// In 2022 an array was a list, and for a while a dynamic size was LLVM's own marker, not -1.
fn array(ty: ElementType, attr: &Attr) -> Option<Attr> {
    let numbers: Vec<i64> = match attr {
        Attr::List(items) => items.iter().map(integer).collect::<Option<_>>()?,
        Attr::Array(array) if ty == ElementType::I64 && array.element_type() == ty => {
            let numbers: Vec<_> = array.scalars().map(|it| it.bits().cast_signed()).collect();
            numbers.contains(&DYNAMIC).then_some(numbers)?
        }
        _ => return None,
    };
    let numbers: Vec<_> = numbers.iter().map(|&it| if it == DYNAMIC { -1 } else { it }).collect();
    let fits = numbers.iter().all(|&number| ty.range().contains(&number.into()));
    fits.then(|| Attr::array(ty, &numbers))
}

/// `{input_zp = 1 : i32, weight_zp = 2 : i32}`.
fn zero_points(kind: ZeroPointsKind, fields: &Attrs) -> Option<Attr> {
    let values = kind.fields().iter().map(|field| integer(fields.get(field)?));
    let values: Vec<_> = values.collect::<Option<_>>()?;
    let has_no_other = values.len() == fields.iter().count();
    has_no_other.then(|| Attr::ZeroPoints(ZeroPoints::new(kind, &values)))
}
