//! Format strings, which describe an op's custom syntax to the parser and the printer at once.
//!
//! | In the string | In the op's text |
//! | --- | --- |
//! | `{lhs}` | The operands of that group, or the value of that property |
//! | `{type lhs}` | The types of that group |
//! | `{attrs}`, `{results}`, … | See [`Directive`] |
//! | `(? fastmath{fastmath}?)` | A part that is left out if no `{…}` in it has anything to show |
//! | Anything else | Itself. The parser takes any white space between its words |
//!
//! An op that its format cannot show is no error. It passes through in generic form, as the ops of
//! any other dialect do.

use std::sync::OnceLock;

use strum::EnumCount;

use super::syntax::{self, Form};
use crate::dialect::{AttrKind, Grouping, OpDef, OpKind, Place};

pub struct Format {
    pub grouping: &'static Grouping,
    pub directives: Vec<Directive>,
}

/// One part of a format. A number is the index of a group of operands.
#[derive(Clone)]
pub enum Directive {
    Text(&'static str),
    Operands(usize),
    Types(usize),
    Property(&'static str, AttrKind),
    Optional(Vec<Directive>),
    /// `{attrs}`: a space and a dictionary of the attributes that nothing else shows, if any.
    Attrs,
    /// `{more_attrs}`: a second place where they may be written. They are never printed there.
    MoreAttrs,
    /// `{results}`: their types.
    Results,
    /// `{result_list}`: the same, in parentheses unless there is one.
    ResultList,
    /// `{signature}`: `(types) -> types`, of an op with one group.
    Signature,
    /// `{select_types}`: that of a `select`'s values, after that of its condition unless that is `i1`.
    SelectTypes,
    /// `{symbol}`: `@name`, for its `sym_name`.
    Symbol,
    /// `{visibility}`: `private` or the like, for its `sym_visibility`.
    Visibility,
    /// `{traits}`: the properties of a `linalg.generic`, as a dictionary.
    Traits,
    /// `{body}`: its one region.
    Body,
    /// `{combiner}`: ` { arith.addf }`, for a body that is just that op.
    Combiner,
    /// `{reducer}`: `(%in: type, %init: type) {…}` on a line of its own, unless there is a combiner.
    Reducer,
    /// `{successor inputs}`: the op's next successor, as `^bb1(%a : type)` with that group.
    Successor(usize),
    /// `{applied}`: its `map` with all operands, as `#map(%i)[%n]`.
    Applied,
    /// `{subscripts}`: its `map` with the last group in it, as `[%i + 1, symbol(%n)]`.
    Subscripts,
    /// `{loop}`: the bounds, the step, the carried values and the body of an `affine.for`.
    Loop,
    /// `{buffer_types}`: `type to type`, or up to LLVM 19 only that of the memref.
    BufferTypes,
    /// `{initializer}`: ` = dense<…>` without a type, or ` = uninitialized`, for its `initial_value`.
    Initializer,
}

impl Format {
    /// `None` for an op whose syntax is not a format string.
    pub fn of(kind: OpKind) -> Option<&'static Self> {
        static FORMATS: [OnceLock<Format>; OpKind::COUNT] =
            [const { OnceLock::new() }; OpKind::COUNT];
        let Form::Formatted(text) = syntax::form(kind) else { return None };
        let grouping = kind.def().grouping?;
        Some(
            FORMATS[kind as usize].get_or_init(|| Self {
                grouping,
                directives: directives(text, kind.def(), grouping),
            }),
        )
    }

    /// Whether a directive other than `{attrs}` shows the property `name`.
    pub fn shows(&self, name: &str) -> bool {
        self.directives.iter().any(|directive| directive.shows(name))
    }
}

impl Directive {
    fn shows(&self, name: &str) -> bool {
        match self {
            Self::Property(own, _) => *own == name,
            Self::Optional(parts) => parts.iter().any(|part| part.shows(name)),
            Self::Symbol => name == "sym_name",
            Self::Visibility => name == "sym_visibility",
            Self::Applied | Self::Subscripts => name == "map",
            Self::Initializer => name == "initial_value",
            Self::Traits | Self::Loop => true,
            _ => false,
        }
    }
}

/// A mistake in a format string is a bug, which a test finds by reading them all.
fn directives(mut text: &'static str, def: &OpDef, grouping: &Grouping) -> Vec<Directive> {
    let mut all = Vec::new();
    while !text.is_empty() {
        let directive;
        if let Some(rest) = text.strip_prefix("(?") {
            let (inner, after) = rest.split_once("?)").expect("an optional part is closed");
            directive = Directive::Optional(directives(inner, def, grouping));
            text = after;
        } else if let Some(rest) = text.strip_prefix('{') {
            let (name, after) = rest.split_once('}').expect("a directive is closed");
            directive = named(name, def, grouping).expect("the op has what its format names");
            text = after;
        } else {
            let end = [text.find('{'), text.find("(?")].into_iter().flatten().min();
            let (literal, after) = text.split_at(end.unwrap_or(text.len()));
            directive = Directive::Text(literal);
            text = after;
        }
        all.push(directive);
    }
    all
}

fn named(name: &'static str, def: &OpDef, grouping: &Grouping) -> Option<Directive> {
    Some(match name {
        "attrs" => Directive::Attrs,
        "more_attrs" => Directive::MoreAttrs,
        "results" => Directive::Results,
        "result_list" => Directive::ResultList,
        "signature" => Directive::Signature,
        "select_types" => Directive::SelectTypes,
        "symbol" => Directive::Symbol,
        "visibility" => Directive::Visibility,
        "traits" => Directive::Traits,
        "body" => Directive::Body,
        "combiner" => Directive::Combiner,
        "reducer" => Directive::Reducer,
        "applied" => Directive::Applied,
        "subscripts" => Directive::Subscripts,
        "loop" => Directive::Loop,
        "buffer_types" => Directive::BufferTypes,
        "initializer" => Directive::Initializer,
        _ if let Some(group) = name.strip_prefix("successor ") => {
            Directive::Successor(grouping.index_of(group)?)
        }
        _ if let Some(group) = name.strip_prefix("type ") => {
            Directive::Types(grouping.index_of(group)?)
        }
        _ if let Some(group) = grouping.index_of(name) => Directive::Operands(group),
        _ => match def.all_slots().find(|slot| slot.name == name)?.place {
            Place::Attribute(kind) => Directive::Property(name, kind),
            _ => return None,
        },
    })
}
