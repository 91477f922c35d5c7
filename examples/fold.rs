//! Folds a model through the library: `cargo run --example fold [FILE]`.

use std::error::Error;
use std::fs::File;
use std::process::ExitCode;
use std::{env, io};

use tosa_opt::{Model, ReadOptions, Source};

fn main() -> ExitCode {
    let Err(error) = fold() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn fold() -> Result<(), Box<dyn Error>> {
    let source = match env::args().nth(1) {
        Some(path) => Source::copy(&path, &File::open(&path)?)?,
        None => Source::new("scale.mlir", include_str!("scale.mlir")),
    };
    let model = Model::read(&source, &ReadOptions::default())?.remove(0).model?;
    eprintln!("The model is written for LLVM {}.", model.release());
    let folded = model.run_passes("tosa-layerwise-constant-fold,cse")?;
    Ok(folded.write(io::stdout())?)
}
