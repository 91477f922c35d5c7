//! The arrays that NumPy and Arm's reference model write, and deep calls.

use tosa_opt::{Model, NpzWriter, Pipeline, Tensor, read_npz};

fn npy(descriptor: &str, shape: &str, data: &[u8]) -> Result<Tensor, tosa_opt::Error> {
    let header = format!("{{'descr': {descriptor}, 'fortran_order': False, 'shape': {shape}, }}\n");
    let length = u16::try_from(header.len()).unwrap().to_le_bytes();
    Tensor::from_npy("a.npy", [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data].concat())
}

/// The argument of this type that `array` becomes.
fn run(ty: &str, array: Tensor) -> Result<Tensor, String> {
    let text = format!("func.func @main(%x: {ty}) -> {ty} {{ return %x : {ty} }}");
    let model = Model::parse("", text, None).unwrap();
    let results = model.function(None).unwrap().run(&[array]);
    results.map(|mut results| results.remove(0)).map_err(|error| error.message().into())
}

fn as_argument(ty: &str, array: Tensor) -> Result<Vec<u8>, String> {
    run(ty, array).map(|result| result.to_bytes().unwrap())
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

/// The descriptor and the shape in a file's header, and its data.
fn saved(tensor: &Tensor) -> (String, Vec<u8>) {
    let mut file = Vec::new();
    tensor.write_npy(&mut file).unwrap();
    let data = file.split_off(128);
    (String::from_utf8_lossy(&file[10..]).trim_end().into(), data)
}

/// The files are as Arm's reference model writes them.
#[test]
fn narrow_types_are_read_and_written_as_their_bits() {
    let cases: [(&str, &str, &[u8], &[u8]); 9] = [
        ("i1", "'|b1'", &[1, 0, 0, 1], &[1, 0, 0, 1]),
        ("i4", "'|i1'", &[1, 0xFE, 3, 4], &[1, 0xE, 3, 4]),
        ("bf16", "'<V2'", &[0x80, 0x3F, 0, 0xC0, 0, 0, 0, 0], &[0x80, 0x3F, 0, 0xC0, 0, 0, 0, 0]),
        ("f8E4M3FN", "'<V1'", &[0x38, 0xC0, 0x44, 0x48], &[0x38, 0xC0, 0x44, 0x48]),
        ("f8E5M2", "'|u1'", &[0x3C, 0xC0, 0x42, 0x44], &[0x3C, 0xC0, 0x42, 0x44]),
        ("f8E8M0FNU", "'<V1'", &[0x7F, 0x80, 0x81, 0x71], &[0x7F, 0x80, 0x81, 0x71]),
        ("!tosa.mxint8", "'|u1'", &[0xA0, 1, 2, 3], &[0xA0, 1, 2, 3]),
        ("f6E2M3FN", "'|u1'", &[0x81, 0x30, 0x10], &[1, 2, 3, 4]),
        ("f4E2M1FN", "'|u1'", &[0x21, 0x43], &[1, 2, 3, 4]),
    ];
    for (element, descriptor, data, elements) in cases {
        let shape = format!("({},)", data.len().min(4));
        let results = run(&format!("tensor<4x{element}>"), npy(descriptor, &shape, data).unwrap());
        let result = results.unwrap();
        assert_eq!(result.to_bytes().unwrap(), elements, "{element}");
        let header =
            format!("{{'descr': {descriptor}, 'fortran_order': False, 'shape': {shape}, }}");
        assert_eq!(saved(&result.keeping_bits()), (header, data.to_vec()));
    }
}

#[test]
fn a_narrow_float_may_also_come_as_float32_or_as_ml_dtypes_saves_it() {
    let float = npy("'<f4'", "()", &1f32.to_le_bytes()).unwrap();
    let result = run("tensor<bf16>", float).unwrap();
    assert_eq!(saved(&result).1, 1f32.to_le_bytes());
    assert_eq!(
        as_argument("tensor<f8E5M2>", npy("'<f1'", "()", &[0x3C]).unwrap()).unwrap(),
        [0x3C]
    );

    let untyped = || npy("'<V1'", "(2,)", &[2, 0xC]).unwrap();
    assert_eq!(as_argument("tensor<2xf4E2M1FN>", untyped()).unwrap(), [2, 0xC]);
    assert!(as_argument("tensor<2xui8>", untyped()).unwrap_err().contains("bytes of no type"));
    let two_bytes = npy("'<V2'", "()", &[0, 0]).unwrap();
    assert!(as_argument("tensor<f16>", two_bytes).unwrap_err().contains("holds bf16"));
}

const SORT: &str = r#"
  func.func @main(%x: tensor<i8>, %y: tensor<i8> {tosa.tensor_name = "mask"}) -> (tensor<i8>, tensor<i8>) {
    %low = tosa.minimum %x, %y : (tensor<i8>, tensor<i8>) -> tensor<i8>
    %high = tosa.maximum %x, %y : (tensor<i8>, tensor<i8>) -> tensor<i8>
    return %low, %high : tensor<i8>, tensor<i8>
  }"#;

/// Arrays of these names, each of which holds its place in the list.
fn arrays(names: &str) -> Vec<(String, Tensor)> {
    let array =
        |(name, place): (&str, u8)| (name.into(), Tensor::new("i8", &[], vec![place]).unwrap());
    names.split(' ').zip(0..).map(array).collect()
}

fn places(picked: Result<Vec<Tensor>, tosa_opt::Error>) -> Vec<u8> {
    picked.unwrap().iter().flat_map(|tensor| tensor.to_bytes().unwrap()).collect()
}

#[test]
fn an_archive_is_matched_by_its_names() {
    let model = Model::parse("", SORT, None).unwrap();
    let main = model.function(None).unwrap();
    for names in ["y x", "mask arg0", "arr_1 arr_0", "%arg1 %arg0 %0 f/%3", "y x low high"] {
        assert_eq!(places(main.arguments_from(arrays(names))), [1, 0], "{names}");
    }
    for names in ["high low", "arr_1 arr_0", "result1 result0", "%1 %0 %arg0", "high low x y"] {
        assert_eq!(places(main.results_from(arrays(names))), [1, 0], "{names}");
    }
    for (names, message) in [
        ("b a", "no array for argument 0 of @main: it has `b`, `a`, and needs one of `x`"),
        ("y typo", "no array for argument 0"),
        ("x y z", "an array `z`, but @main has no such argument"),
        ("x y arr_0", "both `x` and `arr_0`"),
    ] {
        let error = main.arguments_from(arrays(names)).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
    assert!(
        main.results_from(arrays("a b")).unwrap_err().message().contains("no array for result 0")
    );
}

#[test]
fn no_entry_of_an_archive_is_a_path_out_of_it() {
    let mut file = Vec::new();
    let mut writer = NpzWriter::new(&mut file);
    for (name, array) in arrays("../../x\x1B[1m/%0 /root C:\\x ~2E input:0") {
        writer.add(&name, &array).unwrap();
    }
    writer.finish().unwrap();
    let names: Vec<_> = read_npz("", &file).unwrap().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["~2E~2E/~2E~2E/x~1B[1m/%0", "~/root", "C~3A~5Cx", "~7E2E", "input:0"]);
}

#[test]
fn a_saved_result_must_not_be_of_a_narrower_or_another_kind_of_type() {
    let model = Model::parse("", SORT, None).unwrap();
    let zero = |ty: &str, width: usize| [Tensor::new(ty, &[], vec![0; width]).unwrap()];
    let check = |saved: [Tensor; 1]| {
        model.function(None).unwrap().check_results(&zero("f32", 4), &saved, None)
    };
    check(zero("f64", 8)).verdict.unwrap();
    assert!(check(zero("f16", 2)).verdict.unwrap_err().message().contains("holds float16"));
    assert!(check(zero("i32", 4)).verdict.unwrap_err().message().contains("holds int32"));
}
