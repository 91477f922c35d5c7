//! Answers the questions in lowered code whose answers are known, as `mlir-opt` does in passing
//! when it runs a later lowering.

use crate::dialect::{Builder, Module, Op, OpKind, Param};
use crate::ir::{AffineExpr, Attr, Attrs, ValueId};
use crate::tensor::ElementType;

enum Answer {
    Index(usize),
    Value(ValueId),
}

/// Replaces each op of these `kinds` that has a known result.
pub fn answer(module: &mut Module, kinds: &[OpKind]) {
    let asked = module.ops().filter(|op| kinds.contains(&op.kind()));
    let answers: Vec<_> = asked.filter_map(|op| Some((op.id, answer_to(op)?))).collect();
    // From the last, so that an answer is still there when its own op goes.
    for (op, answer) in answers.into_iter().rev() {
        let value = match answer {
            Answer::Value(value) => value,
            Answer::Index(number) => {
                let value = Attr::int(ElementType::Index, number as i64);
                let attrs = Attrs::from_iter([("value", value)]);
                let ty = ElementType::Index.into();
                Builder::before(module, op).insert_value(OpKind::ArithConstant, &[], &ty, attrs)
            }
        };
        module.supersede(op, value);
    }
}

/// These ops are not verified, so nothing about them is taken for granted.
fn answer_to(op: Op) -> Option<Answer> {
    let result = op.results().next().filter(|_| op.results().len() == 1)?;
    match (op.kind(), &op.operands().collect::<Vec<_>>()[..]) {
        (OpKind::TensorDim, [tensor, axis]) => {
            let Attr::Number(axis) = axis.constant_attr()? else { return None };
            let axis = usize::try_from(axis.as_int()?).ok()?;
            tensor.ty().size(axis).map(Answer::Index)
        }
        (OpKind::LinalgIndex, []) => (loop_size(op)? == 1).then_some(Answer::Index(0)),
        (OpKind::UnrealizedCast, [input]) if input.ty() == result.ty() => {
            Some(Answer::Value(input.id))
        }
        _ => None,
    }
}

/// Of the loop that a `linalg.index` asks about. The first operand that it runs along tells.
fn loop_size(index: Op) -> Option<usize> {
    let wanted = AffineExpr::Dim(usize::try_from(index.int(Param::Dim)?).ok()?);
    let nest = index.ancestors().find(|op| op.kind() == OpKind::LinalgGeneric)?;
    let maps = nest.attr(Param::IndexingMaps)?.as_list()?;
    nest.operands().zip(maps).find_map(|(operand, map)| {
        let Attr::Affine(map) = map else { return None };
        let axis = map.results.iter().position(|result| *result == wanted)?;
        Some(operand.ty().size(axis))
    })?
}
