//! Refuses an output of absurd size before any of it is written.
//!
//! A module holds a shared constant, type or location once, and a splat as one element. A format
//! that spells them out at each op can turn a few kilobytes into terabytes.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::dialect::{Module, Op, OpKind, Value};
use crate::ir::{Attr, Elements, Location, LocationKind, Type};
use crate::tensor::Tensor;

/// Repeats may add this many bytes to an output, and `GROWTH` times the input's length.
const REPEAT_ALLOWANCE: u64 = 256 << 20;
const GROWTH: u64 = 32;
/// All the splats of a `.tosa` file may take this many bytes.
const MOST_SPLAT_BYTES: u64 = 8 << 30;
/// Anything this short is in proportion to the op that has it.
const NEGLIGIBLE: u64 = 256;
/// What a location's own punctuation and numbers take, roughly.
const LOCATION_OVERHEAD: u64 = 12;

/// What a text shows of the things that can be shared.
pub struct TextContents {
    /// Data of more elements than this is left out.
    pub elide_above: Option<usize>,
    /// Whether each op has its whole location, and not an alias.
    pub spells_out_locations: bool,
}

pub fn check_text(module: &Module, source: &Source, contents: TextContents) -> Result<()> {
    let is_shown = |elements: &Elements| {
        let count = elements.ty.static_shape().map_or(0, |shape| shape.iter().product());
        contents.elide_above.is_none_or(|limit| count <= limit)
    };
    let mut repeats = Repeats::new(source, "text");
    for op in module.ops() {
        for attr in module[op.id].all_attrs() {
            attr.walk(&mut |part| {
                // Text holds a resource once, at its end.
                if let Some(elements) = part.as_elements()
                    && elements.resource().is_none()
                    && elements.stored_bytes() as u64 > NEGLIGIBLE
                    && is_shown(elements)
                {
                    repeats.add_data(elements, 2 * elements.stored_bytes() as u64);
                }
            });
        }
        // A text input has spelled out each operand's type already.
        if source.is_binary() {
            op.operands().map(Value::ty).for_each(|ty| repeats.add_type(ty));
        }
        repeats.check(op, "constants and types", "bytecode stores each of them once")?;
        if contents.spells_out_locations {
            repeats.add_locations(op)?;
        }
    }
    Ok(())
}

pub fn check_flatbuffer(module: &Module, source: &Source) -> Result<()> {
    let mut repeats = Repeats::new(source, "a .tosa file");
    let mut splat_bytes = 0u64;
    for op in module.ops() {
        repeats.add_locations(op)?;
        if !matches!(op.kind(), OpKind::Const | OpKind::ConstShape | OpKind::Variable) {
            continue;
        }
        for elements in op.attrs().iter().filter_map(|(_, attr)| attr.as_elements()) {
            match elements.tensor() {
                Some(data) if data.as_splat().is_some() && elements.resource().is_none() => {
                    splat_bytes = splat_bytes.saturating_add(bytes_in_full(data));
                }
                _ => repeats.add_data(elements, elements.stored_bytes() as u64),
            }
        }
        if splat_bytes > MOST_SPLAT_BYTES {
            let message = format!(
                "a .tosa file holds every element of a splat, which would take more than the \
                 limit of {MOST_SPLAT_BYTES} bytes"
            );
            return Err(op.error(message).note(None, "text and bytecode store a splat once"));
        }
        repeats.check(op, "constants", "the pass `cse` merges equal constants")?;
    }
    Ok(())
}

/// `alignments` are those of a bytecode file's blobs, each of which may need that much padding.
pub fn check_padding(root: Op, alignments: impl Iterator<Item = u32>) -> Result<()> {
    // No real blob asks for more than a page.
    const PAGE: u32 = 1 << 16;
    let padding: u64 = alignments.filter(|&alignment| alignment > PAGE).map(u64::from).sum();
    if padding > REPEAT_ALLOWANCE {
        return Err(root.error(format_args!(
            "aligning its resources would take more than the limit of {REPEAT_ALLOWANCE} bytes"
        )));
    }
    Ok(())
}

