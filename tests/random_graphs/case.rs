//! A graph that has been read and evaluated.

use std::env;
use std::fs::{self, File};
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use rayon::prelude::*;
use tosa_opt::{Error, Model, Release, Tensor};

use crate::arguments::Arguments;
use crate::builder::Flavor;
use crate::graph::{self, Mix};
use crate::numbers::Element;

pub const FILE_NAME: &str = "graph.mlir";
const OTHER_RELEASES: [Release; 5] =
    [Release::Llvm17, Release::Llvm19, Release::Llvm20, Release::Llvm21, Release::Llvm24];

static SEEDS: LazyLock<Range<u64>> = LazyLock::new(|| match env::var("GRAPH_SEEDS") {
    Ok(text) => parse_range(&text).expect("GRAPH_SEEDS must be a range such as 100..200"),
    Err(_) => 0..48,
});

fn parse_range(text: &str) -> Option<Range<u64>> {
    let (start, end) = text.split_once("..")?;
    Some(start.parse().ok()?..end.parse().ok()?)
}

pub struct Case {
    name: String,
    pub flavor: Flavor,
    pub model: Model,
    pub text: String,
    /// Those of its arguments, as in `2x3,_,4`.
    pub shapes: String,
    /// Each element of its constants.
    pub constants: Vec<(Element, f64)>,
    /// One for each set of arguments on which the specification defines its results.
    pub runs: Vec<Run>,
}

pub struct Run {
    pub arguments: Arguments,
    pub results: Vec<Tensor>,
}

/// Leaves out a graph whose results are never defined, as after a cast of a constant NaN to an integer.
pub fn cases(mix: &Mix) -> Vec<Case> {
    let numbers = SEEDS.start * mix.graphs_per_seed..SEEDS.end * mix.graphs_per_seed;
    let mut cases: Vec<_> = numbers.into_par_iter().map(|number| Case::new(mix, number)).collect();
    let count = cases.len();
    cases.retain(|case| !case.runs.is_empty());
    println!("{}: {} of {count} graphs can be evaluated", mix.name, cases.len());
    assert!(cases.len() * 100 >= count * 75, "too few graphs can be evaluated");
    cases
}

pub fn evaluate(model: &Model, arguments: &[Tensor]) -> Result<Vec<Tensor>, Error> {
    model.function(Some("main"))?.run(arguments)
}

impl Case {
    fn new(mix: &Mix, number: u64) -> Self {
        let name = format!("graph-{}-{number}", mix.name);
        let graph = graph::generate(mix, number);
        let mut model = Model::parse(FILE_NAME, graph.text, Some(graph.release))
            .unwrap_or_else(|error| panic!("{name} is not valid: {error}"));
        // About a third of the graphs start in another release, if that can express them.
        if let Some(&other) = OTHER_RELEASES.get(number as usize % 17)
            && graph.release != Release::Llvm24
            && let Ok(converted) = model.clone().convert(other)
        {
            model = converted;
        }
        // Errors are to point into the text that is saved.
        let text = model.to_string();
        let model = Model::parse(FILE_NAME, text.clone(), Some(model.release()))
            .unwrap_or_else(|error| panic!("{name} does not read back: {error}"));

        let mut runs = Vec::new();
        for arguments in graph.arguments {
            if let Ok(results) = evaluate(&model, &arguments.tensors) {
                runs.push(Run { arguments, results });
            }
        }
        let graph::Graph { flavor, shapes, constants, .. } = graph;
        Self { name, flavor, model, text, shapes, constants, runs }
    }

    /// Writes its text and its arguments under `target/` for whoever must debug it, and returns the
    /// path of the text. Argument 1 of run 2 is `2-1.npy`.
    pub fn save(&self) -> String {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&self.name);
        fs::create_dir_all(&folder).unwrap();
        for (run_index, run) in self.runs.iter().enumerate() {
            for (index, tensor) in run.arguments.tensors.iter().enumerate() {
                let file = File::create(folder.join(format!("{run_index}-{index}.npy"))).unwrap();
                tensor.write_npy(file).unwrap();
            }
        }
        let path = folder.join(FILE_NAME);
        fs::write(&path, &self.text).unwrap();
        path.display().to_string()
    }
}
