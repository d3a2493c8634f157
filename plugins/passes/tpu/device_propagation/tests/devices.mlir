// RUN: holm-opt --tf-tpu-device-propagation %s | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: func @chain
// CHECK-SAME: -> (tensor<f32> {tf.device = "/device:TPU:0"}, tensor<f32>, tensor<f32> {tf.device = "/cpu:0"})
func.func @chain(%a: !f {tf.device = "/device:TPU:0"}, %b: !f {tf.device = "/device:TPU:1"}, %host: !f {tf.device = "/cpu:0"}) -> (!f, !f, !f {tf.device = "/cpu:0"}) {
  %r:3 = tf_executor.graph {
    // CHECK: "tf.Identity"(%arg0) {device = "/device:TPU:0"}
    %x, %0 = tf_executor.island wraps "tf.Identity"(%a) {device = ""} : (!f) -> !f
    // CHECK-NEXT: "tf.IdentityN"({{.*}}) {device = "/device:TPU:0"}
    %y:2, %1 = tf_executor.island wraps "tf.IdentityN"(%x, %x) : (!f, !f) -> (!f, !f)
    // CHECK-NEXT: "tf.IdentityN"({{.*}}, %arg1) :
    %mixed:2, %2 = tf_executor.island wraps "tf.IdentityN"(%x, %b) : (!f, !f) -> (!f, !f)
    // CHECK-NEXT: "tf.Identity"(%arg2) :
    %z, %3 = tf_executor.island(%0) wraps "tf.Identity"(%host) : (!f) -> !f
    // CHECK-NEXT: "tf.Tanh"(%arg0) :
    %t, %4 = tf_executor.island wraps "tf.Tanh"(%a) : (!f) -> !f
    tf_executor.fetch %y#1, %mixed#0, %x : !f, !f, !f
  }
  return %r#0, %r#1, %r#2 : !f, !f, !f
}

// The device comes from the body, and goes round the back edge to the Merge.
// CHECK-LABEL: func @loop
func.func @loop(%a: !f {tf.device = "/device:TPU:0"}, %go: tensor<i1>) {
  tf_executor.graph {
    // CHECK: Source {{.*}} {device = "/device:TPU:0"}
    %back, %token, %0 = tf_executor.NextIteration.Source : !f
    // CHECK-NEXT: Enter {{.*}} {device = "/device:TPU:0"}
    %in, %1 = tf_executor.Enter %a frame "loop" : !f
    // CHECK-NEXT: Merge {{.*}} {device = "/device:TPU:0"}
    %now, %index, %2 = tf_executor.Merge %in, %back : !f
    // CHECK-NEXT: LoopCond %arg1 : tensor<i1>{{$}}
    %again, %3 = tf_executor.LoopCond %go : tensor<i1>
    // CHECK-NEXT: Switch {{.*}} {device = "/device:TPU:0"}
    %done, %more, %4 = tf_executor.Switch %now, %again : !f
    %next, %5 = tf_executor.island wraps "tf.Step"(%more) {device = "/device:TPU:0"} : (!f) -> !f
    // CHECK: Sink{{.*}} {device = "/device:TPU:0"}
    tf_executor.NextIteration.Sink [%token] %next : !f
    // CHECK-NEXT: Exit {{.*}} {device = "/device:TPU:0"}
    %out, %6 = tf_executor.Exit %done : !f
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @halves_disagree
// CHECK: "tf.Identity"(%{{[a-z_0-9]*}}) :
func.func @halves_disagree(%a: !f) {
  tf_executor.graph {
    %back, %token, %0 = tf_executor.NextIteration.Source : !f {device = "/device:TPU:0"}
    %x, %1 = tf_executor.island wraps "tf.Identity"(%back) : (!f) -> !f
    tf_executor.NextIteration.Sink [%token] %a : !f
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @results_swapped
// CHECK-SAME: -> (tensor<f32>, tensor<f32>)
func.func @results_swapped(%a: !f {tf.device = "/device:TPU:0"}, %b: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph { tf_executor.fetch %a, %b : !f, !f }
  return %r#1, %r#0 : !f, !f
}

func.func private @declared(!f {tf.device = "/device:TPU:0"})
