//! A pass's options: `name=value flag list=a,b`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_until};
use nom::character::complete::{char, multispace0};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};

pub struct OptionDef {
    pub name: &'static str,
    pub kind: OptionKind,
    /// Written as a user would write it.
    pub default: &'static str,
}

#[derive(Clone, Copy)]
pub enum OptionKind {
    Flag,
    Integer,
    Float,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Any number of these words, with commas between them.
    Choices(&'static [&'static str]),
    /// Text that this function accepts. Its error says what it expected.
    Text(fn(&str) -> Result<(), String>),
}

impl OptionDef {
    pub const fn new(name: &'static str, kind: OptionKind, default: &'static str) -> Self {
        Self { name, kind, default }
    }

    /// A flag that is off unless it is given.
    pub const fn flag(name: &'static str) -> Self {
        Self::new(name, OptionKind::Flag, "false")
    }

    fn check(&self, value: &str) -> Result<(), String> {
        let (is_valid, expected) = match self.kind {
            OptionKind::Flag => (Options::truth(value).is_some(), "true or false".into()),
            OptionKind::Integer => (value.parse::<i64>().is_ok(), "a whole number".into()),
            OptionKind::Float => {
                (value.parse::<f64>().is_ok_and(|value| !value.is_nan()), "a number".into())
            }
            OptionKind::Choice(words) => {
                (words.contains(&value), format!("one of {}", words.join(", ")))
            }
            OptionKind::Choices(words) => (
                items(value).all(|item| words.contains(&item)),
                format!("some of {}", words.join(", ")),
            ),
            OptionKind::Text(check) => return check(value),
        };
        if is_valid { Ok(()) } else { Err(expected) }
    }
}

/// Checked values. Asking for an option that the pass does not declare is a bug.
#[derive(Clone)]
pub struct Options {
    defs: &'static [OptionDef],
    given: Vec<(&'static str, String)>,
}

impl Options {
    pub fn parse(defs: &'static [OptionDef], text: &str) -> Result<Self, String> {
        let quoted = |open, close: &'static str| {
            delimited(char(open), take_until(close), nom::bytes::complete::tag(close))
        };
        let value = alt((
            quoted('"', "\""),
            quoted('\'', "'"),
            quoted('{', "}"),
            take_till(char::is_whitespace),
        ));
        let entry =
            (take_till1(|c: char| c == '=' || c.is_whitespace()), opt(preceded(char('='), value)));
        let parsed: nom::IResult<_, _> =
            all_consuming(preceded(multispace0, many0(terminated(entry, multispace0)))).parse(text);
        let (_, entries) =
            parsed.map_err(|_| format!("expected options such as `name=value`, found `{text}`"))?;

        let mut given = Vec::new();
        for (name, value) in entries {
            let Some(def) = defs.iter().find(|def| def.name == name) else {
                let names: Vec<_> = defs.iter().map(|def| def.name).collect();
                let known = if names.is_empty() { "none".into() } else { names.join(", ") };
                return Err(format!("there is no option `{name}` (it has {known})"));
            };
            let value =
                value.unwrap_or(if matches!(def.kind, OptionKind::Flag) { "true" } else { "" });
            def.check(value)
                .map_err(|expected| format!("`{name}` must be {expected}, found `{value}`"))?;
            given.push((def.name, value.to_owned()));
        }
        Ok(Self { defs, given })
    }

    pub fn text(&self, name: &str) -> &str {
        match self.given.iter().rfind(|entry| entry.0 == name) {
            Some((_, value)) => value,
            None => {
                self.defs
                    .iter()
                    .find(|def| def.name == name)
                    .expect("the pass declares the option")
                    .default
            }
        }
    }

    /// The spellings of a switch that LLVM takes.
    fn truth(text: &str) -> Option<bool> {
        match text {
            "true" | "True" | "TRUE" | "1" => Some(true),
            "false" | "False" | "FALSE" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn flag(&self, name: &str) -> bool {
        Self::truth(self.text(name)) == Some(true)
    }

    /// `None` if the value is no `T`.
    pub fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).parse().ok()
    }

    pub fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        items(self.text(name))
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}
