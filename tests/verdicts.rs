//! Pairs of functions that a comparison must tell apart, and pairs that differ only in rounding.

use tosa_opt::{CompareOptions, Equivalence, Model, Pipeline, Source, Tensor};

/// A function from a short form. `arguments` is as in `x: 4xf32, p: i1`. Each line of `body` is
/// `name: type = op operands {attributes}` or `name: type = constant`, and the last is returned.
fn text(arguments: &str, body: &str) -> String {
    let full = |ty: &str| if ty.starts_with('!') { ty.to_owned() } else { format!("tensor<{ty}>") };
    let declared = arguments.split(", ").map(|it| it.split_once(": ").unwrap());
    let mut values: Vec<_> = declared.map(|(name, ty)| (name, full(ty))).collect();
    let signature: Vec<_> = values.iter().map(|(name, ty)| format!("%{name}: {ty}")).collect();
    values.push(("noshift", full("1xi8")));
    let constant = |numbers: &str, ty: &str| {
        format!("\"tosa.const\"() <{{values = dense<{numbers}> : {ty}}}> : () -> {ty}")
    };

    let mut ops = format!("%noshift = {}\n", constant("0", &full("1xi8")));
    for line in body.split(';') {
        let (name, rest) = line.trim().split_once(": ").unwrap();
        let (ty, definition) = rest.split_once(" = ").unwrap();
        let ty = full(ty);
        let op = if let Some(rank) = ty.strip_prefix("!tosa.shape<") {
            let list = format!("tensor<{}xindex>", rank.trim_end_matches('>'));
            format!("tosa.const_shape {{values = dense<{definition}> : {list}}} : () -> {ty}")
        } else if definition.starts_with(char::is_alphabetic) {
            let (call, attributes) =
                definition.split_at(definition.find('{').unwrap_or(definition.len()));
            let mut words: Vec<_> = call.split_whitespace().collect();
            let op = words.remove(0);
            words.extend(Some("noshift").filter(|_| op == "mul"));
            let type_of = |word: &&str| values.iter().find(|it| it.0 == *word).unwrap().1.clone();
            let types: Vec<_> = words.iter().map(type_of).collect();
            format!(
                "tosa.{op} %{} {attributes} : ({}) -> {ty}",
                words.join(", %"),
                types.join(", ")
            )
        } else {
            constant(definition, &ty)
        };
        ops += &format!("%{name} = {op}\n");
        values.push((name, ty));
    }
    let (name, ty) = values.last().unwrap();
    format!("func.func @main({}) -> {ty} {{\n{ops}return %{name} : {ty}\n}}", signature.join(", "))
}

fn model(arguments: &str, body: &str) -> Model {
    Model::parse("m.mlir", text(arguments, body), None).unwrap_or_else(|error| panic!("{error}"))
}

fn compare(first: &Model, second: &Model) -> Equivalence {
    first.compare(second, &CompareOptions::default(), |_| {})
}

/// `body` with `old` differs from `body` with `new`, whichever comes first.
#[track_caller]
fn differs(arguments: &str, body: &str, old: &str, new: &str) {
    assert!(body.contains(old));
    let models = [model(arguments, body), model(arguments, &body.replace(old, new))];
    for [first, second] in [[0, 1], [1, 0]] {
        let equivalence = compare(&models[first], &models[second]);
        let error = equivalence.verdict.expect_err("they are called equal");
        assert!(error.message().contains("differs by"), "{error}");
        assert!(equivalence.counterexample.is_some());
    }
}

#[track_caller]
fn agrees(arguments: &str, first: &str, second: &str) {
    let equivalence = compare(&model(arguments, first), &model(arguments, second));
    equivalence.verdict.unwrap_or_else(|error| panic!("{error}"));
    for difference in equivalence.differences {
        assert!(difference.relative <= difference.tolerance.unwrap_or(0.0), "{difference}");
    }
}

