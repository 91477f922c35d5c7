//! Writes a function op by op, and remembers the values that later ops can use.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flavor {
    /// Every op, with NaN, infinity and `-0.0`.
    Wild,
    /// Small numbers and exact arithmetic, on which reassociating or narrowing changes nothing.
    Tame,
    /// LLVM 19, with operands of different ranks.
    Legacy,
}

pub type Element = &'static str;

#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub element: Element,
    /// Its sizes at run time, of which `ty` may hide some.
    pub shape: Vec<usize>,
    pub ty: String,
}

pub fn is_float(element: Element) -> bool {
    element.contains('f')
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
    pub body: String,
    /// The functions that `body` calls.
    pub callees: String,
    /// The data values in scope, oldest first.
    pub values: Vec<Value>,
    names: usize,
}

impl Builder {
    pub fn new(seed: u64, flavor: Flavor) -> Self {
        let (body, callees) = Default::default();
        Self { rng: Rng::with_seed(seed), flavor, body, callees, values: Vec::new(), names: 0 }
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
            Flavor::Legacy => self.pick(&["f32", "i32"]),
        }
    }

    pub fn number(&mut self, element: Element) -> f64 {
        let is_wild = self.flavor == Flavor::Wild;
        match element {
            "i1" => self.rng.u8(..2).into(),
            "i8" if self.one_in(4) => self.pick(&[-128.0, 127.0, 100.0]),
            _ if !is_float(element) => self.rng.i8(-4..=4).into(),
            _ if is_wild && self.one_in(12) => {
                self.pick(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0])
            }
            _ if is_wild && self.one_in(2) => self.rng.f64() * 6.0 - 3.0,
            _ => f64::from(self.rng.i8(-4..=4)) / 2.0,
        }
    }

    /// A value that nothing defines yet. Now and then its type leaves a size open.
    pub fn value(&mut self, shape: &[usize], element: Element) -> Value {
        let mut value = self.static_value(shape, element);
        if !shape.is_empty() && self.one_in(12) {
            let open = self.rng.usize(..shape.len());
            let mut sizes: Vec<_> = shape.iter().map(usize::to_string).collect();
            sizes[open] = "?".into();
            value.ty = format!("tensor<{}x{element}>", sizes.join("x"));
        }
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
        let (names, types) = names_and_types(operands);
        let text = format!("tosa.{name} {names} {{{attributes}}} : ({types}) -> {}", result.ty);
        self.define(result, &text)
    }

    /// An op whose result is like its first operand.
    pub fn like(&mut self, name: &str, operands: &[&Value], attributes: &str) -> Value {
        self.op(name, operands, attributes, &operands[0].shape, operands[0].element)
    }

    pub fn constant_of(&mut self, shape: &[usize], element: Element, numbers: &[f64]) -> Value {
        let literals: Vec<_> = numbers.iter().map(|&number| literal(number, element)).collect();
        let result = self.static_value(shape, element);
        let ty = &result.ty;
        let data = nested(&literals, if numbers.len() == 1 { &[] } else { shape });
        let name = if self.flavor == Flavor::Legacy { "value" } else { "values" };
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

    pub fn scalar(&mut self, element: Element, number: f64) -> Value {
        self.constant_of(&[1], element, &[number])
    }

    pub fn zero_point(&mut self, element: Element) -> Value {
        let number = if element == "i8" && self.one_in(2) { self.number(element) } else { 0.0 };
        self.scalar(element, number)
    }

    pub fn shape(&mut self, sizes: &[usize]) -> Value {
        let rank = sizes.len();
        let data = if sizes.is_empty() { String::new() } else { format!("{sizes:?}") };
        let result =
            Value { ty: format!("!tosa.shape<{rank}>"), ..self.static_value(&[], "index") };
        let text = format!(
            "tosa.const_shape {{values = dense<{data}> : tensor<{rank}xindex>}} : () -> {}",
            result.ty
        );
        self.define(result, &text)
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
        let dropped =
            if self.flavor == Flavor::Legacy { self.rng.usize(..=shape.len()) } else { 0 };
        let shape: Vec<_> =
            shape[dropped..].iter().map(|&size| self.pick(&[size, size, 1])).collect();
        let constant = self.constant(&shape, element);
        self.values.push(constant.clone());
        constant
    }

    pub fn nan_mode(&mut self) -> &'static str {
        match self.flavor {
            Flavor::Legacy => "unknown_attribute",
            _ => self.pick(&["nan_mode = PROPAGATE", "nan_mode = PROPAGATE", "nan_mode = IGNORE"]),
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

pub fn literal(number: f64, element: Element) -> String {
    match element {
        "i1" => (number != 0.0).to_string(),
        _ if !is_float(element) => number.to_string(),
        _ if number.is_finite() => format!("{number:.6}"),
        "f16" => format!("0x{:X}", half::f16::from_f64(number).to_bits()),
        "bf16" => format!("0x{:X}", half::bf16::from_f64(number).to_bits()),
        "f32" => format!("0x{:X}", (number as f32).to_bits()),
        _ => format!("0x{:X}", number.to_bits()),
    }
}

fn nested(literals: &[String], shape: &[usize]) -> String {
    let Some((size, inner)) = shape.split_first() else { return literals[0].clone() };
    format!("[{}]", list(literals.chunks(literals.len() / size).map(|row| nested(row, inner))))
}
