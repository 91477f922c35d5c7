//! Which array of an `.npz` file is which argument or result of a function.

use foldhash::{HashMap, HashSet};

use crate::api::names::{by_value, is_numbered};
use crate::api::{Error, Function, Tensor};
use crate::ir::ValueId;

/// An error lists at most this many names.
const MAX_LISTED: usize = 8;

const NPZ_FILE: &str = "the .npz file";

/// What the array for one argument or result may be called.
struct Names {
    /// Its tensor name, and its name in the text.
    own: Vec<String>,
    /// Such as `arr_0`.
    by_position: Vec<String>,
    /// What a dump of values calls it.
    in_dump: Option<String>,
}

impl Function<'_> {
    /// Picks its arguments out of the arrays of an `.npz` file. Each goes by its tensor name or its
    /// name in the text, or is called `arr_0`, `arg0` or `%arg0`. Any other array is an error,
    /// unless it has the name of a result, or of a value as in a dump.
    pub fn arguments_from(self, arrays: Vec<(String, Tensor)>) -> Result<Vec<Tensor>, Error> {
        let [arguments, results] = self.array_names();
        self.pick(NPZ_FILE, "argument", &arguments, &results, &arrays)
    }

    /// Like [`Self::arguments_from`], for arrays that come from no file.
    pub fn arguments_by_name(self, arrays: Vec<(String, Tensor)>) -> Result<Vec<Tensor>, Error> {
        let [arguments, results] = self.array_names();
        self.pick("the dictionary", "argument", &arguments, &results, &arrays)
    }

    /// Like [`Self::arguments_from`], for the results that it should have. Each goes by its tensor
    /// name or the name of the returned value, or is called `arr_0` or `result0`.
    pub fn results_from(self, arrays: Vec<(String, Tensor)>) -> Result<Vec<Tensor>, Error> {
        let [arguments, results] = self.array_names();
        self.pick(NPZ_FILE, "result", &results, &arguments, &arrays)
    }

    /// Those of its arguments, and those of its results.
    fn array_names(self) -> [Vec<Names>; 2] {
        let module = &self.model.module;
        let written = by_value(self.model.input_names());
        let mut printed = by_value(self.model.printed_names());
        let body = self.op().body(0).expect("it has a body");
        for (index, id) in module.arguments(body).iter().enumerate() {
            // In a dump, `%arg0` is an argument of the whole model, not of a part that was cut out.
            if self.op().argument_name(index).is_some_and(|name| name.starts_with('%')) {
                printed.remove(id);
            }
        }
        let names = |stem: &str, index: usize, id: ValueId, tensor_name: Option<String>| {
            let written = written.get(&id).map(|name| name.trim_start_matches('%').to_owned());
            let with_sign = written.iter().map(|name| format!("%{name}"));
            Names {
                own: (tensor_name.into_iter().chain(written.clone()))
                    .chain(with_sign.filter(|name| !is_numbered(name)))
                    .collect(),
                by_position: vec![format!("arr_{index}"), format!("{stem}{index}")],
                in_dump: printed.get(&id).cloned(),
            }
        };
        let arguments = module.arguments(body).iter().enumerate();
        let terminator = module.ops_in(body).last();
        let returned = terminator.into_iter().flat_map(|op| module[op].operands()).enumerate();
        [
            arguments
                .map(|(index, &id)| names("arg", index, id, self.op().argument_name(index)))
                .collect(),
            returned
                .map(|(index, id)| names("result", index, id, self.op().result_name(index)))
                .collect(),
        ]
    }

    /// An array for each of `wanted`. Their `holder` may also have arrays for the `others`.
    fn pick(
        self,
        holder: &str,
        noun: &str,
        wanted: &[Names],
        others: &[Names],
        arrays: &[(String, Tensor)],
    ) -> Result<Vec<Tensor>, Error> {
        let function = self.name();
        let fail = |message: String| Err(Error::new(self.origin(), message));
        let by_name: HashMap<_, _> = arrays.iter().map(|(name, array)| (name, array)).collect();
        // In `@f(%arg1, %arg0)`, the array `arg0` is the second argument and not the first.
        let own_names: HashSet<_> = wanted.iter().flat_map(|names| &names.own).collect();
        let mut known: HashSet<_> = others.iter().flat_map(|names| &names.own).collect();

        let mut picked = Vec::new();
        for (index, names) in wanted.iter().enumerate() {
            let by_position = names.by_position.iter().filter(|name| !own_names.contains(name));
            let choices: Vec<_> =
                names.own.iter().chain(by_position).chain(&names.in_dump).collect();
            let mut present = choices.iter().filter(|name| by_name.contains_key(**name));
            let Some(name) = present.next() else {
                return fail(format!(
                    "{holder} has no array for {noun} {index} of {function}: it has {}, and needs one of {}",
                    listed(arrays.iter().map(|(name, _)| name)),
                    listed(choices.iter().copied()),
                ));
            };
            if let Some(second) = present.find(|other| by_name[**other].data != by_name[*name].data)
            {
                return fail(format!(
                    "{holder} has both `{name}` and `{second}` for {noun} {index} of {function}"
                ));
            }
            picked.push(by_name[*name].clone());
            known.extend(choices);
        }
        match arrays.iter().find(|(name, _)| !known.contains(name) && !is_in_dump(name)) {
            Some((name, _)) => {
                fail(format!("{holder} has an array `{name}`, but {function} has no such {noun}"))
            }
            None => Ok(picked),
        }
    }
}

/// A dump calls a value `%7`, or `f/%7` in another function.
fn is_in_dump(name: &str) -> bool {
    name.starts_with('%') || name.contains("/%")
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let mut seen = HashSet::default();
    let distinct = names.filter(|name| seen.insert(*name));
    let mut quoted: Vec<_> =
        distinct.take(MAX_LISTED + 1).map(|name| format!("`{name}`")).collect();
    if let Some(last) = quoted.get_mut(MAX_LISTED) {
        *last = "and more".into();
    }
    if quoted.is_empty() { "none".into() } else { quoted.join(", ") }
}
