//! Folds a model through the library: `cargo run --example fold [FILE]`.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs, io};

use tosa_opt::Model;

fn main() -> ExitCode {
    let Err(error) = fold() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn fold() -> Result<(), Box<dyn Error>> {
    let model = match env::args().nth(1) {
        Some(path) => Model::parse(&path, fs::read(&path)?, None)?,
        None => Model::parse("scale.mlir", include_str!("scale.mlir"), None)?,
    };
    eprintln!("The model is written for LLVM {}.", model.release());
    let folded = model.run_passes("tosa-layerwise-constant-fold,cse")?;
    Ok(folded.write(io::stdout())?)
}
