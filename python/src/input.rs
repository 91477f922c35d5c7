//! Reading a file. It is copied and not mapped, since a model must survive its file being overwritten.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::MmapMut;
use tosa_opt::Source;

const HUGE_PAGE: u64 = 2 << 20;

pub fn read(name: &str, path: &Path) -> io::Result<Source> {
    let mut file = File::open(path)?;
    // A pipe has the length 0.
    let length = file.metadata()?.len();
    if length < HUGE_PAGE {
        let mut contents = Vec::new();
        file.read_to_end(&mut contents)?;
        return Ok(Source::new(name, contents));
    }
    // To fill small pages would take longer than all the rest of a fold.
    let mut contents = MmapMut::map_anon(length.try_into().map_err(io::Error::other)?)?;
    #[cfg(target_os = "linux")]
    let _ = contents.advise(memmap2::Advice::HugePage);
    file.read_exact(&mut contents)?;
    Ok(Source::new(name, contents))
}
