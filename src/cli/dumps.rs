//! The `--mlir-print-ir-…` flags, which show the IR around passes.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;
use std::{fs, mem};

use clap::Args;
use foldhash::HashMap;
use tosa_opt::{Model, Part, Pass, PrintOptions};

use super::{Failure, deliver};

#[derive(Args)]
#[command(next_help_heading = "Dumping to standard error")]
pub struct DumpFlags {
    /// Print the IR before each pass
    #[arg(long = "mlir-print-ir-before-all")]
    before_all: bool,
    /// Print the IR after each pass
    #[arg(long = "mlir-print-ir-after-all")]
    after_all: bool,
    /// Print the IR before these passes
    #[arg(long = "mlir-print-ir-before", value_name = "PASSES", value_delimiter = ',')]
    before: Vec<String>,
    /// Print the IR after these passes
    #[arg(long = "mlir-print-ir-after", value_name = "PASSES", value_delimiter = ',')]
    after: Vec<String>,
    /// After a pass, print only what it has changed
    #[arg(long = "mlir-print-ir-after-change")]
    only_changes: bool,
    /// Print after a pass only if it fails
    #[arg(long = "mlir-print-ir-after-failure")]
    only_failures: bool,
    /// Print the whole module, also for a pass on functions
    #[arg(long = "mlir-print-ir-module-scope")]
    module_scope: bool,
    /// Write each dump to a file under this folder
    #[arg(long = "mlir-print-ir-tree-dir", value_name = "FOLDER")]
    folder: Option<PathBuf>,
}

impl DumpFlags {
    pub fn is_on(&self) -> bool {
        self.before_all || self.after_all || self.only_failures || self.named_passes().count() > 0
    }

    pub fn named_passes(&self) -> impl Iterator<Item = &String> {
        self.before.iter().chain(&self.after)
    }

    fn prints_before(&self, pass: &Pass) -> bool {
        self.before_all || self.before.iter().any(|name| name == pass.name())
    }

    fn prints_after(&self, pass: &Pass) -> bool {
        let is_named = self.after.iter().any(|name| name == pass.name());
        self.after_all || is_named || self.only_failures && self.after.is_empty()
    }
}

/// The dumps of one module's way through the passes.
pub struct Dumps<'a> {
    flags: &'a DumpFlags,
    options: PrintOptions,
    /// Whether the top is the file's one op, and not the module around that.
    is_bare: bool,
    /// The pass at work, and those after it.
    passes: &'a [Pass],
    /// What the pass at work was given, if a dump after it may need that.
    given: Option<Model>,
    /// Dumps of functions, each with its function's index. `mlir-opt` takes one function through a
    /// run of passes before it starts on the next, so they wait to be put in that order.
    waiting: Vec<(usize, Vec<u8>)>,
    /// The number of the last dump in each folder of the tree.
    counters: HashMap<PathBuf, usize>,
}

impl<'a> Dumps<'a> {
    pub fn new(
        flags: &'a DumpFlags,
        options: PrintOptions,
        passes: &'a [Pass],
        is_bare: bool,
    ) -> Self {
        let passes = if flags.is_on() { passes } else { &[] };
        Self {
            flags,
            options,
            is_bare,
            passes,
            given: None,
            waiting: Vec::new(),
            counters: HashMap::default(),
        }
    }

    /// `model` is what the next pass gets.
    pub fn before_pass(&mut self, model: &Model) -> Result<(), Failure> {
        let Some(pass) = self.passes.first() else { return self.flush() };
        let parts = self.parts(model, pass);
        if parts.iter().any(|&part| self.is_top(part)) {
            self.flush()?;
        }
        self.given = self.flags.prints_after(pass).then(|| model.clone());
        if self.flags.prints_before(pass) {
            let title = format!("Before {}", pass.title());
            for (index, part) in parts.into_iter().enumerate() {
                self.dump(&title, pass, index, part)?;
            }
        }
        Ok(())
    }

    /// `model` is `None` if the pass has failed.
    pub fn after_pass(&mut self, model: Option<&Model>) -> Result<(), Failure> {
        let Some(pass) = self.passes.split_off_first() else { return Ok(()) };
        match (self.given.take(), model) {
            (Some(given), None) => self.dump_failure(pass, &given)?,
            (Some(given), Some(model)) if !self.flags.only_failures => {
                self.dump_result(pass, &given, model)?
            }
            _ => {}
        }
        match model {
            Some(model) => self.before_pass(model),
            None => self.flush(),
        }
    }

    /// What a failed pass leaves may not be fit to print, so this shows what it was given.
    fn dump_failure(&mut self, pass: &Pass, given: &Model) -> Result<(), Failure> {
        let title = format!("After {} Failed", pass.title());
        let mut parts = self.parts(given, pass).into_iter().enumerate();
        parts.try_for_each(|(index, part)| self.dump(&title, pass, index, part))
    }

