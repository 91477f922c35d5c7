//! A row of the op tables: what every format, the builder and the verifier know of an op.

use std::ops::RangeInclusive;

use super::type_rule::TypeRule;
use super::{Grouping, OpKind, Payload, Place, Presence, Release, Releases, Slot};

#[derive(Clone, Copy)]
pub struct OpDef {
    pub kind: OpKind,
    /// The newest name.
    pub name: &'static str,
    pub former_names: &'static [(Releases, &'static str)],
    pub releases: Releases,

    pub family: Family,
    /// The operands that are data. Those that are parameters follow them.
    pub inputs: &'static [TypeRule],
    /// For each parameter, where each release keeps it.
    pub params: &'static [&'static [Slot]],
    /// How the operands of a core dialect's op divide.
    pub grouping: Option<&'static Grouping>,
    pub results: &'static [TypeRule],
    pub regions: usize,
    pub successors: usize,
    /// The body that a named op of linalg has.
    pub payload: Option<Payload>,
    /// Whether it may be dropped or repeated, provided that the ops in its regions may.
    pub is_pure: bool,
    pub is_commutative: bool,
    pub is_terminator: bool,
    /// Whether its regions cannot see the values outside it.
    pub is_isolated: bool,
}

/// Ops that passes and shape rules treat alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Constant,
    /// Each result element depends on the same element of the one input.
    Unary,
    /// Elementwise over several inputs, which broadcast.
    Broadcast,
    /// Collapses one axis to size 1.
    Reduction,
    /// Only moves elements, whatever their type.
    Layout,
    /// Computes a `!tosa.shape`.
    Shape,
    Other,
}

impl OpDef {
    pub fn name_in(&self, release: Release) -> &'static str {
        let former = self.former_names.iter().find(|(releases, _)| releases.contains(release));
        former.map_or(self.name, |&(_, name)| name)
    }

    /// Whether its operands or attributes may tell one release from another. Those of a function or
    /// a call do not, since a release that lacks one reads it as an extra attribute.
    pub fn has_markers(&self) -> bool {
        let has_own_params = !self.params.is_empty() && (self.is_tosa() || self.grouping.is_some());
        has_own_params || self.kind == OpKind::TensorSplat
    }

    pub fn is_tosa(&self) -> bool {
        self.name.starts_with("tosa.")
    }

    /// The slots of all releases.
    pub fn all_slots(&self) -> impl Iterator<Item = &'static Slot> + Clone + use<> {
        self.params.iter().copied().flatten()
    }

    pub fn slots(&self, release: Release) -> impl Iterator<Item = &'static Slot> + Clone + use<> {
        self.all_slots().filter(move |slot| slot.releases.contains(release))
    }

    /// The slot that makes `name` one of the op's own attributes rather than an extra one.
    pub fn attr_slot(&self, release: Release, name: &str) -> Option<&'static Slot> {
        self.slots(release).find(|slot| slot.attr_name() == Some(name))
    }

    pub fn operand_slots(&self, release: Release) -> impl Iterator<Item = &'static Slot> + use<> {
        self.slots(release).filter(|slot| matches!(slot.place, Place::Operand(_)))
    }

    pub fn operand_counts(&self, release: Release) -> RangeInclusive<usize> {
        let (mut least, mut most) = counts(self.inputs).into_inner();
        for slot in self.operand_slots(release) {
            least += usize::from(slot.presence == Presence::Required);
            most = most.saturating_add(1);
        }
        least..=most
    }

    pub fn result_counts(&self) -> RangeInclusive<usize> {
        counts(self.results)
    }
}

fn counts(rules: &[TypeRule]) -> RangeInclusive<usize> {
    match rules.last() {
        Some(last) if last.is_variadic => rules.len() - 1..=usize::MAX,
        _ => rules.len()..=rules.len(),
    }
}

/// The words that the tables are written in.
impl OpDef {
    /// An op without operands, results or side effects, in every release.
    pub(super) const fn new(kind: OpKind, name: &'static str) -> Self {
        Self {
            kind,
            name,
            former_names: &[],
            releases: Releases::ALL,

            family: Family::Other,
            inputs: &[],
            params: &[],
            grouping: None,
            results: &[],

            regions: 0,
            successors: 0,
            payload: None,
            is_pure: true,
            is_commutative: false,
            is_terminator: false,
            is_isolated: false,
        }
    }

    pub(super) const fn types(
        self,
        inputs: &'static [TypeRule],
        results: &'static [TypeRule],
    ) -> Self {
        Self { inputs, results, ..self }
    }

    pub(super) const fn params(self, params: &'static [&'static [Slot]]) -> Self {
        Self { params, ..self }
    }

    pub(super) const fn since(self, first: u8) -> Self {
        Self { releases: Releases::since(first), ..self }
    }

    pub(super) const fn until(self, last: u8) -> Self {
        Self { releases: Releases::until(last), ..self }
    }

    pub(super) const fn formerly(self, former_names: &'static [(Releases, &'static str)]) -> Self {
        Self { former_names, ..self }
    }

    pub(super) const fn family(self, family: Family) -> Self {
        Self { family, ..self }
    }

    pub(super) const fn grouping(self, grouping: &'static Grouping) -> Self {
        Self { grouping: Some(grouping), ..self }
    }

    pub(super) const fn payload(self, payload: Payload) -> Self {
        Self { payload: Some(payload), ..self }
    }

    pub(super) const fn regions(self, regions: usize) -> Self {
        Self { regions, ..self }
    }

    pub(super) const fn successors(self, successors: usize) -> Self {
        Self { successors, ..self }
    }

    pub(super) const fn side_effects(self) -> Self {
        Self { is_pure: false, ..self }
    }

    pub(super) const fn commutative(self) -> Self {
        Self { is_commutative: true, ..self }
    }

    pub(super) const fn terminator(self) -> Self {
        Self { is_terminator: true, ..self }
    }

    pub(super) const fn isolated(self) -> Self {
        Self { is_isolated: true, ..self }
    }
}
