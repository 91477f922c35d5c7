//! `--tosa-narrow-i64-to-i32` and `--tosa-narrow-f64-to-f32`.

use foldhash::HashSet;

use super::change::Change;
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::Value;
use crate::dialect::{Family, Module, Op, OpKind, Param};
use crate::ir::Type;
use crate::passes::{Context, OptionDef, Options, PassDef, PassResult};
use crate::tensor::{ElementType, Scalar, Tensor};

const OPTIONS: &[OptionDef] =
    &[OptionDef::flag("aggressive-rewrite"), OptionDef::flag("convert-function-boundaries")];

pub static NARROW_I64: PassDef = PassDef {
    name: "tosa-narrow-i64-to-i32",
    summary: "Narrow i64 tensors to i32",
    options: OPTIONS,
    run: |module, options, context| narrow(module, options, context, ElementType::I64),
};

pub static NARROW_F64: PassDef = PassDef {
    name: "tosa-narrow-f64-to-f32",
    summary: "Narrow f64 tensors to f32",
    options: OPTIONS,
    run: |module, options, context| narrow(module, options, context, ElementType::F64),
};

fn narrow(
    module: &mut Module,
    options: &Options,
    context: &Context,
    wide: ElementType,
) -> PassResult {
    let is_aggressive = options.flag("aggressive-rewrite");
    let converts_boundaries = options.flag("convert-function-boundaries");

    let is_strict = context.policy.strict_float;
    // Unless floats are strict, a function without f64 in its signature promises no more than
    // f32's precision.
    let hides_precision = |function: &Op| {
        let (inputs, results) = function.signature();
        wide.is_float()
            && !is_strict
            && inputs.iter().chain(results).all(|ty| ty.number() != Some(wide))
    };
    let rounding: HashSet<_> = module.functions().filter(hides_precision).map(|op| op.id).collect();
    let may_round = |op: Op| op.ancestors().any(|outer| rounding.contains(&outer.id));

    let includes = |op: Op| is_narrowed(op, converts_boundaries);
    let change = Change {
        element: narrowing(wide),
        includes: &includes,
        numbers: &|op, numbers, ty| {
            if !is_aggressive {
                check_numbers(op, numbers, ty, may_round(op))?;
            }
            Ok(saturate(numbers, ty))
        },
    };
    // What an op that keeps its types computes, such as `tosa.custom`, need not fit as an argument does.
    let is_unknown = |value: Value| {
        value.ty().number() == Some(wide)
            && value.op().is_some_and(|op| !includes(op) && op.kind() != OpKind::Call)
    };
    let is_risky = |&op: &Op| {
        let is_kept =
            is_exact(op, wide, is_strict) && !(is_strict && op.operands().any(is_unknown));
        includes(op) && change.affects(op) && !is_kept && !may_round(op)
    };
    if !is_aggressive && let Some(op) = module.ops().find(is_risky) {
        return Err(refusal(op, format!("its result may need all the bits of {wide}")).into());
    }
    Ok(change.apply(module)?)
}

/// Narrows every op and signature, for a target that lacks the `wide` type. It fails, and changes
/// nothing, for a constant that is out of the narrow type's range, and for an op that needs the bits.
pub fn narrow_all(module: &mut Module, wide: ElementType) -> Result<()> {
    if let Some(op) = module.ops().find(|&op| wide == ElementType::I64 && needs_64_bits(op)) {
        return Err(op.error(
            "cannot be narrowed: it gives another result on 32 bits, even for values that fit",
        ));
    }
    let numbers = |op: Op, numbers: &Tensor, ty: ElementType| {
        // A clamp to more than the narrow type holds is a clamp to all that it holds.
        let is_lost = |number: &Scalar| {
            op.kind() != OpKind::Clamp && !is_extreme(*number) && !fits(*number, ty, true)
        };
        match numbers.stored_scalars().find(is_lost) {
            Some(number) => {
                Err(op.error(format_args!("cannot be narrowed: {ty} cannot hold {number}")))
            }
            None if numbers.stored_scalars().any(is_extreme) && ty.is_float() => {
                Ok(with_finite_extremes(numbers, ty))
            }
            None => Ok(saturate(numbers, ty)),
        }
    };
    Change { element: narrowing(wide), includes: &|op| is_narrowed(op, true), numbers: &numbers }
        .apply(module)
}

fn needs_64_bits(op: Op) -> bool {
    use OpKind::*;
    let is_shift = matches!(op.kind(), LogicalLeftShift | LogicalRightShift | ArithmeticRightShift);
    if !(is_shift || op.kind() == Clz) || op.ty().number() != Some(ElementType::I64) {
        return false;
    }
    let goes_far = || {
        op.input(1)
            .constant()
            .is_some_and(|places| places.stored_scalars().any(|it| it.to_float() >= 32.0))
    };
    // A fixed-point product is wide on purpose, and only what is left after its shift fits.
    let scales_product = || {
        let rounded = op.input(0).producer(Add).into_iter().flat_map(Op::inputs);
        op.kind() == ArithmeticRightShift
            && rounded.chain([op.input(0)]).any(|it| it.producer(Mul).is_some())
    };
    matches!(op.kind(), Clz | LogicalRightShift) || goes_far() || scales_product()
}

