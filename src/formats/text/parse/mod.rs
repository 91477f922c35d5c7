//! The parser. nom describes the tokens; the structure above them needs the graph, the scopes and
//! the aliases, and is recursive descent. It accepts the text of every release at once, and notes
//! for each op which releases spell it that way.

mod affine;
mod affine_ops;
mod aliases;
mod attrs;
mod cursor;
mod custom;
mod elements;
mod file;
mod formatted;
mod functions;
mod literals;
mod locations;
mod memory_ops;
mod opaque;
mod ops;
mod quant;
mod releases;
mod resources;
mod scf;
mod scopes;
mod symbols;
mod tokens;
mod tosa;
mod type_first;
mod types;
mod value_names;

use std::ops::Range;

use foldhash::HashMap;

use crate::diagnostic::{Position, Result, Source};
use crate::dialect::{Feature, Opcode, Release};
use crate::formats::reading::PROVISIONAL;

use crate::ir::{Attr, Graph, Location, Text, Type};
use crate::tensor::Workspace;
use foldhash::HashSet;
pub use releases::{Marker, Parsed, Spelling};
use std::hash::Hash;
pub use types::{element_type, word_type};

/// Small enough to be moved without a call to `memcpy`.
type Few<T> = smallvec::SmallVec<[T; 3]>;

/// A copy of some text. To compare with the text itself would bring back parts of a mapped file.
type Key = Box<[u8]>;

/// Reads one module. `release` is only needed to tell two readings of `i1` data apart.
pub fn section(
    workspace: &Workspace,
    source: &Source,
    range: Range<Position>,
    release: Option<Release>,
) -> Result<Parsed> {
    Parser::new(workspace, source, range, release).file()
}

/// Reads one attribute or type that is all of `range`, as other formats have them.
pub fn attribute(workspace: &Workspace, source: &Source, range: Range<Position>) -> Result<Attr> {
    let mut parser = Parser::new(workspace, source, range, None);
    let attr = parser.attr()?;
    match parser.peek() {
        Some(_) => Err(parser.expected("the end of the attribute")),
        None => Ok(attr),
    }
}

struct Parser<'s> {
    workspace: &'s Workspace,
    source: &'s Source,
    rest: &'s [u8],
    /// The position at which `rest` ends.
    end: Position,
    token_end: Position,
    depth: usize,
    /// The greatest `depth` since the start of the last alias definition.
    deepest: usize,

    graph: Graph<Opcode>,
    scopes: scopes::Scopes<'s>,
    aliases: aliases::Aliases,
    /// Equal locations become one, so that comparing two call stacks never walks them.
    known_locations: HashSet<Location>,
    /// Neighbouring locations share it.
    last_file_name: Text,
    /// Functions of one type share it.
    function_types: HashSet<Type>,
    /// Most of a model's text, weights aside, is the same few tensor types and signatures.
    known_types: HashMap<Key, Type>,

    resources: resources::Resources,
    late_locations: Vec<locations::Late<'s>>,

    spellings: Vec<Spelling>,
    data_markers: Vec<Marker>,
    first_block_scaled: Option<Position>,
    /// The type of the elements that come next, where the op's syntax leaves it out.
    implied_type: Option<Type>,
    release: Option<Release>,
    guessed_at_bools: bool,
    /// The first release that has all the types, attributes and locations so far.
    oldest_reader: Release,
}

impl<'s> Parser<'s> {
    fn new(
        workspace: &'s Workspace,
        source: &'s Source,
        range: Range<Position>,
        release: Option<Release>,
    ) -> Self {
        let mut parser = Self {
            workspace,
            source,
            rest: &[],
            end: range.end,
            token_end: range.start,
            depth: 0,
            deepest: 0,
            graph: Graph::default(),
            scopes: Default::default(),
            aliases: Default::default(),
            known_locations: HashSet::default(),
            last_file_name: Text::default(),
            function_types: HashSet::default(),
            known_types: HashMap::default(),
            resources: Default::default(),
            late_locations: Vec::new(),
            spellings: Vec::new(),
            data_markers: Vec::new(),
            first_block_scaled: None,
            implied_type: None,
            release,
            guessed_at_bools: false,
            oldest_reader: Release::Llvm17,
        };
        parser.seek(range.start);
        parser
    }

    fn note_feature(&mut self, feature: Option<Feature>) {
        if let Some(feature) = feature {
            self.oldest_reader = self.oldest_reader.max(feature.since);
        }
    }
}

/// The first value that was equal to `value`, so that all of them share one.
fn first_equal<T: Clone + Eq + Hash>(seen: &mut HashSet<T>, value: T) -> T {
    if let Some(earlier) = seen.get(&value) {
        return earlier.clone();
    }
    seen.insert(value.clone());
    value
}
