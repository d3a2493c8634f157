// RUN: holm-translate --tensorflow-text --mlir-to-graphdef %s | tr -s ' \n' ' ' | FileCheck %s
// RUN: holm-translate --tensorflow-text --mlir-to-graphdef --binary %s | holm-translate --tensorflow-text --graphdef-to-mlir --tf-graph-as-function \
// RUN:   | FileCheck %s --check-prefix=BACK
// RUN: holm-translate --tensorflow-text --mlir-to-graphdef --tf-export-entry-func-to-flib --tf-export-original-func-name %s \
// RUN:   | tr -s ' \n' ' ' | FileCheck %s --check-prefix=LIBRARY

// BACK: @main(%arg0: tensor<2xf32> {tf.device = "/gpu:0"})
// BACK: dense<-0.000000e+00>

// LIBRARY:     {{^}}library {
// LIBRARY-DAG: signature { name: "main"
// LIBRARY-DAG: signature { name: "halve"
// LIBRARY-DAG: op: "halve"

func.func @main(%x: tensor<2xf32> {tf.device = "/gpu:0"}) -> tensor<f32>
    attributes {tf.entry_function = {inputs = "x:0", outputs = "sum"}} {
  // CHECK: node { name: "x" op: "_Arg" device: "/gpu:0"
  %r = tf_executor.graph {
    // An op may not take the name of an argument, and a zero keeps its sign.
    // CHECK-SAME: name: "x_-1855718050_1" op: "Const"
    // CHECK-SAME: tensor { dtype: DT_FLOAT tensor_shape { } float_val: -0 }
    %zero, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<-0.0> : tensor<f32>} : () -> tensor<f32> loc("x")
    // CHECK-SAME: name: "a.b" op: "Shape" input: "x"
    // CHECK-SAME: key: "out_type" value { type: DT_INT32 }
    // CHECK-SAME: experimental_type { type_id: TFT_PRODUCT args { type_id: TFT_SHAPE_TENSOR args { type_id: TFT_INT32 } } }
    %shape, %c1 = tf_executor.island wraps "tf.Shape"(%x) : (tensor<2xf32>) -> tensor<1xi32> loc("a b")
    // CHECK-SAME: op: "Identity" input: "x" input: "^a.b" input: "^x_-1855718050_1" attr { key: "T" value { type: DT_FLOAT } }
    // CHECK-SAME: key: "_kinds" value { list { type: DT_HALF type: DT_BOOL } }
    %same, %c2 = tf_executor.island(%c0, %c1) wraps "tf.Cast"(%x) {Truncate = false, _kinds = ["tfdtype$DT_HALF", i1]} : (tensor<2xf32>) -> tensor<2xf32>
    // CHECK-SAME: op: "split"
    // CHECK-SAME: experimental_debug_info { original_node_names: "inner" original_func_names: "f" }
    %half, %c3 = tf_executor.island wraps "tf.LegacyCall"(%same) {f = @split} : (tensor<2xf32>) -> tensor<f32> loc(callsite("inner@f" at "outer"))
    // CHECK-SAME: name: "sum" op: "_Retval" input: "inner"
    tf_executor.fetch %half : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-SAME: signature { name: "split" input_arg { name: "split" type: DT_FLOAT } output_arg { name: "split1" type: DT_FLOAT } control_output: "parts" }
// CHECK-SAME: key: "axis" value { i: 0 } } attr { key: "num" value { i: 2 } }
// CHECK-SAME: ret { key: "split1" value: "parts:output:1" }
func.func private @split(%x: tensor<2xf32>) -> tensor<f32> attributes {tf._original_func_name = "halve"} {
  %r = tf_executor.graph {
    %parts:2, %c = tf_executor.island wraps "tf.Unpack"(%x) : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>) loc("parts")
    tf_executor.fetch %parts#1, %c : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}
