//! A name for each tensor of a block. Those that the model has are kept where they can be.

use foldhash::{HashMap, HashSet};

use crate::dialect::{Module, Op};

use crate::ir::{BlockId, Location, LocationKind, Origin, ValueId};

#[derive(Default)]
pub struct Names {
    of: HashMap<ValueId, String>,
    taken: HashSet<String>,
    /// How many numbers have been tried as a suffix.
    suffixes: usize,
}

/// The name that `location` starts with, and the rest of it.
pub fn split_name(location: &Location) -> Option<(String, &Location)> {
    match location.kind() {
        LocationKind::Named(name, inner) if !name.is_empty() => {
            Some((String::from_utf8_lossy(name).into(), inner))
        }
        _ => None,
    }
}

/// The names that a location gives the results of its op.
fn names_in(origin: &Origin) -> impl Iterator<Item = String> {
    let first = origin.location.as_ref().and_then(split_name);
    std::iter::successors(first, |(_, inner)| split_name(inner)).map(|(name, _)| name)
}

/// The names that `function` gives its arguments and results.
pub fn interface_names(function: Op) -> Vec<String> {
    let (inputs, results) = function.signature();
    let arguments = (0..inputs.len()).filter_map(|index| function.argument_name(index));
    arguments.chain((0..results.len()).filter_map(|index| function.result_name(index))).collect()
}

impl Names {
    pub fn with_taken(taken: impl Iterator<Item = String>) -> Self {
        Self { taken: taken.collect(), ..Self::default() }
    }

    pub fn of(&self, value: ValueId) -> &str {
        &self.of[&value]
    }

    /// `wanted`, with a number after it if it is taken.
    pub fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            name = format!("{wanted}_{}", self.suffixes);
            self.suffixes += 1;
        }
        name
    }

    fn assign(&mut self, value: ValueId, wanted: &str) {
        if !self.of.contains_key(&value) {
            let name = self.unique(wanted);
            self.of.insert(value, name);
        }
    }

    /// Names the model's inputs and outputs, as Arm's tools do unless `function` says otherwise.
    /// Returns the name of each output, which differs from its value's if that had one already.
    pub fn assign_interface(&mut self, function: Op, returned: Op) -> Vec<String> {
        let arguments = function.body(0).map_or(&[][..], |body| function.module.arguments(body));
        for (index, &argument) in arguments.iter().enumerate() {
            let name = function.argument_name(index);
            self.assign(argument, &name.unwrap_or_else(|| format!("TosaInput_{index}")));
        }
        let mut outputs = Vec::new();
        for (index, value) in returned.operands().enumerate() {
            let given = function.result_name(index);
            // Vela cannot have one tensor as an input and an output, or as two outputs.
            let needs_copy = self.of.contains_key(&value.id);
            let wanted = given.unwrap_or_else(|| format!("TosaOutput_{index}"));
            self.assign(value.id, &wanted);
            outputs.push(if needs_copy { self.unique(&wanted) } else { self.of(value.id).into() });
        }
        outputs
    }

    /// Names the other values of `block` after their locations, or else by number.
    pub fn assign_rest(&mut self, module: &Module, block: BlockId) {
        let mut wishes = Vec::new();
        for (&argument, origin) in
            module.arguments(block).iter().zip(module.argument_origins(block))
        {
            wishes.push((argument, names_in(origin).next()));
        }
        for op in module.ops_in(block) {
            let mut names = names_in(&module[op].origin);
            wishes.extend(module[op].results().map(|result| (result, names.next())));
        }
        // Where a pass has made several ops of one, the last has the value that had the name.
        for (value, name) in wishes.iter().rev() {
            if let Some(name) = name.as_ref().filter(|&name| !self.taken.contains(name)) {
                self.assign(*value, name);
            }
        }
        for (index, (value, name)) in wishes.into_iter().enumerate() {
            self.assign(value, &name.unwrap_or_else(|| format!("layer_{index}")));
        }
    }
}
