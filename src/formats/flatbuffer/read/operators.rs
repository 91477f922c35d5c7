//! The operators of a block: their attributes, their locations, and an order to run them in.

use foldhash::HashMap;

use super::tables::{Table, Tables};
use super::tensors::{Declarations, element_type, quoted};
use crate::diagnostic::Result;
use crate::dialect::{OpKind, Param, Presence, Release};
use crate::formats::flatbuffer::schema::{self, Encoding, Field, block, operator};
use crate::formats::text;
use crate::ir::{Attr, Attrs, Location, LocationKind, Type};
use crate::tensor::{ElementType, Scalar};

pub struct Operator<'s> {
    pub table: Table,
    pub kind: OpKind,
    pub inputs: Vec<&'s [u8]>,
    pub outputs: Vec<&'s [u8]>,
}

impl Operator<'_> {
    pub fn is_constant(&self) -> bool {
        matches!(self.kind, OpKind::Const | OpKind::ConstShape)
    }
}

impl<'s> Tables<'s> {
    pub fn operators(&mut self, block: Table) -> Result<Vec<Operator<'s>>> {
        let mut operators = Vec::new();
        for table in self.tables(block, block::OPERATORS)? {
            let code = self.u32(table, operator::CODE)?;
            let kind = schema::op_kind(code)
                .ok_or_else(|| table.error(format!("no operator has the number {code}")))?;
            let inputs = self.strings(table, operator::INPUTS)?;
            let outputs = self.strings(table, operator::OUTPUTS)?;
            operators.push(Operator { table, kind, inputs, outputs });
        }
        Ok(operators)
    }

    /// Its attributes as `release` has them. `input` is the type of its first input.
    pub fn attributes(
        &mut self,
        op: &Operator,
        input: Option<&Type>,
        release: Release,
    ) -> Result<Attrs> {
        let def = op.kind.def();
        let lacks =
            |what: &str| op.table.error(format!("{}: LLVM {release} has no {what}", def.name));
        if !def.releases.contains(release) {
            return Err(lacks("such op"));
        }
        self.check_attribute_table(op)?;
        let mut attrs = Attrs::default();
        let table = self.table(op.table, operator::ATTRIBUTE)?;
        for (field, param) in schema::attribute_fields(op.kind) {
            let value = match table {
                Some(table) => self.parameter(table, field, param, input)?,
                None => param.default(),
            };
            let Some(value) = value else { continue };
            let slot = def.slots(release).find(|slot| slot.param == param);
            let is_default = param.default().as_ref() == Some(&value);
            match slot {
                Some(slot) if slot.presence == Presence::Required || !is_default => {
                    attrs.set(slot.name, value);
                }
                None if !is_default => return Err(lacks(field.1)),
                _ => {}
            }
        }
        Ok(attrs)
    }

    /// Fields have only numbers, so those of another op's table would be taken for this op's own.
    fn check_attribute_table(&mut self, op: &Operator) -> Result<()> {
        let code = self.u8(op.table, operator::ATTRIBUTE_CODE)?;
        let Some(owner) = schema::op_kind(code.into()).filter(|&owner| owner != op.kind) else {
            return Ok(());
        };
        let params = |kind| Vec::from_iter(schema::attribute_fields(kind).map(|(_, param)| param));
        if params(op.kind).starts_with(&params(owner)) {
            return Ok(());
        }
        let message =
            format!("{}: it has the attributes of a {}", op.kind.def().name, owner.def().name);
        Err(op.table.error(message))
    }

    /// `None` if it is not given. The verifier says so if the op needs it.
    fn parameter(
        &mut self,
        table: Table,
        field: Field,
        param: Param,
        input: Option<&Type>,
    ) -> Result<Option<Attr>> {
        Ok(Some(match schema::encoding(param) {
            Encoding::Bool => self.bool_or(table, field, false)?.into(),
            Encoding::Integer => Attr::int(ElementType::I32, self.i32_or(table, field, 0)?.into()),
            Encoding::Integers => {
                let ty = if param == Param::Perms { ElementType::I32 } else { ElementType::I64 };
                Attr::array(ty, &self.integers(table, field)?)
            }
            Encoding::Text => Attr::string(self.bytes(table, field)?),
            Encoding::Type => Attr::Type(element_type(table, self.u32(table, field)?)?.into()),
            Encoding::Case(cases) => match self.u32(table, field)? {
                0 => return Ok(None),
                code => match cases.iter().find(|case| case.0 == code) {
                    Some(&(_, case)) => case.into(),
                    None => {
                        return Err(table.error(format!("no {} has the number {code}", field.1)));
                    }
                },
            },
            Encoding::Element => {
                let bytes = self.bytes(table, field)?;
                let ty = input.and_then(Type::number);
                let element =
                    ty.and_then(|ty| Some(Scalar::from_bytes(ty, bytes.get(..ty.width())?)));
                return Ok(element.map(Attr::Number));
            }
        }))
    }

    /// The name of each output, one inside the other, around what the file says of the op's place.
    pub fn location(&mut self, op: &Operator, outputs: &[&[u8]]) -> Result<Location> {
        let mut location = Location::unknown();
        if let Some(table) = self.table(op.table, operator::LOCATION)? {
            let range = self.vector(table, operator::LOCATION_TEXT, 1)?;
            let written = &self.source.text()[range.clone()];
            // Arm's translator writes an MLIR location, but the text may be anything.
            let parsed = written
                .starts_with(b"loc(")
                .then(|| text::attribute(self.workspace, self.source, range));
            location = match parsed {
                Some(Ok(Attr::Location(parsed))) => parsed,
                _ if written.is_empty() => location,
                _ => named(written, location),
            };
        }
        Ok(outputs.iter().take(MOST_NAMES).rev().fold(location, |inner, name| named(name, inner)))
    }
}

