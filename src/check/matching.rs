//! Which value of one trace stands for which of another, and whether the two agree.
//!
//! Values are paired by their names or locations, and by their order for as long as the two graphs
//! have the same structure. A value without a partner, as in an optimized model, agrees if the
//! other trace has its numbers anywhere, in any layout.

use std::cell::RefCell;

use foldhash::HashMap;

use super::difference::{are_far_apart, compare, each_chunk};
use super::finding::Side;
use super::trace::{Node, NodeId, Trace};
use crate::ir::{Location, LocationKind};
use crate::tensor::{ElementType, Tensor};

/// A value is held against this many of the other trace's, whose magnitudes are the nearest.
const CANDIDATES: usize = 8;

#[derive(Clone, Copy)]
pub enum Agreement {
    SameBits,
    /// Within this tolerance, or else the usual one.
    Close(Option<f64>),
}

#[derive(Clone, Copy)]
struct Partner {
    node: NodeId,
    /// Whether the structure vouches for it. Two files may give one name to different values.
    is_certain: bool,
}

pub struct Matching<'a> {
    pub traces: [&'a Trace<'a>; 2],
    partners: [HashMap<NodeId, Partner>; 2],
    /// The pairs of the structure, in the order of the run.
    in_step: Vec<[NodeId; 2]>,
    by_count: [HashMap<usize, Vec<NodeId>>; 2],
    /// The nodes of one number of elements, sorted by their magnitude once they are asked for.
    by_magnitude: RefCell<HashMap<(Side, usize), Magnitudes>>,
}

type Magnitudes = Vec<(f64, NodeId)>;

#[derive(PartialEq, Eq, Hash)]
enum Label<'a> {
    Name(&'a [u8]),
    Location(&'a Location),
}

impl<'a> Matching<'a> {
    pub fn new(traces: [&'a Trace<'a>; 2]) -> Self {
        let by_count = traces.map(|trace| grouped(trace, |node| Some(node.tensor.len())));
        let mut matching = Self {
            traces,
            partners: Default::default(),
            in_step: Vec::new(),
            by_count,
            by_magnitude: RefCell::default(),
        };
        matching.pair_by_label();
        matching.pair_by_structure();
        matching
    }

    pub fn node(&self, side: Side, id: NodeId) -> &'a Node<'a> {
        &self.traces[side as usize].nodes[id]
    }

    pub fn partner(&self, side: Side, id: NodeId) -> Option<NodeId> {
        self.partners[side as usize].get(&id).map(|partner| partner.node)
    }

    pub fn is_in_step(&self, pair: [NodeId; 2]) -> bool {
        self.in_step.contains(&pair)
    }

    /// The first condition that has sent the two runs different ways. What ran in only one of them
    /// follows from it.
    pub fn fork(&self) -> Option<[NodeId; 2]> {
        self.in_step.iter().copied().find(|&[a, b]| {
            let [a, b] = [&self.node(Side::First, a).tensor, &self.node(Side::Second, b).tensor];
            a.len() == 1 && a.element_type() == ElementType::I1 && a != b
        })
    }

    fn pair(&mut self, [first, second]: [NodeId; 2], is_certain: bool) {
        self.partners[0].insert(first, Partner { node: second, is_certain });
        self.partners[1].insert(second, Partner { node: first, is_certain });
    }

    /// Several values may have one label. They are paired in order, if both traces have as many.
    fn pair_by_label(&mut self) {
        let [first, second] = self.traces.map(|trace| grouped(trace, label));
        for (label, ours) in first {
            let theirs = second.get(&label).filter(|theirs| theirs.len() == ours.len());
            for (&a, &b) in ours.iter().zip(theirs.into_iter().flatten()) {
                if self.node(Side::First, a).tensor.len() == self.node(Side::Second, b).tensor.len()
                {
                    self.pair([a, b], false);
                }
            }
        }
    }

    /// Goes through both runs in step while their ops read the same values. One kind of op may have
    /// become another, since that may be just the change that is looked for.
    fn pair_by_structure(&mut self) {
        let computed = |trace: &'a Trace<'a>| {
            (0..trace.nodes.len()).filter(|&id| !trace.nodes[id].is_constant)
        };
        let mut in_step = HashMap::default();
        let mut change = None;
        for (a, b) in computed(self.traces[0]).zip(computed(self.traces[1])) {
            let [ours, theirs] = [self.node(Side::First, a), self.node(Side::Second, b)];
            let our_inputs = ours.inputs.iter().filter_map(|input| in_step.get(input));
            let their_inputs =
                theirs.inputs.iter().filter(|&&input| !self.node(Side::Second, input).is_constant);
            let kinds = [ours.op.kind(), theirs.op.kind()];
            let is_alike = kinds[0] == kinds[1]
                || ours.tensor.shape() == theirs.tensor.shape()
                    && *change.get_or_insert(kinds) == kinds;
            if !is_alike || !our_inputs.eq(their_inputs) {
                return self.lose_step();
            }
            in_step.insert(a, b);
            self.in_step.push([a, b]);
            self.pair([a, b], true);
        }
    }

    /// Unless a condition explains it, the graphs differ. Two ops may then have been paired only
    /// because they have changed places.
    fn lose_step(&mut self) {
        if self.fork().is_none() {
            let partners = self.partners.iter_mut().flat_map(HashMap::values_mut);
            partners.for_each(|partner| partner.is_certain = false);
        }
    }

    pub fn agrees(&self, side: Side, id: NodeId, agreement: Agreement) -> bool {
        let own = &self.node(side, id).tensor;
        let is_like =
            |other: NodeId| are_alike(own, &self.node(side.other(), other).tensor, agreement);
        match self.partners[side as usize].get(&id) {
            Some(partner) if is_like(partner.node) => true,
            Some(Partner { is_certain: true, .. }) => false,
            _ => self.candidates(side.other(), own).into_iter().any(|other| {
                are_alike_in_any_layout(own, &self.node(side.other(), other).tensor, agreement)
            }),
        }
    }

    /// The values on `side` that are the likeliest to have the numbers of `tensor`.
    fn candidates(&self, side: Side, tensor: &Tensor) -> Vec<NodeId> {
        let mut by_magnitude = self.by_magnitude.borrow_mut();
        let sorted = by_magnitude.entry((side, tensor.len())).or_insert_with(|| {
            let ids = self.by_count[side as usize].get(&tensor.len()).into_iter().flatten();
            let mut all: Vec<_> =
                ids.map(|&id| (magnitude(&self.node(side, id).tensor), id)).collect();
            all.sort_by(|a, b| a.0.total_cmp(&b.0));
            all
        });
        let wanted = magnitude(tensor);
        let first = sorted.partition_point(|it| it.0 < wanted).saturating_sub(CANDIDATES / 2);
        sorted[first..].iter().take(CANDIDATES).map(|it| it.1).collect()
    }
}

fn grouped<'a, K: std::hash::Hash + Eq>(
    trace: &'a Trace<'a>,
    key: impl Fn(&'a Node<'a>) -> Option<K>,
) -> HashMap<K, Vec<NodeId>> {
    let mut groups = HashMap::<K, Vec<NodeId>>::default();
    for (id, node) in trace.nodes.iter().enumerate() {
        if let Some(key) = key(node) {
            groups.entry(key).or_default().push(id);
        }
    }
    groups
}

