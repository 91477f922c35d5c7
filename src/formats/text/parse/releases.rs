//! What a parsed module says about its release, and the last step of reading, which gives each op one.

use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{Markers, Module, Op, OpKind, Param, Release, Releases, Slot, sizes};
use crate::formats::reading::drop_defaults;
use crate::formats::text::syntax::{self, Form};
use crate::ir::{Attr, Elements, OpId};
use crate::tensor::{ElementType, Tensor};

/// A module whose release is not decided yet.
#[derive(Clone)]
pub struct Parsed {
    pub module: Module,
    pub spellings: Vec<Spelling>,
    pub data_markers: Vec<Marker>,
    /// Its first block-scaled type. An older release's verifier would have no rules for that.
    pub block_scaled: Option<Marker>,
    /// Whether `i1` data was read as bits where LLVM 23 and later would mean a byte.
    pub guessed_at_bools: bool,
    /// The first release that has all its types, attributes and locations.
    pub oldest_reader: Release,
}

/// Something in the text that only some releases write.
#[derive(Clone, Copy)]
pub struct Marker {
    pub position: Position,
    pub what: &'static str,
    pub releases: Releases,
}

/// How an op that differs between releases was written. For most ops it says enough, so that the graph need not be read.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub op: OpId,
    pub kind: OpKind,
    /// The releases that have its name.
    pub named_in: Releases,
    pub is_custom: bool,
    /// Those in which its name and syntax exist.
    pub releases: Releases,
}

impl Spelling {
    pub fn name(&self) -> &'static str {
        let def = self.kind.def();
        self.named_in.iter().next().map_or(def.name, |release| def.name_in(release))
    }
    pub fn is_tosa(&self) -> bool {
        self.kind.def().is_tosa()
    }
    fn is_custom_variable(&self) -> bool {
        self.is_custom && self.kind == OpKind::Variable
    }
}

impl Parsed {
    pub fn markers(&self, spelling: &Spelling) -> Markers {
        // A variable's text is the same in all releases, though its attributes are not.
        if !spelling.kind.def().has_markers() || spelling.is_custom_variable() {
            return Markers { possible: spelling.releases, likely: spelling.releases };
        }
        self.module.op(spelling.op).markers(spelling.releases)
    }

    /// Those of each of its spellings.
    pub fn all_markers(&self) -> Vec<Markers> {
        const RUN: usize = 1024;
        let any = Markers { possible: Releases::ALL, likely: Releases::ALL };
        let mut all = vec![any; self.spellings.len()];
        self.module.workspace.each_chunk(&mut all, RUN, self.module.walk_work(), |(), run, out| {
            let spellings = &self.spellings[run * RUN..];
            out.iter_mut().zip(spellings).for_each(|(out, it)| *out = self.markers(it));
        });
        all
    }

    /// Reads every TOSA op as one of `release`.
    pub fn into_release(mut self, release: Release) -> Result<Module> {
        if let Some(Marker { position, what, .. }) =
            self.block_scaled.filter(|marker| !marker.releases.contains(release))
        {
            return Err(Diagnostic::new(position, format!("LLVM {release} has no {what}")));
        }
        self.label_all(release);
        let misspelled = self
            .spellings
            .iter()
            .find(|spelling| spelling.is_tosa() && !spelling.releases.contains(release));
        match misspelled {
            Some(spelling) => Err(self.misspelling(spelling, release)),
            None => Ok(self.finish(release)),
        }
    }

    /// Reads each op as one of the release that fits it and is nearest to `near`.
    pub fn into_mixed_releases(mut self, near: Release) -> Module {
        self.label_all(near);
        for spelling in self.spellings.iter().filter(|spelling| spelling.is_tosa()) {
            let op = self.module.op(spelling.op);
            // The custom form came a little before the attributes that go with it.
            let choices = [
                self.markers(spelling).likely,
                op.markers(op.def().releases).likely,
                op.def().releases,
            ];
            let fitting = choices.into_iter().find(|releases| !releases.is_empty());
            let release = fitting.and_then(|fitting| fitting.nearest_to(near)).unwrap_or(near);
            self.module[spelling.op].kind.release = release;
            // What a pass builds from an old op need not be valid in a newer release.
            self.module.release = self.module.release.min(release);
        }
        self.finish(near)
    }

