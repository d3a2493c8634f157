// Binary ops, control nodes, regions and attributes.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @binary(%arg0: tensor<f32>, %arg1: tensor<2xf32>) {
    %0 = tfl.add %arg0, %arg0 {fused_activation_function = "RELU"} : tensor<f32>
    %1 = tfl.mul(%arg0, %arg1) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
    %2 = tfl.less(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %3 = "tfl.equal"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    return
  }
  func.func @control(%arg0: tensor<f32>) {
    %outputs, %control = tfl.control_node controls "tfl.neg"(%arg0) : (tensor<f32>) -> tensor<f32>
    %outputs_0, %control_1 = tfl.control_node(%control) {
      "tfl.yield"(%outputs) : (tensor<f32>) -> ()
    } {tfl.note}
    return
  }
  func.func @regions(%arg0: tensor<f32>, %arg1: tensor<i1>) {
    "tfl.if"(%arg1) ({
      "tfl.yield"() : () -> ()
    }, {
    }) : (tensor<i1>) -> ()
    %0 = "tfl.while"(%arg0) ({
    ^bb0(%arg2: tensor<f32>):
      "tfl.yield"(%arg1) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg2: tensor<f32>):
      "tfl.yield"(%arg2) : (tensor<f32>) -> ()
    }) : (tensor<f32>) -> tensor<f32>
    return
  }
  module attributes {tfl.a = #tfl<const_bytes : "0x0A1B">, tfl.b = #tfl<mirror_pad_attr REFLECT>} {
  }
  module attributes {tfl.a = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata = <format =  DENSE, dense_size = 2, segments = [], indices = []>, <format =  SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [1]>>} {
  }
}
