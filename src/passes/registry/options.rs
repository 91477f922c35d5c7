//! A pass's options as text: `name=value flag list=a,b`.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_until};
use nom::character::complete::{char, multispace0};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use strum::VariantNames;

pub type Result<T> = std::result::Result<T, String>;

/// The options that were given. A pass has those that it asks for.
pub struct OptionText<'t> {
    /// A flag may have no value.
    given: Vec<(&'t str, Option<&'t str>)>,
    asked: Vec<&'static str>,
}

impl<'t> OptionText<'t> {
    pub fn parse(text: &'t str) -> Result<Self> {
        let quoted =
            |open, close: &'static str| delimited(char(open), take_until(close), tag(close));
        let value = alt((quoted('"', "\""), quoted('\'', "'"), unquoted));
        let entry =
            (take_till1(|c: char| c == '=' || c.is_whitespace()), opt(preceded(char('='), value)));
        let parsed: nom::IResult<_, _> =
            all_consuming(preceded(multispace0, many0(terminated(entry, multispace0)))).parse(text);
        let (_, given) =
            parsed.map_err(|_| format!("expected options such as `name=value`, found `{text}`"))?;
        Ok(Self { given, asked: Vec::new() })
    }

    /// Fails if an option was given that nobody has asked for.
    pub fn finish(self) -> Result<()> {
        let Some((name, _)) = self.given.iter().find(|(name, _)| !self.asked.contains(name)) else {
            return Ok(());
        };
        let known = if self.asked.is_empty() { "none".into() } else { self.asked.join(", ") };
        Err(format!("there is no option `{name}` (it has {known})"))
    }

    /// The last value that was given. `expected` says what `read` accepts.
    pub fn get<T>(
        &mut self,
        name: &'static str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.each(name, "", expected, read)?.pop())
    }

    /// Every value that was given. `bare` stands in where there is only the name.
    fn each<T>(
        &mut self,
        name: &'static str,
        bare: &'static str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        self.asked.push(name);
        let mut values = Vec::new();
        for (_, value) in self.given.iter().filter(|(given, _)| *given == name) {
            let text = value.unwrap_or(bare);
            let complaint = || format!("`{name}` must be {expected}, found `{text}`");
            values.push(read(text).ok_or_else(complaint)?);
        }
        Ok(values)
    }

    /// A switch that is off unless it is given.
    pub fn flag(&mut self, name: &'static str) -> Result<bool> {
        self.flag_or(name, false)
    }

    pub fn flag_or(&mut self, name: &'static str, default: bool) -> Result<bool> {
        // These are the spellings that LLVM takes.
        let truth = |text: &str| match text {
            "true" | "True" | "TRUE" | "1" => Some(true),
            "false" | "False" | "FALSE" | "0" => Some(false),
            _ => None,
        };
        Ok(self.each(name, "true", "true or false", truth)?.pop().unwrap_or(default))
    }

    pub fn number<T: FromStr>(&mut self, name: &'static str, expected: &str) -> Result<Option<T>> {
        self.get(name, expected, |text| text.parse().ok())
    }

    pub fn text(&mut self, name: &'static str) -> Result<String> {
        Ok(self.get(name, "text", |text| Some(text.to_owned()))?.unwrap_or_default())
    }

    /// Words with commas between them. A list that is given again grows.
    pub fn words(&mut self, name: &'static str) -> Result<Vec<String>> {
        let lists = self.each(name, "", "text", |text| Some(text.to_owned()))?;
        Ok(lists.iter().flat_map(|list| items(list)).map(str::to_owned).collect())
    }

    pub fn choice<T: FromStr + VariantNames>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.get(name, &format!("one of {}", T::VARIANTS.join(", ")), |text| text.parse().ok())
    }

    /// Any number of the `known` words, each as `read` gives it. `None` if there are none.
    pub fn choices<T>(
        &mut self,
        name: &'static str,
        known: &[&str],
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<Vec<T>>> {
        let lists = self.each(name, "", &format!("some of {}", known.join(", ")), |text| {
            items(text).map(&read).collect::<Option<Vec<_>>>()
        })?;
        let list: Vec<T> = lists.into_iter().flatten().collect();
        Ok(Some(list).filter(|list| !list.is_empty()))
    }
}

/// A value up to the first space outside braces. Braces around the whole are not part of it.
fn unquoted(text: &str) -> nom::IResult<&str, &str> {
    let mut depth = 0;
    let end = text.find(|c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth <= 0 && c.is_whitespace()
    });
    let (value, rest) = text.split_at(end.unwrap_or(text.len()));
    let inner = value.strip_prefix('{').and_then(|value| value.strip_suffix('}'));
    Ok((rest, inner.unwrap_or(value)))
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}
