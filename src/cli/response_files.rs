//! `@FILE`, which stands for the arguments in that file.

use std::ffi::OsString;
use std::{fs, io};

use super::Failure;

/// A file may name others, and so itself. No real command reads this many.
const MAX_FILES: usize = 100;

/// The first of `arguments` is the program's name.
pub fn expand(arguments: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Failure> {
    let mut pending: Vec<_> = arguments.collect();
    pending.reverse();
    let mut expanded = Vec::from_iter(pending.pop());
    let mut files_read = 0;
    while let Some(argument) = pending.pop() {
        let Some(path) = argument.to_str().and_then(|text| text.strip_prefix('@')) else {
            expanded.push(argument);
            continue;
        };
        files_read += 1;
        match words_in(path, files_read) {
            Ok(words) => pending.extend(words.into_iter().rev().map(OsString::from)),
            // It may be a value, as in `-o @name`.
            Err(error) if error.kind() == io::ErrorKind::NotFound => expanded.push(argument),
            Err(source) => return Err(Failure::Read { path: path.into(), source }),
        }
    }
    Ok(expanded)
}

fn words_in(path: &str, files_read: usize) -> io::Result<Vec<String>> {
    let text = fs::read_to_string(path)?;
    if files_read > MAX_FILES {
        return Err(io::Error::other(format!(
            "more than {MAX_FILES} files of arguments were read"
        )));
    }
    shlex::split(&text.replace("\r\n", "\n"))
        .ok_or_else(|| io::Error::other("a quote is left open"))
}
