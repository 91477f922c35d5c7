//! The user's command, with a gap for the candidate's path.

use std::mem;

/// The path reaches the shell in this variable, so nothing in it is ever read as shell syntax.
pub const VARIABLE: &str = "TOSA_OPT_CANDIDATE";

/// A line for `sh -c`.
#[derive(Clone)]
pub struct Template(pub String);

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    None,
    Single,
    Double,
}

impl Template {
    /// Each `{}` becomes the path as one word, or as part of one, whatever quotes it stands in.
    pub fn parse(command: &str) -> Result<Self, &'static str> {
        let mut line = String::new();
        let mut quoting = Quoting::None;
        // That outside each open parenthesis: quoting starts anew inside `"$(…)"`.
        let mut outer = Vec::new();
        // The same for a pair of backticks, while one is open.
        let mut outside_backticks = None;
        let mut has_gap = false;
        let mut rest = command.chars().peekable();
        while let Some(next) = rest.next() {
            if next == '{' && rest.next_if_eq(&'}').is_some() {
                has_gap = true;
                line += &match quoting {
                    Quoting::None => format!("\"${VARIABLE}\""),
                    Quoting::Single => format!("'\"${VARIABLE}\"'"),
                    Quoting::Double => format!("${{{VARIABLE}}}"),
                };
                continue;
            }
            line.push(next);
            match (quoting, next) {
                (Quoting::None | Quoting::Double, '\\') => line.extend(rest.next()),
                (Quoting::None, '\'') => quoting = Quoting::Single,
                (Quoting::None, '"') => quoting = Quoting::Double,
                (Quoting::Single, '\'') | (Quoting::Double, '"') => quoting = Quoting::None,
                (Quoting::Double, '$') if rest.next_if_eq(&'(').is_some() => {
                    line.push('(');
                    outer.push(mem::replace(&mut quoting, Quoting::None));
                }
                (Quoting::None | Quoting::Double, '`') => match outside_backticks.take() {
                    Some(outside) => quoting = outside,
                    None => outside_backticks = Some(mem::replace(&mut quoting, Quoting::None)),
                },
                (Quoting::None, '(') => outer.push(Quoting::None),
                (Quoting::None, ')') => quoting = outer.pop().unwrap_or(Quoting::None),
                _ => {}
            }
        }
        if quoting != Quoting::None {
            return Err("a quote is left open");
        }
        if !has_gap {
            return Err("expected a {} where the model's path goes");
        }
        Ok(Self(line))
    }
}
