// Each of twenty mistakes leaves valid IR, and --verify-results catches it.

// RUN: holm-opt %s --tf-standard-pipeline --verify-results 2>&1 >/dev/null | not grep error
// RUN: grep -o '_mistakes = "[a-z -]*"' %s | cut -d'"' -f2 | tr ' ' '\n' | grep . > %t
// RUN: test $(wc -l < %t) = 20
// RUN: for m in $(cat %t); do holm-opt %s --miscompile=mistake=$m >/dev/null || exit; done
// RUN: for m in $(cat %t); do not holm-opt %s --miscompile=mistake=$m --verify-results 2>&1 | grep -q "the pass 'miscompile' changed a result" || { echo $m; exit 1; }; done

// It names the result, by how much it is off, and the op where that began.
// RUN: not holm-opt %s --miscompile=mistake=commute-sub --verify-results 2>&1 | FileCheck %s --check-prefix=SUB
// SUB: error: the pass 'miscompile' changed a result: after call 1, 'result0' of @dense differs in {{[0-9]+}} of 4 elements, by up to
// SUB: note: the first value to differ is that of this 'tf.Sub'

// RUN: not holm-opt %s --miscompile=mistake=drop-write --verify-results 2>&1 | FileCheck %s --check-prefix=LATER
// LATER: after call 2, 'result0' of @state differs

// A wider tolerance lets rounding pass.
// RUN: holm-opt %s --miscompile=mistake=lose-precision --verify-results=tolerance=1000

// What takes too large a tensor goes unchecked.
// RUN: holm-opt %s --miscompile=mistake=lose-precision --verify-results=tensor-mib=0.000001 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: remark: {{.*}} went unchecked

!m = tensor<4x4xf32>
!v = tensor<4xf32>
!f = tensor<f32>
!i = tensor<i32>
!image = tensor<1x6x6x2xf32>
!pair = tensor<2xf32>
!handle = tensor<!tf_type.resource<tensor<f32>>>

func.func @dense(%x: !m, %w: !m, %b: !v) -> !v {
  %swap = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %0 = "tf.Transpose"(%w, %swap) {_mistakes = "drop-transpose"} : (!m, tensor<2xi32>) -> !m
  %1 = "tf.MatMul"(%x, %0) {_mistakes = "commute-matmul wrong-adjoint lose-precision", _wrong = true} : (!m, !m) -> !m
  %2 = "tf.BiasAdd"(%1, %b) {_mistakes = "drop-bias"} : (!m, !v) -> !m
  %3 = "tf.LeakyRelu"(%2) {alpha = 0.2 : f32, _mistakes = "wrong-alpha", _wrong = 0.3 : f32} : (!m) -> !m
  %4 = "tf.Sub"(%3, %x) {_mistakes = "commute-sub"} : (!m, !m) -> !m
  %5 = "tf.Mean"(%4, %one) {_mistakes = "sum-for-mean"} : (!m, !i) -> !v
  return %5 : !v
}

func.func @convolution(%x: !image, %filter: tensor<3x3x2x2xf32>, %scale: !pair, %offset: !pair) -> !image {
  %variance = "tf.Const"() {value = dense<[0.4, 0.9]> : !pair} : () -> !pair
  %0 = "tf.Conv2D"(%x, %filter) {padding = "SAME", strides = [1, 1, 1, 1], dilations = [1, 2, 2, 1], _mistakes = "wrong-dilation", _wrong = [1, 1, 1, 1]} : (!image, tensor<3x3x2x2xf32>) -> !image
  %1:6 = "tf.FusedBatchNormV3"(%0, %scale, %offset, %offset, %variance) {epsilon = 1.0e-3 : f32, is_training = false, _mistakes = "wrong-epsilon", _wrong = 1.0e-5 : f32} : (!image, !pair, !pair, !pair, !pair) -> (!image, !pair, !pair, !pair, !pair, tensor<*xf32>)
  %2 = "tf.AvgPool"(%1#0) {ksize = [1, 2, 2, 1], strides = [1, 1, 1, 1], padding = "SAME", _mistakes = "max-for-average"} : (!image) -> !image
  return %2 : !image
}

func.func @layout(%x: !pair, %y: !pair, %n: tensor<8xi32>) -> (tensor<2x2xf32>, tensor<8xi32>) {
  %divisor = "tf.Const"() {value = dense<-2> : !i} : () -> !i
  %0 = "tf.Abs"(%x) {_mistakes = "drop-abs"} : (!pair) -> !pair
  %1 = "tf.Pack"(%0, %y) {axis = 0, _mistakes = "wrong-axis", _wrong = 1} : (!pair, !pair) -> tensor<2x2xf32>
  %2 = "tf.FloorDiv"(%n, %divisor) {_mistakes = "truncate-for-floor"} : (tensor<8xi32>, !i) -> tensor<8xi32>
  return %1, %2 : tensor<2x2xf32>, tensor<8xi32>
}

func.func @custom(%x: !v, %y: !v) -> !v {
  %0 = "tf.Blend"(%x, %y) {_mistakes = "commute-custom"} : (!v, !v) -> !v
  return %0 : !v
}

func.func @loop(%x: !v) -> !v {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0:2 = "tf.WhileRegion"(%zero, %x) ({
  ^bb0(%n: !i, %y: !v):
    %1 = "tf.Less"(%n, %three) {_mistakes = "one-more-round"} : (!i, !i) -> tensor<i1>
    "tf.Yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%n: !i, %y: !v):
    %1 = "tf.AddV2"(%n, %one) : (!i, !i) -> !i
    %2 = "tf.Tanh"(%y) : (!v) -> !v
    "tf.Yield"(%1, %2) : (!i, !v) -> ()
  }) {is_stateless = true} : (!i, !v) -> (!i, !v)
  return %0#1 : !v
}

func.func @state(%x: !f) -> (!f, !f) {
  %last = "tf.VarHandleOp"() {container = "", shared_name = "last"} : () -> !handle
  %sum = "tf.VarHandleOp"() {container = "", shared_name = "sum"} : () -> !handle
  %0 = "tf.ReadVariableOp"(%last) : (!handle) -> !f
  "tf.AssignVariableOp"(%last, %x) {_mistakes = "drop-write"} : (!handle, !f) -> ()
  "tf.AssignAddVariableOp"(%sum, %x) {_mistakes = "assign-for-add"} : (!handle, !f) -> ()
  %1 = "tf.ReadVariableOp"(%sum) {_mistakes = "stale-read"} : (!handle) -> !f
  return %0, %1 : !f, !f
}

func.func @graph(%x: !v, %p: tensor<i1>) -> !v {
  %0 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !v {_mistakes = "cross-switch"}
    %1, %c1 = tf_executor.island wraps "tf.Neg"(%no) : (!v) -> !v
    %2, %c2 = tf_executor.island wraps "tf.Exp"(%yes) : (!v) -> !v
    %3, %index, %c3 = tf_executor.Merge %1, %2 : !v
    tf_executor.fetch %3 : !v
  }
  return %0 : !v
}
