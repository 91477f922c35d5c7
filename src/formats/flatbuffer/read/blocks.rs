//! Builds ops from the operators of a block, and values from the names of its tensors.

use foldhash::{HashMap, HashSet};

use super::operators::{Operator, named, schedule};
use super::tables::{Table, Tables};
use super::tensors::{Declaration, Declarations, quoted};
use crate::diagnostic::{Position, Result, counted};
use crate::dialect::{Builder, Module, NewOp, OpKind, Param, sizes};
use crate::formats::flatbuffer::schema::{block, operator};
use crate::formats::reading::{MAX_NESTING, too_deep};
use crate::ir::{Attr, Attrs, BlockId, Elements, Location, OpId, Origin, ValueId};
use crate::tensor::{ElementType, Tensor};

pub struct BlockReader<'s> {
    pub tables: Tables<'s>,
    pub module: Module,
    /// The block of each region, by the names that ops know it under.
    blocks: HashMap<&'s [u8], Table>,
    /// The positions of the blocks that have been read.
    read_blocks: HashSet<Position>,
    /// The first declaration of each.
    variables: HashMap<&'s [u8], Declaration<'s>>,
    /// The block that is being read, after those around it.
    scopes: Vec<Scope<'s>>,
}

struct Scope<'s> {
    table: Table,
    block: BlockId,
    declared: Declarations<'s>,
    values: HashMap<&'s [u8], ValueId>,
}

fn origin(table: Table, location: Location) -> Origin {
    Origin { position: table.0, location: Some(location) }
}

fn origin_of(declared: &Declaration) -> Origin {
    origin(declared.table, named(declared.name, Location::unknown()))
}

impl<'s> BlockReader<'s> {
    pub fn new(tables: Tables<'s>, module: Module, blocks: HashMap<&'s [u8], Table>) -> Self {
        let (read_blocks, variables, scopes) = Default::default();
        Self { tables, module, blocks, read_blocks, variables, scopes }
    }

    pub fn has_read(&self, block: Table) -> bool {
        self.read_blocks.contains(&block.0)
    }

    /// Reads a block, which ends in a `terminator` of its outputs.
    pub fn block(&mut self, table: Table, terminator: OpKind) -> Result<BlockId> {
        if self.scopes.iter().any(|scope| scope.table.0 == table.0) {
            return Err(table.error("this block contains itself"));
        }
        // The module and the function count too.
        if self.scopes.len() + 2 >= MAX_NESTING {
            return Err(too_deep(table.0));
        }
        self.read_blocks.insert(table.0);
        let declared = self.declare(table)?;
        let operators = self.tables.operators(table)?;
        let order = schedule(&operators, &declared)?;
        let block = self.module.create_block();
        self.scopes.push(Scope { table, block, declared, values: HashMap::default() });

        for name in self.tables.strings(table, block::INPUTS)? {
            let declared = self.declared(name, table)?;
            self.check_has_no_data(&declared, "is an input")?;
            let argument =
                self.module.add_argument(block, declared.ty.clone(), origin_of(&declared));
            self.define(&declared, argument, table)?;
        }
        order.into_iter().try_for_each(|index| self.operator(&operators[index]))?;
        let outputs = self.tables.strings(table, block::OUTPUTS)?;
        let outputs = self.values(&outputs, table)?;
        self.keep_unused_data()?;
        self.builder(origin(table, Location::unknown())).insert(
            terminator,
            &outputs,
            &[],
            Attrs::default(),
        );
        self.scopes.pop();
        Ok(block)
    }

