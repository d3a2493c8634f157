// The writer takes a module in any form.

// RUN: holm-opt %s -o %t.tflite
// RUN: holm-opt %t.tflite | FileCheck %s
// RUN: holm-opt %t.tflite --tf-functional-control-flow-to-regions --tf-functional-to-executor-conversion -o %t.again.tflite
// RUN: holm-opt %t.tflite -o %t.plain.tflite && cmp %t.plain.tflite %t.again.tflite

!t = tensor<f32>
!p = tensor<i1>

// CHECK-LABEL: func.func @main
// CHECK-NEXT: %[[NEG:.*]] = "tfl.neg"(%arg0)
// CHECK-NEXT: %[[TRUE:.*]] = "tfl.pseudo_const"() <{value = dense<true>
// CHECK-NEXT: %[[CALL:.*]] = "tf.If"(%[[TRUE]], %[[NEG]]) <{else_branch = @twice, {{.*}}then_branch = @twice}>
// CHECK-NEXT: %[[IF:.*]] = "tf.If"(%arg1, %[[CALL]], %arg0)
// CHECK-NEXT: "tfl.while"(%[[IF]], %arg0)
// CHECK-COUNT-2: func.call
// CHECK: "tfl.while"
// CHECK: func.call @is_small
// CHECK: func.call @twice
func.func @main(%x: !t, %p: !p) -> !t {
  %0 = tf_executor.graph {
    %neg, %done = tf_executor.island wraps "tfl.neg"(%x) : (!t) -> !t
    tf_executor.fetch %neg : !t
  }
  %1 = "tf_device.launch"() ({
    %call = func.call @twice(%0) : (!t) -> !t
    tf_device.return %call : !t
  }) {device = "CPU:0"} : () -> !t
  %2 = "tfl.if"(%p) ({
    %sin = "tfl.sin"(%1) : (!t) -> !t
    "tfl.yield"(%sin) : (!t) -> ()
  }, {
    "tfl.yield"(%x) : (!t) -> ()
  }) : (!p) -> !t
  %3 = "tfl.while"(%2) ({
  ^bb0(%a: !t):
    %less = tfl.less(%a, %x) : (!t, !t) -> !p
    "tfl.yield"(%less) : (!p) -> ()
  }, {
  ^bb0(%a: !t):
    %exp = "tfl.exp"(%a) : (!t) -> !t
    "tfl.yield"(%exp) : (!t) -> ()
  }) : (!t) -> !t
  %4 = "tf.While"(%3) {cond = @is_small, body = @twice, is_stateless = true} : (!t) -> !t
  return %4 : !t
}

func.func private @twice(%x: !t) -> !t {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !t
  return %0 : !t
}

func.func private @is_small(%x: !t) -> !p {
  %nine = "tfl.pseudo_const"() {value = dense<9.0> : !t} : () -> !t
  %0 = tfl.less(%x, %nine) : (!t, !t) -> !p
  return %0 : !p
}

// A launch is not verified against what it returns.
// RUN: echo 'func.func @main() -> tensor<f32> { %%0 = "tf_device.launch"() ({ tf_device.return }) {device = "CPU"} : () -> tensor<f32> return %%0 : tensor<f32> }' \
// RUN:   | not holm-opt -o %t.short.tflite 2>&1 | grep 'must return a value for each result'
