//! What the specification demands of an op's arguments, beyond what the dialect verifies.

use foldhash::HashSet;

use super::Check;
use super::causes::Cause;
use crate::dialect::{Op, OpKind, Param, Value, shape};
use crate::ir::{Case, Extension, Profile};
use crate::tensor::ElementType;

pub fn check(check: &mut Check) {
    let op = check.op;
    let target = check.target;
    if (check.is_strict || target.has_newer_rules) && !target.has(Extension::Dynamic) {
        constants(check);
    }
    if op.kind() == OpKind::Rescale {
        for (mode, extension) in [
            (Case::DoubleRound, Extension::Doubleround),
            (Case::InexactRound, Extension::Inexactround),
        ] {
            let is_supported = target.has(extension) || op.case(Param::RoundingMode) != Some(mode);
            let mode = mode.name();
            check.require(
                is_supported,
                format_args!("needs the extension {extension} for {mode}, which the target lacks"),
            );
        }
    }
    if check.is_strict {
        error_conditions(check);
    }
}

fn error_conditions(check: &mut Check) {
    let found_before = check.violations.len();
    match check.op.kind() {
        OpKind::ArithmeticRightShift => rounding_shift(check),
        OpKind::Cast => cast(check),
        OpKind::CondIf | OpKind::WhileLoop => isolation(check),
        OpKind::MatMul => matmul(check),
        OpKind::Mul => mul(check),
        OpKind::Rescale => rescale(check),
        OpKind::Resize => resize(check),
        OpKind::Scatter => scatter(check),
        OpKind::Table => table(check),
        _ => {}
    }
    // A wrong argument mostly makes a wrong shape too, which would only be an echo.
    if check.violations.len() == found_before
        && let Err(error) = check.op.check_error_conditions()
    {
        check.add(error, None);
    }
}

fn constants(check: &mut Check) {
    let op = check.op;
    let first = if op.kind() == OpKind::Table { 1 } else { op.inputs().len() };
    for (index, operand) in op.operands().enumerate().skip(first) {
        let is_known = operand.is_constant() || !operand.ty().is_tensor();
        check.require(
            is_known,
            format_args!("operand {index} must be a constant without the extension dynamic"),
        );
    }
}

/// A graph in TOSA sees only its own inputs.
fn isolation(check: &mut Check) {
    let op = check.op;
    // Under the older rules, only a branch that has no inputs at all is held to it.
    let is_lenient = !check.target.has_newer_rules;
    if is_lenient && (op.kind() == OpKind::WhileLoop || op.operands().len() > 1) {
        return;
    }
    if let Some((user, _)) =
        op.captures().find(|(user, _)| !is_lenient || user.kind() != OpKind::Yield)
    {
        let error = op.error("its regions must get all outer values as arguments");
        let error = error.note(user.origin().position, "this op uses one directly");
        check.add(error, Some(Cause::OuterValues));
    }
}

fn mul(check: &mut Check) {
    let element = check.op.input(0).ty().element();
    let shift = check.op.int(Param::Shift).unwrap_or(0);
    match element.number() {
        Some(ElementType::I32) => within(check, "`shift`", 0, 63, shift.into()),
        _ => check
            .require(shift == 0, format_args!("`shift` must be 0 for {element}, found {shift}")),
    }
}

fn rounding_shift(check: &mut Check) {
    let is_wide = bits(check.op.result()) == 64;
    let is_allowed =
        !is_wide || !check.op.flag(Param::Round) || check.target.has_profile(Profile::ProInt);
    check.require(is_allowed, "needs the profile pro_int for `round`, which the target lacks");
}

fn require_draft(check: &mut Check, what: &str) {
    let message =
        format_args!("needs specification_version=1.1.draft for {what}, which the target lacks");
    check.require(check.target.is_draft(), message);
}

fn cast(check: &mut Check) {
    if check.op.flag(Param::InputUnsigned) {
        require_draft(check, "`input_unsigned`");
    }
}

fn matmul(check: &mut Check) {
    let [a, b] = [0, 1].map(|index| check.op.input(index).ty());
    if [a, b].iter().any(|ty| ty.rank().is_some_and(|rank| rank != 3)) {
        require_draft(check, "a rank other than 3");
    } else if shape::broadcasts_batches(check.op)
        && a.size(0).zip(b.size(0)).is_some_and(|(a, b)| a != b)
    {
        require_draft(check, "a batch that broadcasts");
    }
}

fn bits(value: Value) -> u32 {
    value.ty().storage().map_or(0, ElementType::bits)
}

