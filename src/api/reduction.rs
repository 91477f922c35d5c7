//! Shrinking a model that makes something fail.

use super::{Error, Model, intact};
use crate::dialect::Module;
use crate::reduce::reduce;

impl Model {
    /// The smallest model that it finds on which `fails` is still true.
    ///
    /// It cuts ops away, turns inner values into arguments, makes weights splats and shrinks sizes.
    /// The first call gets this model, and it is an error if that does not fail. Every candidate is
    /// valid, and each that fails is the best so far. An error from `fails` ends the search.
    pub fn reduce<E: From<Error>>(
        &self,
        mut fails: impl FnMut(&Self) -> Result<bool, E>,
    ) -> Result<Self, E> {
        if !fails(self)? {
            let why = "the test does not fail on the model, so there is nothing to reduce";
            return Err(Error::new(None, why).into());
        }
        let mut test = |candidate: &Module| {
            intact::check(&candidate.workspace)?;
            fails(&self.with_module(candidate.clone()))
        };
        Ok(self.with_module(reduce(self.module.clone(), &mut test)?))
    }
}