#[test]
fn small_arguments_take_both_signs_and_truth_values() {
    differs("x: 1xf32", "r: 1xf32 = abs x", "abs", "identity");
    differs("x: i32", "r: i32 = abs x", "abs", "identity");
    differs("p: i1, q: i1", "r: i1 = logical_or p q", "logical_or", "logical_xor");
    let only_one_row = "n: i1 = logical_not b; u: i1 = logical_and a n; v: i1 = logical_and c d;
        w: i1 = logical_and u v; r: i1 = logical_and w e";
    differs("a: i1, b: i1, c: i1, d: i1, e: i1", only_one_row, "and w e", "xor w w");
    differs(
        "p: 64xi1",
        "r: 1xi1 = reduce_all p {axis = 0 : i32}; s: 1xi1 = logical_or r r",
        "or r",
        "xor r",
    );
}

#[test]
fn thresholds_are_met_exactly_and_in_combination() {
    let scaled = "k: 1xf32 = 4.0; b: 1xf32 = 3.0; t: 1xf32 = 403.0; m: 8xf32 = mul x k;
        a: 8xf32 = add m b; r: 8xi1 = greater a t";
    differs("x: 8xf32", scaled, "greater", "greater_equal");
    differs("x: 8xf32", &scaled.replace("4.0", "0.3"), "403.0", "403.5");
    differs("x: f32, y: f32", "r: i1 = greater x y", "greater", "greater_equal");
    let keys = "a: i32 = 7001; b: i32 = -90210; p: i1 = equal x a; q: i1 = equal y b; r: i1 = logical_or p q";
    differs("x: i32, y: i32", keys, "logical_or", "logical_xor");
    let far = "k: 1xf32 = 1.0e-6; m: 4xf32 = mul x k; r: 4xf32 = clamp m {min_val = -9.0 : f32, max_val = 6.0 : f32}";
    differs("x: 4xf32", far, "6.0 :", "7.0 :");
}

#[test]
fn casts_and_shifts_are_tried_at_their_bounds_and_ties() {
    differs("x: 64xf32", "w: 64xi32 = cast x; r: 64xi16 = cast w", "cast w", "cast x");
    let half_up = "h: 1xf32 = 0.5; a: 4xf32 = add x h; f: 4xf32 = floor a; r: 4xi32 = cast f";
    differs("x: 4xf32", half_up, "cast f", "cast x");
    let shift = "s: i32 = 20; r: i32 = arithmetic_right_shift x s {round = true}";
    differs("x: i32", shift, "true", "false");
    let long_shifts = "m: 1xi32 = 30; n: 4xi32 = minimum s m; r: 4xi32 = logical_left_shift x n";
    differs("x: 4xi32, s: 4xi32", long_shifts, "= 30", "= 31");
}

#[test]
fn one_wrong_row_of_a_table_is_found() {
    let list =
        |count: usize| (0..count).map(|row| format!("[{row}.5]")).collect::<Vec<_>>().join(", ");
    let embedding = format!(
        "t: 1x20000x1xf32 = [[{}]]; u: 1x2x1xf32 = [[{}]]; s: !tosa.shape<2> = [1, 4]; o: 1x1xi32 = 2;
        c: 4xi32 = cast ids; i: 1x4xi32 = reshape c s; j: 1x4xi32 = add i o;
        a: 1x4x1xf32 = gather t j; b: 1x4x1xf32 = gather u kinds; r: 1x4x1xf32 = add a b",
        list(20000),
        list(2)
    );
    differs("ids: 4xi64, kinds: 1x4xi32", &embedding, "[12345.5]", "[0.0]");

    let entries: Vec<_> = (-128..128).map(|entry| entry.to_string()).collect();
    let table = format!("t: 256xi8 = [{}]; r: 1xi8 = table x t", entries.join(", "));
    differs("x: 1xi8", &table, " 77,", " 78,");
}

