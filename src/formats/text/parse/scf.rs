//! The custom forms of `scf.if` and `scf.for`.

use super::Parser;
use super::ops::Draft;
use crate::diagnostic::Result;
use crate::dialect::OpKind;
use crate::ir::{Origin, RegionId};
use crate::tensor::ElementType;

impl Parser<'_> {
    /// `%c -> (types) {…} else {…} {attributes}`.
    pub(super) fn scf_if(&mut self, draft: &mut Draft) -> Result<()> {
        let condition = self.reference()?;
        self.add_operands(draft, &[condition], &[ElementType::I1.into()])?;
        draft.results = self.optional_results()?;
        for is_else in [false, true] {
            if is_else && !self.eat_word("else") {
                draft.regions.push(self.graph.create_region());
            } else {
                let region = self.region_of(draft, Vec::new())?;
                self.add_yielding_region(draft, region);
            }
        }
        self.optional_attrs(draft)
    }

    /// `%i = %a to %b step %c iter_args(%x = %y) -> (types) : type {…} {attributes}`.
    pub(super) fn scf_for(&mut self, draft: &mut Draft) -> Result<()> {
        let (mut names, mut operands) = (vec![self.reference()?], Vec::new());
        for lead in ["=", "to", "step"] {
            self.fixed_text(lead)?;
            operands.push(self.reference()?);
        }
        if self.eat_word("iter_args") {
            let (carried, initial) = self.assignments()?;
            names.extend(carried);
            operands.extend(initial);
            draft.results = self.optional_results()?;
        }
        let counter = self.optional_type()?.unwrap_or(ElementType::Index.into());
        let types = [&[counter; 3], &draft.results[..]].concat();
        self.add_operands(draft, &operands, &types)?;
        let region = self.region_with(draft, &names, &types[2..])?;
        self.add_yielding_region(draft, region);
        self.optional_attrs(draft)
    }

    fn add_yielding_region(&mut self, draft: &mut Draft, region: RegionId) {
        self.imply_yield(OpKind::ScfYield, region, Origin::at(draft.position));
        draft.regions.push(region);
    }
}
