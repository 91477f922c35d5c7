//! Each function of `lit/quantized` gives, in integers, what it gave in floats to within 1.

use tosa_opt::{Model, Pipeline, Port, Tensor};

const FILES: [&str; 3] = ["arithmetic", "layout", "products"];
const RUNS: u64 = 16;

/// Every other run has smaller numbers, since noise of full strength saturates some results.
fn noise(port: &Port, run: u64, rng: &mut fastrand::Rng) -> Tensor {
    let shape: Vec<_> = port.shape.iter().flatten().map(|size| size.unwrap()).collect();
    let width = if port.element_type == "i16" { 2 } else { 1 };
    let count = width * shape.iter().product::<usize>();
    let bytes = (0..count).map(|_| (rng.i8(..) >> (2 * (run % 2))) as u8).collect();
    Tensor::new(&port.element_type, &shape, bytes).unwrap()
}

fn results(model: &Model, name: &str, run: u64) -> Vec<u8> {
    let function = model.function(Some(name)).unwrap();
    let mut rng = fastrand::Rng::with_seed(run);
    let arguments: Vec<_> = function.inputs().iter().map(|it| noise(it, run, &mut rng)).collect();
    function.run(&arguments).unwrap()[0].to_bytes().unwrap()
}

fn compare(floats: &Model, integers: &Model, name: &str) {
    let is_unsigned = floats.function(Some(name)).unwrap().outputs()[0].element_type == "ui8";
    let number = |byte: u8| if is_unsigned { i32::from(byte) } else { i32::from(byte as i8) };
    let mut differences = Vec::new();
    for run in 0..RUNS {
        let pairs = results(floats, name, run).into_iter().zip(results(integers, name, run));
        differences.extend(pairs.map(|(old, new)| (number(old) - number(new)).abs()));
    }
    let largest = differences.iter().max().unwrap();
    assert!(*largest <= 1, "@{name} differs by {largest}");
    // Only a result near a tie may differ. A wrong zero point or rounding would move far more.
    let differing: i32 = differences.iter().sum();
    assert!(differing as usize * 10 <= differences.len(), "@{name} differs {differing} times");
}

#[test]
fn integer_ops_are_within_one_of_the_floats() {
    let mut pipeline = Pipeline::parse("tosa-legalize{profile=pro_int}").unwrap();
    pipeline.fast_math = true;
    let mut count = 0;
    for file in FILES {
        let path = format!("{}/lit/quantized/{file}.mlir", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(&path).unwrap();
        let floats = Model::parse(&path, text.as_str(), None).unwrap();
        let integers = pipeline.run(floats.clone(), |_, _| {}).unwrap();
        for rest in text.split("func.func @").skip(1) {
            compare(&floats, &integers, rest.split_once('(').unwrap().0);
            count += 1;
        }
    }
    assert!(count >= 30, "only {count} functions");
}
