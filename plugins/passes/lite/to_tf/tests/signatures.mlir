// RUN: holm-opt --tfl-to-tf %s | FileCheck %s --implicit-check-not=quant.

!q = tensor<2x!quant.uniform<i8:f32, 0.5:1>>

// CHECK: func private @elsewhere(tensor<2xi8>) -> tensor<2xi8>
func.func private @elsewhere(!q) -> !q

// CHECK: func @two_blocks(%arg0: tensor<2xi8>) -> tensor<2xi8>
func.func @two_blocks(%x: !q) -> !q {
  %sum = tfl.add %x, %x {fused_activation_function = "NONE"} : !q
  cf.br ^end
^end:
  %y = func.call @elsewhere(%sum) : (!q) -> !q
  return %y : !q
}
