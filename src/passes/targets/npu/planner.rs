//! Plans reshapes, transposes and slices anew, as the cheapest moves that an NPU has.
//!
//! What they give is a slice of their source, with its axes in another order. A shortest-path search
//! goes through the orders of those axes.

use pathfinding::prelude::dijkstra;
use smallvec::SmallVec;

use super::operation::placed;
use super::work::{Map, Work};
use super::{Npu, U55, U85, moves};
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Value};
use crate::passes::analyses::{StridedView, Trace, exact_quotient, is_link, layout_leaves};
use crate::rewrite::{Edit, Patch, Pattern, Planned, Rule};
use crate::tensor::Shape;

const MAX_AXES: usize = 6;
/// A move by copies has at most this many.
const MAX_COPIES: usize = 8;
/// With few axes, it may pay to treat a long one as two, of which the inner has one of these sizes.
const SPLITS: [usize; 2] = [32, 16];
const MAX_AXES_TO_SPLIT: usize = 3;

const RULE: Rule = Rule::exact("plan-moves");
pub const PLAN_FOR_U55: Pattern =
    RULE.around(&[Reshape, Slice, Transpose], |op| plan_tree(&U55, op));
pub const PLAN_FOR_U85: Pattern =
    RULE.around(&[Reshape, Slice, Transpose], |op| plan_tree(&U85, op));

/// Plans each value that is read from the layout ops which start with `root`.
fn plan_tree(npu: &Npu, root: Op) -> Option<Patch> {
    let leaves = layout_leaves(root.result()).filter(|_| is_link(root))?;
    if leaves == [root.result()] && root.kind() == Reshape {
        return None;
    }
    let mut patch = Patch::new(root);
    for leaf in leaves {
        let mut trace = Trace::between(root.input(0), leaf)?;
        // It may need only one part of a concat.
        while let Some(part) = trace.source.producer(Concat).and_then(|_| trace.step_back()) {
            trace = part;
        }
        let planned = plan_leaf(npu, &mut patch, &trace, leaf)?;
        patch.edit(leaf.op()?.id, Edit::replace(planned));
    }
    Some(patch)
}

fn plan_leaf(npu: &Npu, patch: &mut Patch, trace: &Trace, leaf: Value) -> Option<Planned> {
    let (x, view) = patch.cut(&trace.source.into(), &trace.view)?;
    let is_whole = x.shape().iter().product::<usize>() == Map::of(trace.source).elements() as usize;
    let source = if is_whole { placed(npu, trace.source) } else { Map::of(leaf) };
    let search = Search { npu, source, to_external: placed(npu, leaf).is_external };
    let direct = search.cheapest(&view)?;

    // A `matmul` undoes a transpose of its second operand for nothing, and else adds its own.
    let is_second_operand = |user: Op| user.kind() == MatMul && user.input(0) != leaf;
    if leaf.users().len() == 1
        && leaf.users().all(is_second_operand)
        && let [batches, rows, columns] = view.shape[..]
        && let Some(route) = view.transposed(&[0, 2, 1]).and_then(|it| search.cheapest(&it))
        && route.cycles
            < direct.cycles + search.cycles(moves::transpose(npu, &Map::of(leaf), [0, 2, 1], false))
    {
        let x = route.build(patch, x);
        let x = patch.reshape(&x, &[1, batches, columns, rows]);
        let x = patch.transpose(&x, &[0, 1, 3, 2]);
        return Some(patch.reshape(&x, &view.shape));
    }
    let x = direct.build(patch, x);
    Some(patch.reshape(&x, &view.shape))
}

/// Each size is that of some neighbouring axes.
#[derive(Clone, Copy)]
enum Move {
    Transpose {
        sizes: [usize; 3],
        perms: [usize; 3],
    },
    /// From `[outer, a, b, inner]` to `[outer, b, a, inner]`, by one copy for each index of `a` or `b`.
    Swap {
        sizes: [usize; 4],
        cuts_a: bool,
    },
}

impl Move {
    fn build(self, patch: &mut Patch, x: &Planned) -> Planned {
        match self {
            Self::Transpose { sizes: [a, b, c], perms } => {
                let x = patch.reshape(x, &[1, a, b, c]);
                patch.transpose(&x, &[0, perms[0] + 1, perms[1] + 1, perms[2] + 1])
            }
            Self::Swap { sizes: [outer, a, b, inner], cuts_a: true } => {
                let x = patch.reshape(x, &[1, outer, a * b, inner]);
                patch.restack(&x, a, 2, 3)
            }
            Self::Swap { sizes: [outer, a, b, inner], cuts_a: false } => {
                let x = patch.reshape(x, &[1, outer, a, b * inner]);
                patch.restack(&x, b, 3, 2)
            }
        }
    }
}

struct Route {
    moves: Vec<Move>,
    cycles: u64,
}

impl Route {
    fn build(&self, patch: &mut Patch, x: Planned) -> Planned {
        self.moves.iter().fold(x, |x, step| step.build(patch, &x))
    }
}

