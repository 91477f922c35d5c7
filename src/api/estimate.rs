//! What a model is expected to cost on an NPU.

use std::cmp::Reverse;
use std::fmt;

use serde_json::json;

use super::{Model, Origin};
use crate::passes::Npu;

const LISTED_OPS: usize = 10;

/// The cycles that Vela is expected to report for a model, before and after its passes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NpuEstimate {
    /// As Vela's `--accelerator-config` has it.
    pub npu: &'static str,
    /// For the model as it was read.
    pub cycles_before: u64,
    /// For the model as it is written.
    pub cycles_after: u64,
    /// Those of the model after the passes, the costliest first.
    pub costliest_ops: Vec<OpCost>,
}

/// An op, together with all that is fused into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpCost {
    /// The op, at the place of the input's op that it comes from.
    pub origin: Origin,
    /// That of its result, as MLIR writes it.
    pub result_type: String,
    /// An estimate.
    pub cycles: u64,
}

impl NpuEstimate {
    pub(super) fn new(npu: &Npu, cycles_before: u64, after: &Model) -> Self {
        let mut costs: Vec<_> = npu.cycles_by_op(&after.module).collect();
        costs.sort_by_key(|&(_, cycles)| Reverse(cycles));
        let cost = |(op, cycles)| {
            let op = after.module.op(op);
            OpCost { origin: after.source.origin_of(op), result_type: op.ty().to_string(), cycles }
        };
        Self {
            npu: npu.name,
            cycles_before,
            cycles_after: npu.cycles(&after.module),
            costliest_ops: costs.into_iter().take(LISTED_OPS).map(cost).collect(),
        }
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        let op = |OpCost { origin, result_type, cycles }: &OpCost| {
            let place = origin.to_string();
            json!({ "place": place, "op": origin.op(), "type": result_type, "cycles": cycles })
        };
        json!({
            "npu": self.npu,
            "cycles_before": self.cycles_before,
            "cycles_after": self.cycles_after,
            "costliest_ops": self.costliest_ops.iter().map(op).collect::<Vec<_>>(),
        })
    }
}

/// The list of ops.
impl fmt::Display for NpuEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "costliest ops on {}", self.npu)?;
        for OpCost { origin, result_type, cycles } in &self.costliest_ops {
            let op = origin.op().unwrap_or_default();
            writeln!(f, "{cycles:12} cycles  {origin}  {op}  {result_type}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;
    use std::{env, fs};

    use super::*;

    #[test]
    #[ignore = "it is a step of scripts/fit_npu_costs.py, which names a folder of models"]
    fn list_work() {
        let folder = PathBuf::from(env::var_os("NPU_PROBES").unwrap());
        let mut models = Vec::new();
        for path in glob::glob(&format!("{}/*.tosa", folder.display())).unwrap().flatten() {
            let model = Model::parse("", fs::read(&path).unwrap(), None).unwrap();
            models.push((path.file_stem().unwrap().to_str().unwrap().to_owned(), model));
        }
        assert!(!models.is_empty(), "the folder has no .tosa file");
        let listing = Npu::list_work(models.iter().map(|(name, it)| (name.as_str(), &it.module)));
        fs::write(folder.join("work.json"), listing.to_string()).unwrap();
    }
}
