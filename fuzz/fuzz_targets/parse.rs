//! Any bytes give a module or an error. What a module prints reads back and prints the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tosa_opt::Model;

fn printed(model: &Model) -> Vec<u8> {
    let mut text = Vec::new();
    model.write(&mut text).expect("writing to memory cannot fail");
    text
}

fuzz_target!(|input: &[u8]| {
    let Ok(model) = Model::parse("input", input, None) else { return };
    let text = printed(&model);
    let again = Model::parse("output", text.clone(), Some(model.release()))
        .unwrap_or_else(|error| panic!("the output does not read back: {error}"));
    assert!(printed(&again) == text, "it printed\n{model}\nand then\n{again}");
});