/// A location holds the names of this many outputs, which keeps it within the limit on nesting.
const MOST_NAMES: usize = 64;

pub fn named(name: &[u8], inner: Location) -> Location {
    Location::new(LocationKind::Named(name.into(), inner))
}

/// The indices of the operators, each after those that compute its inputs. The file's order need
/// not be that, and is kept where it is.
pub fn schedule(operators: &[Operator], declared: &Declarations) -> Result<Vec<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Waiting,
        Started,
        Scheduled,
    }
    let mut producers = HashMap::default();
    for (index, op) in operators.iter().enumerate() {
        let is_variable = |name| declared.get(name).is_some_and(|it| it.variable.is_some());
        for &name in op.outputs.iter().filter(|&name| !is_variable(name)) {
            let first = *producers.entry(name).or_insert(index);
            if first != index && !(op.is_constant() && operators[first].is_constant()) {
                return Err(op
                    .table
                    .error(format!("the tensor {} is computed twice", quoted(name))));
            }
        }
    }
    let mut states = vec![State::Waiting; operators.len()];
    let mut order = Vec::new();
    // Each operator with the number of its inputs that have been looked at.
    let mut stack: Vec<_> = (0..operators.len()).rev().map(|index| (index, 0)).collect();
    while let Some((index, seen)) = stack.pop() {
        if states[index] == State::Scheduled {
            continue;
        }
        let Some(&input) = operators[index].inputs.get(seen) else {
            states[index] = State::Scheduled;
            order.push(index);
            continue;
        };
        states[index] = State::Started;
        stack.push((index, seen + 1));
        match producers.get(input).map(|&producer| (producer, states[producer])) {
            Some((producer, State::Waiting)) => stack.push((producer, 0)),
            Some((_, State::Started)) => {
                let message = format!("the tensor {} is computed from itself", quoted(input));
                return Err(operators[index].table.error(message));
            }
            _ => {}
        }
    }
    Ok(order)
}
