// RUN: holm-opt %s --set-input-shapes='shapes=x:0:4x?' | FileCheck %s
// RUN: not holm-opt %s --set-input-shapes=shapes=x:0:4x4 2>&1 | grep 'is a tensor<?x8xf32>, so it cannot'
// RUN: not holm-opt %s --set-input-shapes=shapes=x 2>&1 | grep 'expected a name and sizes'

// CHECK: func @main(%arg0: tensor<4x8xf32>) -> tensor<4x8xf32>
func.func @main(%x: tensor<?x8xf32>) -> tensor<*xf32> attributes {tf.entry_function = {inputs = "x:0", outputs = "y"}} {
  %0 = "tf.Relu"(%x) : (tensor<?x8xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
