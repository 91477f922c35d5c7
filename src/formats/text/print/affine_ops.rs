//! How the ops of the `affine` dialect write a map together with its operands.

use std::io::{self, Write};

use super::Printer;
use super::bodies::{can_imply_terminators, takes};
use crate::dialect::{Op, OpKind, Param, Value};
use crate::ir::{AffineExpr, AffineMap, Attr};
use crate::tensor::ElementType;

pub(super) fn map_of(op: Op<'_>, param: Param) -> Option<&AffineMap> {
    match op.attr(param)? {
        Attr::Affine(map) if map.equalities.is_none() => Some(map),
        _ => None,
    }
}

/// Whether the map takes just this many operands.
pub(super) fn map_takes(op: Op, param: Param, count: usize) -> bool {
    map_of(op, param).is_some_and(|map| map.dims + map.symbols == count)
}

/// `groups` has the sizes of the two bounds' operands and of the initial values.
pub(super) fn fits_loop(op: Op, groups: [usize; 3]) -> bool {
    let counter = ElementType::Index.into();
    let results = op.results().map(Value::ty);
    map_takes(op, Param::LowerBound, groups[0])
        && map_takes(op, Param::UpperBound, groups[1])
        && op.operands().skip(groups[0] + groups[1]).map(Value::ty).eq(results.clone())
        && takes(op, 0, [&counter].into_iter().chain(results))
        && can_imply_terminators(op, OpKind::AffineYield)
}

impl<'a> Printer<'a, '_> {
    /// `#map(%i, %j)[%n]`.
    pub(super) fn applied_map(
        &mut self,
        op: Op,
        param: Param,
        operands: &[Value<'a>],
    ) -> io::Result<()> {
        let (Some(attr), Some(map)) = (op.attr(param), map_of(op, param)) else { return Ok(()) };
        let (dims, symbols) = operands.split_at(map.dims);
        self.out.attr(attr)?;
        self.out.put("(")?;
        self.values(dims.iter().copied())?;
        self.out.put(")")?;
        if !symbols.is_empty() {
            self.out.put("[")?;
            self.values(symbols.iter().copied())?;
            self.out.put("]")?;
        }
        Ok(())
    }

    /// `[%i * 2, symbol(%n)]`: the map's results, with a value in place of each `d0` and `s0`.
    pub(super) fn subscripts(&mut self, op: Op, operands: &[Value<'a>]) -> io::Result<()> {
        let Some(map) = map_of(op, Param::Map) else { return Ok(()) };
        let results: Vec<_> = map.results.iter().map(ToString::to_string).collect();
        let text = format!("[{}]", results.join(", "));
        for token in
            text.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
        {
            let index =
                str::from_utf8(&token[1..]).ok().and_then(|digits| digits.parse::<usize>().ok());
            match (token[0], index) {
                (b'd', Some(index)) => self.values([operands[index]])?,
                (b's', Some(index)) => {
                    self.out.put("symbol(")?;
                    self.values([operands[map.dims + index]])?;
                    self.out.put(")")?;
                }
                _ => self.out.put(token)?,
            }
        }
        Ok(())
    }

    fn bound(
        &mut self,
        op: Op,
        param: Param,
        keyword: &str,
        operands: &[Value<'a>],
    ) -> io::Result<()> {
        let Some(map) = map_of(op, param) else { return Ok(()) };
        match (&map.results[..], map.dims, map.symbols) {
            ([AffineExpr::Constant(number)], 0, 0) => self.out.integer(*number),
            ([AffineExpr::Symbol(0)], 0, 1) => self.values([operands[0]]),
            ([_], ..) => self.applied_map(op, param, operands),
            _ => {
                write!(self.out, "{keyword} ").and_then(|()| self.applied_map(op, param, operands))
            }
        }
    }

    pub(super) fn affine_loop(
        &mut self,
        op: Op<'a>,
        groups: [Vec<Value<'a>>; 3],
    ) -> io::Result<()> {
        let [lower, upper, initial] = groups;
        let counter = op.body(0).and_then(|body| self.module.arguments(body).first());
        self.values(counter.map(|&counter| self.module.value(counter)))?;
        self.out.put(" = ")?;
        self.bound(op, Param::LowerBound, "max", &lower)?;
        self.out.put(" to ")?;
        self.bound(op, Param::UpperBound, "min", &upper)?;
        if let Some(step) = op.int(Param::Step).filter(|&step| step != 1) {
            write!(self.out, " step {step}")?;
        }
        self.assignments(" iter_args(", op, 1, initial.into_iter())?;
        let implied = self.yielded_types(op)?;
        self.nth_region(" ", op, 0, implied)
    }
}
