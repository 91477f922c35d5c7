//! The part of FileCheck that the lit suite uses. Whatever it does not know is an error.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use clap::Parser;
use fancy_regex::{Regex, escape};

#[derive(Parser)]
#[command(name = "FileCheck")]
pub struct FileCheck {
    file: String,
    #[arg(long, alias = "check-prefixes", value_delimiter = ',', default_value = "CHECK")]
    check_prefix: Vec<String>,
    #[arg(long)]
    implicit_check_not: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
}

#[derive(Clone)]
struct Check {
    kind: Kind,
    line: usize,
    pattern: String,
}

impl Check {
    fn is_ordered(&self) -> bool {
        !matches!(self.kind, Kind::Not | Kind::Dag)
    }
}

impl FileCheck {
    pub fn run(&self, input: &str) -> Result<(), String> {
        let text = std::fs::read_to_string(&self.file).map_err(|error| error.to_string())?;
        let checks = self.checks(&text)?;
        let input = squeeze(input);
        if input.is_empty() {
            return Err("the input is empty".into());
        }
        let mut matcher = Matcher { input: &input, variables: HashMap::new() };
        let mut start = 0;
        // Labels are found first, and keep the checks between them from matching elsewhere.
        for block in checks.split_inclusive(|check| check.kind == Kind::Label) {
            let end = match block.last().filter(|check| check.kind == Kind::Label) {
                Some(label) => matcher.require(label, start..input.len())?.end,
                None => input.len(),
            };
            matcher.block(block, start..end)?;
            start = end;
        }
        Ok(())
    }

    fn checks(&self, text: &str) -> Result<Vec<Check>, String> {
        let prefixes = self.check_prefix.join("|");
        let directive = format!(
            r"(?<![[:word:]-])(?:RUN:|COM:|({prefixes})(?:-([[:word:]-]+))?(\{{LITERAL\}})?:(.*))"
        );
        let directive = Regex::new(&directive).map_err(|error| error.to_string())?;
        let implicit = |line| {
            let patterns = self.implicit_check_not.iter().cloned();
            patterns.map(move |pattern| Check { kind: Kind::Not, line, pattern })
        };
        let mut checks: Vec<_> = implicit(0).collect();
        let mut unused = self.check_prefix.clone();
        for (text, line) in text.lines().zip(1..) {
            let Some(parts) = directive.captures(text).unwrap() else { continue };
            let Some(prefix) = parts.get(1) else { continue };
            unused.retain(|other| other != prefix.as_str());
            let (kind, count) = match parts.get(2).map_or("", |suffix| suffix.as_str()) {
                "" => (Kind::Plain, 1),
                "NEXT" => (Kind::Next, 1),
                "SAME" => (Kind::Same, 1),
                "NOT" => (Kind::Not, 1),
                "DAG" => (Kind::Dag, 1),
                "LABEL" => (Kind::Label, 1),
                other => match other.strip_prefix("COUNT-").map(str::parse) {
                    Some(Ok(count @ 1..)) => (Kind::Plain, count),
                    _ => return Err(format!("line {line}: -{other} is not supported")),
                },
            };
            let pattern = match squeeze(parts[4].trim()) {
                pattern if pattern.is_empty() => return Err(format!("line {line}: no pattern")),
                pattern if parts.get(3).is_some() => pattern.replace('[', r"{{\[}}"),
                pattern => pattern,
            };
            if matches!(kind, Kind::Next | Kind::Same) && !checks.iter().any(Check::is_ordered) {
                return Err(format!("line {line}: there is no match for it to follow"));
            }
            let check = Check { kind, line, pattern };
            checks.extend(vec![check.clone(); count]);
            if check.is_ordered() {
                checks.extend(implicit(line));
            }
        }
        unused.first().map_or(Ok(checks), |prefix| Err(format!("there is no {prefix} line")))
    }
}

struct Matcher<'a> {
    input: &'a str,
    variables: HashMap<String, String>,
}

