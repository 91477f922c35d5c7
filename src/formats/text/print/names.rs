//! The names of values: as MLIR hands them out, or as the module keeps them.

use std::io;

use cranelift_entity::SecondaryMap;
use foldhash::HashSet;

use super::PrintOptions;
use super::formatted::fits_format;
use crate::dialect::{Module, Op, OpKind, Param, Release};
use crate::formats::text::syntax;
use crate::ir::text::Writer;
use crate::ir::{Attr, BlockId, KeptNames, Origin, RegionId, ValueId};
use crate::tensor::ElementType;

#[derive(Default)]
pub struct Names {
    of: SecondaryMap<ValueId, Name>,
    words: Vec<String>,
    blocks: SecondaryMap<BlockId, usize>,
}

#[derive(Clone, Copy, Default)]
enum Name {
    #[default]
    Unknown,
    Argument(u32),
    Number(u32),
    /// One of several results that share a number.
    Member(u32, u32),
    Word(u32),
    WordMember(u32, u32),
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    /// The suffix that tells `%cst_0` from `%cst`.
    conflict: u32,
}

struct Assigner<'m> {
    module: &'m Module,
    is_generic: bool,
    uses_locations: bool,
    kept: Option<&'m KeptNames>,
    /// For the next value that has no kept name, or one that is taken.
    next_free_number: u64,
    names: Names,
    next: Counters,
    /// The words in use in the region being named and in those around it.
    taken: HashSet<String>,
}

impl Names {
    pub fn assign(root: Op, options: PrintOptions) -> Self {
        let module = root.module;
        let is_generic = options.generic;
        let uses_locations = options.names_from_locations;
        let kept = module.kept_names.as_ref().filter(|_| !uses_locations);
        let mut assigner = Assigner {
            module,
            is_generic,
            uses_locations,
            kept,
            next_free_number: kept.map_or(0, KeptNames::first_free_number),
            names: Names::default(),
            next: Counters::default(),
            taken: HashSet::default(),
        };
        assigner.results(root);
        module[root.id].regions().iter().for_each(|&region| assigner.region(region));
        assigner.names
    }

    #[inline]
    pub fn write(&self, value: ValueId, out: &mut Writer) -> io::Result<()> {
        out.put("%")?;
        match self.of[value] {
            Name::Unknown => out.put("unknown"),
            Name::Argument(number) => out.put("arg").and_then(|()| out.integer(number)),
            Name::Number(number) => out.integer(number),
            Name::Member(number, index) => out.put(format!("{number}#{index}")),
            Name::Word(word) => out.put(&self.words[word as usize]),
            Name::WordMember(word, index) => {
                out.put(format!("{}#{index}", self.words[word as usize]))
            }
        }
    }

    /// The number after `^bb`.
    pub fn block(&self, block: BlockId) -> usize {
        self.blocks[block]
    }

    /// `%0 = `, `%0:2 = ` or `%real, %imag = `.
    pub fn write_results(&self, op: Op, out: &mut Writer) -> io::Result<()> {
        match op.results().next().map(|first| self.of[first.id]) {
            None => return Ok(()),
            Some(Name::Member(number, _)) => {
                out.put(format!("%{number}:{}", op.results().len()))?
            }
            Some(Name::WordMember(word, _)) => {
                out.put(format!("%{}:{}", self.words[word as usize], op.results().len()))?
            }
            Some(_) => out.list(op.results(), |out, result| self.write(result.id, out))?,
        }
        out.put(" = ")
    }
}

