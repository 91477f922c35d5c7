//! `--tosa-store-weights`: which weights it stores, and that they stay narrow.

mod support;

use support::run;

const STORE: &str = "--tosa-store-weights";

/// It multiplies by a transposed weight of `side` × `side`, whose elements are `pair` over and over.
fn layer(side: usize, pair: [f32; 2]) -> String {
    let hex = const_hex::encode(pair.map(f32::to_le_bytes).concat()).repeat(side * side / 2);
    let ty = format!("tensor<1x{side}x{side}xf32>");
    format!(
        r#"func.func @main(%x: {ty}) -> {ty} {{
          %w = "tosa.const"() <{{values = dense<"0x{hex}"> : {ty}}}> : () -> {ty}
          %zero = "tosa.const"() <{{values = dense<0.0> : tensor<1xf32>}}> : () -> tensor<1xf32>
          %t = tosa.transpose %w {{perms = array<i32: 0, 2, 1>}} : ({ty}) -> {ty}
          %y = tosa.matmul %x, %t, %zero, %zero : ({ty}, {ty}, tensor<1xf32>, tensor<1xf32>) -> {ty}
          return %y : {ty}
        }}"#
    )
}

#[test]
fn it_rounds_to_nearest_and_reports_the_largest_error() {
    // f16 has steps of 2 here, and bf16 of 16.
    for (option, bytes, error) in
        [("type=f16", "0x003C0268", "5.000e-1"), ("type=bf16", "0x803F0045", "3.500e0")]
    {
        let outcome = run(&[&format!("{STORE}={option}")], layer(32, [1.0, 2051.5]));
        assert!(outcome.stdout.contains(bytes), "{}", outcome.stdout);
        assert!(outcome.stdout.contains("tosa.cast"));
        let report = format!("4100 constant bytes are now 2052; the largest error is {error},");
        assert!(outcome.stderr.contains(&report), "{}", outcome.stderr);
    }
}

#[test]
fn a_weight_that_does_not_fit_stays() {
    for (option, pair, why) in [
        ("type=f16", [1.0, -65520.0], "would overflow f16"),
        ("type=bf16", [1.0, f32::MAX], "would overflow bf16"),
        ("type=f16", [1e-9, 2e-9], "would underflow f16"),
    ] {
        let model = layer(32, pair);
        let outcome = run(&[&format!("{STORE}={option}")], &model);
        assert_eq!(outcome.stdout, run(&[], &model).success());
        assert!(outcome.stderr.contains("<stdin>:2:16: warning"), "{}", outcome.stderr);
        assert!(outcome.stderr.contains(why), "{}", outcome.stderr);
    }
}

#[test]
fn an_infinity_is_no_overflow() {
    let outcome = run(&[STORE], layer(32, [65519.0, f32::NEG_INFINITY]));
    assert!(outcome.stdout.contains("0xFF7B00FC"), "{}", outcome.stderr);
}

#[test]
fn a_small_weight_and_a_splat_stay() {
    for model in [layer(30, [1.0, 0.1]), layer(32, [0.1, 0.1])] {
        assert_eq!(run(&[STORE], &model).stdout, run(&[], &model).success());
    }
}

#[test]
fn strict_floats_allow_only_a_weight_that_loses_nothing() {
    let flags = [STORE, "--strict-float"];
    assert!(run(&flags, layer(32, [1.0, 0.5])).stdout.contains("xf16>"));
    assert!(run(&flags, layer(32, [1.0, 0.1])).failure().contains("<stdin>:2:16: error"));
}

#[test]
fn later_passes_and_targets_keep_a_weight_narrow() {
    // The allowance of folding would pay for widening the smaller one.
    for side in [32, 256] {
        let stored = run(&[STORE], layer(side, [1.0, 0.1])).stdout;
        for later in [
            "--canonicalize",
            "--tosa-layerwise-constant-fold",
            "--tosa-reduce-transposes",
            "--tosa-optimize=reassociate",
            "--tosa-store-weights=type=bf16",
            "--output-version=19",
            "--target=iree",
            "--target=ml-sdk",
            "--target=tosa-1.0",
        ] {
            let outcome = run(&[later, "--emit-text"], &stored);
            let is_weight = |line: &&str| line.len() > side * side;
            let weights: Vec<_> = outcome.stdout.lines().filter(is_weight).collect();
            assert!(matches!(weights[..], [only] if only.ends_with("xf16>")), "{later}, {side}");
        }
    }
}

#[test]
fn views_of_one_resource_share_the_narrow_one() {
    let hex = "0000803FCDCCCC3D".repeat(512);
    let model = format!(
        r#"func.func @main() -> (tensor<32x32xf32>, tensor<2x512xf32>, tensor<1xi8>) {{
          %0 = "tosa.const"() <{{values = dense_resource<w> : tensor<32x32xf32>}}> : () -> tensor<32x32xf32>
          %1 = "tosa.const"() <{{values = dense_resource<w> : tensor<2x512xf32>}}> : () -> tensor<2x512xf32>
          %2 = "tosa.const"() <{{values = dense_resource<w_f16> : tensor<1xi8>}}> : () -> tensor<1xi8>
          return %0, %1, %2 : tensor<32x32xf32>, tensor<2x512xf32>, tensor<1xi8>
        }}
        {{-# dialect_resources: {{ builtin: {{ w: "0x04000000{hex}", w_f16: "0x0100000007" }} }} #-}}"#
    );
    let stored = run(&[STORE], model).stdout;
    assert_eq!(stored.matches("dense_resource<w_f16_>").count(), 2);
    assert_eq!(stored.matches("\"0x").count(), 2);
    assert!(run(&["--run"], stored).success().ends_with("dense<7> : tensor<1xi8>\n"));
}
