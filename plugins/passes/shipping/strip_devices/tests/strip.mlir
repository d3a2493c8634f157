// RUN: holm-opt %s --strip-devices | FileCheck %s --implicit-check-not={GPU,_class}

// CHECK: "tf.Neg"(%arg0) {_other}
func.func @main(%x: tensor<f32> {tf.device = "/GPU:0"}) -> tensor<f32> {
  %0 = "tf.Neg"(%x) {device = "/GPU:1", _class = ["loc:@x"], _other} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
