//! Writes a function op by op, and remembers the values that later ops can use.

use fastrand::Rng;
use tosa_opt::Release;

use crate::numbers::{Element, is_float, literal, special_values};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flavor {
    /// Every op, and special values in constants too.
    Wild,
    /// Small constants and exact arithmetic, on which reassociating or narrowing changes nothing.
    Tame,
}

#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub element: Element,
    /// Its sizes at run time, of which `ty` may hide some.
    pub shape: Vec<usize>,
    pub ty: String,
}

impl Value {
    pub fn count(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn ty_with_open_size(&self, axis: usize) -> String {
        let mut sizes: Vec<_> = self.shape.iter().map(usize::to_string).collect();
        sizes[axis] = "?".into();
        format!("tensor<{}x{}>", sizes.join("x"), self.element)
    }
}

pub fn tensor(shape: &[usize], element: Element) -> String {
    format!("tensor<{}{element}>", shape.iter().map(|size| format!("{size}x")).collect::<String>())
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `%0, %1` and `type, type`.
pub fn names_and_types(values: &[&Value]) -> (String, String) {
    (list(values.iter().map(|value| &value.name)), list(values.iter().map(|value| &value.ty)))
}

pub struct Builder {
    pub rng: Rng,
    pub flavor: Flavor,
    release: Release,
    pub parameters: Vec<Value>,
    pub body: String,
    /// The functions that `body` calls.
    pub callees: String,
    /// The data values in scope, oldest first.
    pub values: Vec<Value>,
    /// Each element of the constants so far.
    pub constants: Vec<(Element, f64)>,
    names: usize,
}

impl Builder {
    pub fn new(seed: u64, release: Release) -> Self {
        let mut rng = Rng::with_seed(seed);
        let flavor = if rng.u8(..8) < 3 { Flavor::Tame } else { Flavor::Wild };
        Self {
            rng,
            flavor,
            release,
            parameters: Vec::new(),
            body: String::new(),
            callees: String::new(),
            values: Vec::new(),
            constants: Vec::new(),
            names: 0,
        }
    }

    pub fn is_tame(&self) -> bool {
        self.flavor == Flavor::Tame
    }

    fn is_legacy(&self) -> bool {
        self.release == Release::Llvm19
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    pub fn any_shape(&mut self) -> Vec<usize> {
        (0..self.pick(&[0, 1, 2, 2, 3, 3, 4, 4, 4, 4])).map(|_| self.rng.usize(1..=4)).collect()
    }

    pub fn any_element(&mut self) -> Element {
        match self.flavor {
            Flavor::Wild => {
                self.pick(&["f32", "f32", "f32", "f16", "bf16", "i32", "i32", "i16", "i8", "i1"])
            }
            Flavor::Tame => self.pick(&["f32", "f32", "f64", "i32", "i64"]),
        }
    }

    pub fn ordinary_number(&mut self, element: Element) -> f64 {
        match element {
            "i1" => self.rng.u8(..2).into(),
            "i8" if self.one_in(4) => self.rng.i8(..).into(),
            _ if !is_float(element) => self.rng.i8(-4..=4).into(),
            _ if !self.is_tame() && self.one_in(2) => self.rng.f64() * 6.0 - 3.0,
            _ => f64::from(self.rng.i8(-4..=4)) / 2.0,
        }
    }

    /// For a constant. An extreme `i32` is rare, since it overflows whatever the arguments are.
    pub fn number(&mut self, element: Element) -> f64 {
        let rarity = if element == "i32" { 60 } else { 10 };
        if !self.is_tame() && self.one_in(rarity) {
            self.pick(&special_values(element))
        } else {
            self.ordinary_number(element)
        }
    }

    /// A value that nothing defines yet. Now and then its type leaves a size open.
    pub fn value(&mut self, shape: &[usize], element: Element) -> Value {
        let mut value = self.static_value(shape, element);
        if !shape.is_empty() && self.one_in(12) {
            value.ty = value.ty_with_open_size(self.rng.usize(..shape.len()));
        }
        value
    }

    /// A new argument of the function.
    pub fn parameter(&mut self, shape: &[usize], element: Element) -> Value {
        let value = self.value(shape, element);
        self.parameters.push(value.clone());
        value
    }

    pub fn static_parameter(&mut self, shape: &[usize], element: Element) -> Value {
        let value = self.static_value(shape, element);
        self.parameters.push(value.clone());
        value
    }

    pub fn static_value(&mut self, shape: &[usize], element: Element) -> Value {
        self.names += 1;
        Value {
            name: format!("%v{}", self.names),
            element,
            shape: shape.into(),
            ty: tensor(shape, element),
        }
    }

    pub fn define(&mut self, result: Value, text: &str) -> Value {
        self.body += &format!("  {} = {text}\n", result.name);
        result
    }

    pub fn op(
        &mut self,
        name: &str,
        operands: &[&Value],
        attributes: &str,
        shape: &[usize],
        element: Element,
    ) -> Value {
        let result = self.value(shape, element);
        self.op_giving(name, operands, attributes, result)
    }

    pub fn static_op(
        &mut self,
        name: &str,
        operands: &[&Value],
        attributes: &str,
        shape: &[usize],
        element: Element,
    ) -> Value {
        let result = self.static_value(shape, element);
        self.op_giving(name, operands, attributes, result)
    }

    /// In the generic form, which all releases share.
    pub fn op_giving(
        &mut self,
        name: &str,
        operands: &[&Value],
        attributes: &str,
        result: Value,
    ) -> Value {
        let (names, types) = names_and_types(operands);
        let text =
            format!("\"tosa.{name}\"({names}) {{{attributes}}} : ({types}) -> {}", result.ty);
        self.define(result, &text)
    }

    /// An op whose result is like its first operand.
    pub fn like(&mut self, name: &str, operands: &[&Value], attributes: &str) -> Value {
        self.op(name, operands, attributes, &operands[0].shape, operands[0].element)
    }

    pub fn constant_of(&mut self, shape: &[usize], element: Element, numbers: &[f64]) -> Value {
        self.constants.extend(numbers.iter().map(|&number| (element, number)));
        let literals: Vec<_> = numbers.iter().map(|&number| literal(number, element)).collect();
        let result = self.static_value(shape, element);
        let ty = &result.ty;
        let data = nested(&literals, if numbers.len() == 1 { &[] } else { shape });
        let name = if self.is_legacy() { "value" } else { "values" };
        let text = if self.one_in(12) {
            format!("arith.constant dense<{data}> : {ty}")
        } else {
            format!("\"tosa.const\"() <{{{name} = dense<{data}> : {ty}}}> : () -> {ty}")
        };
        self.define(result, &text)
    }

    /// Often a splat of zero or one, which is what most identities look for.
    pub fn constant(&mut self, shape: &[usize], element: Element) -> Value {
        let numbers = match self.rng.u8(..8) {
            0 => vec![0.0],
            1 => vec![1.0],
            2 => vec![self.number(element)],
            _ => (0..shape.iter().product()).map(|_| self.number(element)).collect(),
        };
        self.constant_of(shape, element, &numbers)
    }

    /// A constant that broadcasts to `x`, and whose elements are all `number`.
    pub fn splat_for(&mut self, x: &Value, number: f64) -> Value {
        let shape = if self.one_in(4) { x.shape.clone() } else { vec![1; x.shape.len()] };
        self.constant_of(&shape, x.element, &[number])
    }

    pub fn scalar(&mut self, element: Element, number: f64) -> Value {
        self.constant_of(&[1], element, &[number])
    }

    pub fn zero_point(&mut self, element: Element) -> Value {
        let number = if element == "i8" && self.one_in(2) { self.number(element) } else { 0.0 };
        self.scalar(element, number)
    }

    pub fn shape(&mut self, sizes: &[usize]) -> Value {
        self.signed_shape(&sizes.iter().map(|&size| size as i64).collect::<Vec<_>>())
    }

    pub fn signed_shape(&mut self, sizes: &[i64]) -> Value {
        let rank = sizes.len();
        let data = if sizes.is_empty() { String::new() } else { format!("{sizes:?}") };
        let values = format!("values = dense<{data}> : tensor<{rank}xindex>");
        let result = self.shape_value(rank);
        self.op_giving("const_shape", &[], &values, result)
    }

    /// A shape that nothing defines yet.
    pub fn shape_value(&mut self, rank: usize) -> Value {
        Value { ty: format!("!tosa.shape<{rank}>"), ..self.static_value(&[], "index") }
    }

    /// A value that broadcasts to `shape`: an earlier one, or a new constant.
    pub fn partner(&mut self, shape: &[usize], element: Element) -> Value {
        let fits = |value: &&Value| {
            value.element == element
                && value.shape.len() == shape.len()
                && value.shape.iter().zip(shape).all(|(&size, &full)| size == full || size == 1)
        };
        let earlier: Vec<_> = self.values.iter().filter(fits).cloned().collect();
        if !earlier.is_empty() && self.one_in(2) {
            return self.pick(&earlier);
        }
        let dropped = if self.is_legacy() { self.rng.usize(..=shape.len()) } else { 0 };
        let shape: Vec<_> =
            shape[dropped..].iter().map(|&size| self.pick(&[size, size, 1])).collect();
        let constant = self.constant(&shape, element);
        self.values.push(constant.clone());
        constant
    }

    pub fn nan_mode(&mut self) -> &'static str {
        if self.is_legacy() {
            "unknown_attribute"
        } else if self.one_in(3) {
            "nan_mode = #tosa.nan_mode<IGNORE>"
        } else {
            "nan_mode = #tosa.nan_mode<PROPAGATE>"
        }
    }

    /// The text of the ops that `build` adds, and its result. They go out of scope.
    pub fn region(
        &mut self,
        values: Vec<Value>,
        build: impl FnOnce(&mut Self) -> Value,
    ) -> (String, Value) {
        let outer = (std::mem::take(&mut self.body), std::mem::replace(&mut self.values, values));
        let result = build(self);
        self.values = outer.1;
        (std::mem::replace(&mut self.body, outer.0), result)
    }
}

fn nested(literals: &[String], shape: &[usize]) -> String {
    let Some((size, inner)) = shape.split_first() else { return literals[0].clone() };
    format!("[{}]", list(literals.chunks(literals.len() / size).map(|row| nested(row, inner))))
}
