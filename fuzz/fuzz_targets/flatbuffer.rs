//! Any bytes give a module or an error. The `.tosa` file of a module reads back.

#![no_main]

mod binary;

use libfuzzer_sys::fuzz_target;
use tosa_opt::Model;

fuzz_target!(|input: &[u8]| {
    let Some(model) = binary::read(input, tosa_opt::Format::Tosa) else { return };
    let Some(bytes) = model.to_tosa().ok().and_then(|file| binary::bytes(&file)) else { return };
    if let Err(error) = Model::parse("output", bytes, None) {
        panic!("the output of\n{model}\ndoes not read back: {error}");
    }
});
