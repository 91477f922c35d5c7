//! The rules of `docs/architecture.md` on what each module may know.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fancy_regex::Regex;

/// A module imports only those before it.
const LAYERS: [&str; 13] = [
    "storage",
    "diagnostic",
    "tensor",
    "ir",
    "dialect",
    "formats",
    "eval",
    "rewrite",
    "passes",
    "check",
    "reduce",
    "api",
    "cli",
];

/// The same holds for the groups inside `passes`.
const PASS_GROUPS: [&str; 12] = [
    "context", "analyses", "rules", "fold", "simplify", "legalize", "convert", "lower", "inspect",
    "optimize", "targets", "registry",
];

/// The code of each file in a folder of `src`, or of the one file of that name, without its comments. Unit tests are left out.
fn sources(folder: &str) -> BTreeMap<PathBuf, String> {
    let patterns = [format!("src/{folder}/**/*.rs"), format!("src/{folder}.rs")];
    let paths = patterns.iter().flat_map(|it| glob::glob(it).unwrap()).map(Result::unwrap);
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code: Vec<_> = code.take_while(|line| *line != "mod tests {").collect();
        (path, code.join("\n"))
    };
    let files: BTreeMap<_, _> = paths.filter(|it| !it.ends_with("tests.rs")).map(read).collect();
    assert!(!files.is_empty(), "src/{folder} has no code");
    files
}

/// What the first group of `pattern` matches in `code`.
fn captures<'c>(pattern: &str, code: &'c str) -> BTreeSet<&'c str> {
    let pattern = Regex::new(pattern).unwrap();
    pattern.captures_iter(code).map(|found| found.unwrap().get(1).unwrap().as_str()).collect()
}

/// Fails if a file in `folder`, other than under the `exempt` paths, matches `pattern`.
fn forbid(folder: &str, pattern: &str, exempt: &[&str]) {
    for (path, code) in sources(folder) {
        if !exempt.iter().any(|exempt| path.starts_with(Path::new("src").join(exempt))) {
            let found = captures(pattern, &code);
            assert!(found.is_empty(), "{} has {found:?}", path.display());
        }
    }
}

#[test]
fn a_module_imports_only_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate().take(LAYERS.len() - 1) {
        forbid(layer, &format!(r"crate::({})\b", LAYERS[index + 1..].join("|")), &[]);
    }
}

/// It is compiled inside the library, so the compiler would let it reach the private modules.
#[test]
fn the_program_uses_only_public_items() {
    let private = LAYERS.join("|");
    forbid("cli", &format!(r"\btosa_opt::(?:\{{[^;]*?)?\b({private})\b"), &[]);
    forbid("cli", r"(\bcrate::|super::super::)", &[]);
    forbid("cli/mod", r"(\bsuper::)", &[]);
    // A public type may have methods that are not.
    for code in sources(".").values() {
        for method in captures(r"pub\(crate\) fn (\w+)", code) {
            forbid("cli", &format!(r"(\.{method}\()"), &[]);
        }
    }
}

#[test]
fn only_on_one_thread_keeps_state_in_a_thread() {
    forbid(".", r"(thread_local!)", &["tensor/parallel.rs"]);
}

#[test]
fn only_the_library_and_the_formats_know_a_file_format() {
    for layer in ["eval", "rewrite", "passes", "check", "reduce"] {
        forbid(layer, r"(crate::formats)", &[]);
    }
}

#[test]
fn no_format_knows_the_insides_of_another() {
    let formats = ["text", "bytecode", "flatbuffer"];
    for format in formats {
        let others: Vec<_> = formats.into_iter().filter(|&other| other != format).collect();
        forbid(
            &format!("formats/{format}"),
            &format!(r"(formats::(?:{})::\w+::)", others.join("|")),
            &[],
        );
    }
}

#[test]
fn only_conversion_and_lowering_know_releases() {
    // A target says which release its consumer reads.
    let exempt = ["passes/convert", "passes/lower", "passes/targets", "passes/registry/mod.rs"];
    for layer in ["eval", "rewrite", "passes", "check", "reduce"] {
        forbid(layer, r"(Release::\w+|\.release\b)", &exempt);
    }
}

#[test]
fn only_the_text_format_and_the_symbol_scan_read_opaque_bytes() {
    let exempt = ["formats/text", "ir/text", "passes/analyses/symbols.rs"];
    forbid(".", r"(Opaque\([a-z]\w*[,)])", &exempt);
}

#[test]
fn a_group_of_passes_imports_only_those_before_it() {
    for (index, group) in PASS_GROUPS.iter().enumerate().take(PASS_GROUPS.len() - 1) {
        let later = PASS_GROUPS[index + 1..].join("|");
        for (path, code) in sources(&format!("passes/{group}")) {
            // From a group's own `mod.rs`, the other groups are one `super` away.
            let depth = path.components().count() - 2 - usize::from(path.ends_with("mod.rs"));
            let to_passes = format!(r"(?:crate::passes::|(?<!super::)(?:super::){{{depth}}})");
            let pattern = format!(r"{to_passes}(?:\{{[^;]*?(?<![\w:]))?({later})\b");
            let found = captures(&pattern, &code);
            assert!(found.is_empty(), "{} imports {found:?}", path.display());
        }
    }
}

#[test]
fn every_group_of_passes_has_its_place_in_the_order() {
    let declared = std::fs::read_to_string("src/passes/mod.rs").unwrap();
    assert_eq!(captures(r"(?m)^mod (\w+);", &declared), BTreeSet::from(PASS_GROUPS));
}

#[test]
fn only_the_registry_reads_passes_and_options_as_text() {
    let pattern = r"\b(OptionText|parse_pass|parse_pipeline)\b";
    forbid("passes", pattern, &["passes/registry", "passes/mod.rs"]);
}

#[test]
fn only_the_program_names_its_flags() {
    // The library names a `Setting` instead. One message quotes a command of `mlir-opt`.
    forbid(".", r"(?<!mlir-opt )(?<![\w-])(--[a-z][a-z-]+)", &["cli"]);
}

#[test]
fn the_files_of_a_folder_import_each_other_in_no_circle() {
    let mut imports: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for (path, code) in sources(".") {
        let siblings = captures(r"super::([a-z_]+)::", &code).into_iter();
        let siblings = siblings.map(|name| path.with_file_name(format!("{name}.rs"))).collect();
        imports.insert(path, siblings);
    }
    // Take away the files that import none of the rest, until only circles can be left.
    while let Some((leaf, _)) =
        imports.iter().find(|(_, imported)| !imported.iter().any(|it| imports.contains_key(it)))
    {
        imports.remove(&leaf.clone());
    }
    assert!(imports.is_empty(), "{imports:#?}");
}
