//! The arrays that NumPy writes by default, and deep calls.

use tosa_opt::{Model, Pipeline, Tensor};

fn npy(descriptor: &str, shape: &str, data: &[u8]) -> Result<Tensor, tosa_opt::Error> {
    let header = format!("{{'descr': {descriptor}, 'fortran_order': False, 'shape': {shape}, }}\n");
    let length = u16::try_from(header.len()).unwrap().to_le_bytes();
    Tensor::from_npy("a.npy", [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data].concat())
}

/// The bytes of the argument of this type that `array` becomes.
fn as_argument(ty: &str, array: Tensor) -> Result<Vec<u8>, String> {
    let text = format!("func.func @main(%x: {ty}) -> {ty} {{ return %x : {ty} }}");
    let model = Model::parse("", text, None).unwrap();
    let results = model.function(None).unwrap().run(&[array]);
    results.map(|results| results[0].to_bytes().unwrap()).map_err(|error| error.message().into())
}

#[test]
fn a_descriptor_may_name_the_native_order_or_none() {
    for descriptor in ["'=f4'", "'f4'", "'|f4'"] {
        let array = npy(descriptor, "(1,)", &1.5f32.to_ne_bytes()).unwrap();
        assert_eq!(array.to_bytes().unwrap(), 1.5f32.to_le_bytes());
    }
    let big = npy("'>f4'", "()", &1.5f32.to_be_bytes()).unwrap();
    assert_eq!(big.to_bytes().unwrap(), 1.5f32.to_le_bytes());
}

#[test]
fn any_byte_but_zero_is_true() {
    assert_eq!(npy("'|b1'", "(3,)", &[2, 0, 255]).unwrap().to_bytes().unwrap(), [1, 0, 1]);
}

#[test]
fn a_structured_type_is_refused_however_deep_it_is() {
    let nested = format!("{}'<f4'{}", "[('a', ".repeat(1000), ")]".repeat(1000));
    let error = npy(&nested, "()", &[0; 4]).unwrap_err();
    assert!(error.message().contains("not a boolean, an integer or a float"), "{error}");
}

#[test]
fn numbers_of_64_bits_serve_for_narrower_arguments() {
    let float = npy("'<f8'", "()", &0.1f64.to_le_bytes()).unwrap();
    assert_eq!(as_argument("tensor<f32>", float.clone()).unwrap(), 0.1f32.to_le_bytes());
    assert!(as_argument("tensor<i32>", float).unwrap_err().contains("float64"));

    let integer = |value: i64| npy("'<i8'", "()", &value.to_le_bytes()).unwrap();
    assert_eq!(as_argument("tensor<ui8>", integer(200)).unwrap(), [200]);
    assert!(
        as_argument("tensor<i8>", integer(200)).unwrap_err().contains("200, which does not fit i8")
    );
    assert!(as_argument("tensor<ui64>", integer(-1)).unwrap_err().contains("does not fit"));
}

/// The test's thread has a small stack. Checking each function on its own would be quadratic.
#[test]
fn a_long_chain_of_calls_is_checked_once() {
    const DEPTH: usize = 3000;
    let function = |index: usize| {
        let body =
            if index < DEPTH { format!("call @f{}(%x)", index + 1) } else { "tosa.abs %x".into() };
        format!(
            "func.func private @f{index}(%x: tensor<f32>) -> tensor<f32> {{
            %0 = {body} : (tensor<f32>) -> tensor<f32>
            return %0 : tensor<f32> }}\n"
        )
    };
    let model = Model::parse("", (0..=DEPTH).map(function).collect::<String>(), None).unwrap();
    let mut ops_run = 0;
    let equivalence = Pipeline::new(Vec::new()).check_equivalence(&model, &model, |_| ops_run += 1);
    equivalence.verdict.unwrap();
    assert!((DEPTH..10 * DEPTH).contains(&ops_run), "{ops_run}");
}
