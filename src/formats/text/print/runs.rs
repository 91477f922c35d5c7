//! Prints the ops of a large block in runs, several of them side by side.

use std::io::{self, Write};
use std::sync::Arc;

use super::Printer;
use crate::dialect::{Module, Op};
use crate::ir::text::Writer;
use crate::ir::{Attr, OpId, Resolver, Resource};

/// About how many bytes of text an op has, beside its data.
const OP_BYTES: usize = 100;
/// A run ends once it has about this many. An op that has more is streamed, and joins no run.
const RUN_BYTES: usize = 1 << 17;
/// How many runs are printed before they are written.
const BATCH: usize = 8;

#[derive(Default)]
struct Run {
    ops: Vec<OpId>,
    bytes: usize,
    text: Vec<u8>,
    resources: Vec<Arc<Resource>>,
}

impl Printer<'_, '_> {
    /// Each op on a line of its own.
    pub(super) fn lines(&mut self, ops: impl Iterator<Item = OpId>) -> io::Result<()> {
        if !self.may_split {
            return ops.into_iter().try_for_each(|op| self.line(op));
        }
        let mut batch: Vec<Run> = Vec::new();
        for op in ops {
            let Some(bytes) = light_size(self.module, op) else {
                self.write_runs(&mut batch)?;
                self.line(op)?;
                continue;
            };
            if batch.last().is_none_or(|run| run.bytes >= RUN_BYTES) {
                if batch.len() == BATCH {
                    self.write_runs(&mut batch)?;
                }
                let text = self.spare_texts.pop().unwrap_or_default();
                batch.push(Run { text, ..Run::default() });
            }
            let run = batch.last_mut().expect("a run is open");
            run.ops.push(op);
            run.bytes += bytes;
        }
        self.write_runs(&mut batch)
    }

    fn line(&mut self, op: OpId) -> io::Result<()> {
        self.start_line()?;
        self.op(self.module.op(op))?;
        self.out.put("\n")
    }

    /// Leaves `batch` empty.
    fn write_runs(&mut self, batch: &mut Vec<Run>) -> io::Result<()> {
        if let [only] = &batch[..] {
            only.ops.iter().try_for_each(|&op| self.line(op))?;
            batch.clear();
        }
        let Printer { module, source, options, names, indent, .. } = *self;
        let (style, aliases) = (self.out.style(), self.out.aliases());
        let work = batch.len() * RUN_BYTES;
        module.workspace.fill_chunks(batch, 1, work, |(), _, runs| {
            let Run { ops, bytes, text, resources } = &mut runs[0];
            text.reserve(*bytes);
            let out = &mut Writer::new(text, 1 << 12, style);
            out.use_aliases(aliases.clone());
            let locations = Resolver::new(Some(source));
            let mut printer = Printer {
                out,
                module,
                source,
                locations,
                options,
                names,
                indent,
                may_split: false,
                spare_texts: Vec::new(),
            };
            ops.iter().try_for_each(|&op| printer.line(op))?;
            *resources = out.take_resources();
            out.flush()
        })?;
        for mut run in batch.drain(..) {
            run.resources.iter().for_each(|resource| self.out.note_resource(resource));
            self.out.put(&run.text)?;
            run.text.clear();
            self.spare_texts.push(run.text);
        }
        Ok(())
    }
}

/// About how long the text of `op` is, unless that is more than a run's.
fn light_size(module: &Module, op: OpId) -> Option<usize> {
    let mut bytes = own_size(module.op(op));
    for inner in module.blocks_in(op).flat_map(|block| module.ops_in(block)) {
        bytes = bytes.saturating_add(light_size(module, inner)?);
        if bytes > RUN_BYTES {
            return None;
        }
    }
    (bytes <= RUN_BYTES).then_some(bytes)
}

fn own_size(op: Op) -> usize {
    let inline = op.module[op.id]
        .all_attrs()
        .filter_map(Attr::as_elements)
        .filter(|it| it.resource().is_none());
    inline.fold(OP_BYTES, |bytes, elements| {
        bytes.saturating_add(elements.stored_bytes().saturating_mul(2))
    })
}