impl Assigner<'_> {
    /// A region's own values are named first, and those nested in it continue from there.
    fn region(&mut self, region: RegionId) {
        let module = self.module;
        let before = self.next;
        let first_word = self.names.words.len();
        let mut nested = Vec::new();
        for (index, &block) in module.blocks(region).iter().enumerate() {
            self.names.blocks[block] = index;
            let mut stems = self.argument_stems(block).into_iter();
            for (position, &argument) in module.arguments(block).iter().enumerate() {
                let usual = stems.next().map(String::from);
                let origin = &module.argument_origins(block)[position];
                self.names.of[argument] = match index {
                    _ if let Some(kept) = self.kept => {
                        Name::Word(self.kept_word(kept.get(argument)))
                    }
                    _ if let Some(stem) = self.stem_in(origin).or(usual) => {
                        Name::Word(self.word(stem))
                    }
                    // A location may have the name `arg0` too.
                    0 if self.uses_locations => {
                        let number = take(&mut self.next.argument);
                        Name::Word(self.word(format!("arg{number}")))
                    }
                    0 => Name::Argument(take(&mut self.next.argument)),
                    _ => Name::Number(take(&mut self.next.value)),
                };
            }
            for op in module.ops_in(block) {
                self.results(module.op(op));
                nested.extend(module[op].regions());
            }
        }
        let words = first_word..self.names.words.len();
        nested.into_iter().rev().for_each(|&region| self.region(region));

        // Sibling regions reuse names, except in the generic form from LLVM 19 on.
        if !self.is_generic || module.release <= Release::Llvm18 {
            self.next = before;
        }
        self.names.words[words].iter().for_each(|word| _ = self.taken.remove(word));
    }

    /// `in` and `out`, or the like, for each argument of a linalg op's body.
    fn argument_stems(&self, block: BlockId) -> Vec<&'static str> {
        let owner = self.module.owner_of(block).map(|owner| self.module.op(owner));
        let Some(owner) = owner.filter(|&op| !self.is_generic && fits_format(op)) else {
            return Vec::new();
        };
        let stems =
            owner.group_ranges().into_iter().flatten().zip(syntax::argument_names(owner.kind()));
        stems.flat_map(|(group, &stem)| group.map(move |_| stem)).collect()
    }

    fn results(&mut self, op: Op) {
        let count = op.results().len();
        let stems = syntax::result_names(op.kind());
        if let Some(kept) = self.kept {
            self.kept_results(op, kept);
        } else if count > 0
            && let Some(stem) = self.stem_in(&self.module[op.id].origin)
        {
            let word = self.word(stem);
            self.share_word(op, word);
        } else if !self.is_generic
            && matches!(op.kind(), OpKind::ArithConstant | OpKind::IndexConstant)
        {
            self.names.of[op.result().id] = Name::Word(self.word(constant_word(op)));
        } else if !self.is_generic
            && matches!(op.kind(), OpKind::GlobalLoad | OpKind::GlobalLoadConst)
            && let Some(name) =
                op.attr(Param::Global).and_then(Attr::as_text).filter(|name| !name.is_empty())
        {
            self.names.of[op.result().id] = Name::Word(self.word(symbol_word(name)));
        } else if !self.is_generic && count == stems.len() {
            for (result, &stem) in op.results().zip(stems) {
                self.names.of[result.id] = Name::Word(self.word(stem.into()));
            }
        } else if !self.is_generic && count > 1 && op.kind() == OpKind::LinalgReduce {
            let word = self.word(stems[0].into());
            self.share_word(op, word);
        } else if count > 0 {
            let number = take(&mut self.next.value);
            for (index, result) in op.results().enumerate() {
                self.names.of[result.id] = if count == 1 {
                    Name::Number(number)
                } else {
                    Name::Member(number, index as u32)
                };
            }
        }
    }

    /// Results stay a group, such as `%pair:2`, for as long as each has its place in it.
    fn kept_results(&mut self, op: Op, kept: &KeptNames) {
        let first = op.results().next().and_then(|first| kept.get(first.id));
        let group = first.and_then(|name| name.strip_suffix("#0")).filter(|group| {
            let mut members = op.results().enumerate();
            members.all(|(index, it)| kept.get(it.id) == Some(&format!("{group}#{index}")))
        });
        if group.is_some() {
            let word = self.kept_word(group);
            return self.share_word(op, word);
        }
        for result in op.results() {
            self.names.of[result.id] = Name::Word(self.kept_word(kept.get(result.id)));
        }
    }

    /// The word of a kept name if that is free, and else a new number.
    fn kept_word(&mut self, name: Option<&str>) -> u32 {
        let word = name.map(|name| name.trim_start_matches('%').replace('#', "_"));
        // A name that starts with a digit may have nothing else, so `%7#1` cannot become `%7_1`.
        let is_legal =
            |word: &String| !word.starts_with(|c: char| c.is_ascii_digit()) || !word.contains('_');
        let mut word = word.filter(is_legal).unwrap_or_else(|| self.free_number());
        while self.taken.contains(&word) {
            word = self.free_number();
        }
        self.word(word)
    }

    fn free_number(&mut self) -> String {
        self.next_free_number += 1;
        (self.next_free_number - 1).to_string()
    }

    /// The name in a location, if values are to be called by those.
    fn stem_in(&self, origin: &Origin) -> Option<String> {
        if !self.uses_locations {
            return None;
        }
        origin.location.as_ref()?.first_name().map(symbol_word)
    }

    /// Gives all results of `op` one word.
    fn share_word(&mut self, op: Op, word: u32) {
        for (index, result) in op.results().enumerate() {
            self.names.of[result.id] = match op.results().len() {
                1 => Name::Word(word),
                _ => Name::WordMember(word, index as u32),
            };
        }
    }

    fn word(&mut self, stem: String) -> u32 {
        let mut word = stem.clone();
        while !self.taken.insert(word.clone()) {
            word = format!("{stem}_{}", take(&mut self.next.conflict));
        }
        self.names.words.push(word);
        self.names.words.len() as u32 - 1
    }
}

fn take(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

/// A symbol's name, changed so that it can be a value's.
fn symbol_word(name: &[u8]) -> String {
    let mut word = String::from(if name[0].is_ascii_digit() { "_" } else { "" });
    for &byte in name {
        match byte {
            b' ' => word.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"$._-".contains(&byte) => word.push(byte.into()),
            _ => word += &format!("{byte:X}"),
        }
    }
    word
}

/// `%true`, `%c1`, `%c1_i32`, `%idx1` or `%cst`.
fn constant_word(op: Op) -> String {
    match op.attrs().get("value") {
        Some(Attr::Number(value)) if op.kind() == OpKind::IndexConstant => format!("idx{value}"),
        Some(Attr::Number(value)) => match value.ty() {
            ElementType::Float(_) => "cst".into(),
            ElementType::I1 => value.to_string(),
            ElementType::Index => format!("c{value}"),
            ty => format!("c{value}_{ty}"),
        },
        _ => "cst".into(),
    }
}
