//! The tables of regions and blocks.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::file::{Offset, Value};
use super::names::{Names, interface_names, split_name};
use super::operators::Operator;
use super::refusals::{self, no_place};
use super::tensors::{Declaration, data_of};
use super::writer::{Variable, Writer};
use crate::diagnostic::{Result, Setting};
use crate::dialect::{self, Op, OpKind, Param};
use crate::formats::flatbuffer::schema::{self, block, operator, region};
use crate::ir::{Attr, BlockId, ValueId};

/// The tables of names and locations must leave room in a flatbuffer's 2 GB.
const MOST_TABLE_BYTES: usize = 1 << 30;

/// The lists of a block that is being written.
#[derive(Default)]
struct Block {
    names: Names,
    /// The string of each value's name.
    strings: HashMap<ValueId, Offset>,
    operators: Vec<Offset>,
    tensors: Vec<Offset>,
    shapes: Vec<Offset>,
}

impl Block {
    fn strings_of<'m>(&self, values: impl Iterator<Item = dialect::Value<'m>>) -> Vec<Offset> {
        values.map(|value| self.strings[&value.id]).collect()
    }
}

impl<'m> Writer<'m> {
    /// The name of an input or an output goes before that of a variable's tensor.
    pub fn declare_variables(&mut self, functions: &[Op]) -> Result<()> {
        let interface = functions.iter().flat_map(|&function| interface_names(function));
        let mut names = Names::with_taken(interface);
        for op in self.module.ops().filter(|op| op.kind() == OpKind::Variable) {
            let symbol = op.symbol().unwrap_or_default();
            let given = op.origin().location.as_ref().and_then(split_name).map(|(name, _)| name);
            let tensor_name =
                names.unique(&given.unwrap_or(format!("Variable_{}", self.variables.len())));
            let name = self.file.string(&tensor_name);
            let ty =
                &op.variable_type().ok_or_else(|| no_place(op, "a variable without a type"))?;
            let data = op.attr(Param::InitialValue).map(|value| data_of(op, value)).transpose()?;
            if data.as_ref().is_some_and(|data| ty.static_shape().as_deref() != Some(data.shape()))
            {
                return Err(no_place(op, "an initial value of another shape"));
            }
            let tensor = self.tensor(Declaration { op, name, ty, data, variable: Some(symbol) })?;
            self.variables.entry(symbol).or_insert(Variable { tensor_name, name, tensor });
        }
        Ok(())
    }

