//! The custom forms of `scf.if` and `scf.for`.

use super::Parser;
use super::ops::OpState;
use crate::diagnostic::Result;
use crate::dialect::OpKind;
use crate::ir::{Attr, Origin, RegionId};
use crate::tensor::ElementType;

impl Parser<'_> {
    /// `%c -> (types) {…} else {…} {attributes}`.
    pub(super) fn scf_if(&mut self, state: &mut OpState) -> Result<()> {
        let condition = self.reference()?;
        self.add_operands(state, &[condition], &[ElementType::I1.into()])?;
        state.results = self.optional_results()?;
        for is_else in [false, true] {
            if is_else && !self.eat_word("else") {
                state.regions.push(self.graph.create_region());
            } else {
                let region = self.region_of(state, Vec::new())?;
                self.add_yielding_region(state, region);
            }
        }
        self.optional_attrs(state)
    }

    /// `%i = %a to %b step %c iter_args(%x = %y) -> (types) : type {…} {attributes}`.
    pub(super) fn scf_for(&mut self, state: &mut OpState) -> Result<()> {
        if self.eat_word("unsigned") {
            state.attrs.set("unsignedCmp", Attr::Unit);
        }
        let mut names = vec![self.reference()?];
        let mut operands = Vec::new();
        for lead in ["=", "to", "step"] {
            self.fixed_text(lead)?;
            operands.push(self.reference()?);
        }
        if self.eat_word("iter_args") {
            let (carried, initial) = self.assignments()?;
            names.extend(carried);
            operands.extend(initial);
            state.results = self.optional_results()?;
        }
        let counter = self.optional_type()?.unwrap_or(ElementType::Index.into());
        let types = [&vec![counter.clone(); 3], &state.results[..]].concat();
        self.add_operands(state, &operands, &types)?;
        let region = self.region_with(state, &names, &types[2..])?;
        self.add_yielding_region(state, region);
        self.optional_attrs(state)
    }

    fn add_yielding_region(&mut self, state: &mut OpState, region: RegionId) {
        self.imply_yield(OpKind::ScfYield, region, Origin::at(state.position));
        state.regions.push(region);
    }
}