fn label<'a>(node: &Node<'a>) -> Option<Label<'a>> {
    let location =
        node.op.module[node.op.id].origin.location.as_ref().filter(|_| !node.is_constant)?;
    match location.kind() {
        LocationKind::Unknown | LocationKind::Input(_) => None,
        _ => Some(location.name().map_or(Label::Location(location), Label::Name)),
    }
}

/// The mean size of the finite elements, which is the same in any layout.
fn magnitude(tensor: &Tensor) -> f64 {
    let tensor = &tensor.as_splat().map_or_else(|| tensor.clone(), Tensor::from);
    let mut sum = 0.0;
    each_chunk([tensor], |[numbers]| {
        sum += numbers.iter().filter(|it| it.is_finite()).map(|it| it.abs()).sum::<f64>();
    });
    sum / tensor.len().max(1) as f64
}

pub fn are_alike(a: &Tensor, b: &Tensor, agreement: Agreement) -> bool {
    match agreement {
        Agreement::SameBits if a.element_type() == b.element_type() => a == b,
        // A value that a pass has narrowed may still be the same number.
        Agreement::SameBits => compare(a, b, Some(0.0)).is_acceptable,
        Agreement::Close(tolerance) => {
            !are_far_apart(a, b, tolerance) && compare(a, b, tolerance).is_acceptable
        }
    }
}

fn are_alike_in_any_layout(a: &Tensor, b: &Tensor, agreement: Agreement) -> bool {
    let sorted = |tensor: &Tensor| {
        if tensor.as_splat().is_some() {
            return tensor.reshaped(&[tensor.len()]);
        }
        let mut numbers: Vec<_> = tensor.scalars().collect();
        numbers.sort_by_cached_key(|number| {
            // The order of `f64::total_cmp`.
            let bits = number.to_float().to_bits().cast_signed();
            if bits < 0 { bits ^ i64::MAX } else { bits }
        });
        Tensor::from_scalars(tensor.element_type(), &[tensor.len()], numbers)
    };
    if a.shape() == b.shape() {
        return are_alike(a, b, agreement);
    }
    // Sorting takes long, and most candidates are far off.
    let is_near = (magnitude(a) - magnitude(b)).abs() <= 0.05 * magnitude(a);
    is_near && are_alike(&sorted(a), &sorted(b), agreement)
}
