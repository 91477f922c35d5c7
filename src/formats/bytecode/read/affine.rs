//! Affine maps and integer sets, which have an encoding of their own from LLVM 24 on.

use super::cursor::Cursor;
use crate::diagnostic::Result;
use crate::dialect::shape::MAX_RANK;
use crate::formats::reading::{MAX_NESTING, too_deep};
use crate::ir::{AffineExpr, AffineMap, AffineOperator};

/// The first number holds the count of dimensions, and below it which of four forms follows.
pub fn map(cursor: &mut Cursor) -> Result<AffineMap> {
    let header = cursor.varint()?;
    let mut map = AffineMap::new(within_limit(*cursor, header >> 2)?, []);
    let dims = map.dims;
    let dimension = |cursor: &mut Cursor| variable(cursor, "dimension", dims).map(AffineExpr::Dim);
    map.results = match header & 3 {
        0 => (0..dims).map(AffineExpr::Dim).collect(),
        1 => (0..dims).map(|_| dimension(cursor)).collect::<Result<_>>()?,
        2 => cursor.list(dimension)?,
        _ => {
            let symbols = cursor.varint()?;
            map.symbols = within_limit(*cursor, symbols)?;
            cursor.list(|cursor| expr(cursor, &map, 0))?
        }
    };
    Ok(map)
}

pub fn set(cursor: &mut Cursor) -> Result<AffineMap> {
    let [dims, symbols] = [cursor.varint()?, cursor.varint()?];
    let mut set = AffineMap::new(within_limit(*cursor, dims)?, []);
    set.symbols = within_limit(*cursor, symbols)?;
    set.results = cursor.list(|cursor| expr(cursor, &set, 0))?;
    let flags = cursor.take(set.results.len() as u64)?;
    set.equalities = Some(flags.iter().map(|&is_equality| is_equality != 0).collect());
    Ok(set)
}

fn within_limit(place: Cursor, count: u64) -> Result<usize> {
    if count > MAX_RANK as u64 {
        let message = format!("there are more dimensions or symbols than the limit of {MAX_RANK}");
        return Err(place.error(message));
    }
    Ok(count as usize)
}

fn variable(cursor: &mut Cursor, noun: &str, count: usize) -> Result<usize> {
    let index = cursor.varint()?;
    cursor.check_index(noun, index, count)
}

/// An operator stands before its operands.
fn expr(cursor: &mut Cursor, map: &AffineMap, depth: usize) -> Result<AffineExpr> {
    if depth == MAX_NESTING {
        return Err(too_deep(cursor.position()));
    }
    let operator = match cursor.varint()? {
        0 => return variable(cursor, "dimension", map.dims).map(AffineExpr::Dim),
        1 => return variable(cursor, "symbol", map.symbols).map(AffineExpr::Symbol),
        2 => return cursor.signed().map(AffineExpr::Constant),
        3 => AffineOperator::Add,
        4 => AffineOperator::Mul,
        5 => AffineOperator::Mod,
        6 => AffineOperator::FloorDiv,
        7 => AffineOperator::CeilDiv,
        code => return Err(cursor.error(format!("no affine expression has the number {code}"))),
    };
    let left = expr(cursor, map, depth + 1)?;
    Ok(AffineExpr::binary(operator, left, expr(cursor, map, depth + 1)?))
}
