//! Each op has a model, and gives the results that another tool has computed for it.

use std::collections::{BTreeMap, BTreeSet};

use fancy_regex::Regex;
use tosa_opt::{Function, Model, Release, Tensor, read_npz};

use crate::{contents, path};

/// A model in `data/ops`, which is named after its op.
pub struct Example {
    pub name: String,
    pub model: Model,
    /// `argument0`, `result0` and so on. A float result that need not be exact also has an `error0`.
    arrays: BTreeMap<String, Tensor>,
}

pub fn examples() -> Vec<Example> {
    let paths = glob::glob(path("ops/*.mlir").to_str().unwrap()).unwrap().map(Result::unwrap);
    paths.map(|path| Example::new(path.file_stem().unwrap().to_str().unwrap())).collect()
}

impl Example {
    fn new(name: &str) -> Self {
        let text = String::from_utf8(contents(&format!("ops/{name}.mlir"))).unwrap();
        let release: Release = text.strip_prefix("// LLVM ").unwrap()[..2].parse().unwrap();
        let model = Model::parse(name, text, Some(release)).unwrap_or_else(|it| panic!("{it}"));
        let archive = format!("ops/{name}.npz");
        let mut arrays = BTreeMap::new();
        if path(&archive).exists() {
            arrays.extend(read_npz(&archive, &contents(&archive)).unwrap());
        }
        Self { name: name.into(), model, arrays }
    }

    pub fn has_results(&self) -> bool {
        !self.arrays.is_empty()
    }

    fn numbered(&self, prefix: &str) -> Vec<Tensor> {
        (0..).map_while(|index| self.arrays.get(&format!("{prefix}{index}")).cloned()).collect()
    }

    /// `function` is the model's, as it was read from the file `source`.
    pub fn assert_results(&self, function: Function, source: &str) {
        let label = format!("{} from {source}", self.name);
        let found = function.run(&self.numbered("argument"));
        let found = found.unwrap_or_else(|error| panic!("{label}: {error}"));
        let expected = self.numbered("result");
        assert_eq!(found.len(), expected.len(), "{label}");
        for (index, (found, expected)) in found.iter().zip(&expected).enumerate() {
            assert_eq!(found.shape(), expected.shape(), "{label}");
            assert_eq!(found.element_type(), expected.element_type(), "{label}");
            if found.element_type() == "f32" {
                assert_close(found, expected, self.arrays.get(&format!("error{index}")), &label);
            } else {
                assert_eq!(found.to_bytes().unwrap(), expected.to_bytes().unwrap(), "{label}");
            }
        }
    }
}

fn floats(tensor: &Tensor) -> Vec<f32> {
    tensor.to_bytes().unwrap().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

/// Any NaN equals any other, and so does any zero.
fn assert_close(found: &Tensor, expected: &Tensor, errors: Option<&Tensor>, label: &str) {
    let errors = errors.map(floats);
    for (index, (found, expected)) in floats(found).into_iter().zip(floats(expected)).enumerate() {
        let allowed = errors.as_ref().map_or(0.0, |errors| errors[index]);
        let is_same = found == expected || found.is_nan() && expected.is_nan();
        let is_close = (found - expected).abs() <= allowed;
        assert!(is_same || is_close, "{label}: element {index} is {found}, not {expected}");
    }
}

#[test]
fn each_op_gives_the_results_of_another_tool() {
    let mut evaluated = 0;
    for example in examples().iter().filter(|example| example.has_results()) {
        example.assert_results(example.model.function(None).unwrap(), "text");
        evaluated += 1;
    }
    assert!(evaluated >= 100, "only {evaluated} models have results");
}

#[test]
fn each_op_of_the_dialect_is_in_a_model() {
    // The name that follows an op's kind in its row, and not one that it had formerly.
    let row = Regex::new(r#"\w\(\w+, "(tosa\.\w+)""#).unwrap();
    let table = include_str!("../../src/dialect/table/tosa.rs");
    let declared: Vec<_> = row.captures_iter(table).map(|it| it.unwrap()[1].to_owned()).collect();
    assert!(declared.len() >= 100, "only {} rows were found", declared.len());

    let used: BTreeSet<_> =
        examples().iter().flat_map(|example| example.model.census().ops.into_keys()).collect();
    let missing: Vec<_> = declared.iter().filter(|name| !used.contains(*name)).collect();
    assert!(missing.is_empty(), "give {missing:?} a generator, and run make_peer_files.py");
}
