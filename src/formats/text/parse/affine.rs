//! `affine_map<…>` and `affine_set<…>`.

use super::{Parser, tokens};
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::shape::MAX_RANK;
use crate::ir::{AffineExpr, AffineMap, AffineOperator, Attr};

/// The names of the dimensions, and of the symbols.
type Names<'s> = [Vec<&'s [u8]>; 2];

impl<'s> Parser<'s> {
    pub(super) fn affine(&mut self, is_set: bool) -> Result<Attr> {
        let name = |parser: &mut Self| parser.token("a name", tokens::identifier);
        self.expect("<")?;
        let position = self.position();
        let names: Names = [
            self.list("()", name)?,
            if self.peek() == Some(b'[') { self.list("[]", name)? } else { Vec::new() },
        ];
        if names.iter().any(|names| names.len() > MAX_RANK) {
            let message =
                format!("there are more dimensions or symbols than the limit of {MAX_RANK}");
            return Err(Diagnostic::new(position, message));
        }
        self.expect(if is_set { ":" } else { "->" })?;
        let (mut results, mut equalities): (Vec<_>, Vec<_>) = self.list("()", |parser| {
            let left = parser.sum(&names)?;
            if is_set { parser.constraint(left, &names) } else { Ok((left, false)) }
        })?;
        self.expect(">")?;
        if is_set && results.is_empty() {
            (results, equalities) = (vec![AffineExpr::Constant(0)], vec![true]);
        }
        let map = AffineMap {
            dims: names[0].len(),
            symbols: names[1].len(),
            results,
            equalities: is_set.then_some(equalities),
        };
        Ok(Attr::Affine(map.into()))
    }

    /// The rest of a comparison, as a difference that is `== 0` if the flag is set and else `>= 0`.
    fn constraint(&mut self, left: AffineExpr, names: &Names) -> Result<(AffineExpr, bool)> {
        let relation = ["==", ">=", "<="].into_iter().find(|relation| self.eat(relation));
        let relation = relation.ok_or_else(|| self.expected("`==`, `>=` or `<=`"))?;
        let right = self.sum(names)?;
        let (more, less) = if relation == "<=" { (right, left) } else { (left, right) };
        Ok((AffineExpr::binary(AffineOperator::Add, more, less.negated()), relation == "=="))
    }

    fn sum(&mut self, names: &Names) -> Result<AffineExpr> {
        let mut sum = self.product(names)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            let term = self.product(names)?;
            sum = self.combine(
                AffineOperator::Add,
                sum,
                if sign == "-" { term.negated() } else { term },
            )?;
        }
        Ok(sum)
    }

    fn product(&mut self, names: &Names) -> Result<AffineExpr> {
        let mut product = self.factor(names)?;
        loop {
            let word = if self.peek() == Some(b'*') {
                "*"
            } else {
                str::from_utf8(self.peek_word()).unwrap_or_default()
            };
            let Ok(operator) = word.parse() else { return Ok(product) };
            self.advance(word.len());
            let factor = self.factor(names)?;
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

    fn factor(&mut self, names: &Names) -> Result<AffineExpr> {
        let word = self.peek_word();
        let find = |names: &[&[u8]]| names.iter().position(|&name| name == word);
        if let Some(variable) =
            find(&names[0]).map(AffineExpr::Dim).or(find(&names[1]).map(AffineExpr::Symbol))
        {
            self.advance(word.len());
            return Ok(variable);
        }
        self.nested(|parser| match parser.peek() {
            Some(b'(') => parser.within("()", |parser| parser.sum(names)),
            Some(b'-') if parser.eat("-") => parser.factor(names).map(AffineExpr::negated),
            _ => parser
                .token("a dimension, a symbol or a number", tokens::integer)
                .map(AffineExpr::Constant),
        })
    }
}
