//! The `.npy` files of NumPy and of Arm's reference model.

use tosa_opt::{Model, Tensor};

use crate::contents;

const SIGNED: &str = "[[0, -1, 2], [3, -4, 96]]";
const UNSIGNED: &str = "[[0, 1, 2], [3, 4, 96]]";
const FLOATS: &str = "[[0.0, -1.0, 2.0], [3.0, -4.0, 96.0]]";

/// The name of a file, its type and its elements.
type Array = (&'static str, &'static str, &'static str);

/// NumPy saves them like this unless it is told otherwise.
const USUAL: &[Array] = &[
    ("bool", "2x3xi1", "[[false, true, true], [true, true, true]]"),
    ("int8", "2x3xi8", SIGNED),
    ("int16", "2x3xi16", SIGNED),
    ("int32", "2x3xi32", SIGNED),
    ("int64", "2x3xi64", SIGNED),
    ("uint8", "2x3xui8", UNSIGNED),
    ("uint16", "2x3xui16", UNSIGNED),
    ("uint32", "2x3xui32", UNSIGNED),
    ("uint64", "2x3xui64", UNSIGNED),
    ("float16", "2x3xf16", FLOATS),
    ("float32", "2x3xf32", FLOATS),
    ("float64", "2x3xf64", FLOATS),
    ("scalar", "f32", "96.0"),
    ("vector", "3xf32", "[3.0, -4.0, 96.0]"),
];

const UNUSUAL: &[Array] = &[
    ("big_endian", "2x3xf32", FLOATS),
    ("fortran_order", "2x3xf32", FLOATS),
    ("version2", "2x3xf32", FLOATS),
    ("version3", "2x3xf32", FLOATS),
];

const OF_THE_REFERENCE_MODEL: &[Array] = &[
    ("bf16", "2x3xbf16", FLOATS),
    ("f8E4M3FN", "2x3xf8E4M3FN", FLOATS),
    ("f8E5M2", "2x3xf8E5M2", FLOATS),
];

fn file(name: &str) -> Vec<u8> {
    contents(&format!("arrays/{name}.npy"))
}

/// The file as an argument of its type, and the constant that it must equal.
fn read_and_expected(&(name, ty, elements): &Array) -> [Tensor; 2] {
    let ty = format!("tensor<{ty}>");
    let text = format!(
        "func.func @main(%x: {ty}) -> ({ty}, {ty}) {{
           %0 = \"tosa.const\"() <{{values = dense<{elements}> : {ty}}}> : () -> {ty}
           return %x, %0 : {ty}, {ty}
         }}"
    );
    let model = Model::parse(name, text, None).unwrap_or_else(|error| panic!("{error}"));
    let argument = Tensor::from_npy(name, file(name)).unwrap();
    model.function(None).unwrap().run(&[argument]).unwrap().try_into().unwrap()
}

fn written(tensor: &Tensor) -> Vec<u8> {
    let mut bytes = Vec::new();
    tensor.write_npy(&mut bytes).unwrap();
    bytes
}

#[test]
fn each_file_is_read_as_its_elements() {
    for array in [USUAL, UNUSUAL, OF_THE_REFERENCE_MODEL].concat() {
        let [read, expected] = read_and_expected(&array);
        assert_eq!(read.to_bytes().unwrap(), expected.to_bytes().unwrap(), "{}", array.0);
    }
}

#[test]
fn we_write_the_bytes_that_numpy_writes() {
    for array @ (name, ..) in USUAL {
        let [_, tensor] = read_and_expected(array);
        let ours = written(&tensor).escape_ascii().to_string();
        assert_eq!(ours, file(name).escape_ascii().to_string(), "{name}");
    }
}

/// Its header has other spaces and commas than NumPy's.
#[test]
fn we_write_the_header_and_the_bits_that_the_reference_model_writes() {
    const HEADER_START: usize = 10;
    let without_padding = |file: &[u8]| {
        let header_end = file.iter().position(|&byte| byte == b'}').unwrap();
        let data_start = HEADER_START + usize::from(u16::from_le_bytes([file[8], file[9]]));
        let header = String::from_utf8_lossy(&file[HEADER_START..header_end]).replace(' ', "");
        (header.replace(",)", ")").trim_end_matches(',').to_owned(), file[data_start..].to_vec())
    };
    for array @ (name, ..) in OF_THE_REFERENCE_MODEL {
        let [_, tensor] = read_and_expected(array);
        let ours = written(&tensor.keeping_bits());
        assert_eq!(without_padding(&ours), without_padding(&file(name)), "{name}");
    }
}
