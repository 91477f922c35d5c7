//! How the ops of the `affine` dialect write a map together with its operands.

use super::affine::Variables;
use super::ops::OpState;
use super::scopes::Reference;
use super::{Few, Parser, tokens};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::dialect::OpKind;
use crate::ir::{AffineExpr, AffineMap, Attr, Origin, Type};
use crate::tensor::ElementType;

/// A map, and the values of its dimensions and then of its symbols.
pub(super) type Applied<'s> = (Attr, Few<Reference<'s>>);

impl<'s> Parser<'s> {
    /// `#map(%i, %j)[%n]`.
    pub(super) fn applied_map(&mut self) -> Result<Applied<'s>> {
        let position = self.position();
        let attr = self.attr()?;
        let Attr::Affine(map) = &attr else {
            return Err(Diagnostic::new(position, format!("expected an affine map, found {attr}")));
        };
        let mut operands: Few<_> = self.list("()", Self::reference)?;
        let dims = operands.len();
        if self.peek() == Some(b'[') {
            self.list_into("[]", &mut operands, Self::reference)?;
        }
        if (dims, operands.len() - dims) != (map.dims, map.symbols) {
            let [dims, symbols] = [counted(map.dims, "dimension"), counted(map.symbols, "symbol")];
            return Err(Diagnostic::new(position, format!("this map takes {dims} and {symbols}")));
        }
        Ok((attr, operands))
    }

    /// `[%i * 2, symbol(%n)]`.
    pub(super) fn subscripts(&mut self) -> Result<Applied<'s>> {
        let mut variables = Variables::Values(Default::default());
        let results = self.list("[]", |parser| parser.sum(&mut variables))?;
        let Variables::Values([dims, symbols]) = variables else {
            unreachable!("it keeps its kind")
        };
        let map = AffineMap { dims: dims.len(), symbols: symbols.len(), results, equalities: None };
        Ok((map.into(), dims.into_iter().chain(symbols).collect()))
    }

    /// A number, a value, or a map. One of several results has `keyword` before it.
    fn bound(&mut self, keyword: &str) -> Result<Applied<'s>> {
        self.eat_word(keyword);
        match self.peek() {
            Some(b'%') => {
                let map = AffineMap { symbols: 1, ..AffineMap::new(0, [AffineExpr::Symbol(0)]) };
                Ok((map.into(), [self.reference()?].into_iter().collect()))
            }
            Some(b'0'..=b'9' | b'-') => {
                let number = AffineExpr::Constant(self.token("a bound", tokens::integer)?);
                Ok((AffineMap::new(0, [number]).into(), Few::new()))
            }
            _ => self.applied_map(),
        }
    }

    /// `%i = 0 to %n step 2 iter_args(%x = %y) -> (types) {…}`. Returns the operands of each bound,
    /// and the initial values.
    pub(super) fn affine_loop(&mut self, state: &mut OpState) -> Result<[Few<Reference<'s>>; 3]> {
        let mut names = vec![self.value_name()?];
        self.expect("=")?;
        let (lower_map, lower) = self.bound("max")?;
        self.expect_word("to")?;
        let (upper_map, upper) = self.bound("min")?;
        let step = if self.eat_word("step") { self.token("a step", tokens::integer)? } else { 1 };
        state.attrs.set("lowerBoundMap", lower_map);
        state.attrs.set("upperBoundMap", upper_map);
        state.attrs.set("step", Attr::int(ElementType::Index, step));

        let mut initial = Vec::new();
        if self.eat_word("iter_args") {
            let carried;
            (carried, initial) = self.assignments()?;
            names.extend(carried);
            state.results = self.optional_results()?;
        }
        let types = [&[Type::from(ElementType::Index)], &state.results[..]].concat();
        let body = self.region_with(state, &names, &types)?;
        self.imply_yield(OpKind::AffineYield, body, Origin::at(state.position));
        state.regions.push(body);
        Ok([lower, upper, initial.into()])
    }
}
