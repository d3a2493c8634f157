// RUN: not holm-opt --tf-shape-inference=input-arg-shapes=2,3:4,5 %s 2>&1 | FileCheck %s
// RUN: holm-opt --tf-shape-inference=input-arg-shapes=2,3:3,5 %s | FileCheck %s --check-prefix=FITS
// RUN: holm-opt --tf-shape-inference --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY
// RUN: not holm-opt --tf-shape-inference=input-arg-shapes=2,3 %s 2>&1 | FileCheck %s --check-prefix=FEW

// CHECK: error: 'tf.MatMul' needs the sizes 3 and 4 to be equal
// CHECK: note: the size 3
// CHECK: note: the size 4
// FITS: -> tensor<2x5xf32>
// WHY: argument
// FEW: has 2 arguments, but is given 1 shapes
func.func @main(%a: tensor<*xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %n = "tf.Neg"(%a) : (tensor<*xf32>) -> tensor<*xf32>
  %0 = "tf.MatMul"(%n, %b) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
