//! The first op at which two functions part, on arguments for which their outputs differ.
//!
//! The search goes back from the output through values that disagree. So a difference that the
//! output does not feel, such as that of a convolution before and after it took up a batch norm,
//! is never blamed.

use std::collections::BTreeSet;

use super::comparison::Mismatch;
use super::difference::{brief, compare};
use super::finding::Side;
use super::matching::{Agreement, Matching};
use super::outputs::Callable;
use super::trace::{Node, NodeId, Trace};
use crate::diagnostic::Diagnostic;
use crate::tensor::Tensor;

/// A value of the first trace, and one of the second.
type Pair = [NodeId; 2];

/// Notes that point to the op in each module. Without a `mismatch`, the second function has failed.
pub fn explain(
    functions: [Callable; 2],
    arguments: &[Tensor],
    mismatch: Option<&Mismatch>,
    tolerance: Option<f64>,
) -> Vec<(Side, Diagnostic)> {
    let calls = mismatch.map_or(1, |mismatch| mismatch.call + 1);
    let traces = functions.map(|function| Trace::record(function, calls, arguments));
    let matching = Matching::new(traces.each_ref());
    let close = Agreement::Close(tolerance);
    let outputs =
        mismatch.and_then(|it| Some([traces[0].output(&it.slot)?, traces[1].output(&it.slot)?]));
    let Some(start) = outputs.or_else(|| first_difference(&matching, close)) else {
        return Vec::new();
    };

    let mut pair = origin(&matching, start, close);
    // Two equal ops only magnify a difference that was within the tolerance before them.
    if are_same_op(nodes(&matching, pair)) && differing_constant(&matching, pair).is_none() {
        pair = origin(&matching, pair, Agreement::SameBits);
    }
    match differing_constant(&matching, pair) {
        Some(constants) => {
            let mut notes = describe(nodes(&matching, constants), true);
            notes.push((
                Side::First,
                matching.node(Side::First, pair[0]).op.error("this op is the first to use it"),
            ));
            notes
        }
        None => describe(
            nodes(&matching, pair),
            matching.partner(Side::First, pair[0]) == Some(pair[1]),
        ),
    }
}

fn nodes<'a>(matching: &Matching<'a>, pair: Pair) -> [&'a Node<'a>; 2] {
    Side::BOTH.map(|side| matching.node(side, pair[side as usize]))
}

fn first_difference(matching: &Matching, agreement: Agreement) -> Option<Pair> {
    let mut pairs = (0..matching.traces[0].nodes.len())
        .filter_map(|id| Some([id, matching.partner(Side::First, id)?]));
    pairs.find(|&[id, _]| !matching.agrees(Side::First, id, agreement))
}

/// The earliest values that `start` has its difference from.
fn origin(matching: &Matching, start: Pair, agreement: Agreement) -> Pair {
    let suspects = suspects(matching, Side::First, start[0], agreement);
    let mut paired = suspects
        .iter()
        .filter(|&&id| id != start[0])
        .filter_map(|&id| Some([id, matching.partner(Side::First, id)?]));
    let earliest_pair = paired
        .next()
        .or_else(|| matching.fork().filter(|_| !matching.is_in_step(start)))
        .unwrap_or(start);
    // Before that pair, there may be values that have no partner and no equal.
    Side::BOTH.map(|side| {
        let from = earliest_pair[side as usize];
        self::suspects(matching, side, from, agreement).first().copied().unwrap_or(from)
    })
}

/// `start`, and the computed values that lead to it and that disagree, as all between them do.
fn suspects(
    matching: &Matching,
    side: Side,
    start: NodeId,
    agreement: Agreement,
) -> BTreeSet<NodeId> {
    let mut suspects = BTreeSet::from([start]);
    let mut seen = BTreeSet::new();
    let mut pending = matching.node(side, start).inputs.clone();
    while let Some(id) = pending.pop() {
        let node = matching.node(side, id);
        if seen.insert(id) && !node.is_constant && !matching.agrees(side, id, agreement) {
            suspects.insert(id);
            pending.extend(&node.inputs);
        }
    }
    suspects
}

fn are_same_op([a, b]: [&Node; 2]) -> bool {
    !a.is_constant && a.op.kind() == b.op.kind() && a.op.attrs() == b.op.attrs()
}

/// The constant operands in which two ops of one kind differ, if they do.
fn differing_constant(matching: &Matching, pair: Pair) -> Option<Pair> {
    let [a, b] = nodes(matching, pair);
    let mut operands = a.inputs.iter().zip(&b.inputs).map(|(&a, &b)| [a, b]);
    let differs = |&operands: &Pair| {
        let [a, b] = nodes(matching, operands);
        a.is_constant
            && b.is_constant
            && a.tensor.element_type() == b.tensor.element_type()
            && a.tensor != b.tensor
    };
    operands
        .find(differs)
        .filter(|_| a.op.kind() == b.op.kind() && a.inputs.len() == b.inputs.len())
}

/// How far two values are apart only means something if one stands for the other.
fn describe([a, b]: [&Node; 2], are_partners: bool) -> Vec<(Side, Diagnostic)> {
    let size =
        if (are_partners || a.op.kind() == b.op.kind()) && a.tensor.shape() == b.tensor.shape() {
            match compare(&a.tensor, &b.tensor, None).largest {
                0.0 => String::new(),
                largest => format!(", by up to {}", brief(largest)),
            }
        } else {
            String::new()
        };
    vec![
        (Side::First, a.op.error(format_args!("this is the first op whose value differs{size}"))),
        (Side::Second, b.op.error("this is its place in the other model")),
    ]
}
