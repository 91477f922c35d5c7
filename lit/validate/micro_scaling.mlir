// RUN: tosa-opt --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=mx_common,mx_fp4e2m1 level=none' \
// RUN:   --tosa-validate=strict-op-spec-alignment --verify-diagnostics %s -o /dev/null

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
!fp8 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>
!deep = tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>

func.func @main(%x: tensor<64xf32>, %deep: !deep) {
  %fp4 = tosa.cast %x : (tensor<64xf32>) -> tensor<64x!fp4>
  // expected-error@+1 {{needs the extension mx_fp8e4m3 for}}
  %fp8 = tosa.cast %x : (tensor<64xf32>) -> tensor<64x!fp8>
  // expected-error@+1 {{needs the extension mx_fp8e4m3 for}}
  %data, %scales = tosa.cast_to_block_scaled %x block_size<BLOCK_SIZE_32> : (tensor<64xf32>) -> (tensor<64xf8E4M3FN>, tensor<2xf8E8M0FNU>)

  %start = tosa.const_shape values(dense<16> : tensor<1xindex>) : () -> !tosa.shape<1>
  %size = tosa.const_shape values(dense<32> : tensor<1xindex>) : () -> !tosa.shape<1>
  // expected-error@+1 {{must start at a block of 32, found 16}}
  %part = tosa.slice %fp4, %start, %size : (tensor<64x!fp4>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<32x!fp4>

  // expected-error@+1 {{level none limits the rank}}
  %abs = tosa.abs %deep : (!deep) -> !deep
  return
}
