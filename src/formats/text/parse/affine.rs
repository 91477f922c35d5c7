//! `affine_map<…>` and `affine_set<…>`.

use super::scopes::Reference;
use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::shape::MAX_RANK;
use crate::ir::{AffineExpr, AffineMap, AffineOperator, Attr};

/// The dimensions and the symbols that an expression can use.
pub(super) enum Variables<'s> {
    /// Those that a map declares.
    Names([Vec<&'s [u8]>; 2]),
    /// Values, each of which becomes one where it first stands.
    Values([Vec<Reference<'s>>; 2]),
}

fn too_many_variables(position: Position) -> Diagnostic {
    let message = format!("there are more dimensions or symbols than the limit of {MAX_RANK}");
    Diagnostic::new(position, message)
}

impl<'s> Parser<'s> {
    pub(super) fn affine(&mut self, is_set: bool) -> Result<Attr> {
        let name = |parser: &mut Self| parser.token("a name", tokens::identifier);
        self.expect("<")?;
        let position = self.position();
        let names: [Vec<_>; 2] = [
            self.list("()", name)?,
            if self.peek() == Some(b'[') { self.list("[]", name)? } else { Vec::new() },
        ];
        if names.iter().any(|names| names.len() > MAX_RANK) {
            return Err(too_many_variables(position));
        }
        let [dims, symbols] = names.each_ref().map(Vec::len);
        let variables = &mut Variables::Names(names);
        self.expect(if is_set { ":" } else { "->" })?;
        let (mut results, mut equalities): (Vec<_>, Vec<_>) = self.list("()", |parser| {
            let left = parser.sum(variables)?;
            if is_set { parser.constraint(left, variables) } else { Ok((left, false)) }
        })?;
        self.expect(">")?;
        if is_set && results.is_empty() {
            (results, equalities) = (vec![AffineExpr::Constant(0)], vec![true]);
        }
        let map = AffineMap { dims, symbols, results, equalities: is_set.then_some(equalities) };
        Ok(Attr::Affine(map.into()))
    }

    /// The rest of a comparison, as a difference that is `== 0` if the flag is set and else `>= 0`.
    fn constraint(
        &mut self,
        left: AffineExpr,
        variables: &mut Variables<'s>,
    ) -> Result<(AffineExpr, bool)> {
        let relation = ["==", ">=", "<="].into_iter().find(|relation| self.eat(relation));
        let relation = relation.ok_or_else(|| self.expected("`==`, `>=` or `<=`"))?;
        let right = self.sum(variables)?;
        let (more, less) = if relation == "<=" { (right, left) } else { (left, right) };
        Ok((AffineExpr::binary(AffineOperator::Add, more, less.negated()), relation == "=="))
    }

    pub(super) fn sum(&mut self, variables: &mut Variables<'s>) -> Result<AffineExpr> {
        let mut sum = self.product(variables)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            let term = self.product(variables)?;
            sum = self.combine(
                AffineOperator::Add,
                sum,
                if sign == "-" { term.negated() } else { term },
            )?;
        }
        Ok(sum)
    }

    fn product(&mut self, variables: &mut Variables<'s>) -> Result<AffineExpr> {
        let mut product = self.factor(variables)?;
        loop {
            let word = if self.peek() == Some(b'*') {
                "*"
            } else {
                str::from_utf8(self.peek_word()).unwrap_or_default()
            };
            let Ok(operator) = word.parse() else { return Ok(product) };
            self.advance(word.len());
            let factor = self.factor(variables)?;
            product = self.combine(operator, product, factor)?;
        }
    }

    /// A long sum is a deep tree, so it counts as nesting.
    fn combine(
        &mut self,
        operator: AffineOperator,
        left: AffineExpr,
        right: AffineExpr,
    ) -> Result<AffineExpr> {
        let expr = AffineExpr::binary(operator, left, right);
        self.reach(expr.depth(), self.position()).map(|()| expr)
    }

    fn named_variable(&mut self, [dims, symbols]: &[Vec<&[u8]>; 2]) -> Option<AffineExpr> {
        let word = self.peek_word();
        let find = |names: &[&[u8]]| names.iter().position(|&name| name == word);
        let variable = find(dims).map(AffineExpr::Dim).or(find(symbols).map(AffineExpr::Symbol))?;
        self.advance(word.len());
        Some(variable)
    }

    /// `%i` or `symbol(%n)`.
    fn value_as_variable(
        &mut self,
        values: &mut [Vec<Reference<'s>>; 2],
    ) -> Result<Option<AffineExpr>> {
        let is_symbol = self.eat_word("symbol");
        let value = match self.peek() {
            _ if is_symbol => self.within("()", Self::reference)?,
            Some(b'%') => self.reference()?,
            _ => return Ok(None),
        };
        let known = &mut values[usize::from(is_symbol)];
        let index = known.iter().position(|it| (it.name, it.index) == (value.name, value.index));
        if index.is_none() && known.len() == MAX_RANK {
            return Err(too_many_variables(value.position));
        }
        let index = index.unwrap_or_else(|| {
            known.push(value);
            known.len() - 1
        });
        Ok(Some(if is_symbol { AffineExpr::Symbol(index) } else { AffineExpr::Dim(index) }))
    }

    fn factor(&mut self, variables: &mut Variables<'s>) -> Result<AffineExpr> {
        let variable = match variables {
            Variables::Names(names) => self.named_variable(names),
            Variables::Values(values) => self.value_as_variable(values)?,
        };
        if let Some(variable) = variable {
            return Ok(variable);
        }
        self.nested(|parser| match parser.peek() {
            Some(b'(') => parser.within("()", |parser| parser.sum(variables)),
            Some(b'-') if parser.eat("-") => parser.factor(variables).map(AffineExpr::negated),
            _ => parser
                .token("a dimension, a symbol or a number", tokens::integer)
                .map(AffineExpr::Constant),
        })
    }
}
