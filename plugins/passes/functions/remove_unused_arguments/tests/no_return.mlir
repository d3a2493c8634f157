// RUN: holm-opt --tf-remove-unused-arguments %s | FileCheck %s

func.func @main(%x: tensor<i1>) -> tensor<i1> {
  %0 = func.call @stops(%x, %x) : (tensor<i1>, tensor<i1>) -> tensor<i1>
  return %0 : tensor<i1>
}

// CHECK: func private @stops(%arg0: tensor<i1>) -> tensor<i1> {
func.func private @stops(%x: tensor<i1>, %unused: tensor<i1>) -> tensor<i1> {
  "tf.Stop"(%x, %x) : (tensor<i1>, tensor<i1>) -> ()
}