impl Matcher<'_> {
    fn block(
        &mut self,
        checks: &[Check],
        Range { mut start, end }: Range<usize>,
    ) -> Result<(), String> {
        let mut forbidden = Vec::new();
        for group in checks.chunk_by(|a, b| a.kind == Kind::Dag && b.kind == Kind::Dag) {
            let check = &group[0];
            let found = match check.kind {
                Kind::Not => {
                    forbidden.push(check);
                    continue;
                }
                Kind::Dag => self.in_any_order(group, start..end)?,
                _ => self.require(check, start..end)?,
            };
            let lines_skipped = self.input[start..found.start].matches('\n').count();
            if matches!((check.kind, lines_skipped), (Kind::Next, 0 | 2..) | (Kind::Same, 1..)) {
                return Err(self.complain(check, "is on the wrong line", found.start));
            }
            forbidden.drain(..).try_for_each(|check| self.forbid(check, start..found.start))?;
            start = found.end;
        }
        forbidden.iter().try_for_each(|check| self.forbid(check, start..end))
    }

    /// The span of all the matches, no two of which may overlap.
    fn in_any_order(
        &mut self,
        checks: &[Check],
        within: Range<usize>,
    ) -> Result<Range<usize>, String> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for check in checks {
            let mut found = self.require(check, within.clone())?;
            while let Some(other) =
                taken.iter().find(|other| other.start < found.end && found.start < other.end)
            {
                found = self.require(check, other.end..within.end)?;
            }
            taken.push(found);
        }
        Ok(taken.into_iter().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap())
    }

    fn require(&mut self, check: &Check, within: Range<usize>) -> Result<Range<usize>, String> {
        self.find(check, within.clone())?
            .ok_or_else(|| self.complain(check, "is missing from here on", within.start))
    }

    fn forbid(&mut self, check: &Check, within: Range<usize>) -> Result<(), String> {
        self.find(check, within)?
            .map_or(Ok(()), |found| Err(self.complain(check, "must not occur", found.start)))
    }

    fn complain(&self, check: &Check, what: &str, at: usize) -> String {
        let rest: String = self.input[at..].chars().take(2000).collect();
        format!("line {}: `{}` {what}:\n{rest}", check.line, check.pattern)
    }

    fn find(
        &mut self,
        check: &Check,
        within: Range<usize>,
    ) -> Result<Option<Range<usize>>, String> {
        let regex = self.regex(check).map_err(|why| format!("line {}: {why}", check.line))?;
        let captures =
            regex.captures(&self.input[within.clone()]).map_err(|error| error.to_string())?;
        Ok(captures.map(|captures| {
            for name in regex.capture_names().flatten() {
                self.variables.insert(name.into(), captures[name].into());
            }
            let found = captures.get(0).unwrap();
            within.start + found.start()..within.start + found.end()
        }))
    }

    /// Text is literal but for `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and `[[@LINE+N]]`.
    fn regex(&self, check: &Check) -> Result<Regex, String> {
        let mut rest = check.pattern.as_str();
        let mut regex = String::from("(?m)");
        while let Some(c) = rest.chars().next() {
            if let Some(inner) = rest.strip_prefix("{{") {
                let (inner, after) = inner.split_once("}}").ok_or("`{{` is not closed")?;
                regex += &format!("(?:{})", from_posix(inner));
                rest = after;
            } else if let Some(inner) =
                rest.strip_prefix("[[").filter(|inner| !inner.starts_with('['))
            {
                let end = variable_end(inner).ok_or("`[[` is not closed")?;
                regex += &self.variable(&inner[..end], check.line, &regex)?;
                rest = &inner[end + 2..];
            } else {
                regex += &escape(&rest[..c.len_utf8()]);
                rest = &rest[c.len_utf8()..];
            }
        }
        Regex::new(&regex).map_err(|error| error.to_string())
    }

    fn variable(&self, text: &str, line: usize, regex_so_far: &str) -> Result<String, String> {
        let text = text.trim_start_matches('$');
        if let Some((name, pattern)) = text.split_once(':') {
            Ok(format!("(?<{name}>{})", from_posix(pattern)))
        } else if let Some(offset) = text.trim_start_matches('#').strip_prefix("@LINE") {
            let offset = if offset.is_empty() { Ok(0) } else { offset.replace(' ', "").parse() };
            Ok(line.saturating_add_signed(offset.map_err(|_| "expected @LINE+N")?).to_string())
        } else if regex_so_far.contains(&format!("(?<{text}>")) {
            Ok(format!(r"\k<{text}>"))
        } else {
            let value = self.variables.get(text).ok_or(format!("{text} is not defined"))?;
            Ok(escape(value).into())
        }
    }
}

/// The `]]` that closes no bracket of the variable's own pattern.
fn variable_end(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '[' => depth += 1,
            ']' if depth == 0 => return text[at..].starts_with("]]").then_some(at),
            ']' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// In POSIX brackets little is special, and `[^…]` stops at the end of a line.
fn from_posix(pattern: &str) -> String {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\.|\[(\^?)(\]?(?:\[:[a-z]+:\]|[^\]])*)\]").unwrap());
    let rewrite = |parts: &fancy_regex::Captures<str>| match parts.get(2).map(|set| set.as_str()) {
        None => parts[0].to_string(),
        Some(set) if set.contains("[:") => parts[0].replace("[^", r"[^\n"),
        Some(set) => {
            let set = set.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
            format!("[{}{set}]", parts[1].replace('^', r"^\n"))
        }
    };
    TOKEN.replace_all(pattern, rewrite).into()
}

/// Any run of spaces and tabs counts as one space.
fn squeeze(text: &str) -> String {
    let mut chars: Vec<char> = text.replace('\t', " ").chars().collect();
    chars.dedup_by(|a, b| (*a, *b) == (' ', ' '));
    chars.into_iter().collect()
}
