//! The `.tosa` files of Arm's translator mean what the text that it was given means, and so do ours.

use fancy_regex::Regex;
use tosa_opt::{Model, Release};

use crate::ops::examples;
use crate::{path, read, read_back};

/// The ops with their attributes and types. A file does not keep the order of constants, and adds names.
fn ops_of(model: &Model) -> Vec<String> {
    let text = model.clone().convert(Release::Llvm24).unwrap().to_string();
    // Text keeps the elements of `mxint8` as they were spelled, so only the results compare those.
    let ignored = Regex::new(r#"%\w+|dense<\[*"0x.*?(?=> : tensor<\w*!tosa.mxint8)"#).unwrap();
    let ops = text.lines().filter(|line| !line.contains("module") && !line.contains("func.func"));
    let mut ops: Vec<_> = ops.map(|line| ignored.replace_all(line, "_").into_owned()).collect();
    ops.sort();
    ops
}

#[test]
fn arms_file_and_ours_hold_the_ops_of_the_text_and_give_its_results() {
    let mut compared = 0;
    for example in examples() {
        let name = format!("ops/{}.tosa", example.name);
        if !path(&name).exists() {
            continue;
        }
        let theirs = read(&name);
        let ours = read_back(example.model.to_tosa().unwrap());
        assert_eq!(ops_of(&theirs), ops_of(&example.model), "{name}");
        assert_eq!(ops_of(&ours), ops_of(&example.model), "our own {name}");
        if example.has_results() {
            example.assert_results(theirs.function(None).unwrap(), "Arm's file");
            example.assert_results(ours.function(None).unwrap(), "our file");
        }
        compared += 1;
    }
    assert!(compared >= 95, "only {compared} models have a .tosa file");
}