/// Exporters write the largest and the lowest number of a type for "no bound", and in masks.
fn is_extreme(number: Scalar) -> bool {
    match number.as_int() {
        Some(value) => value.abs() >= i64::MAX.into(),
        None => number.to_float().abs() == f64::MAX,
    }
}

fn with_finite_extremes(numbers: &Tensor, ty: ElementType) -> Tensor {
    let narrow = |number: Scalar| {
        let value = number.to_float();
        Scalar::from_float(
            ty,
            if is_extreme(number) { f64::from(f32::MAX).copysign(value) } else { value },
        )
    };
    match numbers.as_splat() {
        Some(number) => Tensor::splat(narrow(number), numbers.shape()),
        None => Tensor::from_scalars(ty, numbers.shape(), numbers.scalars().map(narrow)),
    }
}

fn narrowing(wide: ElementType) -> fn(&Type) -> Option<ElementType> {
    if wide.is_float() {
        |ty| (ty.number()? == ElementType::F64).then_some(ElementType::F32)
    } else {
        |ty| (ty.number()? == ElementType::I64).then_some(ElementType::I32)
    }
}

fn is_narrowed(op: Op, converts_boundaries: bool) -> bool {
    match op.kind() {
        OpKind::Function | OpKind::Call => converts_boundaries,
        OpKind::ArithConstant => op.result().users().any(|user| user.def().is_tosa()),
        OpKind::TensorCast => true,
        OpKind::Custom => false,
        _ => op.def().is_tosa(),
    }
}

/// Whether narrowing leaves the result as it is, for inputs that the narrow type holds.
fn is_exact(op: Op, wide: ElementType, is_strict: bool) -> bool {
    use OpKind::*;
    match op.kind() {
        ArgMax | ArgMin => {
            let size = op.axis().and_then(|axis| op.input(0).ty().size(axis));
            size.is_none_or(|size| i32::try_from(size).is_ok())
        }
        // By default, as in `mlir-opt`, what a cast brings in is trusted to fit, like an argument.
        Cast => !is_strict || is_exact_cast(op, wide),
        Identity | Clamp | Select | Equal | Greater | GreaterEqual => true,
        Maximum | Minimum | ReduceMax | ReduceMin | MaxPool2d | Dim => true,
        CondIf | WhileLoop | Yield | VariableRead | VariableWrite | Call | TensorCast => true,
        // Any other op is refused, which is safe for one that nobody has thought about.
        _ => matches!(op.family(), Family::Constant | Family::Layout),
    }
}

/// A cast must not bring in numbers that only the wide type holds.
fn is_exact_cast(op: Op, wide: ElementType) -> bool {
    let source = match op.input(0).ty().storage() {
        Some(ElementType::Signless(bits)) if op.flag(Param::InputUnsigned) => {
            // The unsigned value of a negative number depends on its width.
            if ElementType::Signless(bits) == wide {
                return false;
            }
            ElementType::Unsigned(bits)
        }
        Some(source) => source,
        None => return false,
    };
    let (least, most) = source.range().into_inner();
    match wide {
        _ if source == wide || op.ty().number() != Some(wide) => true,
        ElementType::F64 => source.is_float() || most.max(-least) <= 1 << f32::MANTISSA_DIGITS,
        _ => !source.is_float() && i32::try_from(most).is_ok(),
    }
}

fn fits(number: Scalar, ty: ElementType, may_round: bool) -> bool {
    let narrow = number.saturate_to(ty);
    let value = number.to_float();
    if may_round && ty.is_float() {
        !value.is_finite() || narrow.to_float().is_finite()
    } else {
        value.is_nan() || narrow.saturate_to(number.ty()) == number
    }
}

fn check_numbers(op: Op, numbers: &Tensor, ty: ElementType, may_round: bool) -> Result<()> {
    match numbers.stored_scalars().find(|&number| !fits(number, ty, may_round)) {
        Some(number) => Err(refusal(op, format!("{ty} cannot hold {number}"))),
        None => Ok(()),
    }
}

fn saturate(numbers: &Tensor, ty: ElementType) -> Tensor {
    match numbers.as_splat() {
        Some(number) => Tensor::splat(number.saturate_to(ty), numbers.shape()),
        None => {
            let narrowed = numbers.scalars().map(|number| number.saturate_to(ty));
            Tensor::from_scalars(ty, numbers.shape(), narrowed)
        }
    }
}

fn refusal(op: Op, why: String) -> Diagnostic {
    op.error(format_args!("cannot be narrowed safely: {why}"))
        .note(None, "the option `aggressive-rewrite` narrows it regardless")
}
