// A weight that is stored as f16 stays so behind its cast, as an int8 weight does.
// RUN: tosa-opt --tosa-optimize %s | FileCheck %s

// CHECK: tosa.cast {{.*}} (tensor<16x1x1x16xf16>) -> tensor<16x1x1x16xf32>
func.func @main(%arg0: tensor<1x8x8x16xf32>) -> (tensor<1x8x8x16xf32>) {
  %0 = "tosa.const"() <{values = dense<"0x7022c4a2192c5f21dbaaa1282c30102e81ac0db0faab3b1c71b39aa5f9afb0acf7aa0ca84529ac2e95a25f3042ac8028c82dd020c2ace6addca9a32576ae5ba513a4ec2a7f258c282faca3a2042dc73007b0d8304f30002dc52605a8aa304632c43135309328bcaf4c8f342c1fb00f298129742c94af3cac96a97daf913159aa36289fa611313a300e2c0db3541d602c6d2ee9abd5313ab03cacfc2d061d6832d3240dacd5a8fcae17b0092c702b2530d4ac68315ba70a318aa9b5ac65269a2e1f247fab4bb07cb06f2a562e35a4e0ae962d19b090acf32b33b3f22872ab9821c09f2d25712cdbac8c30a62c662d752f0a2d672dbe1f91b0eaa2edac8eb09e2647ab97aeadaedf2697283b30b395ab2e7d305c2f92b3dd2f59286d29c028e628172898a816b294a125adea2e64a7462070ad89aab994c1b0b3276ea197afadb3912a9ea7c9aa0ca6d0311a9d6f20c2b04631df2dd42ee21cde2dc028d92bcba3b7b0962e31b224a63ca5adaed92b21a598a9a72a1aaa7230802812aa39b22fb0f52e2f9d3fa742311bb07fab0daa812b3facdaab23b1ab2c292d19aa2e2423b00aaa6930f32265330aad6d2b01a53e2be8912fab8eade834ec9f74b227ac572c66aa5a306a2ecda30baa6eae7bacb7b0b52f173105b090afa9b12baef8b450af26306da8782d42aaa2311a25e4a8153427a8d1af2b25f49bd32ee6ad262d752d"> : tensor<16x1x1x16xf16>}> : () -> tensor<16x1x1x16xf16>
  %1 = tosa.cast %0 : (tensor<16x1x1x16xf16>) -> tensor<16x1x1x16xf32>
  %2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tosa.const"() <{values = dense<0.0> : tensor<16xf32>}> : () -> tensor<16xf32>
  %4 = tosa.conv2d %arg0, %1, %3, %2, %2 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x16xf32>, tensor<16x1x1x16xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x16xf32>
  return %4 : tensor<1x8x8x16xf32>
}
