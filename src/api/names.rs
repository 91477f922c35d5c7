//! The names by which the user knows a model's values.
//!
//! They are those of the text that the model displays as. A model that keeps names displays with
//! those of its input, and any other numbers its values anew after each change.

use foldhash::HashMap;

use super::graph::Snapshot;
use super::{Error, Message, Model};
use crate::formats::{Format, text};
use crate::ir::{OpId, ValueId};

pub type Names = Vec<(String, ValueId)>;

impl Model {
    /// Whether it was read with [`ReadOptions::keeps_names`](super::ReadOptions::keeps_names).
    pub fn keeps_names(&self) -> bool {
        self.module.kept_names.is_some()
    }

    /// For a model that has just been read.
    pub(super) fn start_keeping_names(&mut self) {
        let names = if self.has_text_source() { self.input_names() } else { self.printed_names() };
        self.module.keep_names(&names);
        self.settle_names();
    }

    /// Has each value keep the name that it is printed with now, if the model keeps names at all.
    pub(super) fn settle_names(&mut self) {
        if self.keeps_names() {
            let names = self.printed_names();
            self.module.keep_names(&names);
        }
    }

    pub(super) fn printed_names(&self) -> Names {
        text::printed_names(&self.module)
    }

    /// What its file calls its values. In a binary file, they go by their tensor names, and by the
    /// names that they are printed with.
    pub(super) fn input_names(&self) -> Names {
        if self.has_text_source() && !self.keeps_names() {
            return text::written_names(&self.module, &self.source.0);
        }
        let mut names = self.printed_names();
        if !self.has_text_source() {
            names.extend(self.tensor_names());
        }
        names
    }

    /// The printed names, and those words of the input, such as `%sum`, that cannot be mistaken for
    /// one. After a change, an op's place in the input no longer shows which value it has.
    pub(super) fn known_names(&self) -> Names {
        let mut names = self.printed_names();
        if self.is_as_read {
            let printed: HashMap<_, _> = names.iter().cloned().collect();
            let is_distinct = |name: &str| !is_numbered(name) && !printed.contains_key(name);
            names.extend(self.input_names().into_iter().filter(|(name, _)| is_distinct(name)));
        }
        names
    }

    fn tensor_names(&self) -> Names {
        let mut names = Vec::new();
        for op in self.module.ops() {
            names.extend(op.label().zip(op.results().next().map(|result| result.id)));
            let arguments = op.body(0).map_or(&[][..], |body| self.module.arguments(body));
            for (index, &argument) in arguments.iter().enumerate() {
                names.extend(op.argument_name(index).map(|name| (name, argument)));
            }
        }
        names
    }

    fn has_text_source(&self) -> bool {
        self.source.format() == Some(Format::Text)
    }

    /// `error` is about this model, or about what passes have made of it. It quotes the input, which
    /// is no longer the model's text once that has changed. Then this adds a note with the name that
    /// the op's result has now.
    pub fn with_own_names(&self, mut error: Error) -> Error {
        self.note_names(error.messages_mut());
        error
    }

    pub(super) fn note_names(&self, messages: &mut [Message]) {
        if !self.is_as_read {
            self.snapshot().note_names(messages);
        }
    }
}

impl Snapshot {
    /// As [`Model::with_own_names`]. The names are looked up only once, since a rewrite may be
    /// refused at every op.
    pub(super) fn note_names(&self, messages: &mut [Message]) {
        let Model { module, source, is_as_read, .. } = &self.model;
        if *is_as_read {
            return;
        }
        let quoted =
            self.quoted_names.get_or_init(|| by_value(text::written_names(module, &source.0)));
        for message in messages {
            let op = message.op_index.map(|index| OpId::from_u32(index as u32));
            let op = op.filter(|&op| op < module.next_op_id());
            let Some(result) = op.and_then(|op| module[op].results().next()) else { continue };
            if let Some(name) =
                self.names.get(&result).filter(|&it| quoted.get(&result) != Some(it))
            {
                message.add_note(format!("the printed model calls its result {name}"));
            }
        }
    }
}

pub fn by_value(names: Names) -> HashMap<ValueId, String> {
    names.into_iter().map(|(name, value)| (value, name)).collect()
}

/// Whether the printer may give this name to some value, as it does `%7` and `%arg0`.
pub fn is_numbered(name: &str) -> bool {
    let number = name.trim_start_matches('%').trim_start_matches("arg");
    number.starts_with(|first: char| first.is_ascii_digit())
}
