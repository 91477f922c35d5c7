//! Whether the target supports an op on its element types.

use super::Check;
use super::elements::Element;
use super::table::{DRAFT_OPS, Needs, SUPPORT, Signature};
use super::target::BOTH_PROFILES;
use crate::dialect::{Op, OpKind, Param, not_tosa};
use crate::ir::{Attr, Extension, Type};
use crate::tensor::ElementType;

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

    let rows = SUPPORT.iter().filter(|(ops, _)| ops.contains(&op.kind()));
    let modes = rows.flat_map(|(_, modes)| *modes);
    if modes.clone().next().is_none() {
        return;
    }
    let signature = signature(op);
    let usable = modes.filter(|(needs, _)| !needs.is_draft || check.target.has_newer_rules);
    match usable.clone().find(|(_, allowed)| allowed.iter().any(|it| matches(it, &signature))) {
        Some(&(needs, _)) if check.is_strict => is_enabled(check, needs, &signature),
        None if !allows_any_types => {
            let known = joined(usable.flat_map(|(_, allowed)| *allowed).map(describe), " ");
            let error = op.error(format_args!(
                "no profile or extension has it for {}",
                joined(&signature, ",")
            ));
            check.violations.push(error.note(None, format!("TOSA has it for {known}")));
        }
        _ => {}
    }
}

fn is_legal(check: &Check, element: &Type) -> bool {
    // A `rescale` is how unsigned data enters and leaves a graph.
    if let Some(ElementType::Unsigned(8 | 16 | 32)) = element.number() {
        return !check.is_strict && check.op.kind() == OpKind::Rescale;
    }
    Element::of(element).is_some_and(|element| {
        check.target.has_newer_rules || !element.extension().is_some_and(Extension::is_draft)
    })
}

/// The element types that tell an op's modes apart. One that should repeat another and does not
/// is added at the end, where no row has it.
fn signature(op: Op) -> Vec<Type> {
    use OpKind::*;
    let signless = |ty: &Type| match ty.number() {
        Some(ElementType::Unsigned(bits)) => ElementType::Signless(bits).into(),
        _ => ty.element().clone(),
    };
    let input = |index| signless(op.input(index).ty());
    let result = || signless(op.ty());
    // Before TOSA 1.0 a convolution had no say in it.
    let accumulator = || match op.attr(Param::AccType).and_then(Attr::as_type) {
        Some(ty) => ty.clone(),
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
        Variable => (op.variable_type().iter().map(signless).collect(), None),
        Abs | BitwiseNot | Ceil | Clz | Cos | Erf | Exp | Floor | Log | LogicalNot | Negate
        | Reciprocal | Rsqrt | Sigmoid | Sin | Tanh | Clamp | Identity | Add
        | ArithmeticRightShift | BitwiseAnd | BitwiseOr | BitwiseXor | IntDiv | LogicalAnd
        | LogicalLeftShift | LogicalOr | LogicalRightShift | LogicalXor | Maximum | Minimum
        | Pow | Sub | ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum
        | MaxPool2d | MaxPool2dAdaptive | Fft2d | Rfft2d | Concat | Pad | Reshape | Reverse
        | Slice | Tile | Transpose => (vec![input(0)], Some((input(0), result()))),
        // These have one mode, or no row at all.
        CondIf
        | WhileLoop
        | Yield
        | Custom
        | ApplyScale
        | ConstShape
        | ConcatShape
        | SliceShape
        | AddShape
        | SubShape
        | MulShape
        | DivCeilShape
        | DivFloorShape
        | ModShape
        | MaxShape
        | MinShape
        | Exp2Shape
        | Log2CeilShape
        | Log2FloorShape
        | AssertEqualShape
        | Conv2dBlockScaled
        | ReshapeBlockScaled
        | RowGatherBlockScaled
        | not_tosa!() => (Vec::new(), None),
    };
    types.extend(repeat.filter(|(expected, found)| expected != found).map(|(_, found)| found));
    types
}

fn matches(allowed: &Signature, signature: &[Type]) -> bool {
    let fits = |(choices, ty): (&&[Element], &Type)| {
        Element::of(ty).is_some_and(|it| choices.contains(&it))
    };
    allowed.len() == signature.len() && allowed.iter().zip(signature).all(fits)
}

/// `i8|i16,i32`.
fn describe(allowed: &Signature) -> String {
    joined(allowed.iter().map(|choices| joined(choices.iter().map(|it| it.ty()), "|")), ",")
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn is_enabled(check: &mut Check, needs: Needs, signature: &[Type]) {
    let target = check.target;
    let elements: Vec<_> = signature.iter().filter_map(Element::of).collect();
    let mut missing: Vec<String> = Vec::new();

    // The extension for 64-bit integers goes with either profile.
    let profiles = if elements.contains(&Element::I64) { BOTH_PROFILES } else { needs.profiles };
    if !profiles.iter().any(|&profile| target.has_profile(profile)) {
        missing.push(format!("the profile {}", joined(profiles, " or ")));
    }

    // The extension for block-scaled ops covers their 8-bit floats too.
    let is_covered = |extension: &Extension| {
        needs.extension == Some(Extension::Mxfp)
            && matches!(extension, Extension::Fp8e4m3 | Extension::Fp8e5m2)
    };
    let of_types = elements.iter().filter_map(|it| it.extension()).filter(|it| !is_covered(it));
    for extension in needs.extension.into_iter().chain(of_types).filter(|&it| !target.has(it)) {
        let extension = format!("the extension {extension}");
        if !missing.contains(&extension) {
            missing.push(extension);
        }
    }

    if !target.is_draft() && (needs.is_draft || DRAFT_OPS.contains(&check.op.kind())) {
        missing.push("specification_version=1.1.draft".into());
    }
    if !missing.is_empty() {
        let mode = if signature.is_empty() {
            String::new()
        } else {
            format!(" for {}", joined(signature, ","))
        };
        check.report(format_args!("needs {}{mode}, which the target lacks", missing.join(" and ")));
    }
}

pub fn function_signature(check: &mut Check) {
    let (inputs, results) = check.op.signature();
    for ty in inputs.iter().chain(results) {
        let fits = ty.is_tensor() && !ty.has_no_elements() && is_legal(check, ty.element());
        check.require(fits, format_args!("must take and return tensors that TOSA has, found {ty}"));
    }
}
