//! Whether the target supports an op on its element types.

use super::capabilities::Capabilities;
use super::table::{DRAFT_OPS, Needs, Signature, modes};
use super::{Check, extensions, signature};
use crate::dialect::OpKind;
use crate::ir::{Extension, Type};
use crate::tensor::{ElementType, MicroFormat, MxInt8};

pub fn check(check: &mut Check, allows_any_types: bool) {
    let op = check.op;
    let types = op.operands().chain(op.results()).map(|value| value.ty());
    let mut elements: Vec<&Type> =
        types.filter(|ty| ty.shape_length().is_none()).map(Type::element).collect();
    elements.dedup();
    if let Some(element) = elements.into_iter().find(|element| !is_legal(check, element)) {
        let version = if check.target.is_draft() { "1.1" } else { "1.0" };
        return check
            .report(format_args!("expected an element type of TOSA {version}, found {element}"));
    }

    let modes = modes(op.kind());
    if modes.clone().next().is_none() {
        return;
    }
    let signature = signature::of(op);
    let usable = modes.filter(|(needs, _)| !needs.is_draft || check.target.has_newer_rules);
    let fitting =
        usable.clone().filter(|(_, allowed)| allowed.iter().any(|it| matches(it, &signature)));
    // Of several modes with these types, the target is told of the one that it is nearest to.
    let lacks = fitting.map(|&(needs, _)| missing(check, needs, &signature));
    match lacks.min_by_key(Vec::len) {
        Some(lacking) if check.is_strict && !lacking.is_empty() => {
            let mode = if signature.is_empty() {
                String::new()
            } else {
                format!(" for {}", joined(&signature, ","))
            };
            check.report(format_args!(
                "needs {}{mode}, which the target lacks",
                lacking.join(" and ")
            ));
        }
        None if !allows_any_types => {
            let known = joined(usable.flat_map(|(_, allowed)| *allowed).map(describe), " ");
            let error = op.error(format_args!(
                "no profile or extension has it for {}",
                joined(&signature, ",")
            ));
            check.add(error.note(None, format!("TOSA has it for {known}")), None);
        }
        _ => {}
    }
}

/// The specification has no quantized types, and one name for `mxint8`.
fn element_of(ty: &Type) -> Option<ElementType> {
    const INT8: MicroFormat = MicroFormat::Int8(MxInt8::Tosa);
    Some(match ty.value_element().filter(|_| ty.quantized().is_none())? {
        ElementType::MxInt8(_) => INT8.element(),
        ElementType::BlockScaled(MicroFormat::Int8(_)) => ElementType::BlockScaled(INT8),
        element => element,
    })
}

fn is_legal(check: &Check, element: &Type) -> bool {
    // A `rescale` is how unsigned data enters and leaves a graph.
    if let Some(ElementType::Unsigned(8 | 16 | 32)) = element.number() {
        return !check.is_strict && check.op.kind() == OpKind::Rescale;
    }
    element_of(element).and_then(extensions::of_element).is_some_and(|needed| {
        check.target.has_newer_rules || !needed.into_iter().any(Extension::is_draft)
    })
}

fn matches(allowed: &Signature, signature: &[Type]) -> bool {
    let fits = |(choices, ty): (&&[ElementType], &Type)| {
        element_of(ty).is_some_and(|it| choices.contains(&it))
    };
    allowed.len() == signature.len() && allowed.iter().zip(signature).all(fits)
}

/// `i8|i16,i32`. The table has the six block-scaled types only together, so one name serves.
fn describe(allowed: &Signature) -> String {
    let name = |element: &ElementType| match element {
        ElementType::BlockScaled(_) => "!tosa.block_scaled".into(),
        _ => element.to_string(),
    };
    let alternatives = |choices: &&[ElementType]| {
        let mut names: Vec<_> = choices.iter().map(name).collect();
        names.dedup();
        names.join("|")
    };
    joined(allowed.iter().map(alternatives), ",")
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// What the target lacks for one mode, as a message names it.
fn missing(check: &Check, needs: Needs, signature: &[Type]) -> Vec<String> {
    let target = check.target;
    let mut missing = Vec::new();
    if !needs.profiles.iter().any(|&profile| target.has_profile(profile)) {
        missing.push(format!("the profile {}", joined(needs.profiles, " or ")));
    }
    let elements: Vec<_> = signature.iter().filter_map(element_of).collect();
    for extension in missing_extensions(target, needs, &elements) {
        missing.push(format!("the extension {extension}"));
    }
    if !target.is_draft() && (needs.is_draft || DRAFT_OPS.contains(&check.op.kind())) {
        missing.push("specification_version=1.1.draft".into());
    }
    missing
}

fn missing_extensions(
    target: &Capabilities,
    needs: Needs,
    elements: &[ElementType],
) -> Vec<Extension> {
    let has_separate_scales = elements.contains(&ElementType::SCALE);
    let of_element = |&element: &ElementType| match MicroFormat::of(element) {
        Some(format) if has_separate_scales => vec![extensions::of_block_values(format)],
        _ => extensions::of_element(element).unwrap_or_default(),
    };
    // `mxfp` stands for all its parts, but is older than the block-scaled types.
    let has_block_type =
        elements.iter().any(|element| matches!(element, ElementType::BlockScaled(_)));
    let has_mxfp = target.has(Extension::Mxfp) && !has_block_type;
    let mut missing = Vec::new();
    for extension in needs.extension.into_iter().chain(elements.iter().flat_map(of_element)) {
        let is_there = target.has(extension) || has_mxfp && extension.is_part_of_mxfp();
        if !is_there && needs.waived != Some(extension) && !missing.contains(&extension) {
            missing.push(extension);
        }
    }
    missing
}

pub fn function_signature(check: &mut Check) {
    let (inputs, results) = check.op.signature();
    for ty in inputs.iter().chain(results) {
        let fits = ty.is_tensor() && !ty.has_no_elements() && is_legal(check, ty.element());
        check.require(fits, format_args!("must take and return tensors that TOSA has, found {ty}"));
    }
}

/// Whether TOSA 1.0, with any profile or extension, has an op for these element types. They are
/// those that tell its modes apart, such as the input and the result of a `cast`.
pub fn has_in_1_0(kind: OpKind, elements: &[ElementType]) -> bool {
    let is_of_1_0 = |&element: &ElementType| {
        let needed = extensions::of_element(element);
        needed.is_some_and(|needed| !needed.into_iter().any(Extension::is_draft))
    };
    let modes = modes(kind).filter(|(needs, _)| !needs.is_draft);
    let signature: Vec<_> = elements.iter().map(|&element| element.into()).collect();
    elements.iter().all(is_of_1_0)
        && modes.flat_map(|(_, allowed)| *allowed).any(|allowed| matches(allowed, &signature))
}
