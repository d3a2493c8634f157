// What the two translations make of ordinary text. The second reading, by
// holm-opt, shows what is in the file.

// RUN: holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer %s -o %t.tflite
// RUN: holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir %t.tflite | FileCheck %s
// RUN: holm-opt %t.tflite | FileCheck %s --check-prefix=FILE
// RUN: holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer --use-buffer-offset %s -o %t.offsets
// RUN: holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir %t.offsets | FileCheck %s
// RUN: holm-opt %t.offsets | FileCheck %s --check-prefix=OFFSETS
// OFFSETS: data = "outside flatbuffers", name = "buffer_location"{{.*}} uses_offsets

!v = tensor<2xf32>
!q = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
!w = tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>

// CHECK: tfl.description = "MLIR Converted.", tfl.metadata = {
// CHECK-SAME: min_runtime_version = "2.9.0\00
// CHECK-SAME: owner = "me"}
module attributes {tf_saved_model.semantics, tfl.metadata = {owner = "me"}} {

// The entry point comes first, and is renamed.
// CHECK: func.func @main(%arg0: tensor<?x2xf32> {tf_saved_model.index_path = ["x"]})
// CHECK-SAME: {tf.entry_function = {inputs = "in", outputs = "out"}, tf_saved_model.exported_names = ["run"]}
// FILE: func.func @main
// FILE-NEXT: tfl.operator = {version = 1 : i64}, tfl.tensors = [{buffer = 2 : i64, index = 1 : i64, name = "out"}]

// CHECK-LABEL: @names
// FILE-LABEL: @names
// FILE-SAME: name = "names_arg0"
// FILE-NEXT: name = "tfl.unpack"}, {{.*}} name = "tfl.unpack:1"}
// FILE-NEXT: name = "layer"
// FILE-NEXT: name = "layer1"
func.func @names(%x: !v) {
  %0:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32} : (!v) -> (tensor<f32>, tensor<f32>)
  %1 = "tfl.neg"(%x) : (!v) -> !v loc("layer")
  %2 = "tfl.neg"(%x) : (!v) -> !v loc("layer")
  return
}

