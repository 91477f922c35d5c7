//! A folder for the program to work in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{Outcome, feed, tosa_opt};

pub const OLD: &str = "the old output";

/// A working directory that starts with `in.mlir` and an `out.mlir` from an earlier run.
pub struct Folder(TempDir);

impl Folder {
    pub fn with_input(text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("in.mlir"), text).unwrap();
        fs::write(folder.path("out.mlir"), OLD).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, flags: &[&str]) -> Outcome {
        feed(tosa_opt().current_dir(&self.0).args(flags), "")
    }

    /// Runs a shell command in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Outcome {
        let mut command = Command::new("sh");
        feed(command.current_dir(&self.0).args(["-c", script]).arg(tosa_opt().get_program()), "")
    }

    #[track_caller]
    pub fn assert_untouched(&self) {
        assert_eq!(self.read("out.mlir"), OLD);
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 2, "a stray file is left");
    }
}

/// A model with one weight, large enough to be mapped and to fill a pipe and the
/// queue before it.
pub fn large_model() -> String {
    let hex: String = (0..1u32 << 19).map(|index| format!("{:08X}", index.swap_bytes())).collect();
    let ty = "tensor<524288xi32>";
    format!(
        "module {{
  func.func @main() -> {ty} {{
    %0 = \"tosa.const\"() <{{values = dense<\"0x{hex}\"> : {ty}}}> : () -> {ty}
    return %0 : {ty}
  }}
}}

"
    )
}
