//! The writer. It takes a module of LLVM 21 or later, whose regions use no values from outside.

mod blocks;
mod file;
mod names;
mod operators;
mod refusals;
mod tensors;
mod writer;

use super::schema::{self, compatibility, graph};
use super::version::Version;
use crate::diagnostic::{Result, Source};
use crate::dialect::Module;
use crate::formats::{Pieces, output_size};
use crate::ir::Resolver;
use blocks::region_of;
use file::{File, Offset, Value};
use writer::Writer;

/// The first release of Arm's library that knows each feature of a file.
const OLDEST_READER_OF_FEATURES: [i32; 3] = [2026, 11, 0];

/// `needs_draft` says whether an op is used as only the 1.1 draft allows. `locations` gives
/// those of the ops that have no `loc(…)`.
pub fn write(
    module: &Module,
    source: &Source,
    locations: Resolver,
    needs_draft: bool,
) -> Result<Pieces> {
    output_size::check_flatbuffer(module, source)?;
    write_within(module, locations, needs_draft, i32::MAX as u64)
}

/// Data goes outside the flatbuffer only if that would be longer than `limit`, since Vela cannot
/// read it there.
fn write_within(
    module: &Module,
    locations: Resolver,
    needs_draft: bool,
    limit: u64,
) -> Result<Pieces> {
    let functions = refusals::functions(module)?;
    for is_large in [false, true] {
        let mut writer = Writer {
            module,
            locations: locations.clone(),
            file: File::new(is_large),
            variables: Default::default(),
            regions: Vec::new(),
            region_names: functions.iter().map(|&function| region_of(function).to_vec()).collect(),
            needs_draft,
            features: 0,
        };
        writer.declare_variables(&functions)?;
        let outermost = writer.regions_of_functions(&functions)?;
        let root = writer.graph(&outermost);
        if let Some(file) = writer.file.finish(root, limit) {
            return Ok(file);
        }
    }
    Err(refusals::no_place(functions[0], "over 2 GB of shapes and attributes"))
}

impl Writer<'_> {
    fn graph(&mut self, outermost: &[Offset]) -> Offset {
        let version = match Version::of(self.module) {
            Some(own) if !(self.needs_draft && own.is_1_0()) => own,
            _ if self.needs_draft => Version::V1_1_DRAFT,
            _ => Version::V1_0,
        };
        let is_draft = (schema::version::IS_DRAFT, Value::Byte(version.is_draft.into()));
        let version = self.file.table(version_fields(version.numbers).chain([is_draft]));
        let regions = self.file.list(&[outermost, &self.regions[..]].concat());
        let mut fields = vec![(graph::VERSION, Value::Offset(version)), (graph::REGIONS, regions)];
        if self.features != 0 {
            let oldest_reader = self.file.table(version_fields(OLDEST_READER_OF_FEATURES));
            let needs = self.file.table([
                (compatibility::FEATURES, Value::Long(self.features)),
                (compatibility::OLDEST_READER, Value::Offset(oldest_reader)),
            ]);
            fields.push((graph::COMPATIBILITY, Value::Offset(needs)));
        }
        self.file.table(fields)
    }
}

fn version_fields(numbers: [i32; 3]) -> impl Iterator<Item = (schema::Field, Value)> {
    schema::version::NUMBERS
        .into_iter()
        .zip(numbers.map(|number| Value::Word(number.cast_unsigned())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::{Reading, flatbuffer, text};

    #[test]
    fn data_that_does_not_fit_follows_the_flatbuffer() {
        let numbers: Vec<_> = (0..4096).map(|number| number.to_string()).collect();
        let text = format!(
            r#"func.func @main() -> tensor<4096xi32> {{
                %0 = "tosa.const"() <{{values = dense<[{}]> : tensor<4096xi32>}}> : () -> tensor<4096xi32>
                return %0 : tensor<4096xi32>
            }}"#,
            numbers.join(", ")
        );
        let source = Source::new("", text);
        let whole = text::splits(source.text(), None);
        let module = text::parse(&Default::default(), &source, &whole, Reading::default())
            .unwrap()
            .remove(0)
            .unwrap();
        let data = |module: &Module| module.ops().find_map(|op| op.results().next()?.constant());

        let files = [u64::MAX, 1024].map(|limit| {
            let mut file = Vec::new();
            write_within(&module, Resolver::new(None), false, limit)
                .unwrap()
                .write(&mut file)
                .unwrap();
            file
        });
        let vector_length = (4 * 4096u32).to_le_bytes();
        let is_vector = |file: &[u8]| file[..file.len() - 4 * 4096].ends_with(&vector_length);
        assert_eq!(files.each_ref().map(|file| is_vector(file)), [true, false]);
        for file in files {
            let reread =
                flatbuffer::read(&module.workspace, &Source::binary("", file.into())).unwrap();
            assert_eq!(data(&reread).unwrap(), data(&module).unwrap());
        }
    }
}
