// What becomes a box, a node and an edge. Graphviz accepts each picture.
// RUN: holm-opt %s --split-input-file --output-format=dot | FileCheck %s
// RUN: holm-opt %s -o %t.dot && dot -Tsvg %t.dot 2>&1 > /dev/null | not grep -v ^Fontconfig
// RUN: holm-opt %s -o %t.svg && grep -q '>tf.WhileRegion</text>' %t.svg
// RUN: echo | holm-opt -o %t.svg && grep -q '</svg>' %t.svg

// Data crosses the border of an island, and control stops there.
// CHECK-LABEL: @islands
// CHECK: [[X:n[0-9]+]] [label=<arg 0
// CHECK: <B>tf_executor.graph</B>
// CHECK: subgraph [[ISLAND:cluster_[0-9]+]] {
// CHECK-NEXT: <B>tf_executor.island</B>{{.*}} color="[[GREEN:#[0-9a-f]+]]"
// CHECK-NEXT: [[SIN:n[0-9]+]] [label=<tf.Sin<BR/>{{.*}}>2xf32<
// CHECK-NEXT: [[COS:n[0-9]+]] [label=<tf.Cos
// CHECK-NEXT: }
// CHECK-NEXT: [[TAN:n[0-9]+]] [label=<tf.Tan{{.*}} color="[[GREEN]]"
// CHECK-DAG: [[X]] -> [[SIN]] [color="[[DATA:#[0-9a-f]+]]"]
// CHECK-DAG: [[SIN]] -> [[TAN]] [color="[[DATA]]"]
// CHECK-DAG: [[COS]] -> [[TAN]] [{{.*}} style=dashed {{.*}} ltail=[[ISLAND]]]
// CHECK: data</FONT>
// CHECK-NEXT: control</FONT>
// CHECK: >island of one op<
// CHECK-NEXT: >function<
// CHECK-NEXT: >island<
// CHECK-NEXT: </TR>
func.func @islands(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tf_executor.graph {
    %a, %done = tf_executor.island {
      %s = "tf.Sin"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      %c = "tf.Cos"(%s) : (tensor<2xf32>) -> tensor<2xf32>
      tf_executor.yield %s : tensor<2xf32>
    }
    %b, %end = tf_executor.island(%done) wraps "tf.Tan"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    tf_executor.fetch %b : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

// -----

// One node stands for a carried value in both regions. Results leave the box.
// CHECK-LABEL: @loop
// CHECK: [[X:n[0-9]+]] [label=<arg 0
// CHECK-NEXT: subgraph [[LOOP:cluster_[0-9]+]] {
// CHECK-NEXT: <B>tf.WhileRegion</B>
// CHECK-NEXT: [[VALUE:n[0-9]+]] [label=<value 0
// CHECK: label=<condition
// CHECK-NEXT: [[TEST:n[0-9]+]] [label=<tf.IsNan
// CHECK: label=<body
// CHECK-NEXT: [[SIN:n[0-9]+]] [label=<tf.Sin
// CHECK-NEXT: }
// CHECK: [[RETURN:n[0-9]+]] [label=<func.return
// CHECK-DAG: [[X]] -> [[VALUE]] [
// CHECK-DAG: [[VALUE]] -> [[SIN]] [{{.*}} dir=back]
// CHECK-DAG: [[VALUE]] -> [[SIN]] [color="{{[^"]*}}"]
// CHECK-DAG: [[VALUE]] -> [[TEST]] [
// CHECK-DAG: -> [[RETURN]] [{{.*}} ltail=[[LOOP]]]
// CHECK: next iteration
// CHECK: >loop<
func.func @loop(%x: tensor<f32>) -> tensor<f32> {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%v: tensor<f32>):
    %more = "tf.IsNan"(%v) : (tensor<f32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%v: tensor<f32>):
    %next = "tf.Sin"(%v) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%next) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// An op has the colour of its own device, or else of the launch around it.
// CHECK-LABEL: @devices
// CHECK: [[X:n[0-9]+]] [label=<arg 0{{.*}} fillcolor="[[CPU:0[^"]+]]"
// CHECK: [[Y:n[0-9]+]] [label=<arg 1
// CHECK: [[Z:n[0-9]+]] [label=<arg 2
// CHECK: <B>tf_device.replicate</B>{{.*}}>n = 2<
// CHECK-NEXT: [[EACH:n[0-9]+]] [label=<arg 0
// CHECK-NEXT: [[PACKED:n[0-9]+]] [label=<arg 1
// CHECK: <B>tf_device.launch</B>
// CHECK-NEXT: <tf.Sin{{.*}} fillcolor="[[TPU:0[^"]+]]"
// CHECK-NEXT: <tf.Cos{{.*}} fillcolor="[[CPU]]"
// CHECK-DAG: [[X]] -> [[EACH]] [
// CHECK-DAG: [[Y]] -> [[EACH]] [
// CHECK-DAG: [[Z]] -> [[PACKED]] [
// CHECK: >cluster<
// CHECK: BGCOLOR="[[CPU]]">/cpu:0<
// CHECK-NOT: [[CPU]]
// CHECK: BGCOLOR="[[TPU]]">/device:TPU:0<
func.func @devices(%x: tensor<f32> {tf.device = "/cpu:0"}, %y: tensor<f32>, %z: tensor<f32>) {
  tf_device.replicate([%x, %y] as %each: tensor<f32>, %z as %packed: tensor<f32>) {n = 2 : i32} {
    "tf_device.launch"() ({
      %s = "tf.Sin"(%each) : (tensor<f32>) -> tensor<f32>
      %c = "tf.Cos"(%packed) {device = "/cpu:0"} : (tensor<f32>) -> tensor<f32>
      tf_device.return
    }) {device = "/device:TPU:0"} : () -> ()
    tf_device.return
  }
  return
}

// -----

// Blocks, an empty box, a declaration, and an op with several results.
// CHECK-LABEL: @blocks
// CHECK: label=<^bb0
// CHECK-NEXT: [[CALL:n[0-9]+]] [label=<func.call{{.*}}>2 results<{{.*}}>callee = @declared<
// CHECK-NEXT: [[BRANCH:n[0-9]+]] [label=<cf.br
// CHECK: subgraph [[TARGET:cluster_[0-9]+]] {
// CHECK-NEXT: label=<^bb1
// CHECK: [label=<func.func @declared>
// CHECK: <B>builtin.module</B>
// CHECK-NEXT: style=invis
// CHECK: [[CALL]] -> [[BRANCH]] [{{.*}} taillabel="#1"]
// CHECK: [[BRANCH]] -> {{.*}} lhead=[[TARGET]]]
func.func @blocks() {
  %r:2 = call @declared() : () -> (i32, i32)
  cf.br ^next(%r#1 : i32)
^next(%v: i32):
  return
}
func.func private @declared() -> (i32, i32)
module {}
