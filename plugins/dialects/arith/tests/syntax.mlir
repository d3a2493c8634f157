// Constants, their names, and the binary ops.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @constants() {
    %cst = arith.constant 1.500000e+00 : f32
    %cst_0 = arith.constant {tf.note} dense<[1, 2]> : tensor<2xi32>
    %c-3_i8 = arith.constant -3 : i8
    %c-3_i8_1 = arith.constant -3 : i8
    %c7 = arith.constant 7 : index
    %true = arith.constant true
    %false = arith.constant false
    return
  }
  func.func @binary(%arg0: f32, %arg1: tensor<2xf32>) {
    %0 = arith.addf %arg0, %arg0 : f32
    %1 = arith.subf %0, %arg0 fastmath<fast> : f32
    %2 = arith.mulf %arg1, %arg1 fastmath<nnan,ninf> {tf.note} : tensor<2xf32>
    %3 = arith.divf %arg1, %2 : tensor<2xf32>
    return
  }
}
