//! Lists the work in some models, for `scripts/fit_npu_costs.py`.

use std::path::PathBuf;
use std::{env, fs};

use serde_json::{Value, json};
use strum::VariantArray;

use super::job::Job;
use super::work::{PARTS, Unit};
use super::{Npu, U55, U85};
use crate::diagnostic::Source;
use crate::dialect::Module;
use crate::formats::flatbuffer;

fn steps(npu: &Npu, module: &Module) -> Value {
    let jobs = module.ops().filter_map(|op| Job::starting_at(npu, op));
    jobs.flat_map(|job| job.work(npu)).map(|work| work.0.to_vec()).collect()
}

#[test]
#[ignore = "it is a step of the script, which names a folder of models"]
fn list_work() {
    let folder = PathBuf::from(env::var_os("NPU_PROBES").unwrap());
    let mut models = json!({});
    for path in glob::glob(&format!("{}/*.tosa", folder.display())).unwrap().flatten() {
        let source = Source::binary("", fs::read(&path).unwrap().into());
        let module = flatbuffer::read(&Default::default(), &source).unwrap();
        let by_npu = json!({ U55.name: steps(&U55, &module), U85.name: steps(&U85, &module) });
        models[path.file_stem().unwrap().to_str().unwrap()] = by_npu;
    }
    assert_ne!(models, json!({}), "the folder has no .tosa file");
    let units: Vec<_> = Unit::VARIANTS.iter().map(|unit| format!("{unit:?}")).collect();
    let all = json!({ "units": units, "parts": PARTS.map(|it| it as usize), "models": models });
    fs::write(folder.join("work.json"), all.to_string()).unwrap();
}