/// The source's axes, from the outermost on.
type Order = SmallVec<[u8; 8]>;

struct Search<'a> {
    npu: &'a Npu,
    source: Map,
    to_external: bool,
}

impl Search<'_> {
    /// `view` must have all the elements of its source.
    fn cheapest(&self, view: &StridedView) -> Option<Route> {
        let (sizes, perms) = view.as_transpose();
        if sizes.len() > MAX_AXES {
            return None;
        }
        let axes = if sizes.len() <= MAX_AXES_TO_SPLIT && !perms.is_sorted() {
            0..sizes.len()
        } else {
            0..0
        };
        let splits = axes.flat_map(|axis| SPLITS.map(|inner| split(&sizes, &perms, axis, inner)));
        let problems = [(sizes.clone(), perms.clone())].into_iter().chain(splits.flatten());
        problems
            .filter_map(|(sizes, perms)| self.solve(&sizes, &perms))
            .min_by_key(|route| route.cycles)
    }

    fn solve(&self, sizes: &[usize], perms: &[usize]) -> Option<Route> {
        let start: Order = (0..sizes.len() as u8).collect();
        let goal: Order = perms.iter().map(|&axis| axis as u8).collect();
        let priced = |order: &Order| {
            let from_external = self.source.is_external && *order == start;
            let price = |(step, next): (Move, Order)| {
                let cycles = self.price(step, from_external, self.to_external && next == goal);
                (step, next, cycles)
            };
            moves_from(order, sizes).into_iter().map(price).collect::<Vec<_>>()
        };
        let successors =
            |order: &Order| priced(order).into_iter().map(|(_, next, cycles)| (next, cycles));
        let (path, cycles) = dijkstra(&start, successors, |order| *order == goal)?;
        let between = |pair: &[Order]| {
            let fitting = priced(&pair[0]).into_iter().filter(|(_, next, _)| *next == pair[1]);
            fitting.min_by_key(|&(.., cycles)| cycles).map(|(step, ..)| step)
        };
        Some(Route { moves: path.windows(2).map(between).collect::<Option<_>>()?, cycles })
    }

    fn price(&self, step: Move, from_external: bool, to_external: bool) -> u64 {
        let source = Map { is_external: from_external, ..self.source };
        self.cycles(match step {
            Move::Transpose { sizes, perms } => {
                moves::transpose(self.npu, &source.reshaped(sizes), perms, to_external)
            }
            Move::Swap { sizes: [outer, a, b, inner], cuts_a } => {
                let (copies, width) = if cuts_a { (a, b) } else { (b, a) };
                vec![
                    moves::copy(self.npu, &source.reshaped([outer, width, inner]), to_external)
                        .times(copies as f64),
                ]
            }
        })
    }

    fn cycles(&self, steps: Vec<Work>) -> u64 {
        steps.iter().map(|work| work.cycles(self.npu.rates)).sum::<f64>() as u64
    }
}

/// The same transpose, with `axis` as two.
fn split(
    sizes: &[usize],
    perms: &[usize],
    axis: usize,
    inner: usize,
) -> Option<(Shape, Vec<usize>)> {
    let outer = exact_quotient(sizes[axis], inner).filter(|&outer| outer > 1)?;
    let sizes = [&sizes[..axis], &[outer, inner], &sizes[axis + 1..]].concat();
    let renumbered = |&old: &usize| old + usize::from(old > axis)..=old + usize::from(old >= axis);
    Some((sizes.into(), perms.iter().flat_map(renumbered).collect()))
}

/// Each move, and the order that it leads to.
fn moves_from(order: &Order, sizes: &[usize]) -> Vec<(Move, Order)> {
    const PERMS: [[usize; 3]; 5] = [[0, 2, 1], [1, 0, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
    let size_of =
        |axes: &[u8]| axes.iter().map(|&axis| sizes[usize::from(axis)]).product::<usize>();
    let joined =
        |groups: &[&[u8]]| groups.iter().flat_map(|it| it.iter().copied()).collect::<Order>();
    let count = order.len();
    let mut found = Vec::new();
    for (first, second) in
        (0..count).flat_map(|first| (first..=count).map(move |second| (first, second)))
    {
        let groups = [&order[..first], &order[first..second], &order[second..]];
        for perms in PERMS {
            let next = joined(&perms.map(|group| groups[group]));
            if next != *order {
                found.push((Move::Transpose { sizes: groups.map(size_of), perms }, next));
            }
        }
        for third in (second + 1..=count).filter(|_| first < second) {
            let [outer, a, b, inner] =
                [groups[0], groups[1], &order[second..third], &order[third..]];
            let sizes = [outer, a, b, inner].map(size_of);
            let cuts = [(true, sizes[1]), (false, sizes[2])]
                .into_iter()
                .filter(|&(_, copies)| copies <= MAX_COPIES);
            found.extend(
                cuts.map(|(cuts_a, _)| {
                    (Move::Swap { sizes, cuts_a }, joined(&[outer, b, a, inner]))
                }),
            );
        }
    }
    found
}
