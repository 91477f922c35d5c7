//! The tables of operators, with their attributes and locations.

use super::file::{Offset, Value};
use super::names::{Names, split_name};
use super::refusals::{self, narrow, no_place};
use super::writer::Writer;
use crate::diagnostic::Result;
use crate::dialect::{Op, OpKind, Param};
use crate::formats::Pieces;
use crate::formats::flatbuffer::schema::{self, Encoding, Field, compatibility, operator};
use crate::ir::{Attr, LocationKind};

/// What an operator's table says.
pub struct Operator {
    pub kind: OpKind,
    pub attribute: Vec<(Field, Value)>,
    pub inputs: Vec<Offset>,
    pub outputs: Vec<Offset>,
    pub location: Option<Vec<u8>>,
}

impl Writer<'_> {
    /// `op` is where an error points.
    pub fn operator(&mut self, op: Op, operator: Operator) -> Result<Offset> {
        let Operator { kind, attribute, inputs, outputs, location } = operator;
        let own_code = schema::op_code(kind).ok_or_else(|| refusals::of_op(op))?;
        self.needs_draft |= schema::OPS_OF_DRAFT.contains(&kind);
        // Arm's tools tell a read or a write only by its attribute table.
        let code = match kind {
            OpKind::VariableRead | OpKind::VariableWrite => schema::op_code(OpKind::Identity),
            _ => None,
        };
        let mut fields = vec![
            (operator::CODE, Value::Word(code.unwrap_or(own_code).into())),
            (operator::ATTRIBUTE, Value::Offset(self.file.table(attribute))),
            (operator::INPUTS, self.file.list(&inputs)),
            (operator::OUTPUTS, self.file.list(&outputs)),
        ];
        if let Some(text) = location {
            let text = Value::Offset(self.file.string(text));
            fields.push((
                operator::LOCATION,
                Value::Offset(self.file.table([(operator::LOCATION_TEXT, text)])),
            ));
        }
        fields.push((operator::ATTRIBUTE_CODE, Value::Byte(own_code)));
        Ok(self.file.table(fields))
    }

    pub fn attribute_fields(&mut self, op: Op) -> Result<Vec<(Field, Value)>> {
        if op.kind() == OpKind::Cast && op.flag(Param::InputUnsigned) {
            self.needs_draft = true;
            self.features |= compatibility::UNSIGNED_CAST;
        }
        let fields = schema::attribute_fields(op.kind());
        fields.map(|(field, param)| Ok((field, self.parameter(op, param)?))).collect()
    }

    fn parameter(&mut self, op: Op, param: Param) -> Result<Value> {
        let missing = || no_place(op, format_args!("its {}", param.into_str()));
        Ok(match schema::encoding(param) {
            Encoding::Bool => Value::Byte(op.flag(param).into()),
            Encoding::Integer => {
                Value::Word(narrow(op, op.int(param).ok_or_else(missing)?)?.cast_unsigned())
            }
            Encoding::Integers => {
                let numbers = op.ints(param).ok_or_else(missing)?.into_iter();
                self.file.integers(
                    &numbers.map(|number| narrow(op, number)).collect::<Result<Vec<_>>>()?,
                )
            }
            Encoding::Type => {
                let ty = op.attr(param).and_then(Attr::as_type).ok_or_else(missing)?;
                Value::Word(self.element_code(op, ty)?)
            }
            Encoding::Case(cases) => {
                let case = cases.iter().find(|&&(_, case)| op.case(param) == Some(case));
                Value::Word(case.ok_or_else(missing)?.0)
            }
            Encoding::Element => {
                let element = op.input(0).ty().storage().ok_or_else(missing)?;
                let bound = op.scalar(param).ok_or_else(missing)?.saturate_to(element);
                let mut bytes = Pieces::default();
                bytes.push(&bound.bits().to_le_bytes());
                Value::Bytes(bytes)
            }
            Encoding::Text => Value::Offset(
                self.file.string(op.attr(param).and_then(Attr::as_text).ok_or_else(missing)?),
            ),
        })
    }

    /// What is left of an op's location without the names that its results have got from it.
    pub fn location_text(&mut self, op: Op, names: &Names) -> Option<Vec<u8>> {
        let whole = self.locations.resolve(&op.origin().location());
        let mut rest = &whole;
        for result in op.results() {
            match split_name(rest) {
                Some((name, inner)) if name == names.of(result.id) => rest = inner,
                _ => break,
            }
        }
        match (rest.kind(), split_name(rest)) {
            (LocationKind::Unknown, _) => None,
            (_, Some((text, inner))) if *inner.kind() == LocationKind::Unknown => {
                Some(text.into_bytes())
            }
            _ => Some(Attr::Location(rest.clone()).to_text()),
        }
    }
}
