//! `view-op-graph`: the module as a Graphviz graph.

use std::fmt::Write;

use cranelift_entity::EntityRef;
use foldhash::HashMap;

use crate::diagnostic::{Source, printable};
use crate::dialect::{Family, Module, Op, OpKind, Value};
use crate::ir::{Attr, BlockId, Contents, Location, Resolver, ValueId};
use crate::passes::context::{Context, PassResult};

pub struct Options {
    /// Attributes are cut to this many characters.
    pub max_label_length: usize,
    pub shows_attrs: bool,
    pub shows_control_flow: bool,
    pub shows_data_flow: bool,
    pub shows_locations: bool,
    pub shows_types: bool,
}

/// A constant with more elements than this is a weight, whose values are not shown.
const MAX_ELEMENTS: usize = 16;

pub fn run(module: &mut Module, context: &mut Context, options: &Options) -> PassResult {
    let mut drawing = Drawing {
        options,
        names: context.names.printed.iter().map(|(name, id)| (*id, name.as_str())).collect(),
        source: context.names.source.as_deref(),
        out: &mut context.output,
        depth: 0,
    };
    drawing.open("digraph G");
    drawing.line("node [shape = box, style = \"rounded,filled\", fillcolor = white];");
    module.roots().into_iter().for_each(|root| drawing.op(module.op(root)));
    // An edge inside a cluster would pull both of its ends into it.
    module.ops().for_each(|op| drawing.edges(op));
    drawing.close();
    Ok(())
}

struct Drawing<'a> {
    options: &'a Options,
    names: HashMap<ValueId, &'a str>,
    source: Option<&'a Source>,
    out: &'a mut String,
    depth: usize,
}

impl Drawing<'_> {
    /// An op with regions is a cluster around its own node and its blocks.
    fn op(&mut self, op: Op) {
        let module = op.module;
        let label = self.label(op);
        let node = format!("{} [label = \"{label}\", fillcolor = {}];", op_node(op), colour(op));
        if module.blocks_in(op.id).next().is_none() {
            return self.line(&node);
        }
        self.open(&format!("subgraph cluster_{}", op_node(op)));
        self.line(&node);
        module.blocks_in(op.id).for_each(|block| self.block(module, block));
        self.close();
    }

    fn block(&mut self, module: &Module, block: BlockId) {
        self.open(&format!("subgraph cluster_block{}", block.index()));
        for &argument in module.arguments(block) {
            let argument = module.value(argument);
            let label = label(self.name_of(argument).into_iter().chain(self.type_of(argument)));
            self.line(&format!("{} [label = \"{label}\", shape = ellipse];", source(argument)));
        }
        module.ops_in(block).for_each(|op| self.op(module.op(op)));
        self.close();
    }

    fn edges(&mut self, op: Op) {
        if self.options.shows_data_flow {
            for (index, operand) in op.operands().enumerate() {
                let label = match op.operands().len() {
                    1 => String::new(),
                    _ => format!(" [label = \"{index}\"]"),
                };
                self.line(&format!("{} -> {}{label};", source(operand), op_node(op)));
            }
        }
        if self.options.shows_control_flow
            && let Some(next) = op.module.next_op(op.id)
        {
            let next = op_node(op.module.op(next));
            self.line(&format!("{} -> {next} [style = dashed];", op_node(op)));
        }
    }

    fn label(&self, op: Op) -> String {
        let attrs = op.attrs().iter().filter(|_| self.options.shows_attrs);
        let attrs = attrs.map(|(name, attr)| format!("{name}: {}", self.summary(attr)));
        let types = op.results().filter_map(|result| self.type_of(result));
        label([self.heading(op)].into_iter().chain(attrs).chain(types).chain(self.location(op)))
    }

    /// As the op's line starts in the text: `%3 = tosa.add`.
    fn heading(&self, op: Op) -> String {
        let results: Vec<_> = op.results().filter_map(|result| self.name_of(result)).collect();
        if results.is_empty() {
            op.name().into()
        } else {
            format!("{} = {}", results.join(", "), op.name())
        }
    }

    fn name_of(&self, value: Value) -> Option<String> {
        self.names.get(&value.id).map(|&name| name.into())
    }

    /// What its `loc(…)` says, or else its place in the input.
    fn location(&self, op: Op) -> Option<String> {
        // A module that the file leaves out has no place in it.
        let is_implicit = op.origin().location == Some(Location::whole_input());
        if !self.options.shows_locations || is_implicit {
            return None;
        }
        Resolver::new(self.source).resolve(&op.origin().location()).summary()
    }

    /// Never cut short, since shapes are what one looks at a graph for.
    fn type_of(&self, value: Value) -> Option<String> {
        self.options.shows_types.then(|| value.ty().to_string())
    }

    fn summary(&self, attr: &Attr) -> String {
        let is_weight = attr.as_elements().is_some_and(|elements| match &elements.contents {
            Contents::Dense(tensor) => tensor.as_splat().is_none() && tensor.len() > MAX_ELEMENTS,
            _ => true,
        });
        let text = if is_weight { "(elided)".into() } else { attr.to_string() };
        match text.char_indices().nth(self.options.max_label_length) {
            Some((end, _)) if !is_weight => format!("{}...", &text[..end]),
            _ => text,
        }
    }

    fn open(&mut self, heading: &str) {
        self.line(&format!("{heading} {{"));
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    fn line(&mut self, text: &str) {
        let _ = writeln!(self.out, "{:indent$}{text}", "", indent = 2 * self.depth);
    }
}

fn op_node(op: Op) -> String {
    format!("op{}", op.id.index())
}

fn source(value: Value) -> String {
    value.op().map_or_else(|| format!("value{}", value.id.index()), op_node)
}

fn colour(op: Op) -> &'static str {
    match op.family() {
        Family::Constant | Family::Shape => "gray92",
        Family::Layout => "lightyellow",
        Family::Unary | Family::Broadcast => "honeydew",
        _ if op.def().is_tosa() && op.kind() != OpKind::Yield => "lightblue",
        _ => "white",
    }
}

/// Left-aligned lines, with nothing in them that Graphviz would act on.
fn label(lines: impl Iterator<Item = String>) -> String {
    let escape = |line: String| {
        printable(&line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;") + r"\l"
    };
    lines.map(escape).collect()
}
