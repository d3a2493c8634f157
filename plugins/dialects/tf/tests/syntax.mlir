// Properties, result names and control flow.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @names(%arg0: tensor<2xf32>) {
    %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = ""} : () -> tensor<f32>
    %cst_0 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<*xi32>
    %y, %idx = "tf.Unique"(%arg0) : (tensor<2xf32>) -> (tensor<?xf32>, tensor<2xi32>)
    %0:2 = "tf.Unpack"(%arg0) <{axis = 0 : i64}> : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>)
    %1 = "tf.MyCustomOp"(%0#1) {size = 3 : i64} : (tensor<f32>) -> tensor<f32>
    return
  }
  func.func private @cond(tensor<*xf32>) -> tensor<i1>
  func.func private @body(tensor<?xf32>) -> tensor<?xf32>
  func.func private @fixed(tensor<2xf32>) -> tensor<2xf32>
  func.func @functional(%arg0: tensor<2xf32>, %arg1: tensor<i1>, %arg2: tensor<i32>) {
    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @fixed, is_stateless = true, then_branch = @body}> : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
    %1 = "tf.Case"(%arg2, %arg0) <{branches = [@body, @fixed, @body], is_stateless = true}> : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
    %2 = "tf.While"(%arg0) <{body = @body, cond = @cond, is_stateless = false, shape_invariant}> : (tensor<2xf32>) -> tensor<3xf32>
    %3 = "tf.PartitionedCall"(%arg0) <{f = @body}> : (tensor<2xf32>) -> tensor<2xf32>
    return
  }
  func.func @regions(%arg0: tensor<2xf32>, %arg1: tensor<i1>, %arg2: tensor<i32>) {
    %0 = "tf.IfRegion"(%arg1) <{is_stateless = true}> ({
      "tf.Yield"(%arg0) : (tensor<2xf32>) -> ()
    }, {
      "tf.Yield"(%arg0) : (tensor<2xf32>) -> ()
    }) : (tensor<i1>) -> tensor<?xf32>
    "tf.CaseRegion"(%arg2) <{is_stateless = true}> ({
      "tf.Yield"() : () -> ()
    }) : (tensor<i32>) -> ()
    %1 = "tf.WhileRegion"(%arg0) <{is_stateless = true}> ({
    ^bb0(%arg3: tensor<2xf32>):
      "tf.Yield"(%arg1, %arg3) : (tensor<i1>, tensor<2xf32>) -> ()
    }, {
    ^bb0(%arg3: tensor<2xf32>):
      "tf.Yield"(%arg3) : (tensor<2xf32>) -> ()
    }) : (tensor<2xf32>) -> tensor<2xf32>
    return
  }
}