fn rescale(check: &mut Check) {
    let op = check.op;
    let input = bits(op.input(0));
    let output = bits(op.result());
    let is_wide = op.flag(Param::Scale32);
    check.require(!is_wide || input != 48, "`scale32` must be false for an input of 48 bits");
    let rounds_twice = op.rounds_twice();
    check.require(is_wide || !rounds_twice, "`scale32` must be true for DOUBLE_ROUND");

    let [from_unsigned, to_unsigned] =
        [Param::InputUnsigned, Param::OutputUnsigned].map(|param| op.flag(param));
    check.require(!(from_unsigned && to_unsigned), "its input or its output must be signed");
    check.require(
        !(from_unsigned || to_unsigned) || input.max(output) <= 16,
        format_args!(
            "with an unsigned side, both must have at most 16 bits, found {input} and {output}"
        ),
    );
    for (param, bits, is_unsigned) in
        [(Param::InputZp, input, from_unsigned), (Param::OutputZp, output, to_unsigned)]
    {
        let name = param.into_str();
        let found = op.int(param).unwrap_or(0);
        let is_middle = bits == 16 && is_unsigned && found.unsigned_abs() == 1 << 15;
        check.require(
            bits == 8 || found == 0 || is_middle,
            format_args!("`{name}` must be 0 for {bits} bits, found {found}"),
        );
    }
}

fn within(check: &mut Check, what: &str, least: i128, most: i128, found: i128) {
    check.require(
        (least..=most).contains(&found),
        format_args!("{what} must be from {least} to {most}, found {found}"),
    );
}

fn wide_ints(op: Op, param: Param) -> Option<Vec<i128>> {
    Some(op.ints(param)?.into_iter().map(i128::from).collect())
}

fn resize(check: &mut Check) {
    let op = check.op;
    let input = op.input(0).ty().element();
    if input.is_integer() {
        let (mode, result) = if op.is_bilinear() {
            ("BILINEAR", "be wider than")
        } else {
            ("NEAREST_NEIGHBOR", "be")
        };
        let fits = op.is_bilinear() != (op.ty().element() == input);
        check.require(
            fits,
            format_args!(
                "with {mode}, the result must {result} {input}, found {}",
                op.ty().element()
            ),
        );
    }
    let [Some(scale), Some(offset), Some(border)] =
        [Param::Scale, Param::Offset, Param::Border].map(|param| wide_ints(op, param))
    else {
        return;
    };
    let travels = shape::travels(op).unwrap_or_default();
    for axis in 0..2 {
        let up = scale[2 * axis];
        let down = scale[2 * axis + 1];
        let [input, output] =
            [op.input(0).ty(), op.ty()].map(|ty| Some(ty.size(axis + 1)? as i128));
        for size in input.into_iter().chain(output) {
            within(check, "a height or width", 1, 16383, size);
        }
        within(check, "a scale's numerator", 1, 2048, up);
        if up < 1 {
            continue;
        }
        within(check, "a scale's denominator", 1, 16 * up - 1, down);
        within(check, "an offset", -up, 16 * up - 1, offset[axis]);
        within(check, "a border", -16 * up, up - 1, border[axis]);

        let Some(&Some(travel)) = travels.get(axis) else { continue };
        let dimension = axis + 1;
        let expected = travel.stops();
        if travel.remainder() != 0 {
            check.report(format_args!(
                "dimension {dimension} must span a multiple of {down}, found {}",
                travel.distance
            ));
        } else if let Some(found) = output.filter(|&found| found != expected) {
            check.report(format_args!(
                "dimension {dimension} of the result must be {expected}, found {found}"
            ));
        }
    }
}

fn scatter(check: &mut Check) {
    let Some(indices) = check.op.input(1).constant() else { return };
    let &[_, count] = indices.shape() else { return };
    // All batches of a splat are alike, and the first repeats itself at once or never.
    let checked = if indices.as_splat().is_some() { count } else { usize::MAX };
    let mut seen = HashSet::default();
    let mut batches =
        indices.scalars().take(checked).enumerate().map(|(at, index)| (at / count, index));
    if let Some((batch, index)) = batches.find(|&entry| !seen.insert(entry)) {
        check.report(format_args!("the indices of batch {batch} must differ, found {index} twice"));
    }
}

fn table(check: &mut Check) {
    let op = check.op;
    let expected = if bits(op.input(0)) == 8 { 256 } else { 513 };
    let found = op.input(1).ty().size(0).unwrap_or(expected);
    check.require(
        found == expected,
        format_args!("its table must have {expected} entries, found {found}"),
    );
}