#[test]
fn each_dynamic_size_varies_on_its_own() {
    // Only `y` can have another size than 2.
    let sums = "s: !tosa.shape<1> = [2]; z: !tosa.shape<1> = [0]; a: 2xf32 = reshape x s;
        b: 2xf32 = slice y z s; t: 1xf32 = reduce_sum y {axis = 0 : i32}; r: 2xf32 = add a t";
    differs("x: ?xf32, y: ?xf32", sums, "reduce_sum y", "reduce_sum b");
}

#[test]
fn a_mask_is_tried_with_exactly_0_and_1() {
    let constants = "one: 1xf32 = 1.0; big: 1xf32 = 1.0e9; bias: 4xf32 = [0.5, -1.5, 3.0, 7.0]";
    let masked =
        format!("{constants}; d: 4xf32 = sub m one; p: 4xf32 = mul d big; r: 4xf32 = add p bias");
    let swallowed = format!("{constants}; p: 4xf32 = mul m big; r: 4xf32 = sub p big");
    differs("m: 4xf32", &masked, &masked, &swallowed);
}

#[test]
fn rounding_at_an_edge_is_no_difference() {
    let steps =
        "a: 1xf32 = 0.3; b: 1xf32 = 0.7; c: 1xf32 = -0.21; m: 1xf32 = mul x a; n: 1xf32 = mul m b";
    let merged = "b: 1xf32 = 0.21; c: 1xf32 = -0.21; n: 1xf32 = mul x b";
    for end in
        ["r: 1xf32 = add n c", "r: 1xi1 = greater n c", "r: 1xf32 = floor n", "r: 1xi8 = cast n"]
    {
        agrees("x: 1xf32", &format!("{steps}; {end}"), &format!("{merged}; {end}"));
    }
}

#[test]
fn narrow_floats_are_judged_against_a_run_in_f32() {
    for (ty, offset) in [("f16", "60.0"), ("bf16", "20.0")] {
        let argument = format!("x: 256x{ty}");
        let noisy = format!("c: 1x{ty} = {offset}; a: 256x{ty} = add x c; r: 256x{ty} = sub a c");
        agrees(&argument, &noisy, &noisy.replace(offset, "-17.0"));
        let wrong = model(&argument, &format!("k: 1x{ty} = 2.0; r: 256x{ty} = mul x k"));
        assert!(compare(&model(&argument, &noisy), &wrong).verdict.is_err());
    }
    differs("x: 256xf16", "k: 1xf16 = 1.0; r: 256xf16 = mul x k", "1.0", "1.05");
    // This rounding is what the model asks for.
    differs("x: 256xf32", "h: 256xbf16 = cast x; r: 256xf32 = cast h", "cast h", "identity x");
}

#[test]
fn saved_results_get_the_same_allowance_for_noise() {
    let noisy = model("x: 64xf16", "c: 1xf16 = 60.0; a: 64xf16 = add x c; r: 64xf16 = sub a c");
    let main = noisy.function(None).unwrap();
    let ramp = |slope: f32| {
        let bytes =
            (0..64u8).flat_map(|it| half::f16::from_f32(f32::from(it) * slope).to_le_bytes());
        [Tensor::new("f16", &[64], bytes.collect()).unwrap()]
    };
    let results = main.run(&ramp(0.01)).unwrap();
    assert!(main.check_results(&results, &ramp(0.01), None).verdict.is_err());
    main.check_run(&ramp(0.01), &results, &ramp(0.01), None).verdict.unwrap();
    assert!(main.check_run(&ramp(0.01), &results, &ramp(0.02), None).verdict.is_err());
}

