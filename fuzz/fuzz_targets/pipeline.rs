//! Passes turn a valid module into a valid module, or refuse it with an error of their own.
//!
//! The input names its passes: each `--flag` in it, as in a lit test's RUN line, is tried in turn.
//! Two more are drawn from its length, so that every seed also meets passes it was not written for.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tosa_opt::{Error, Model};

const MAX_NAMED: usize = 4;
const DRAWN: &[&str] = &[
    "tosa-layerwise-constant-fold",
    "tosa-optimize=reassociate",
    "canonicalize",
    "cse",
    "inline",
    "symbol-dce",
    "strip-debuginfo",
    "tosa-infer-shapes",
    "tosa-make-broadcastable",
    "tosa-optional-decompositions",
    "tosa-reduce-transposes",
    "tosa-fuse-conv-affine",
    "tosa-convert-integer-type-to-signless",
    "tosa-narrow-i64-to-i32=aggressive-rewrite",
    "tosa-narrow-f64-to-f32=aggressive-rewrite",
    "tosa-arith-const-to-tosa-const",
    "tosa-validate",
    "tosa-to-linalg-pipeline",
    "view-op-graph",
    "print-op-stats",
    "output-version=17",
    "output-version=19",
    "output-version=20",
    "output-version=21",
    "output-version=22",
    "output-version=24",
];

fn apply(model: Model, flag: &str) -> Result<Model, Error> {
    match flag.split_once('=').unwrap_or((flag, "")) {
        ("output-version", number) => match number.parse() {
            Ok(release) => model.convert(release),
            Err(_) => Ok(model),
        },
        (pass, options) => model.run_passes(&format!("{pass}{{{options}}}")),
    }
}

fuzz_target!(|input: &[u8]| {
    if Model::parse("input", input, None).is_err() {
        return;
    }
    let mut release = None;
    let mut text = input.to_vec();
    let words = String::from_utf8_lossy(input);
    let named = words.split_whitespace().filter_map(|word| word.strip_prefix("--")).take(MAX_NAMED);
    let drawn = [input.len(), input.len() / DRAWN.len()].map(|index| DRAWN[index % DRAWN.len()]);
    let read = |text: &[u8], release| {
        Model::parse("output", text, release)
            .unwrap_or_else(|error| panic!("the output does not read back: {error}"))
    };
    for flag in named.chain(drawn) {
        match apply(read(&text, release), flag) {
            Ok(model) => {
                release = Some(model.release());
                text.clear();
                model.write(&mut text).expect("writing to memory cannot fail");
            }
            Err(error) => {
                assert!(!error.to_string().contains("note: this is the result of"), "{error}")
            }
        }
    }
    read(&text, release);
});
