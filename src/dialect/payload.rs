//! The bodies of linalg's named ops, which their custom form leaves out.

use super::OpKind::{self, *};
use super::{Opcode, Release};
use crate::ir::{Attr, Attrs, BlockId, Graph, Origin, RegionId, Type, ValueId};
use crate::tensor::{Class, ElementType};

/// What a named op computes from an element of each input and the element of its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payload {
    Copy,
    Select,
    /// Applies an op to the inputs: the first for floats, else the second.
    Map(OpKind, OpKind),
    /// Adds the product of two inputs. Any further inputs are their zero points.
    MultiplyAdd,
    /// Combines the first input with the output: by the first op for floats, else by the second.
    Combine(OpKind, OpKind),
    /// Applies this op to the output and the input, in that order.
    Apply(OpKind),
}

/// The attribute that makes a loop of a `linalg.generic` `parallel` or a `reduction`.
pub fn iterator_type(case: &[u8]) -> Attr {
    Attr::opaque([b"#linalg.iterator_type<", case, b">"].concat())
}

/// The op that turns a `from` into a `to`, where one is needed and one is enough.
pub fn conversion(from: ElementType, to: ElementType) -> Option<OpKind> {
    let zero_extends = from.is_unsigned() || from == ElementType::I1;
    let grows = from.bits() < to.bits();
    let shrinks = from.bits() > to.bits();
    Some(match (from.is_float(), to.is_float()) {
        (true, true) if grows => ArithExtF,
        (true, true) if shrinks => ArithTruncF,
        (true, true) => return None,
        (true, false) if to.is_unsigned() => ArithFpToUi,
        (true, false) => ArithFpToSi,
        (false, true) if zero_extends => ArithUiToFp,
        (false, true) => ArithSiToFp,
        _ if (from == ElementType::Index) != (to == ElementType::Index) => {
            if zero_extends {
                ArithIndexCastUi
            } else {
                ArithIndexCast
            }
        }
        _ if grows && zero_extends => ArithExtUi,
        _ if grows => ArithExtSi,
        _ if shrinks => ArithTruncI,
        _ => return None,
    })
}

/// Makes the body of one named op.
pub struct BodyBuilder<'g> {
    pub graph: &'g mut Graph<Opcode>,
    pub release: Release,
    pub origin: Origin,
    /// Whether integer inputs are extended with zeros.
    pub is_unsigned: bool,
}

impl BodyBuilder<'_> {
    /// `None` if `payload` cannot take that many operands.
    pub fn build(mut self, payload: Payload, operands: &[ValueId]) -> Option<RegionId> {
        let region = self.graph.create_region();
        let block = self.graph.create_block();
        self.graph.add_block(region, block);
        for &operand in operands {
            self.graph.add_argument(
                block,
                self.graph.type_of(operand).element().clone(),
                self.origin.clone(),
            );
        }
        let arguments = self.graph.arguments(block).to_vec();
        let (&out, inputs) = arguments.split_last()?;
        let ty = &self.graph.type_of(out).clone();
        let by_class = |float, integer, bool| match ty.number().map(ElementType::class) {
            Some(Class::Integer) => integer,
            Some(Class::Bool) => bool,
            _ => float,
        };
        let result = match (payload, inputs) {
            (Payload::Copy, &[input]) => self.convert(block, input, ty),
            (Payload::Select, [_, _, _]) => self.value(block, ArithSelect, inputs, ty),
            (Payload::Map(float, integer), [_] | [_, _]) => {
                let bool = match integer {
                    ArithAddI => ArithOrI,
                    ArithMulI => ArithAndI,
                    _ => integer,
                };
                self.value(block, by_class(float, integer, bool), inputs, ty)
            }
            (Payload::Apply(kind), &[input]) => self.value(block, kind, &[out, input], ty),
            (Payload::Combine(float, integer), &[input, _window]) => {
                self.is_unsigned |= integer == ArithMaxUi;
                let input = self.convert(block, input, ty);
                self.value(block, by_class(float, integer, integer), &[out, input], ty)
            }
            (Payload::MultiplyAdd, [_, _] | [_, _, _, _]) => {
                let factors = [0, 1].map(|index| {
                    let factor = self.convert(block, inputs[index], ty);
                    inputs.get(index + 2).map_or(factor, |&zero| {
                        let operands = [factor, self.convert(block, zero, ty)];
                        self.value(block, by_class(ArithSubF, ArithSubI, ArithSubI), &operands, ty)
                    })
                });
                let multiply = by_class(ArithMulF, ArithMulI, ArithAndI);
                let product = self.value(block, multiply, &factors, ty);
                self.value(block, by_class(ArithAddF, ArithAddI, ArithOrI), &[out, product], ty)
            }
            _ => return None,
        };
        self.append(block, LinalgYield, &[result], &[]);
        Some(region)
    }

    fn convert(&mut self, block: BlockId, value: ValueId, to: &Type) -> ValueId {
        let from = self.graph.type_of(value).number().map(|from| match from {
            ElementType::Signless(bits) if self.is_unsigned => ElementType::Unsigned(bits),
            ElementType::I1 => ElementType::Signed(1),
            _ => from,
        });
        let kind = from.zip(to.number()).and_then(|(from, to)| conversion(from, to));
        kind.map_or(value, |kind| self.value(block, kind, &[value], to))
    }

    fn value(&mut self, block: BlockId, kind: OpKind, operands: &[ValueId], ty: &Type) -> ValueId {
        self.append(block, kind, operands, std::slice::from_ref(ty))
            .expect("the op was given a result")
    }

    fn append(
        &mut self,
        block: BlockId,
        kind: OpKind,
        operands: &[ValueId],
        results: &[Type],
    ) -> Option<ValueId> {
        let opcode = Opcode { op: kind, release: self.release };
        let op = self.graph.create_op(
            opcode,
            operands,
            results.iter().cloned(),
            Attrs::default(),
            self.origin.clone(),
        );
        self.graph.place(op, block, None);
        self.graph[op].results().next()
    }
}