    /// Each function is a block. The first is the entry, and so its region comes first.
    pub fn regions_of_functions(&mut self, functions: &[Op<'m>]) -> Result<Vec<Offset>> {
        let mut regions: IndexMap<&[u8], Vec<Offset>> = IndexMap::new();
        let mut block_names = Names::default();
        for (index, &function) in functions.iter().enumerate() {
            let symbol = String::from_utf8_lossy(function.symbol().unwrap_or_default());
            let name = block_names.unique(if index == 0 { schema::ENTRY } else { &symbol });
            let body = function.body(0).expect("the function has one block");
            let block = self.block(function, body, &name)?;
            regions.entry(region_of(function)).or_default().push(block);
        }
        Ok(regions.iter().map(|(name, blocks)| self.region(name, blocks)).collect())
    }

    fn region(&mut self, name: &[u8], blocks: &[Offset]) -> Offset {
        let fields = [
            (region::NAME, Value::Offset(self.file.string(name))),
            (region::BLOCKS, self.file.list(blocks)),
        ];
        self.file.table(fields)
    }

    /// Writes `body`, which is a block of `owner`.
    fn block(&mut self, owner: Op<'m>, body: BlockId, name: &str) -> Result<Offset> {
        let module = self.module;
        let is_function = owner.kind() == OpKind::Function;
        let terminator = module.op(module.last_op(body).expect("the block has a terminator"));
        if !matches!(terminator.kind(), OpKind::Return | OpKind::Yield) {
            return Err(refusals::of_op(terminator));
        }
        let mut names = Names::with_taken(self.variables.values().map(|it| it.tensor_name.clone()));
        let output_names =
            if is_function { names.assign_interface(owner, terminator) } else { Vec::new() };
        names.assign_rest(module, body);
        let is_entry = is_function && name == schema::ENTRY;
        let tensors = self.variables_of(body, is_entry);
        let mut block = Block { names, tensors, ..Block::default() };

        let arguments = module.arguments(body).iter().map(|&id| module.value(id));
        arguments.clone().try_for_each(|argument| self.declare(&mut block, owner, argument))?;
        for op in module.ops_in(body).map(|id| module.op(id)).filter(|op| op.id != terminator.id) {
            self.op(&mut block, op)?;
        }
        let mut outputs = block.strings_of(terminator.operands());
        for ((output, name), value) in
            outputs.iter_mut().zip(output_names).zip(terminator.operands())
        {
            if name != block.names.of(value.id) {
                *output = self.copy(&mut block, terminator, value, &name)?;
            }
        }

        let fields = [
            (block::NAME, Value::Offset(self.file.string(name))),
            (block::OPERATORS, self.file.list(&block.operators)),
            (block::TENSORS, self.file.list(&block.tensors)),
            (block::INPUTS, self.file.list(&block.strings_of(arguments))),
            (block::OUTPUTS, self.file.list(&outputs)),
            (block::SHAPES, self.file.list(&block.shapes)),
        ];
        Ok(self.file.table(fields))
    }

    /// The tensors of the variables that `body` uses, since the reference model rejects any other.
    /// The entry also declares those that no block uses.
    fn variables_of(&self, body: BlockId, is_entry: bool) -> Vec<Offset> {
        let module = self.module;
        let own = accessed_variables(module.ops_in(body).map(|id| module.op(id)));
        let all = is_entry.then(|| accessed_variables(module.ops()));
        let is_declared =
            |symbol| own.contains(symbol) || all.as_ref().is_some_and(|all| !all.contains(symbol));
        self.variables
            .iter()
            .filter(|&(&symbol, _)| is_declared(symbol))
            .map(|(_, it)| it.tensor)
            .collect()
    }

    /// Adds the tensor or the shape of `value`, which `op` defines.
    fn declare(&mut self, block: &mut Block, op: Op, value: dialect::Value) -> Result<()> {
        let name = self.file.string(block.names.of(value.id));
        block.strings.insert(value.id, name);
        let data = value.constant_attr().map(|attr| data_of(op, attr)).transpose()?;
        self.add_declaration(block, Declaration { op, name, ty: value.ty(), data, variable: None })
    }

    fn add_declaration(&mut self, block: &mut Block, declared: Declaration) -> Result<()> {
        match declared.ty.shape_length() {
            Some(length) => block.shapes.push(self.shape(declared, length)?),
            None => block.tensors.push(self.tensor(declared)?),
        }
        Ok(())
    }

    /// Gives a value a second name, for an output that is also an input or another output.
    fn copy(
        &mut self,
        block: &mut Block,
        op: Op,
        value: dialect::Value,
        name: &str,
    ) -> Result<Offset> {
        let name = self.file.string(name);
        self.add_declaration(
            block,
            Declaration { op, name, ty: value.ty(), data: None, variable: None },
        )?;
        let identity = Operator {
            kind: OpKind::Identity,
            attribute: Vec::new(),
            inputs: vec![block.strings[&value.id]],
            outputs: vec![name],
            location: None,
        };
        block.operators.push(self.operator(op, identity)?);
        Ok(name)
    }

    fn op(&mut self, block: &mut Block, op: Op<'m>) -> Result<()> {
        if op.kind() == OpKind::Variable {
            return Ok(());
        }
        if schema::op_code(op.kind()).is_none() {
            return Err(refusals::of_op(op));
        }
        if self.file.len() > MOST_TABLE_BYTES {
            return Err(no_place(op, "this many ops and locations")
                .advise("{} drops the locations", [Setting::Passes("strip-debuginfo")]));
        }
        op.results().try_for_each(|result| self.declare(block, op, result))?;
        let mut operator = Operator {
            kind: op.kind(),
            attribute: self.attribute_fields(op)?,
            inputs: block.strings_of(op.operands()),
            outputs: block.strings_of(op.results()),
            location: self.location_text(op, &block.names),
        };
        match op.kind() {
            OpKind::VariableRead => operator.inputs.push(self.variable(op)?),
            OpKind::VariableWrite => operator.outputs.push(self.variable(op)?),
            OpKind::CondIf => operator.attribute = self.nested_regions(op, ["then", "else"])?,
            OpKind::WhileLoop => operator.attribute = self.nested_regions(op, ["cond", "body"])?,
            _ => {}
        }
        block.operators.push(self.operator(op, operator)?);
        Ok(())
    }

    /// The name of the tensor that a read or a write is about.
    fn variable(&self, op: Op) -> Result<Offset> {
        let variable = op.symbol().and_then(|symbol| self.variables.get(symbol));
        variable
            .map(|it| it.name)
            .ok_or_else(|| op.error(format_args!("no variable is called {}", op.symbol_text())))
    }

    /// Writes the regions of a branch or a loop, and returns the fields that name them.
    fn nested_regions(
        &mut self,
        op: Op<'m>,
        roles: [&str; 2],
    ) -> Result<Vec<(schema::Field, Value)>> {
        let mut fields = Vec::new();
        for ((body, role), field) in self.module.blocks_in(op.id).zip(roles).zip(operator::REGIONS)
        {
            // Its place is taken before those of the regions inside it.
            let index = self.regions.len();
            self.regions.push(self.file.empty);
            let mut name = format!("{role}_{index}");
            while self.region_names.contains(name.as_bytes()) {
                name.push('_');
            }
            // The reference model looks for the region of that name, and Vela for the block.
            let block = self.block(op, body, &name)?;
            self.regions[index] = self.region(name.as_bytes(), &[block]);
            fields.push((field, Value::Offset(self.file.string(name))));
        }
        Ok(fields)
    }
}

/// The name of the region that holds `function`.
pub fn region_of(function: Op<'_>) -> &[u8] {
    let own = function.attrs().get(schema::REGION_ATTRIBUTE).and_then(Attr::as_text);
    own.unwrap_or(schema::ENTRY.as_bytes())
}

fn accessed_variables<'m>(ops: impl Iterator<Item = Op<'m>>) -> HashSet<&'m [u8]> {
    let accesses =
        ops.filter(|op| matches!(op.kind(), OpKind::VariableRead | OpKind::VariableWrite));
    accesses.filter_map(Op::symbol).collect()
}
