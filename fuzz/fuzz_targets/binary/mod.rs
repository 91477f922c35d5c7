//! What the targets for the binary formats share.

use tosa_opt::{Encoded, Format, Model, PrintOptions, Source};

/// Also prints the model, with its locations, or the error.
pub fn read(input: &[u8], format: Format) -> Option<Model> {
    if Source::new("input", input.to_vec()).format() != Some(format) {
        return None;
    }
    let model = Model::parse("input", input, None).map_err(|error| error.to_string()).ok()?;
    let mut options = PrintOptions::default();
    options.locations = true;
    model.write_with(options, std::io::sink()).expect("a sink takes anything");
    Some(model)
}

/// `None` for a large file. A few bytes can ask for a large alignment.
pub fn bytes(file: &Encoded) -> Option<Vec<u8>> {
    let mut bytes = vec![0; 1 << 17];
    let mut rest = &mut bytes[..];
    file.write(&mut rest).ok()?;
    let unused = rest.len();
    bytes.truncate(bytes.len() - unused);
    Some(bytes)
}
