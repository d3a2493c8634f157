// RUN: holm-opt %s --cut='inputs=mid outputs=act' | FileCheck %s
// RUN: not holm-opt %s --cut=outputs=akt 2>&1 | grep "did you mean 'act'"

// CHECK: func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "mid", outputs = "act"}}
// CHECK-NEXT: "tfl.relu"(%arg0)
// CHECK-NEXT: return
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
  %0 = "tfl.square"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("mid")
  %1 = "tfl.relu"(%0) : (tensor<2xf32>) -> tensor<2xf32> loc("act")
  %2 = "tfl.neg"(%1) : (tensor<2xf32>) -> tensor<2xf32> loc("y")
  return %2 : tensor<2xf32>
}
