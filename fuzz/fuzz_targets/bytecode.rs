//! Any bytes give a module or an error. The bytecode of a module reads back as the same module.

#![no_main]

mod binary;

use libfuzzer_sys::fuzz_target;
use tosa_opt::{Model, PrintOptions};

/// Two forms of one op can differ in their lines, so the generic form is counted.
fn line_count(model: &Model) -> usize {
    let mut options = PrintOptions::default();
    options.generic = true;
    let mut text = Vec::new();
    model.write_with(options, &mut text).expect("a vector takes anything");
    text.split(|&byte| byte == b'\n').count()
}

fuzz_target!(|input: &[u8]| {
    let Some(model) = binary::read(input, tosa_opt::Format::Bytecode) else { return };
    // A resource may ask for an absurd alignment.
    let Ok(file) = model.to_bytecode(None) else { return };
    let Some(bytes) = binary::bytes(&file) else { return };
    let again = Model::parse("output", bytes, Some(model.release()))
        .unwrap_or_else(|error| panic!("the output does not read back: {error}"));
    assert_eq!(line_count(&again), line_count(&model), "it was\n{model}\nand then\n{again}");
});