#[test]
fn results_of_another_type_or_scale_are_not_equal() {
    let constant = |ty: &str, stored: &str| {
        let text = format!(
            r#"func.func @main() -> tensor<2x{ty}> {{
              %0 = "tosa.const"() <{{values = dense<[1, 2]> : tensor<2x{stored}>}}> : () -> tensor<2x{ty}>
              return %0 : tensor<2x{ty}> }}"#
        );
        Model::parse("m.mlir", text, None).unwrap()
    };
    let quantized = constant("!quant.uniform<i8:f32, 0.5>", "i8");
    let models = [
        quantized.clone(),
        constant("!quant.uniform<i8:f32, 0.25>", "i8"),
        constant("!quant.uniform<i8:f32, 0.5:1>", "i8"),
        constant("i8", "i8"),
        constant("ui8", "ui8"),
        constant("i32", "i32"),
    ];
    for (index, first) in models.iter().enumerate() {
        for second in &models[index + 1..] {
            let error = compare(first, second).verdict.unwrap_err();
            assert!(error.message().contains("the type of result 0 of @main differs"), "{error}");
        }
    }

    let mut file = Vec::new();
    quantized.to_tosa().unwrap().write(&mut file).unwrap();
    let stored = Model::read(&Source::new("m.tosa", file), &Default::default());
    let stored = stored.unwrap().remove(0).model.unwrap();
    compare(&quantized, &stored).verdict.unwrap();
    compare(&stored, &models[4]).verdict.unwrap();

    let passes = Pipeline::new(Vec::new());
    passes.check_equivalence(&quantized, &models[3], |_| {}).verdict.unwrap();
    passes.check_equivalence(&constant("i64", "i64"), &models[5], |_| {}).verdict.unwrap();
    assert!(passes.check_equivalence(&quantized, &models[1], |_| {}).verdict.is_err());
}

#[test]
fn a_small_element_shows_beside_huge_ones() {
    let masked = "m: 4xf32 = [1.0e9, 1.0e9, 1.0e9, 0.0]; a: 4xf32 = abs x; r: 4xf32 = add a m";
    differs("x: 4xf32", masked, "abs", "identity");
    differs("x: 4xf32", masked, " 0.0]", " 50.0]");
}

#[test]
fn thresholds_are_traced_through_bitwise_ops() {
    let end = "t: 1xi32 = 50256; e: 4xi1 = equal f t; r: 4xi1 = logical_or e e";
    for start in ["k: 1xi32 = 77; f: 4xi32 = bitwise_xor x k", "f: 4xi32 = bitwise_not x"] {
        differs("x: 4xi32", &format!("{start}; {end}"), "logical_or", "logical_xor");
    }
}

#[test]
fn nan_is_tried_where_only_one_function_handles_it() {
    let relu = "r: 8xf32 = clamp x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE}";
    differs("x: 8xf32", relu, "IGNORE", "PROPAGATE");
    let cleaned = "e: 8xi1 = equal x x; z: 1xf32 = 0.0; r: 8xf32 = select e x z";
    differs("x: 8xf32", cleaned, cleaned, "r: 8xf32 = identity x");
}

#[test]
fn a_tolerance_of_0_tries_special_values_and_tells_zeros_apart() {
    let complaint = |first: &str, second: &str| {
        agrees("x: 1xf32", first, second);
        let mut options = CompareOptions::default();
        options.tolerance = Some(0.0);
        let [first, second] = [first, second].map(|body| model("x: 1xf32", body));
        first.compare(&second, &options, |_| {}).verdict.unwrap_err().message().to_owned()
    };
    assert!(complaint("r: 1xf32 = sub x x", "r: 1xf32 = 0.0").contains("differs by up to inf"));
    let plus_zero = complaint("z: 1xf32 = 0.0; r: 1xf32 = add x z", "r: 1xf32 = identity x");
    assert!(plus_zero.contains("the sign of a zero"), "{plus_zero}");
}

#[test]
fn a_narrowed_value_that_is_still_equal_is_not_blamed() {
    let wide = "w: 64xf64 = cast x; k: 1xf64 = 0.7; m: 64xf64 = mul w k; f: 64xf64 = floor m;
        r: 64xi32 = cast f";
    let models = [wide, &wide.replace("f64", "f32")].map(|body| model("x: 64xi16", body));
    let error = compare(&models[0], &models[1]).verdict.unwrap_err().to_string();
    assert!(error.contains("tosa.mul: this is the first op whose value differs"), "{error}");
}
