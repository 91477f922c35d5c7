//! Files that Arm's tools, each `mlir-opt` and NumPy have written. A round trip through our own writer
//! and reader cannot show a mistake that both make, and these do.
//!
//! `scripts/make_peer_files.py` writes all of `data/` but `data/inputs/`.

mod arrays;
mod bytecode;
mod flatbuffers;
mod ops;

use std::fs;
use std::path::{Path, PathBuf};

use tosa_opt::{Encoded, Model};

fn path(name: &str) -> PathBuf {
    Path::new("tests/peer_files/data").join(name)
}

fn contents(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// With no hint of its release.
fn read(name: &str) -> Model {
    Model::parse(name, contents(name), None).unwrap_or_else(|error| panic!("{error}"))
}

fn read_back(file: Encoded) -> Model {
    let mut bytes = Vec::new();
    file.write(&mut bytes).unwrap();
    Model::parse("ours", bytes, None).unwrap_or_else(|error| panic!("{error}"))
}
