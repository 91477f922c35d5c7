//! Types, attributes and locations as text, streamed into a sink.

mod aliases;
mod attrs;
mod elements;
pub mod mentions;
mod quantized;
mod types;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Attr, Elements, Resource, Type};
use aliases::Aliases;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Dense data with more elements than this is written as hex.
    pub hex_above: Option<usize>,
    /// Data with more elements than this is left out.
    pub elide_above: Option<usize>,
    /// Whether hex `i1` data takes a bit per element rather than a byte.
    pub packs_bools: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { hex_above: Some(100), elide_above: None, packs_bools: true }
    }
}

pub struct Writer<'a> {
    out: BufWriter<&'a mut dyn Write>,
    style: Style,
    aliases: Aliases,
    /// In the order of their first use.
    resources: Vec<Arc<Resource>>,
    seen_resources: HashSet<*const Resource>,
    /// The number that each distinct attribute has in the text. `None` if each keeps its own, as
    /// it must in a text that will be part of another.
    distinct_ids: Option<HashMap<u64, u64>>,
    scratch: Vec<u8>,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write, capacity: usize, style: Style) -> Self {
        let (aliases, resources, seen_resources, scratch) = Default::default();
        let distinct_ids = Some(HashMap::default());
        let out = BufWriter::with_capacity(capacity, out);
        Self { out, style, aliases, resources, seen_resources, distinct_ids, scratch }
    }

    #[inline]
    pub fn put(&mut self, text: impl AsRef<[u8]>) -> io::Result<()> {
        self.out.write_all(text.as_ref())
    }

    pub fn integer(&mut self, value: impl itoa::Integer) -> io::Result<()> {
        self.put(itoa::Buffer::new().format(value))
    }

    /// Writes each item, with commas between them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        items.into_iter().enumerate().try_for_each(|(index, item)| {
            if index > 0 {
                self.put(", ")?;
            }
            write(self, item)
        })
    }

    pub fn quoted(&mut self, text: &[u8]) -> io::Result<()> {
        self.put("\"")?;
        let is_special = |byte: &u8| !matches!(byte, b' '..=b'~') || matches!(byte, b'"' | b'\\');
        for run in text.split_inclusive(is_special) {
            match run {
                [.., b'\\'] => self.put(run).and_then(|()| self.put(r"\"))?,
                [plain @ .., last] if is_special(last) => {
                    self.put(plain).and_then(|()| write!(self.out, "\\{last:02X}"))?
                }
                _ => self.put(run)?,
            }
        }
        self.put("\"")
    }

    /// Writes a name, in quotes unless it is an identifier.
    pub fn name(&mut self, name: &[u8]) -> io::Result<()> {
        let is_bare = name.first().is_some_and(|&c| starts_identifier(c))
            && name.iter().all(|&c| continues_identifier(c));
        if is_bare { self.put(name) } else { self.quoted(name) }
    }

    fn distinct_id(&mut self, id: u64) -> u64 {
        let Some(ids) = &mut self.distinct_ids else { return id };
        let next = ids.len() as u64;
        *ids.entry(id).or_insert(next)
    }

    /// Writes another dialect's text, whose distinct attributes are numbered with all others.
    fn opaque(&mut self, text: &[u8]) -> io::Result<()> {
        if mentions::distinct_ids(text).is_empty() {
            return self.put(text);
        }
        let renumbered = mentions::renumber_distinct(text, |id| self.distinct_id(id));
        self.put(renumbered)
    }

    pub fn style(&self) -> Style {
        self.style
    }

    /// Records that the text refers to `resource`.
    pub fn note_resource(&mut self, resource: &Arc<Resource>) {
        if self.seen_resources.insert(Arc::as_ptr(resource)) {
            self.resources.push(resource.clone());
        }
    }

    /// The resources that the text so far refers to.
    pub fn take_resources(&mut self) -> Vec<Arc<Resource>> {
        std::mem::take(&mut self.resources)
    }
}

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub fn starts_identifier(c: u8) -> bool {
    c.is_ascii_alphabetic() || c == b'_'
}

#[inline]
pub fn continues_identifier(c: u8) -> bool {
    static TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut c = 0u8;
        while c.is_ascii() {
            table[c as usize] = c.is_ascii_alphanumeric() || matches!(c, b'_' | b'$' | b'.');
            c += 1;
        }
        table
    };
    TABLE[usize::from(c)]
}

fn to_bytes(
    elide_above: Option<usize>,
    write: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> Vec<u8> {
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, 0, Style { elide_above, ..Style::default() });
    writer.distinct_ids = None;
    write(&mut writer).expect("writing to a Vec cannot fail");
    drop(writer);
    text
}

/// For messages, where a constant's data would be in the way.
fn display(
    f: &mut fmt::Formatter<'_>,
    write: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> fmt::Result {
    f.write_str(&String::from_utf8_lossy(&to_bytes(Some(16), write)))
}

pub(super) fn fixed_text(ty: &Type) -> Option<Vec<u8>> {
    types::has_fixed_text(ty).then(|| to_bytes(None, |writer| writer.type_body(ty)))
}

impl Attr {
    /// In full, and without aliases.
    pub fn to_text(&self) -> Vec<u8> {
        to_bytes(None, |writer| writer.attr(self))
    }

    /// The same, and the resources that the text refers to.
    pub fn to_text_and_resources(&self) -> (Vec<u8>, Vec<Arc<Resource>>) {
        let mut resources = Vec::new();
        let text = to_bytes(None, |writer| {
            writer.attr(self)?;
            resources = writer.take_resources();
            Ok(())
        });
        (text, resources)
    }
}

impl Elements {
    /// What stands inside `dense<…>`, as lists even if it is a splat. `None` unless it is numbers.
    pub fn listed_text(&self) -> Option<Vec<u8>> {
        self.tensor().map(|tensor| to_bytes(None, |writer| writer.listed(tensor)))
    }

    /// What stands inside `dense<…>`. It is hex if there are more elements than `hex_above`.
    pub fn data_text(&self, hex_above: Option<usize>) -> Vec<u8> {
        let text = to_bytes(None, |writer| {
            writer.style.hex_above = hex_above;
            writer.contents(self)
        });
        text.strip_prefix(b"dense<").and_then(|it| it.strip_suffix(b">")).unwrap_or(&text).to_vec()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, |writer| writer.ty(self))
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Attr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, |writer| writer.attr(self))
    }
}
