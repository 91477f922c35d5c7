//! The header, the sections, and the tables that are plain lists.

use foldhash::HashMap;

use super::cursor::Cursor;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::dialect::{OpDef, OpKind, Releases, lookup};
use crate::formats::bytecode::codes::{MAGIC, Section, version};
use crate::tensor::{Buffer, Workspace};

pub struct File<'s> {
    pub workspace: &'s Workspace,
    pub source: &'s Source,
    pub version: u64,
    /// The name that the writing program gives itself.
    pub producer: &'s [u8],
    sections: HashMap<Section, Cursor<'s>>,
    pub strings: Vec<&'s [u8]>,
    pub dialects: Vec<&'s [u8]>,
    pub op_names: Vec<OpName>,
    pub properties: Vec<Cursor<'s>>,
}

pub struct OpName {
    pub text: String,
    pub def: &'static OpDef,
    /// The releases that have this name.
    pub releases: Releases,
    /// Whether the producer knew the op. If not, its properties are one attribute.
    pub is_registered: bool,
}

impl<'s> File<'s> {
    pub fn open(workspace: &'s Workspace, source: &'s Source) -> Result<Self> {
        let mut cursor = Cursor::new(source.text());
        cursor.take(MAGIC.len() as u64)?;
        let version = cursor.varint()?;
        if version > version::NEWEST {
            let newest = version::NEWEST;
            let message =
                format!("this is bytecode version {version}, and the newest known is {newest}");
            let advice = format!("have its producer write bytecode version {newest}, or text");
            return Err(Diagnostic::new(MAGIC.len(), message).note(None, advice));
        }
        let length = memchr::memchr(0, cursor.rest()).unwrap_or(cursor.rest().len());
        let producer = cursor.take(length as u64)?;
        cursor.byte()?;

        let sections = sections(cursor)?;
        let (strings, dialects, op_names, properties) = Default::default();
        let mut file = Self {
            workspace,
            source,
            version,
            producer,
            sections,
            strings,
            dialects,
            op_names,
            properties,
        };
        file.strings = strings_in(file.section(Section::Strings)?)?;
        file.read_dialects(file.section(Section::Dialects)?)?;
        if let Some(mut section) = file.optional_section(Section::Properties) {
            file.properties = section.list(Cursor::blob)?;
        }
        Ok(file)
    }

    /// Whether tosa-opt wrote it, which numbers distinct attributes across the whole file.
    pub fn is_ours(&self) -> bool {
        memchr::memmem::find(self.producer, b"(tosa-opt ").is_some()
    }

    pub fn optional_section(&self, section: Section) -> Option<Cursor<'s>> {
        self.sections.get(&section).copied().filter(|contents| !contents.is_empty())
    }

    pub fn section(&self, section: Section) -> Result<Cursor<'s>> {
        self.sections.get(&section).copied().ok_or_else(|| {
            let message = format!("the file is cut short: it lacks the section {section}");
            Diagnostic::new(self.source.text().len(), message)
        })
    }

    pub fn string(&self, cursor: &mut Cursor) -> Result<&'s [u8]> {
        cursor.pick("string", &self.strings).copied()
    }

    pub fn dialect(&self, cursor: &mut Cursor) -> Result<&'s [u8]> {
        cursor.pick("dialect", &self.dialects).copied()
    }

    /// Some of the file's bytes, without a copy.
    pub fn share(&self, part: Cursor) -> Buffer {
        Buffer::Decoded(self.source.text().slice(part.range()))
    }

    /// The dialects, and then the names of their ops in groups.
    fn read_dialects(&mut self, mut cursor: Cursor<'s>) -> Result<()> {
        self.dialects = cursor.list(|cursor| {
            let (name, has_version) = self.flagged_string(cursor, version::DIALECT_VERSIONS)?;
            if has_version {
                cursor.nested_section(Section::DialectVersion)?;
            }
            Ok(name)
        })?;
        if self.version >= version::OPTIONAL_LOCATIONS {
            cursor.count()?;
        }
        while !cursor.is_empty() {
            let dialect = self.dialect(&mut cursor)?;
            let names: Vec<_> = cursor.list(|cursor| self.op_name(cursor, dialect))?;
            self.op_names.extend(names);
        }
        Ok(())
    }

    /// A string whose index has had a flag since the version `since`.
    fn flagged_string(&self, cursor: &mut Cursor, since: u64) -> Result<(&'s [u8], bool)> {
        let start = *cursor;
        let (index, flag) =
            if self.version >= since { cursor.flagged()? } else { (cursor.varint()?, false) };
        Ok((self.strings[start.check_index("string", index, self.strings.len())?], flag))
    }

    fn op_name(&self, cursor: &mut Cursor, dialect: &[u8]) -> Result<OpName> {
        const LONGEST: usize = 1 << 10;
        let start = *cursor;
        let (name, is_registered) = self.flagged_string(cursor, version::PROPERTIES)?;
        if dialect.is_empty() || dialect.len() + name.len() > LONGEST {
            return Err(start.error(format!("an op's name must have 1 to {LONGEST} bytes")));
        }
        let full = if name.is_empty() { dialect.to_vec() } else { [dialect, name].join(&b'.') };
        let text =
            String::from_utf8(full).map_err(|_| start.error("an op's name must be UTF-8 text"))?;
        let (def, releases) = match lookup(text.as_bytes()) {
            Some(known) => known,
            None if text.starts_with("tosa.") => {
                return Err(start.error(format!("no release has an op called `{text}`")));
            }
            None => (OpKind::Foreign.def(), Releases::ALL),
        };
        Ok(OpName { text, def, releases, is_registered })
    }
}

fn sections(mut cursor: Cursor<'_>) -> Result<HashMap<Section, Cursor<'_>>> {
    let mut sections = HashMap::default();
    while !cursor.is_empty() {
        let start = cursor;
        let (section, contents) = cursor.section()?;
        if sections.insert(section, contents).is_some() {
            return Err(start.error(format!("the section {section} is given twice")));
        }
    }
    Ok(sections)
}

/// The lengths come first, from the last string's on. Each counts a final zero byte.
fn strings_in(mut cursor: Cursor<'_>) -> Result<Vec<&[u8]>> {
    let lengths: Vec<_> = cursor.list(Cursor::varint)?;
    let strings = lengths.into_iter().rev().map(|length| {
        let terminated = cursor.split(length)?;
        let text = terminated.rest().strip_suffix(b"\0");
        text.ok_or_else(|| terminated.error("a string must end with a zero byte"))
    });
    let strings = strings.collect::<Result<_>>()?;
    cursor.finish("the table of strings").map(|()| strings)
}
