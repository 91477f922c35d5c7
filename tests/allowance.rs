//! Many small rewrites, each of them harmless, must not blow a model up together.

use tosa_opt::Model;

const FOLD: &str = "tosa-layerwise-constant-fold";
const ALLOWANCE: usize = 256 << 10;

fn parse(text: &str) -> Model {
    Model::parse("model.mlir", text, None).unwrap()
}

/// By how many constant bytes `passes` make `model` larger.
fn growth(model: Model, passes: &str) -> usize {
    let before = model.census().constant_bytes;
    model.run_passes(passes).unwrap().census().constant_bytes - before
}

#[test]
fn many_small_folds_share_one_allowance() {
    // Each tile turns 8 bytes into 64 KiB. 256 KiB has room for four of them.
    let function = |index: usize| {
        format!(
            r#"func.func @f{index}() -> tensor<16384xi32> {{
                 %c = "tosa.const"() <{{values = dense<[-1, {index}]> : tensor<2xi32>}}> : () -> tensor<2xi32>
                 %n = tosa.const_shape {{values = dense<8192> : tensor<1xindex>}} : () -> !tosa.shape<1>
                 %0 = tosa.tile %c, %n : (tensor<2xi32>, !tosa.shape<1>) -> tensor<16384xi32>
                 return %0 : tensor<16384xi32>
               }}"#
        )
    };
    let model = parse(&(0..100).map(function).collect::<String>());
    for (passes, folded) in [
        (FOLD.to_owned(), 4),
        (format!("{FOLD},canonicalize,{FOLD},tosa-optimize"), 4),
        (format!("{FOLD}{{max-growth=65536}}"), 5),
        ("tosa-optimize{max-growth=131072}".to_owned(), 6),
    ] {
        let census = model.clone().run_passes(&passes).unwrap().census();
        assert_eq!(100 - census.ops["tosa.tile"], folded, "{passes}");
    }
}

#[test]
fn copies_of_a_constant_in_other_layouts_draw_on_it() {
    // One constant of 64 KiB, which is wanted in five other layouts.
    let ty = "tensor<8x8x8x32xi32>";
    let data: String = (0..16384u32).map(|number| format!("{number:08X}")).collect();
    let mut text = format!(
        r#"func.func @main() {{
             %c = "tosa.const"() <{{values = dense<"0x{data}"> : {ty}}}> : () -> {ty}
             "keep.it"(%c) : ({ty}) -> ()"#
    );
    let orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for (index, [a, b, c]) in orders.iter().enumerate() {
        text += &format!(
            r#"
             %t{index} = tosa.transpose %c {{perms = array<i32: {a}, {b}, {c}, 3>}} : ({ty}) -> {ty}
             "keep.it"(%t{index}) : ({ty}) -> ()"#
        );
    }
    text += "\nreturn }";
    assert_eq!(growth(parse(&text), "tosa-reduce-transposes"), ALLOWANCE);
}

#[test]
fn splat_weights_that_fusion_spells_out_draw_on_it() {
    let function = |index: usize| {
        format!(
            r#"func.func @f{index}(%x: tensor<1x1x1x8192xf32>) -> tensor<1x1x1x2xf32> {{
                 %w = "tosa.const"() <{{value = dense<1.0> : tensor<2x1x1x8192xf32>}}> : () -> tensor<2x1x1x8192xf32>
                 %b = "tosa.const"() <{{value = dense<0.0> : tensor<2xf32>}}> : () -> tensor<2xf32>
                 %s = "tosa.const"() <{{value = dense<[[[[2.0, 3.0]]]]> : tensor<1x1x1x2xf32>}}> : () -> tensor<1x1x1x2xf32>
                 %0 = tosa.conv2d %x, %w, %b {{dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}}
                     : (tensor<1x1x1x8192xf32>, tensor<2x1x1x8192xf32>, tensor<2xf32>) -> tensor<1x1x1x2xf32>
                 %1 = tosa.mul %0, %s {{shift = 0 : i8}} : (tensor<1x1x1x2xf32>, tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
                 return %1 : tensor<1x1x1x2xf32>
               }}"#
        )
    };
    let model = parse(&(0..20).map(function).collect::<String>());
    let added = growth(model, "tosa-fuse-conv-affine");
    assert!((ALLOWANCE * 3 / 4..=ALLOWANCE).contains(&added), "{added} bytes were added");
}
