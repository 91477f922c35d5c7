//! Lists the work in a model, for `scripts/fit_npu_costs.py`.

use serde_json::{Value, json};
use strum::VariantArray;

use super::job::Job;
use super::work::{PARTS, Unit};
use super::{Npu, U55, U85};
use crate::dialect::Module;

impl Npu {
    /// For each of the named models and each NPU, how much of each unit every step takes.
    pub fn list_work<'a>(models: impl Iterator<Item = (&'a str, &'a Module)>) -> Value {
        let by_npu = |module| json!({ U55.name: U55.steps(module), U85.name: U85.steps(module) });
        let models: Value = models.map(|(name, module)| (name, by_npu(module))).collect();
        let units: Vec<_> = Unit::VARIANTS.iter().map(|unit| format!("{unit:?}")).collect();
        json!({ "units": units, "parts": PARTS.map(|it| it as usize), "models": models })
    }

    fn steps(&self, module: &Module) -> Value {
        let jobs = module.ops().filter_map(|op| Job::starting_at(self, op));
        jobs.flat_map(|job| job.work(self)).map(|work| work.0.to_vec()).collect()
    }
}
