//! A model owns what it uses, so dropping it frees that, and it keeps only some of its constants in
//! memory. This counts bytes, and times nothing.

use std::alloc::System;
use std::sync::Mutex;

use cap::Cap;
use tosa_opt::{Model, PrintOptions, Release};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);
/// The tests take turns, since they count one heap.
static TURN: Mutex<()> = Mutex::new(());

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
    let _turn = TURN.lock();
    // The first builds the tables that all of them share.
    load_and_drop(1);
    let before = HEAP.allocated();
    (2..3000).for_each(load_and_drop);
    let left = HEAP.allocated().saturating_sub(before);
    assert!(left < 3000, "{left} bytes are left, which is more than one for each model");
}

/// Result `n` is the pair `[n, -1]`, tiled to 1 MiB. That is small enough to come from the heap.
fn tiled_pairs(count: i32) -> String {
    let ty = "tensor<262144xi32>";
    let types = vec![ty; count as usize].join(", ");
    let mut text = format!(
        "func.func @main() -> ({types}) {{
           %times = tosa.const_shape {{values = dense<131072> : tensor<1xindex>}} : () -> !tosa.shape<1>"
    );
    for n in 0..count {
        text += &format!(
            r#"
            %c{n} = "tosa.const"() <{{values = dense<[{n}, -1]> : tensor<2xi32>}}> : () -> tensor<2xi32>
            %t{n} = tosa.tile %c{n}, %times : (tensor<2xi32>, !tosa.shape<1>) -> {ty}"#
        );
    }
    let results: Vec<_> = (0..count).map(|n| format!("%t{n}")).collect();
    text + &format!("\nreturn {} : {types}\n}}", results.join(", "))
}

#[test]
fn folded_constants_leave_memory_and_come_back_the_same() {
    const COUNT: i32 = 48;
    let _turn = TURN.lock();
    let before = HEAP.allocated();
    let model = Model::parse("model.mlir", tiled_pairs(COUNT), None).unwrap();
    let folded = model.run_passes("tosa-layerwise-constant-fold{max-growth=100000000}").unwrap();
    assert_eq!(folded.census().constant_bytes, (COUNT as usize) << 20);
    let held = HEAP.allocated().saturating_sub(before);
    assert!(held < 36 << 20, "it holds {held} bytes");

    let results = folded.function(None).unwrap().run(&[]).unwrap();
    drop(folded);
    for (n, result) in (0..COUNT).zip(results) {
        let pair = [n.to_le_bytes(), (-1i32).to_le_bytes()].concat();
        assert!(result.to_bytes().unwrap() == pair.repeat(131072), "result {n}");
    }
}
