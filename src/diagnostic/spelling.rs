//! Hints for a mistyped name.

/// Names whose Jaro similarity is lower have little to do with each other.
const LEAST_SIMILARITY: f64 = 0.8;

/// Such as ``, but there is `cse` ``, or nothing if no `known` name is close to `typed`.
pub fn hint<'k>(typed: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    // Most names start with `tosa`, which makes all alike and is easily left out.
    let core = |name: &str| {
        let name = name.trim_start_matches('-');
        name.strip_prefix("tosa").unwrap_or(name).trim_start_matches(['-', '_', '.']).to_owned()
    };
    let typed = core(typed);
    let similarity = |name: &str| {
        let name = core(name);
        let is_part = typed.len() > 3 && name.contains(&typed);
        let is_one_slip = strsim::damerau_levenshtein(&typed, &name) <= 1;
        let least = if is_part || is_one_slip { LEAST_SIMILARITY } else { 0.0 };
        strsim::jaro(&typed, &name).max(least)
    };
    let rated = known.into_iter().map(|name| (similarity(name), name));
    match rated.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((LEAST_SIMILARITY.., name)) => format!(", but there is `{name}`"),
        _ => String::new(),
    }
}
