//! The names of the rules, read from the source, so that a new rule needs a graph too.

use std::collections::BTreeSet;
use std::fs;

use fancy_regex::Regex;

pub fn declared() -> BTreeSet<String> {
    let by_name = Regex::new(r#"\bRule::[a-z_]+\(\s*"([^"]+)""#).unwrap();
    // A file that builds a rule from a variable has the names in a table.
    let from_variable = Regex::new(r#"\bRule \{\s*name\b|\bRule::[a-z_]+\(\s*\w"#).unwrap();
    let in_table = Regex::new(r#"\(\s*"(\w+(?:-\w+)+)","#).unwrap();

    let root = glob::Pattern::escape(env!("CARGO_MANIFEST_DIR"));
    let mut names = BTreeSet::new();
    for path in glob::glob(&format!("{root}/src/passes/**/*.rs")).unwrap() {
        let source = fs::read_to_string(path.unwrap()).unwrap();
        names.extend(captures(&by_name, &source));
        if from_variable.is_match(&source).unwrap() {
            names.extend(captures(&in_table, &source));
        }
    }
    names
}

fn captures(pattern: &Regex, text: &str) -> Vec<String> {
    pattern.captures_iter(text).map(|found| found.unwrap()[1].to_owned()).collect()
}
