//! `tosa-integer-io`: leaves it to the caller to quantize the arguments and to dequantize the results.

use foldhash::{HashMap, HashSet};

use crate::diagnostic::Result;
use crate::dialect::{Builder, Expr, Module, NewOp, Op, OpKind, Param, Value};
use crate::ir::{Attr, OpId, Type, ValueId};
use crate::passes::analyses::quantization::{Dequantized, Quantized};
use crate::passes::context::{Context, PassResult};
use crate::tensor::{ElementType, Scalar};

/// What the integers of an argument or a result mean: `scale * (integer - zero_point)`.
#[derive(Clone, PartialEq)]
struct Encoding {
    ty: Type,
    /// It may be unsigned although the type is not.
    element: ElementType,
    scale: f32,
    zero_point: f32,
}

/// An argument that can be integers.
struct QuantizedArgument {
    index: usize,
    encoding: Encoding,
    /// Each op that ends a quantize step, and what takes its place.
    replacements: Vec<(OpId, Expr)>,
}

pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    let called: HashSet<_> = module.callees().into_values().collect();
    let entries = module.functions().filter(|it| it.is_public() && !called.contains(&it.id));
    for function in entries.map(|function| function.id).collect::<Vec<_>>() {
        let Some((arguments, exit)) = ends(module.op(function)) else { continue };
        for port in quantized_arguments(module.op(function)) {
            tell("argument", port.index, &port.encoding, module.op(function), context);
            take_integers(module, arguments[port.index], port)?;
        }
        let mut returned: Vec<_> = module[exit].operands().collect();
        for (index, encoding, new) in dequantized_results(module.op(function)) {
            tell("result", index, &encoding, module.op(function), context);
            returned[index] = Builder::before(module, exit).value(new)?;
        }
        module.set_operands(exit, &returned);
        let inputs = arguments.iter().map(|&it| module.type_of(it).clone()).collect();
        let results = module.op(exit).operands().map(|it| it.ty().clone()).collect();
        let signature = Type::function(inputs, results);
        module.set_param(function, Param::FunctionType, Attr::Type(signature));
        warn_of_floats(module.op(function), context);
    }
    context.rewriter(module).erase_dead_ops();
    Ok(())
}

/// Whether the pass would change the function's signature.
pub fn applies_to(function: Op) -> bool {
    !quantized_arguments(function).is_empty() || !dequantized_results(function).is_empty()
}

/// The arguments and the `return` of a function of one block.
fn ends(function: Op) -> Option<(Vec<ValueId>, OpId)> {
    let module = function.module;
    let body = function.body(0).filter(|_| module.blocks_in(function.id).count() == 1)?;
    let exit = module.ops_in(body).last().filter(|&op| module.op(op).kind() == OpKind::Return)?;
    Some((module.arguments(body).to_vec(), exit))
}

/// The arguments that are only ever quantized, and always alike.
fn quantized_arguments(function: Op) -> Vec<QuantizedArgument> {
    let module = function.module;
    let mut needed = HashSet::default();
    let mut steps: HashMap<ValueId, Vec<_>> = HashMap::default();
    for op in module.descendants(function.id).into_iter().rev().map(|id| module.op(id)) {
        let has_effect = op.def().is_terminator || !op.is_pure();
        if !has_effect && !op.results().any(|result| needed.contains(&result.id)) {
            continue;
        }
        match quantize_step(op).filter(|(from, ..)| from.block() == function.body(0)) {
            Some((from, encoding, new)) => {
                steps.entry(from.id).or_default().push((encoding, (op.id, new)));
            }
            None => needed.extend(op.operands().map(|operand| operand.id)),
        }
    }
    let port = |(index, argument): (usize, &ValueId)| {
        let (encodings, replacements): (Vec<_>, _) = steps.remove(argument)?.into_iter().unzip();
        let encoding = encodings[0].clone();
        let fits = !needed.contains(argument) && encodings.iter().all(|it| *it == encoding);
        fits.then_some(QuantizedArgument { index, encoding, replacements })
    };
    ends(function).iter().flat_map(|(all, _)| all.iter().enumerate()).filter_map(port).collect()
}

