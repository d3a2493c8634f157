// RUN: holm-opt %s --summarize | FileCheck %s
// RUN: holm-opt %s --summarize=json | FileCheck %s --check-prefix=JSON

// CHECK: Signature main
// CHECK-NEXT: input x float32 [?, 3]
// CHECK-NEXT: output y float32 [?, 2]
// CHECK-NEXT: cost 6 multiply-adds
// CHECK: Constants 1, with 6 parameters in 24 bytes
// CHECK: Oldest runtime TensorFlow Lite 1.5.0
// CHECK: Custom ops
// CHECK-NEXT: 1 Odd"One
// CHECK: Flex ops
// CHECK-NEXT: 1 Erf
// JSON: {"name": "x", "tensor": "x", "dtype": "float32", "shape": [null, 3]}
// JSON: "Odd\"One": 1
module attributes {tfl.schema_version = 3 : i32, tfl.model = {metadata = [{name = "min_runtime_version", data = "1.5.0\00\00"}]}} {
  func.func @main(%x: tensor<?x3xf32>) -> tensor<?x2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %w = "tfl.pseudo_const"() {value = dense<[[1., 2.], [3., 4.], [5., 6.]]> : tensor<3x2xf32>} : () -> tensor<3x2xf32>
    %0 = "tfl.batch_matmul"(%x, %w) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
    %1 = "tf.Erf"(%0) : (tensor<?x2xf32>) -> tensor<?x2xf32>
    %2 = "tfl.custom"(%1) {custom_code = "Odd\"One", custom_option = #tfl<const_bytes : "0x">} : (tensor<?x2xf32>) -> tensor<?x2xf32>
    return %2 : tensor<?x2xf32>
  }
}
