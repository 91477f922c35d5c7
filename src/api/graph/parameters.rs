//! Turns the caller's names and plain data into the parameters of a new op.

use super::Attribute;
use crate::diagnostic::{Source, hint};
use crate::dialect::{AttrKind, Expr, NewOp, OpDef, Param, Place, Slot};
use crate::formats::text;
use crate::ir::{Attr, Attrs, Elements, Type};
use crate::tensor::{ElementType, Scalar, Workspace};

/// The name of any release will do, and so will the one that all share. A name with a dot is that of
/// an extra attribute. `is_float` is whether the op computes on floats.
///
/// An [`Attribute::Value`] must have the id that the value has in the new op's module.
pub fn set(new: NewOp, name: &str, value: &Attribute, is_float: bool) -> Result<NewOp, String> {
    let mut slots = new.kind.def().all_slots();
    let by_own_name = slots.clone().find(|slot| slot.name == name);
    let slot = by_own_name.or_else(|| slots.find(|slot| slot.param.into_str() == name));
    match (slot, value) {
        (None, Attribute::Dictionary(fields)) if name == "quantization_info" => {
            fields.iter().try_fold(new, |new, (name, value)| set(new, name, value, is_float))
        }
        (None, _) if name.contains('.') => with_extra(new, name, value),
        (None, _) => Err(unknown(&new, name)),
        // An old clamp has its bounds twice, and only one pair counts.
        (Some(slot), _) if slot.name == name && slot.for_floats == Some(!is_float) => Ok(new),
        (Some(slot), Attribute::Value(value)) => Ok(new.with(slot.param, value.id)),
        (Some(slot), _) => {
            let attr = encode(&new, slot, value, is_float)
                .map_err(|expected| format!("`{name}` must be {expected}"))?;
            Ok(new.with(slot.param, Expr::Attr(attr)))
        }
    }
}

/// A type as MLIR writes it.
pub fn parse_type(text: &str) -> Option<Type> {
    let source = Source::new("", Vec::from(text));
    let attr = text::attribute(&Workspace::default(), &source, 0..text.len()).ok()?;
    attr.as_type().cloned()
}

/// Whether any release has `param` as a list of integers.
pub fn is_list(def: &OpDef, param: Param) -> bool {
    def.all_slots().any(|slot| slot.param == param && slot.is_list())
}

fn unknown(new: &NewOp, name: &str) -> String {
    let mut known: Vec<_> = new.kind.def().all_slots().map(|slot| slot.param.into_str()).collect();
    known.sort_unstable();
    known.dedup();
    let hint = hint(name, known.iter().copied());
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    format!("there is no parameter `{name}`{hint} (it has {known})")
}

fn with_extra(mut new: NewOp, name: &str, value: &Attribute) -> Result<NewOp, String> {
    let attr = plain(value).ok_or_else(|| format!("`{name}` cannot be an attribute"))?;
    new.extra_attrs.set(name.to_owned(), attr);
    Ok(new)
}

fn plain(value: &Attribute) -> Option<Attr> {
    Some(match value {
        &Attribute::Bool(truth) => truth.into(),
        &Attribute::Integer(large) if large > i64::MAX.into() && large <= u64::MAX.into() => {
            Attr::Number(Scalar::from_int(ElementType::Unsigned(64), large))
        }
        &Attribute::Integer(integer) => Attr::int(ElementType::I64, integer.try_into().ok()?),
        &Attribute::Float(float) => Attr::Number(Scalar::from_float(ElementType::F64, float)),
        Attribute::Text(text) => Attr::string(text),
        Attribute::List(items) => Attr::List(items.iter().map(plain).collect::<Option<_>>()?),
        Attribute::Dictionary(entries) => {
            let entries = entries.iter().map(|(name, it)| Some((name.clone(), plain(it)?)));
            Attr::Dictionary(entries.collect::<Option<Attrs>>()?.into())
        }
        Attribute::Tensor(tensor) => Elements::dense(tensor.data.clone()).into(),
        Attribute::Value(_) => return None,
    })
}

/// In the form that is the same in every release. It fails with what was expected.
fn encode(new: &NewOp, slot: &Slot, value: &Attribute, is_float: bool) -> Result<Attr, String> {
    let text = if let Attribute::Text(text) = value { Some(text.as_str()) } else { None };
    let (attr, expected) = match slot.place {
        _ if let Some(cases) = slot.enumeration() => {
            let case = text.and_then(|text| cases.case_named(text.to_uppercase().as_bytes()));
            (case.map(Attr::Case), format!("one of {}", cases.case_names().join(", ")))
        }
        _ if is_list(new.kind.def(), slot.param) => {
            let list = integers(value).map(|list| Attr::array(ElementType::I64, &list));
            (list, "a list of integers".into())
        }
        Place::Attribute(AttrKind::Type) => {
            (text.and_then(parse_type).map(Attr::Type), "a type such as `f32`".into())
        }
        Place::Attribute(AttrKind::String) => (text.map(Attr::string), "a string".into()),
        Place::Attribute(AttrKind::DoubleRound | AttrKind::Number(ElementType::I1)) => {
            let flag = plain(value).filter(|_| matches!(value, Attribute::Bool(_)));
            (flag.and_then(|flag| slot.decode(&flag)), "true or false".into())
        }
        _ if is_float && is_like_an_element(slot.param) => {
            (number(value).map(Attr::Number), "a number".into())
        }
        _ => {
            let integer = number(value).filter(|number| !number.ty().is_float());
            (integer.map(Attr::Number), "an integer".into())
        }
    };
    attr.ok_or(expected)
}

fn is_like_an_element(param: Param) -> bool {
    use Param::*;
    matches!(param, MinVal | MaxVal | PadConst | InputZp | WeightZp | OutputZp)
}

fn number(value: &Attribute) -> Option<Scalar> {
    plain(value)?.to_tensor().filter(|numbers| numbers.len() == 1)?.as_splat()
}

/// Lists may nest, as the pairs of a padding do. One integer is a list of one.
fn integers(value: &Attribute) -> Option<Vec<i64>> {
    match value {
        &Attribute::Integer(integer) => Some(vec![integer.try_into().ok()?]),
        Attribute::List(items) => {
            Some(items.iter().map(integers).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}