func.func @entry(%x: tensor<?x2xf32> {tf_saved_model.index_path = ["x"]}) -> (tensor<?x2xf32> {tf_saved_model.index_path = ["y"]})
    attributes {tf.entry_function = {inputs = "in", outputs = "out"}, tf_saved_model.exported_names = ["run"]} {
  %0 = "tfl.gelu"(%x) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// Equal constants share a buffer, unless one is returned.
// FILE-LABEL: @sharing
// FILE-NEXT: [{buffer = [[SHARED:[0-9]+]] :
// FILE-NEXT: [{buffer = [[SHARED]] :
// FILE-NEXT: tfl.add
// FILE-NOT: buffer = [[SHARED]] :
// FILE: return
func.func @sharing() -> !v {
  %a = arith.constant dense<[1.0, 2.0]> : !v
  %b = "tf.Const"() {value = dense<[1.0, 2.0]> : !v} : () -> !v
  %c = arith.constant dense<[1.0, 2.0]> : !v
  %0 = tfl.add %a, %b {fused_activation_function = "NONE"} : !v
  return %c : !v
}

// CHECK-LABEL: @packed
// CHECK-NEXT: dense<[-8, 7, -1]> : tensor<3xi4>
// CHECK-NEXT: dense<["", "two"]>
// CHECK-NEXT: #tf_type<tensor_proto : "0x{{.*}}5C3030305C3030305C3230303F5C3030305C3030305C3030304022"> : tensor<complex<f32>>
// CHECK-NEXT: compressed_data = dense<3.000000e+00> : tensor<1xf32>{{.*}} segments = [0, 1], indices = [300]>>
// FILE-LABEL: @packed
// FILE: dense<(1.000000e+00,2.000000e+00)>
func.func @packed() -> (tensor<3xi4>, tensor<2x!tf_type.string>, tensor<complex<f32>>, tensor<400xf32>) {
  %0 = arith.constant dense<[-8, 7, -1]> : tensor<3xi4>
  %1 = "tfl.pseudo_const"() {value = dense<["", "two"]> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string>
  %2 = arith.constant dense<(1.0, 2.0)> : tensor<complex<f32>>
  %3 = "tfl.pseudo_sparse_const"() {compressed_data = dense<3.0> : tensor<1xf32>, value = dense<0.0> : tensor<400xf32>,
      s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [300]>>} : () -> tensor<400xf32>
  return %0, %1, %2, %3 : tensor<3xi4>, tensor<2x!tf_type.string>, tensor<complex<f32>>, tensor<400xf32>
}

// Weights have a narrow range, and the operator's version follows its types.
// CHECK-LABEL: @quantized
// CHECK-NEXT: %[[NARROW:.*]] = "tfl.pseudo_qconst"{{.*}}i8<-127:127>:f32:0,
// CHECK-NEXT: %[[FULL:.*]] = "tfl.pseudo_qconst"{{.*}}<i8:f32:0,
// CHECK: "tfl.fully_connected"(%arg0, %[[NARROW]],
// CHECK-NEXT: "tfl.dequantize"(%[[FULL]])
// FILE-LABEL: @quantized
// FILE: "tfl.fully_connected"{{.*}}{version = 4 :
// FILE-NEXT: "tfl.dequantize"{{.*}}{version = 5 :
func.func @quantized(%x: !q) {
  %w = "tfl.pseudo_qconst"() {qtype = !w, value = dense<1> : tensor<2x2xi8>} : () -> !w
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"} : (!q, !w, none) -> !q
  %1 = "tfl.dequantize"(%w) : (!w) -> tensor<2x2xf32>
  return
}

// CHECK-LABEL: @range
// CHECK-NEXT: "quantfork.stats"(%arg0) <{layerStats = dense<[-1.000000e+00, 3.000000e+00]>
// FILE-LABEL: @range
// FILE-SAME: quantization = {max = array<f32: 3.000000e+00>, min = array<f32: -1.000000e+00>}
func.func @range(%x: !v) -> !v {
  %0 = "quantfork.stats"(%x) {layerStats = dense<[-1.0, 3.0]> : !v} : (!v) -> !v
  return %0 : !v
}

// An operand that is updated in place makes a variable.
// CHECK-LABEL: @state
// CHECK: {tfl.is_variable}
func.func @state(%x: !v) {
  %h = arith.constant dense<0.0> : !v
  %0 = "tfl.svdf"(%x, %x, %x, %x, %h) {fused_activation_function = "NONE", rank = 1 : i32} : (!v, !v, !v, !v, !v) -> !v
  return
}

// CHECK-LABEL: @flow
// CHECK-NEXT: "tfl.call_once"() <{session_init_function = "flow_start"}>
// CHECK-NEXT: "tf.If"(%arg0, %arg1) <{else_branch = @range, is_stateless = false, then_branch = @range}>
// CHECK-NEXT: "tfl.while"(%arg0)
// CHECK: func.call @flow_step(%arg2)
func.func @flow(%p: tensor<i1>, %x: !v) {
  "tfl.call_once"() {session_init_function = "flow_start"} : () -> ()
  %0 = "tfl.if"(%p) ({
    %r = func.call @range(%x) : (!v) -> !v
    "tfl.yield"(%r) : (!v) -> ()
  }, {
    %r = func.call @range(%x) : (!v) -> !v
    "tfl.yield"(%r) : (!v) -> ()
  }) : (tensor<i1>) -> !v
  %1 = "tfl.while"(%p) ({
  ^bb0(%go: tensor<i1>):
    %r = func.call @flow_step(%go) : (tensor<i1>) -> tensor<i1>
    "tfl.yield"(%r) : (tensor<i1>) -> ()
  }, {
  ^bb0(%go: tensor<i1>):
    %r = func.call @flow_step(%go) : (tensor<i1>) -> tensor<i1>
    "tfl.yield"(%r) : (tensor<i1>) -> ()
  }) : (tensor<i1>) -> tensor<i1>
  return
}

func.func private @flow_start() {
  return
}

func.func private @flow_step(%go: tensor<i1>) -> tensor<i1> {
  return %go : tensor<i1>
}

// Every op in a node is written, and a node without edges leaves no trace.
// CHECK-LABEL: @edges
// CHECK-NEXT: %{{.*}}, %[[A:.*]] = tfl.control_node controls "tfl.abs"
// CHECK-NEXT: = "tfl.exp"
// CHECK-NEXT: %{{.*}}, %[[B:.*]] = tfl.control_node(%[[A]]) controls "tfl.cos"
// CHECK-NEXT: %{{.*}}, %[[C:.*]] = tfl.control_node(%[[B]]) controls "tfl.sin"
// CHECK-NEXT: tfl.control_node(%[[A]], %[[C]]) controls "tfl.neg"
func.func @edges(%x: !v) {
  %0, %a = tfl.control_node controls "tfl.abs"(%x) : (!v) -> !v
  %1, %unused = tfl.control_node controls "tfl.exp"(%x) : (!v) -> !v
  %2, %b = tfl.control_node(%a) {
    %cos = "tfl.cos"(%x) : (!v) -> !v
    %sin = "tfl.sin"(%x) : (!v) -> !v
    "tfl.yield"(%sin) : (!v) -> ()
  }
  %3, %c = tfl.control_node(%b, %a) controls "tfl.neg"(%2) : (!v) -> !v
  return
}

}