    fn label_all(&mut self, release: Release) {
        if std::mem::replace(&mut self.module.release, release) == release {
            return;
        }
        for op in self.module.op_ids().into_iter().chain([self.module.root]) {
            self.module[op].kind.release = release;
        }
    }

    fn finish(mut self, release: Release) -> Module {
        for spelling in &self.spellings {
            // Files mix TOSA with other dialects of another age. Such an op keeps its own spelling.
            if !spelling.is_tosa()
                && let Some(own) = self.markers(spelling).likely.nearest_to(release)
            {
                self.module[spelling.op].kind.release = own;
            }
            if spelling.is_custom_variable() {
                lay_out_variable(&mut self.module, spelling.op);
            }
            drop_defaults(&mut self.module, spelling.op, spelling.kind);
        }
        self.module
    }

    fn misspelling(&self, spelling: &Spelling, release: Release) -> Diagnostic {
        let op = self.module.op(spelling.op);
        let name = spelling.name();
        let message = match op.def() {
            def if !def.releases.contains(release) => format!("LLVM {release} has no op {name}"),
            _ if !spelling.named_in.contains(release) => {
                format!("LLVM {release} calls {name} {}", op.name())
            }
            def if !syntax::custom_in(def.kind).contains(release) => {
                format!("LLVM {release} has {name} only in generic form")
            }
            _ if spelling.releases.is_empty() => format!("no release writes {name} in this way"),
            _ => format!("{name} is written as in {}, not as in LLVM {release}", spelling.releases),
        };
        let error = Diagnostic::new(op.origin().position, message);
        let has_clauses = spelling.is_custom && matches!(syntax::form(op.kind()), Form::Functional);
        match clauses(op).filter(|_| has_clauses && release == Release::Llvm24) {
            Some(clauses) => error.note(
                None,
                format!("LLVM 24 writes `{clauses}` after the operands, and not in `{{…}}`"),
            ),
            None => error,
        }
    }
}

/// The parameters of `op` as LLVM 24 writes them, such as `axis(1)`. `None` if it has none.
fn clauses(op: Op) -> Option<String> {
    let clause = |slot: &Slot| {
        let name = slot.attr_name()?;
        Some(match op.attrs().get(name)? {
            Attr::Number(number) => format!("{name}({number})"),
            Attr::Case(case) => format!("{name}<{}>", case.name()),
            _ if slot.enumeration().is_some() => format!("{name}<…>"),
            _ => format!("{name}(…)"),
        })
    };
    let clauses: Vec<_> = op.def().slots(Release::Llvm24).filter_map(clause).collect();
    Some(clauses.join(" ")).filter(|text| !text.is_empty())
}

/// The custom form was read into `sym_name` and a whole tensor `type`.
fn lay_out_variable(module: &mut Module, id: OpId) {
    let op = module.op(id);
    let slot = |param| op.def().slots(op.release()).find(|slot| slot.param == param);
    let name = slot(Param::SymName);
    let shape = slot(Param::VarShape);
    let ty = op.variable_type();

    if let (Some(slot), Some(symbol)) = (name, module.remove_attr(id, "sym_name")) {
        module.set_attr(id, slot.name, symbol);
    }
    if let (Some(slot), Some(ty)) = (shape, ty)
        && let Some(dims) = ty.dims()
    {
        module.set_attr(
            id,
            slot.name,
            Elements::dense(Tensor::from_ints(ElementType::Index, &sizes(dims))).into(),
        );
        module.set_attr(id, "type", Attr::Type(ty.element().clone()));
    }
}
