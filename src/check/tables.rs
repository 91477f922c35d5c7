//! The rows in which a table of one module differs from its like in another. A large table has too
//! many rows to try them all.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::thresholds::MAX_DEPTH;
use crate::dialect::{Module, Op, OpKind};
use crate::ir::{OpId, ValueId};
use crate::tensor::{ElementType, Tensor};

const MAX_ROWS: usize = 8;

/// The constant in which a `gather` or a `table` looks things up.
struct Table {
    id: ValueId,
    data: Tensor,
    /// In each batch.
    rows: usize,
    row_bytes: usize,
}

/// For the look-ups of the first module: indices at which the second one finds something else.
pub fn changed_indices([first, second]: [&Module; 2]) -> HashMap<OpId, Vec<f64>> {
    // Tables of one size and type are paired in their order.
    let key = |table: &Table| (table.rows, table.data.len(), table.data.element_type());
    let mut others: HashMap<(usize, usize, ElementType), VecDeque<Table>> = HashMap::default();
    for table in second.ops().filter_map(table_of) {
        others.entry(key(&table)).or_default().push_back(table);
    }
    let mut rows_of_pairs = HashMap::default();
    let mut indices = HashMap::default();
    for op in first.ops() {
        let Some(table) = table_of(op) else { continue };
        let Some(other) = others.get_mut(&key(&table)).and_then(VecDeque::pop_front) else {
            continue;
        };
        let rows = rows_of_pairs
            .entry((table.id, other.id))
            .or_insert_with(|| changed_rows(&table, &other));
        indices.insert(op.id, rows.iter().map(|&row| index_of(op, row)).collect());
    }
    indices
}

/// Which input of a look-up has the indices.
pub fn index_input(op: Op) -> usize {
    usize::from(op.kind() != OpKind::Table)
}

fn table_of(op: Op) -> Option<Table> {
    let (mut value, rows, columns) = match op.kind() {
        OpKind::Gather | OpKind::RowGather => {
            let values = op.input(0);
            (values, values.ty().size(1)?, values.ty().size(2)?)
        }
        OpKind::Table => (op.input(1), op.input(1).ty().size(0)?, 1),
        _ => return None,
    };
    let keeps_order = |op: &Op| {
        matches!(op.kind(), OpKind::Reshape | OpKind::Identity | OpKind::Cast | OpKind::TensorCast)
    };
    for _ in 0..MAX_DEPTH {
        value = value.op().filter(keeps_order).map_or(value, |view| view.input(0));
    }
    let data = value.constant().filter(|_| rows > 0 && columns > 0)?;
    let row_bytes = columns.checked_mul(data.element_type().width())?;
    Some(Table { id: value.id, data, rows, row_bytes })
}

fn changed_rows(table: &Table, other: &Table) -> Vec<usize> {
    let (Some(ours), Some(theirs)) = (table.data.buffer(), other.data.buffer()) else {
        return Vec::new();
    };
    let row_bytes = table.row_bytes;
    if table.data == other.data {
        return Vec::new();
    }
    let mut our_scratch = Vec::new();
    let mut their_scratch = Vec::new();
    let changed = (0..ours.len() / row_bytes).filter(|row| {
        let bytes = row * row_bytes..(row + 1) * row_bytes;
        ours.read(bytes.clone(), &mut our_scratch) != theirs.read(bytes, &mut their_scratch)
    });
    // Each batch has rows of its own.
    changed.map(|row| row % table.rows).take(MAX_ROWS).collect()
}

/// The value of the index input that picks `row`.
fn index_of(op: Op, row: usize) -> f64 {
    match op.input(0).ty().storage().filter(|_| op.kind() == OpKind::Table) {
        Some(ty) => {
            *ty.range().start() as f64 + row as f64 * if ty.bits() == 16 { 128.0 } else { 1.0 }
        }
        None => row as f64,
    }
}
