//! The bytecode of each release's own tool means what the text that it was given means, and so does ours.

use tosa_opt::{Model, PrintOptions};

use crate::ops::examples;
use crate::{contents, read, read_back};

/// Each release, with how many of the models with results it can express.
const RELEASES: [(&str, usize); 8] = [
    ("17", 79),
    ("18", 86),
    ("19", 88),
    ("20", 97),
    ("21", 97),
    ("22", 100),
    ("23", 103),
    ("24", 103),
];

fn with_locations(model: &Model) -> String {
    let mut options = PrintOptions::default();
    options.locations = true;
    let mut text = Vec::new();
    model.write_with(options, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The order of an op's properties differs between releases, and the file does not name them.
#[test]
fn the_ops_of_each_release_give_their_results() {
    let examples = examples();
    for (release, floor) in RELEASES {
        let name = format!("bytecode/ops.llvm{release}.mlirbc");
        let theirs = read(&name);
        assert_eq!(theirs.release().to_string(), release);
        let ours = read_back(theirs.to_bytecode(None).unwrap());
        assert_eq!(with_locations(&ours), with_locations(&theirs), "{name}");

        let mut evaluated = 0;
        for example in examples.iter().filter(|example| example.has_results()) {
            if let Ok(function) = theirs.function(Some(&example.name)) {
                example.assert_results(function, &name);
                evaluated += 1;
            }
        }
        assert!(evaluated >= floor, "{name} has only {evaluated} of the models");
    }
}

#[test]
fn builtin_attributes_types_and_locations_are_kept() {
    let releases = RELEASES.map(|(release, _)| format!("llvm{release}"));
    let older_versions = (0..6).map(|version| format!("version{version}"));
    for writer in releases.into_iter().chain(older_versions) {
        let theirs = read(&format!("bytecode/builtin.{writer}.mlirbc"));
        let text = contents("inputs/builtin.mlir");
        let source = Model::parse("builtin.mlir", text, Some(theirs.release())).unwrap();
        let ours = read_back(source.to_bytecode(None).unwrap());
        assert_eq!(with_locations(&theirs), with_locations(&source), "{writer}");
        assert_eq!(with_locations(&ours), with_locations(&source), "ours, for {writer}");
    }
}
