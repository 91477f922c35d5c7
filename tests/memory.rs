//! A model owns what it uses, so dropping it frees that. This counts bytes, and times nothing.

use std::alloc::System;

use cap::Cap;
use tosa_opt::{Model, PrintOptions, Release};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// A model whose types, names, locations and resource occur in no other.
fn model_text(number: usize) -> String {
    let ty = format!("tensor<{number}x!quant.uniform<i8:f32, {number}.5>>");
    format!(
        r#"func.func @f{number}(%x: {ty}, %y: !dialect{number}.type) -> ({ty}, tensor<1xi32>) {{
             %0 = "dialect{number}.op"(%x) {{name{number} = "text{number}"}} : ({ty}) -> {ty}
                 loc(callsite("callee{number}" at "file{number}":{number}:1))
             %1 = "tosa.const"() <{{values = dense_resource<w{number}> : tensor<1xi32>}}>
                 : () -> tensor<1xi32>
             %2 = tosa.abs %1 : (tensor<1xi32>) -> tensor<1xi32>
             return %0, %2 : {ty}, tensor<1xi32>
           }}
           {{-# dialect_resources: {{ builtin: {{ w{number}: "0x04000000FFFFFFFF" }} }} #-}}"#
    )
}

fn load_and_drop(number: usize) {
    let mut options = PrintOptions::default();
    options.locations = true;
    let model = Model::parse("model.mlir", model_text(number), None).unwrap();
    let model = model.run_passes("tosa-optimize").unwrap().convert(Release::Llvm24).unwrap();
    model.write_with(options, std::io::sink()).unwrap();
}

#[test]
fn thousands_of_distinct_models_leave_nothing_behind() {
    // The first builds the tables that all of them share.
    load_and_drop(1);
    let before = HEAP.allocated();
    (2..3000).for_each(load_and_drop);
    let left = HEAP.allocated().saturating_sub(before);
    assert!(left < 3000, "{left} bytes are left, which is more than one for each model");
}