    fn declare(&mut self, table: Table) -> Result<Declarations<'s>> {
        let mut by_name = Declarations::default();
        for declared in self.tables.declarations(table, self.module.release)? {
            if let Some(variable) = declared.variable {
                match self.variables.get(variable).cloned() {
                    Some(first) => self.check_same_variable(&first, &declared)?,
                    None => self.declare_variable(variable, &declared)?,
                }
            }
            if let Some(other) = by_name.insert(declared.name, declared) {
                return Err(other
                    .table
                    .error(format!("two tensors are called {}", quoted(other.name))));
            }
        }
        Ok(by_name)
    }

    /// Only a constant or a variable has a place for data.
    fn check_has_no_data(&mut self, declared: &Declaration, role: &str) -> Result<()> {
        if declared.variable.is_none() && self.tables.has_data(declared)? {
            let name = quoted(declared.name);
            let message = format!("the tensor {name} {role}, and has data of its own as well");
            return Err(declared.table.error(message));
        }
        Ok(())
    }

    /// Makes a constant of each tensor that has data, and that no operator has named.
    fn keep_unused_data(&mut self) -> Result<()> {
        let Scope { declared, values, .. } = self.scope();
        let is_unused = |it: &&Declaration| it.variable.is_none() && !values.contains_key(it.name);
        let mut unused: Vec<_> = declared.values().filter(is_unused).cloned().collect();
        unused.sort_by_key(|declared| declared.name);
        for declared in unused {
            if self.tables.has_data(&declared)? {
                self.constant(&declared, origin_of(&declared))?;
            }
        }
        Ok(())
    }

    /// Every block that uses a variable declares it. A later one need not repeat its data.
    fn check_same_variable(&mut self, first: &Declaration, later: &Declaration) -> Result<()> {
        // Blocks may share the very table, and then its data is not read again.
        if first.table.0 == later.table.0 {
            return Ok(());
        }
        let mut is_same = first.ty == later.ty;
        if is_same && self.tables.has_data(later)? {
            is_same = self.tables.has_data(first)?
                && self.tables.constant(first)? == self.tables.constant(later)?;
        }
        if is_same {
            return Ok(());
        }
        let name = quoted(later.variable.unwrap_or_default());
        Err(later.table.error(format!("the variable {name} has two types or two initial values")))
    }

    fn declare_variable(&mut self, name: &'s [u8], declared: &Declaration<'s>) -> Result<()> {
        self.variables.insert(name, declared.clone());
        let ty = &declared.ty;
        let dims = ty
            .dims()
            .ok_or_else(|| declared.table.error(format!("a variable cannot be a {ty}")))?;
        let shape = Elements::dense(Tensor::from_ints(ElementType::Index, &sizes(dims)));
        let mut variable = variable_op(OpKind::Variable, name)
            .with(Param::VarShape, Attr::from(shape))
            .with(Param::Type, Attr::Type(ty.element().clone()));
        if self.tables.has_data(declared)? {
            let initial = Elements::of_type(ty, self.tables.constant(declared)?);
            variable = variable.with(Param::InitialValue, Attr::from(initial));
        }
        let body = self.module.op(self.module.root).body(0).expect("the module has a block");
        Builder::at(&mut self.module, body, None, origin_of(declared)).op(variable).map(drop)
    }

    fn scope(&mut self) -> &mut Scope<'s> {
        self.scopes.last_mut().expect("a block is being read")
    }

    /// Inserts at the end of the block.
    fn builder(&mut self, origin: Origin) -> Builder<'_> {
        let block = self.scope().block;
        Builder::at(&mut self.module, block, None, origin)
    }

    fn declared(&mut self, name: &[u8], user: Table) -> Result<Declaration<'s>> {
        let declared = self.scope().declared.get(name).cloned();
        declared
            .ok_or_else(|| user.error(format!("the block has no tensor called {}", quoted(name))))
    }

    fn values(&mut self, names: &[&[u8]], user: Table) -> Result<Vec<ValueId>> {
        names.iter().map(|name| self.value(name, user)).collect()
    }

    /// In drafts of 1.0, a block may use the tensors of those around it.
    fn value(&mut self, name: &[u8], user: Table) -> Result<ValueId> {
        let owner = self.scopes.iter().rfind(|scope| scope.declared.contains_key(name));
        if let Some(&value) = owner.and_then(|scope| scope.values.get(name)) {
            return Ok(value);
        }
        let declared = self.declared(name, user)?;
        if let Some(variable) = declared.variable {
            let read = variable_op(OpKind::VariableRead, variable).with_result(&declared.ty);
            return self.builder(origin(user, Location::unknown())).value(read);
        }
        if !self.tables.has_data(&declared)? {
            return Err(user.error(format!("no operator computes the tensor {}", quoted(name))));
        }
        self.constant(&declared, origin_of(&declared))
    }

    fn define(
        &mut self,
        declared: &Declaration<'s>,
        value: ValueId,
        producer: Table,
    ) -> Result<()> {
        if let Some(variable) = declared.variable {
            let write = NewOp {
                inputs: vec![value.into()],
                ..variable_op(OpKind::VariableWrite, variable)
            };
            return self.builder(origin(producer, Location::unknown())).op(write).map(drop);
        }
        match self.scope().values.insert(declared.name, value) {
            Some(_) => {
                Err(producer
                    .error(format!("the tensor {} is computed twice", quoted(declared.name))))
            }
            None => Ok(()),
        }
    }

    fn constant(&mut self, declared: &Declaration<'s>, origin: Origin) -> Result<ValueId> {
        let data = self.tables.constant(declared)?;
        let value = self.builder(origin).constant(data, &declared.ty);
        self.define(declared, value, declared.table).map(|()| value)
    }

    fn operator(&mut self, op: &Operator<'s>) -> Result<()> {
        let outputs = op.outputs.iter().map(|name| self.declared(name, op.table));
        let outputs: Vec<_> = outputs.collect::<Result<_>>()?;
        if !op.is_constant() {
            outputs.iter().try_for_each(|output| self.check_has_no_data(output, "is computed"))?;
        }
        let origin = origin(op.table, self.tables.location(op, &op.outputs)?);
        match (op.kind, &outputs[..]) {
            // Its tensor has said all.
            (OpKind::Variable, _) => Ok(()),
            // The data is the tensor's, so a second operator for it says nothing new.
            (OpKind::Const | OpKind::ConstShape, [output])
                if self.scope().values.contains_key(output.name)
                    && self.tables.has_data(output)? =>
            {
                Ok(())
            }
            (OpKind::Const | OpKind::ConstShape, [output]) => {
                self.constant(output, origin).map(drop)
            }
            (OpKind::Const | OpKind::ConstShape, _) => Err(op
                .table
                .error(format!("a constant cannot have {}", counted(outputs.len(), "output")))),
            (_, [output]) if self.is_variable_access(op, output) => {
                self.access_variable(op, output, origin)
            }
            _ => {
                let operands = self.values(&op.inputs, op.table)?;
                let input = operands.first().map(|&first| self.module.type_of(first));
                let attrs = self.tables.attributes(op, input, self.module.release)?;
                let types: Vec<_> = outputs.iter().map(|output| output.ty.clone()).collect();
                let id = self.builder(origin).insert(op.kind, &operands, &types, attrs);
                if op.kind.def().regions > 0 {
                    self.regions(op, id)?;
                }
                let mut results = self.module[id].results().zip(&outputs);
                results.try_for_each(|(result, output)| self.define(output, result, op.table))
            }
        }
    }

    /// Arm's tools write reads and writes as an `IDENTITY` from or to the variable's tensor.
    fn is_variable_access(&mut self, op: &Operator, output: &Declaration) -> bool {
        let &[input] = &op.inputs[..] else { return false };
        let reads = self.scope().declared.get(input).is_some_and(|it| it.variable.is_some());
        matches!(op.kind, OpKind::Identity | OpKind::VariableRead | OpKind::VariableWrite)
            && (reads || output.variable.is_some())
    }

    fn access_variable(
        &mut self,
        op: &Operator,
        output: &Declaration<'s>,
        origin: Origin,
    ) -> Result<()> {
        let value = self.value(op.inputs[0], op.table)?;
        self.define(output, value, op.table)?;
        let block = self.scope().block;
        let access = self.module.last_op(block).expect("a read or a write was built");
        if output.variable.is_some() {
            // The write has no result that would take a name.
            let location = self.tables.location(op, &[])?;
            self.module[access].origin.location = Some(location);
        } else {
            self.module.set_type(value, output.ty.clone());
            self.module[access].origin = origin;
        }
        Ok(())
    }

    fn regions(&mut self, op: &Operator, id: OpId) -> Result<()> {
        let attribute = self.tables.table(op.table, operator::ATTRIBUTE)?;
        let attribute =
            attribute.ok_or_else(|| op.table.error("a branch or a loop must name its regions"))?;
        for field in operator::REGIONS {
            let name = self.tables.bytes(attribute, field)?;
            let table = self.blocks.get(name).copied();
            let table = table
                .ok_or_else(|| attribute.error(format!("no region is called {}", quoted(name))))?;
            let block = self.block(table, OpKind::Yield)?;
            self.module.add_body(id, block);
        }
        Ok(())
    }
}

fn variable_op(kind: OpKind, name: &[u8]) -> NewOp {
    let params = vec![(Param::SymName, Attr::string(name).into())];
    NewOp { kind, inputs: Vec::new(), params, results: Vec::new(), extra_attrs: Attrs::default() }
}
