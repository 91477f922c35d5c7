//! Whether the target supports an op on its element types.

use super::Check;
use super::table::{DRAFT_OPS, Needs, SUPPORT};
use super::target::{PROFILES, is_draft_extension};
use crate::dialect::{Op, OpKind, Param, shape_length};
use crate::ir::{Attr, Type};
use crate::tensor::ElementType;

/// Every element type of TOSA, and the extension that it needs wherever it occurs.
const ELEMENTS: &[(&str, Option<&str>)] = &[
    ("i1", None),
    ("i4", Some("int4")),
    ("i8", None),
    ("i16", None),
    ("i32", None),
    ("i48", Some("int16")),
    ("i64", Some("int64")),
    ("f16", None),
    ("bf16", Some("bf16")),
    ("f32", None),
    ("f8E4M3FN", Some("fp8e4m3")),
    ("f8E5M2", Some("fp8e5m2")),
    ("f8E8M0FNU", Some("mxfp")),
    ("f6E2M3FN", Some("mxfp")),
    ("f6E3M2FN", Some("mxfp")),
    ("f4E2M1FN", Some("mxfp")),
    ("!tosa.mxint8", Some("mxfp")),
];

fn extension_of(element: &str) -> Option<&'static str> {
    ELEMENTS.iter().find(|entry| entry.0 == element)?.1
}

pub fn check(check: &mut Check, allows_any_types: bool) {
    let op = check.op;
    let types = op.operands().chain(op.results()).map(|value| value.ty());
    let mut elements: Vec<Type> =
        types.filter(|&ty| shape_length(ty).is_none()).map(Type::element).collect();
    elements.dedup();
    if let Some(element) = elements.into_iter().find(|&element| !is_legal(check, element)) {
        let version = if check.target.is_draft { "1.1" } else { "1.0" };
        return check
            .report(format_args!("expected an element type of TOSA {version}, found {element}"));
    }

    let rows = SUPPORT.iter().filter(|(ops, _)| ops.contains(&op.kind()));
    let modes = rows.flat_map(|(_, modes)| *modes);
    if modes.clone().next().is_none() {
        return;
    }
    let signature: Vec<String> = signature(op).iter().map(Type::to_string).collect();
    let usable = modes.filter(|(needs, _)| !needs.is_draft || check.target.has_newer_rules);
    match usable.clone().find(|(_, patterns)| matches(patterns, &signature)) {
        Some(&(needs, _)) if check.is_strict => is_enabled(check, needs, &signature),
        None if !allows_any_types => {
            let known: Vec<_> = usable.map(|&(_, patterns)| patterns).collect();
            let error = op
                .error(format_args!("no profile or extension has it for {}", signature.join(",")));
            check.violations.push(error.note(None, format!("TOSA has it for {}", known.join(" "))));
        }
        _ => {}
    }
}

fn is_legal(check: &Check, element: Type) -> bool {
    // A `rescale` is how unsigned data enters and leaves a graph.
    if let Some(ElementType::Unsigned(8 | 16 | 32)) = element.number() {
        return !check.is_strict && check.op.kind() == OpKind::Rescale;
    }
    let name = element.to_string();
    ELEMENTS.iter().any(|&(known, extension)| {
        known == name
            && (check.target.has_newer_rules || !extension.is_some_and(is_draft_extension))
    })
}

/// The element types that tell an op's modes apart. One that should repeat another and does not
/// is added at the end, where no row has it.
fn signature(op: Op) -> Vec<Type> {
    use OpKind::*;
    let signless = |ty: Type| match ty.number() {
        Some(ElementType::Unsigned(bits)) => ElementType::Signless(bits).into(),
        _ => ty.element(),
    };
    let (input, result) = (|index| signless(op.input(index).ty()), || signless(op.ty()));
    // Before TOSA 1.0 a convolution had no say in it.
    let accumulator = || match op.attr(Param::AccType).and_then(Attr::as_type) {
        Some(ty) => ty,
        None if result().number() == Some(ElementType::BF16) => ElementType::F32.into(),
        None => result(),
    };
    let (mut types, repeat) = match op.kind() {
        Conv2d | Conv3d | DepthwiseConv2d | FullyConnected | TransposeConv2d => {
            (vec![input(0), input(1), result(), accumulator()], Some((result(), input(2))))
        }
        AvgPool2d | AvgPool2dAdaptive => {
            (vec![input(0), accumulator()], Some((input(0), result())))
        }
        MatMul | MatMulT => (vec![input(0), input(1), result()], None),
        Table => (vec![input(0), result()], Some((input(0), input(1)))),
        ArgMax | ArgMin | Cast | CastFromBlockScaled | MatMulTBlockScaled | Mul | Rescale
        | Resize => (vec![input(0), result()], None),
        CastToBlockScaled => (vec![result(), input(0)], None),
        Gather | RowGather | Scatter => (vec![input(0), input(1)], Some((input(0), result()))),
        Dim | Equal | Greater | GreaterEqual | VariableWrite => (vec![input(0)], None),
        Const | Select | VariableRead => (vec![result()], None),
        Variable => (op.variable_type().map(signless).into_iter().collect(), None),
        CondIf | WhileLoop | Custom => (Vec::new(), None),
        _ if op.inputs().next().is_none_or(|input| !input.ty().is_tensor()) => (Vec::new(), None),
        _ => (vec![input(0)], Some((input(0), result()))),
    };
    types.extend(repeat.filter(|(expected, found)| expected != found).map(|(_, found)| found));
    types
}

fn matches(patterns: &str, signature: &[String]) -> bool {
    let fits = |(choices, name): (&str, &String)| choices.split('|').any(|choice| choice == name);
    patterns == "*"
        || patterns.split(' ').any(|pattern| {
            pattern.split(',').count() == signature.len()
                && pattern.split(',').zip(signature).all(fits)
        })
}

fn is_enabled(check: &mut Check, needs: Needs, signature: &[String]) {
    let target = check.target;
    // The extension for block-scaled ops covers their 8-bit floats too.
    let is_covered = |name: &&str| needs.extension == Some("mxfp") && name.starts_with("fp8");
    let of_types =
        signature.iter().filter_map(|name| extension_of(name)).filter(|name| !is_covered(name));
    let mut missing: Vec<String> = Vec::new();
    // The extension for 64-bit integers goes with either profile.
    let profiles =
        if signature.iter().any(|name| name == "i64") { PROFILES } else { needs.profiles };
    if !profiles.iter().any(|profile| target.has(profile)) {
        missing.push(format!("the profile {}", profiles.join(" or ")));
    }
    for name in needs.extension.into_iter().chain(of_types).filter(|name| !target.has(name)) {
        let extension = format!("the extension {name}");
        if !missing.contains(&extension) {
            missing.push(extension);
        }
    }
    if !target.is_draft && (needs.is_draft || DRAFT_OPS.contains(&check.op.kind())) {
        missing.push("specification_version=1.1.draft".into());
    }
    if !missing.is_empty() {
        let mode = if signature.is_empty() {
            String::new()
        } else {
            format!(" for {}", signature.join(","))
        };
        check.report(format_args!("needs {}{mode}, which the target lacks", missing.join(" and ")));
    }
}

pub fn function_signature(check: &mut Check) {
    let (inputs, results) = check.op.signature();
    for &ty in inputs.iter().chain(results) {
        let fits = ty.is_tensor() && !ty.has_no_elements() && is_legal(check, ty.element());
        check.require(fits, format_args!("must take and return tensors that TOSA has, found {ty}"));
    }
}