    fn dump_result(&mut self, pass: &Pass, given: &Model, model: &Model) -> Result<(), Failure> {
        let title = format!("After {}", pass.title());
        let old_parts = self.parts(given, pass);
        for (index, part) in self.parts(model, pass).into_iter().enumerate() {
            let is_unchanged = |&old: &Part| fingerprint(old) == fingerprint(part);
            if !(self.flags.only_changes && old_parts.get(index).is_some_and(is_unchanged)) {
                self.dump(&title, pass, index, part)?;
            }
        }
        Ok(())
    }

    fn dump(&mut self, title: &str, pass: &Pass, index: usize, part: Part) -> Result<(), Failure> {
        let title = format!("{title} ({})", pass.name());
        if let Some(root) = &self.flags.folder {
            let (folder, number) = self.next_in_tree(root.clone(), part);
            let path = folder.join(format!("{number}_{}.mlir", pass.name()));
            let file = fs::create_dir_all(folder).and_then(|()| fs::File::create(&path));
            let written = file.and_then(|mut file| self.write(&title, part, &mut file));
            return written.map_err(|error| Failure::of_writing(&path.to_string_lossy(), error));
        }
        if self.is_top(part) {
            return deliver(|out| self.write(&title, part, out));
        }
        let mut text = Vec::new();
        self.write(&title, part, &mut text)
            .map_err(|error| Failure::of_writing("a dump", error))?;
        self.waiting.push((index, text));
        Ok(())
    }

    fn write(&self, title: &str, part: Part, out: &mut dyn Write) -> io::Result<()> {
        let mut shown = part;
        let mut scope = String::new();
        if self.flags.module_scope {
            let symbol = part.symbol().map(|name| format!(": @{name}")).unwrap_or_default();
            scope = format!(" ('{}' operation{symbol})", part.op_name());
            shown = self.path_to(part)[0];
        }
        writeln!(out, "// -----// IR Dump {title}{scope} //----- //")?;
        let mut options = self.options;
        options.local_scope |= !self.is_top(shown);
        shown.write_with(options, &mut *out)?;
        writeln!(out)
    }

    /// The folder of `part`, and a number such as `2_0`: a count for each op from the root down.
    fn next_in_tree(&mut self, mut folder: PathBuf, part: Part) -> (PathBuf, String) {
        let parts = self.path_to(part);
        let mut numbers = Vec::new();
        for (depth, &step) in parts.iter().enumerate() {
            folder.push(folder_name(step));
            let increase = usize::from(depth + 1 == parts.len());
            let counter = self.counters.entry(folder.clone()).and_modify(|it| *it += increase);
            numbers.push(counter.or_default().to_string());
        }
        (folder, numbers.join("_"))
    }

    fn parts<'m>(&self, model: &'m Model, pass: &Pass) -> Vec<Part<'m>> {
        let parts = model.parts_for(pass);
        if self.is_bare && parts.iter().any(|part| part.parent().is_none()) {
            return Vec::from_iter(model.top_level_op());
        }
        parts
    }

    fn is_top(&self, part: Part) -> bool {
        self.path_to(part).len() == 1
    }

    /// The ops from the top down to `part`.
    fn path_to<'m>(&self, part: Part<'m>) -> Vec<Part<'m>> {
        let mut parts: Vec<_> = std::iter::successors(Some(part), |part| part.parent()).collect();
        if self.is_bare {
            parts.pop();
        }
        parts.reverse();
        parts
    }

    fn flush(&mut self) -> Result<(), Failure> {
        self.waiting.sort_by_key(|&(index, _)| index);
        let mut texts = mem::take(&mut self.waiting).into_iter();
        texts.try_for_each(|(_, text)| deliver(|out| out.write_all(&text)))
    }
}

/// Such as `func_func_main`. A symbol may hold anything, but must not lead out of the tree.
fn folder_name(part: Part) -> String {
    let symbol = part.symbol().unwrap_or_else(|| "no-symbol-name".into());
    let name = format!("{}_{symbol}", part.op_name().replace('.', "_"));
    name.replace(['/', '\\', ':', '\0'], "_")
}

/// A hash of its text with locations. `None` if it cannot be printed.
#[allow(clippy::field_reassign_with_default, reason = "only the library can list every field")]
fn fingerprint(part: Part) -> Option<u64> {
    struct Hashing(DefaultHasher);
    impl Write for Hashing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes);
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut options = PrintOptions::default();
    options.locations = true;
    let mut hashing = Hashing(DefaultHasher::new());
    part.write_with(options, &mut hashing).ok()?;
    Some(hashing.0.finish())
}
