//! Which files a run writes. No two of its outputs may be one file, or the last would win.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tosa_opt::OutputFile;

use super::Failure;
use super::flags::Flags;
use super::output::standard_output;

/// The same for every spelling of a path, and for every link to it.
#[derive(PartialEq)]
enum Identity {
    /// A device and an inode.
    #[cfg(unix)]
    Existing(u64, u64),
    Path(PathBuf),
}

/// The files that get the model, or else the results. A run that only checks has none.
pub fn of_product(flags: &Flags) -> &[PathBuf] {
    let only_checks = flags.compare.is_some() || !flags.expect.is_empty();
    if flags.result.is_empty() && !only_checks {
        std::slice::from_ref(&flags.output)
    } else {
        &flags.result
    }
}

/// The first flag that names a file with room for the arrays of only one module.
pub fn flag_for_one_module(flags: &Flags) -> Option<&'static str> {
    array_files(flags).first().map(|&(flag, _)| flag)
}

fn array_files(flags: &Flags) -> Vec<(&'static str, &Path)> {
    let mut files = Vec::new();
    files.extend(flags.result.iter().map(|path| ("--result", path.as_path())));
    files.extend(flags.dump_values.as_deref().map(|path| ("--dump-values", path)));
    files.extend(flags.save_input.as_deref().map(|path| ("--save-input", path)));
    files
}

pub fn check_distinct(flags: &Flags) -> Result<(), Failure> {
    // What is cut away would be lost for good.
    let is_in_place = || same_file::is_same_file(&flags.input, &flags.output).unwrap_or(false);
    if flags.reduction.is_on() && flags.output.is_file() && is_in_place() {
        return Err(Failure::ReducesInPlace);
    }
    let mut files = array_files(flags);
    if files.is_empty() {
        return Ok(());
    }
    let is_output_used = flags.result.is_empty() && !of_product(flags).is_empty();
    if is_output_used || flags.output != Path::new("-") {
        files.insert(0, ("-o", &flags.output));
    }
    // Results may follow each other on standard output.
    files.dedup_by(|next, previous| next == previous && next.1 == "-");

    let mut seen = Vec::new();
    for (second, path) in files {
        let Some(identity) = identify(path) else { continue };
        if let Some(&(first, _)) = seen.iter().find(|(_, other)| *other == identity) {
            return Err(Failure::SharedOutput { first, second, path: path.display().to_string() });
        }
        seen.push((second, identity));
    }
    Ok(())
}

/// `None` for a device such as `/dev/null`, and for a path whose opening will fail anyway.
fn identify(path: &Path) -> Option<Identity> {
    let metadata: io::Result<Metadata> = if path == "-" {
        standard_output().and_then(|file| file.metadata())
    } else {
        fs::metadata(path)
    };
    match metadata {
        #[cfg(unix)]
        Ok(metadata) => {
            use std::os::unix::fs::{FileTypeExt, MetadataExt};
            let identity = Identity::Existing(metadata.dev(), metadata.ino());
            Some(identity).filter(|_| !metadata.file_type().is_char_device())
        }
        _ => OutputFile::resolve(path).ok().map(Identity::Path),
    }
}