fn bytes_in_full(splat: &Tensor) -> u64 {
    (splat.len() as u64).saturating_mul(splat.element_type().width() as u64)
}

/// Adds up the bytes that an output spends on what the module holds only once.
struct Repeats {
    format: &'static str,
    limit: u64,
    bytes: u64,
    /// The addresses of the constants and resources so far.
    seen_data: HashSet<usize>,
    type_lengths: HashMap<Type, u64>,
    location_lengths: HashMap<Location, u64>,
}

impl Repeats {
    fn new(source: &Source, format: &'static str) -> Self {
        Self {
            format,
            limit: REPEAT_ALLOWANCE + GROWTH * source.text().len() as u64,
            bytes: 0,
            seen_data: HashSet::default(),
            type_lengths: HashMap::default(),
            location_lengths: HashMap::default(),
        }
    }

    fn add(&mut self, bytes: u64) {
        if bytes > NEGLIGIBLE {
            self.bytes = self.bytes.saturating_add(bytes);
        }
    }

    /// The first use of any data is free.
    fn add_data(&mut self, elements: &Arc<Elements>, bytes: u64) {
        let address = match elements.resource() {
            Some(resource) => Arc::as_ptr(resource).addr(),
            None => Arc::as_ptr(elements).addr(),
        };
        if bytes > NEGLIGIBLE && !self.seen_data.insert(address) {
            self.add(bytes);
        }
    }

    fn add_type(&mut self, ty: &Type) {
        let measure = || Attr::Type(ty.clone()).to_text().len() as u64;
        let length = match ty.fixed_text() {
            Some(text) => text.len() as u64,
            None => *self.type_lengths.entry(ty.clone()).or_insert_with(measure),
        };
        self.add(length);
    }

    /// Those of `op` and of its blocks' arguments.
    fn add_locations(&mut self, op: Op) -> Result<()> {
        let module = op.module;
        let arguments = module.blocks_in(op.id).flat_map(|block| module.argument_origins(block));
        for origin in arguments.chain([&module[op.id].origin]) {
            let length = origin.location.as_ref().map_or(0, |it| self.location_length(it));
            self.add(length);
        }
        self.check(op, "locations", "the pass `strip-debuginfo` drops the locations")
    }

    fn location_length(&mut self, location: &Location) -> u64 {
        if let Some(&known) = self.location_lengths.get(location) {
            return known;
        }
        let inner = match location.kind() {
            LocationKind::Unknown | LocationKind::Input(_) => 0,
            LocationKind::File { name, .. } => name.len() as u64,
            LocationKind::Named(name, child) => {
                self.location_length(child).saturating_add(name.len() as u64)
            }
            LocationKind::CallSite { callee, caller } => {
                self.location_length(callee).saturating_add(self.location_length(caller))
            }
            LocationKind::Fused { metadata, parts } => {
                let own = metadata.as_ref().map_or(0, |attr| attr.to_text().len() as u64);
                parts.iter().map(|part| self.location_length(part)).fold(own, u64::saturating_add)
            }
        };
        let length = inner.saturating_add(LOCATION_OVERHEAD);
        // A short one is as quick to measure again as to look up.
        if length > NEGLIGIBLE {
            self.location_lengths.insert(location.clone(), length);
        }
        length
    }

    fn check(&self, op: Op, what: &str, advice: &str) -> Result<()> {
        if self.bytes > self.limit {
            Err(self.refusal(op, what).note(None, advice))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn refusal(&self, op: Op, what: &str) -> Diagnostic {
        let Self { format, limit, .. } = self;
        op.error(format_args!(
            "{format} repeats shared {what} at each op, which would take more than the limit of \
             {limit} bytes"
        ))
    }
}
