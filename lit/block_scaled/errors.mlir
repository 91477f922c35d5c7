// RUN: tosa-opt --input-version=24 --split-input-file --verify-diagnostics %s -o /dev/null

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
func.func @too_few_scales() {
  // expected-error@+1 {{the number of scales in its value's type must be 2, found 1}}
  %0 = tosa.const values(dense<"0x01"> : tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.0}>>) : () -> tensor<64x!fp4>
  return
}

// -----

!scaled = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.0}>
func.func @scales_on_a_value(%x: tensor<32x!scaled>) {
  // expected-error@+1 {{operand 0 must have a type without scale values}}
  %0 = tosa.cast %x : (tensor<32x!scaled>) -> tensor<32xf32>
  return
}

// -----

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
func.func @to_integers(%x: tensor<32x!fp4>) {
  // expected-error@+1 {{only to or from floats}}
  %0 = tosa.cast %x : (tensor<32x!fp4>) -> tensor<32xi8>
  return
}

// -----

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
func.func @across_blocks(%x: tensor<32x32x!fp4>) {
  // expected-error@+1 {{the axis of the blocks must stay the last}}
  %0 = tosa.transpose %x perms([1, 0]) : (tensor<32x32x!fp4>) -> tensor<32x32x!fp4>
  return
}

// -----

func.func @scales_of_other_data(%x: tensor<2x64xf4E2M1FN>, %s: tensor<2x1xf8E8M0FNU>) {
  %shape = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error@+1 {{the scales must be a tensor<2x2xf8E8M0FNU>}}
  %0:2 = tosa.reshape_block_scaled %x, %s, %shape block_size<BLOCK_SIZE_32> : (tensor<2x64xf4E2M1FN>, tensor<2x1xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf4E2M1FN>, tensor<4x1xf8E8M0FNU>)
  return
}

// -----

// expected-error@+1 {{come after their type}}
module attributes {a.a = dense<1> : tensor<2x!tosa.mxint8>} {}

// -----

// expected-error@+1 {{the data has the shape [1], but its type has [2]}}
module attributes {a.a = dense<tensor<2x!tosa.mxint8> : [1 : i8]>} {}
