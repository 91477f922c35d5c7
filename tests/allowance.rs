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

/// `count` different numbers of four bytes, as hex digits.
fn distinct_words(count: u32) -> String {
    (0..count).map(|number| format!("{number:08X}")).collect()
}

#[test]
fn the_room_that_a_fold_is_given_is_not_left_to_later_passes() {
    let ty = "tensor<128x128xi32>";
    let function = |index: u32| {
        format!(
            r#"func.func @f{index}() -> ({ty}, {ty}) {{
                 %c = "tosa.const"() <{{values = dense<"0x{}"> : {ty}}}> : () -> {ty}
                 %t = tosa.transpose %c {{perms = array<i32: 1, 0>}} : ({ty}) -> {ty}
                 return %c, %t : {ty}, {ty}
               }}"#,
            distinct_words(128 * 128)
        )
    };
    let model = parse(&(0..8).map(function).collect::<String>());
    // The first rule alone leaves a shared constant, so this fold changes nothing.
    let passes = format!("{FOLD}{{max-growth=1000000 subgraphs=false}},tosa-reduce-transposes");
    assert_eq!(growth(model, &passes), ALLOWANCE);
}

#[test]
fn a_tied_embedding_stays_tied() {
    let text = format!(
        r#"func.func @main(%i: tensor<1x4xi32>) -> tensor<1x4x1024xf32> {{
             %w = "tosa.const"() <{{values = dense_resource<w> : tensor<1x1024x64xf32>}}> : () -> tensor<1x1024x64xf32>
             %v = "tosa.const"() <{{values = dense_resource<w> : tensor<1024x64xf32>}}> : () -> tensor<1024x64xf32>
             %z = "tosa.const"() <{{values = dense<0.0> : tensor<1xf32>}}> : () -> tensor<1xf32>
             %s = tosa.const_shape {{values = dense<[1, 64, 1024]> : tensor<3xindex>}} : () -> !tosa.shape<3>
             %x = tosa.gather %w, %i : (tensor<1x1024x64xf32>, tensor<1x4xi32>) -> tensor<1x4x64xf32>
             %t = tosa.transpose %v {{perms = array<i32: 1, 0>}} : (tensor<1024x64xf32>) -> tensor<64x1024xf32>
             %r = tosa.reshape %t, %s : (tensor<64x1024xf32>, !tosa.shape<3>) -> tensor<1x64x1024xf32>
             %y = tosa.matmul %x, %r, %z, %z : (tensor<1x4x64xf32>, tensor<1x64x1024xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x1024xf32>
             return %y : tensor<1x4x1024xf32>
           }}
           {{-# dialect_resources: {{ builtin: {{ w: "0x04000000{}" }} }} #-}}"#,
        distinct_words(1024 * 64)
    );
    for passes in ["tosa-reduce-transposes", "tosa-optimize", "tosa-optimize{reassociate}"] {
        let bytes = parse(&text).run_passes(passes).unwrap().census().constant_bytes;
        assert!(bytes < 4 * 1024 * 64 + 100, "{passes} leaves {bytes} bytes");
    }
}

#[test]
fn branches_share_a_weight_in_a_tosa_file() {
    let ty = "tensor<4096xi32>";
    let mut text = format!(
        r#"func.func @main(%x0: {ty}, %p: tensor<i1>) -> {ty} {{
             %c = "tosa.const"() <{{values = dense<"0x{}"> : {ty}}}> : () -> {ty}"#,
        distinct_words(4096)
    );
    for index in 0..10 {
        let [add, sub] = ["add", "sub"].map(|op| {
            format!(
                "{{ %a = tosa.{op} %x{index}, %c : ({ty}, {ty}) -> {ty} tosa.yield %a : {ty} }}"
            )
        });
        text += &format!(
            "\n%x{} = \"tosa.cond_if\"(%p) ({add}, {sub}) : (tensor<i1>) -> {ty}",
            index + 1
        );
    }
    text += &format!("\nreturn %x10 : {ty} }}");
    let mut file = Vec::new();
    parse(&text).to_tosa().unwrap().write(&mut file).unwrap();
    assert!(file.len() < 3 * 4 * 4096, "the file has {} bytes", file.len());
}
