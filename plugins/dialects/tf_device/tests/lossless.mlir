// A replicate whose custom form would lose a type prints generically.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @f(%arg0: tensor<2xf32>) {
    "tf_device.replicate"(%arg0) <{n = 2 : i32, operandSegmentSizes = array<i32: 0, 1>}> ({
    ^bb0(%arg1: tensor<?xf32>):
      tf_device.return
    }) : (tensor<2xf32>) -> ()
    %0:2 = "tf_device.replicate"() <{n = 2 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
      tf_device.return %arg0 : tensor<2xf32>
    }) : () -> (tensor<2xf32>, tensor<?xf32>)
    return
  }
}