/// If `cast` ends the quantize step of an argument: that argument, the encoding, and the ops that
/// give the same result from the encoded argument.
fn quantize_step(cast: Op<'_>) -> Option<(Value<'_>, Encoding, Expr)> {
    let (Quantized { input, quantization, element }, moves) = Quantized::through_layout(cast)?;
    let keeps_type = moves.last().map_or(input.ty(), |op| op.ty()).dims() == cast.ty().dims();
    if input.op().is_some() || !matches!(element.bits(), 8 | 16) || !keeps_type {
        return None;
    }
    let stored = cast.ty().element();
    let encoding = Encoding {
        ty: input.ty().with_element(stored),
        element,
        scale: quantization.factor.as_uniform()?.recip() as f32,
        zero_point: (quantization.zero_point + quantization.bias.as_uniform()?) as f32,
    };
    let mut new = moves.into_iter().fold(Expr::from(input), |input, op| {
        NewOp::like(op).with_input(0, input).with_result(&op.ty().with_element(stored)).into()
    });
    let [min, max] = [quantization.min, quantization.max].map(|it| Scalar::from_float(element, it));
    if element.range() != (min.as_int()?..=max.as_int()?) {
        cast.ty().storage().filter(|&storage| storage == element)?;
        let clamp = NewOp::new(OpKind::Clamp, [new], cast.ty());
        new = clamp.with(Param::MinVal, min).with(Param::MaxVal, max).into();
    }
    Some((input, encoding, new))
}

/// The index and the encoding of each result that can be integers, and those integers.
fn dequantized_results(function: Op) -> Vec<(usize, Encoding, Expr)> {
    let Some((_, exit)) = ends(function) else { return Vec::new() };
    let port = |(index, result): (usize, Value)| {
        // A wide integer with no scale is an index or a count.
        let floats =
            Dequantized::of(result).filter(|it| it.element.bits() < 32 || !it.scale.is(1.0))?;
        let stored = floats.source.ty();
        let encoding = Encoding {
            ty: result.ty().with_element(stored.element()),
            element: floats.element,
            scale: floats.scale.as_uniform()? as f32,
            zero_point: floats.zero_point as f32,
        };
        let new = floats.moved(floats.source.into(), stored, floats.zero_point.round() as i64);
        Some((index, encoding, new))
    };
    function.module.op(exit).operands().enumerate().filter_map(port).collect()
}

fn take_integers(module: &mut Module, argument: ValueId, port: QuantizedArgument) -> Result<()> {
    module.set_type(argument, port.encoding.ty);
    for (cast, new) in port.replacements {
        let new = Builder::before(module, cast).value(new)?;
        module.supersede(cast, new);
    }
    Ok(())
}

fn tell(side: &str, index: usize, encoding: &Encoding, function: Op, context: &mut Context) {
    let Encoding { ty, element, scale, zero_point } = encoding;
    let sign = if ty.storage() == Some(*element) { "" } else { ", read as unsigned" };
    context.output += &format!(
        "tosa-integer-io: {side} {index} of {} is now {ty}{sign}, with scale {scale} and zero point {zero_point}\n",
        function.symbol_text()
    );
}

fn warn_of_floats(function: Op, context: &mut Context) {
    let (inputs, results) = function.signature();
    let sides = [
        ("argument", inputs, "not all its uses quantize it alike"),
        ("result", results, "it is not dequantized with one scale"),
    ];
    for (side, types, why) in sides {
        if let Some(index) = types.iter().position(Type::is_float) {
            let name = function.symbol_text();
            let warning = format!("{side} {index} of {name} stays a float, since {why}");
            context.journal.warnings.push(function.error(warning));
        }
    }
}
