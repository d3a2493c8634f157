// RUN: holm-opt --canonicalize %s | FileCheck %s
// RUN: holm-opt --canonicalize='top-down=false region-simplify=disabled' %s | FileCheck %s --check-prefix=BLOCKS
// RUN: not holm-opt --canonicalize='region-simplify=aggressive' %s 2>&1 | FileCheck %s --check-prefix=MERGING
// RUN: not holm-opt --canonicalize='max-num-rewrites=3' %s 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: not holm-opt --canonicalize='disable-patterns=a' %s 2>&1 | FileCheck %s --check-prefix=NAMES
// RUN: not holm-opt --canonicalize='max-iterations=0' %s 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: not holm-opt --canonicalize='max-iterations=1 test-convergence' %s 2>&1 | FileCheck %s --check-prefix=UNSETTLED

// MERGING: error: {{.*}}'region-simplify' must be normal or disabled
// LIMIT: error: {{.*}}leave out 'max-num-rewrites'
// NAMES: error: {{.*}}leave out 'disable-patterns'
// ZERO: error: {{.*}}'max-iterations' must be at least 1
// UNSETTLED: error: {{.*}}still changed in iteration 1

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>

func.func private @store(%v: !v, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
  return
}

func.func private @idle(%v: !v, %x: !f) { return }

// CHECK-LABEL: @dead_ops
// CHECK-NEXT: "tf.Unknown"
// CHECK-NEXT: "tf.PartitionedCall"{{.*}}@store
// CHECK-NEXT: return
func.func @dead_ops(%v: !v, %x: !f) {
  %read = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %sin = "tf.Sin"(%read) : (!f) -> !f
  %unknown = "tf.Unknown"(%x) : (!f) -> !f
  "tf.PartitionedCall"(%v, %x) {f = @store} : (!v, !f) -> ()
  "tf.PartitionedCall"(%v, %x) {f = @idle} : (!v, !f) -> ()
  return
}

// CHECK-LABEL: @constants
// CHECK-NEXT: %[[PLACED:.*]] = "tf.Const"{{.*}}device = "a"
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"
// CHECK-NEXT: "tf.AddV2"(%arg0, %[[ONE]])
// CHECK-NEXT: tf_device.cluster
// CHECK-NEXT: "tf.Show"(%[[ONE]], %[[PLACED]], %0)
func.func @constants(%x: !f) {
  %one = "tf.Const"() {value = dense<1.0> : !f} : () -> !f
  %sum = "tf.AddV2"(%one, %x) : (!f, !f) -> !f
  "tf_device.cluster"() ({
    %same = "tf.Const"() {value = dense<1.0> : !f, device = ""} : () -> !f
    %placed = "tf.Const"() {value = dense<1.0> : !f, device = "a"} : () -> !f
    "tf.Show"(%same, %placed, %sum) : (!f, !f, !f) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: @unreachable
// CHECK-NOT: tf.Show
// CHECK: ^bb1:
// CHECK-NEXT: return
// CHECK-NEXT: }
// BLOCKS-LABEL: @unreachable
// BLOCKS-COUNT-2: tf.Show
func.func @unreachable() {
  cf.br ^exit
^ping:
  %a = "tf.Show"(%b) : (!f) -> !f
  cf.br ^pong
^exit:
  return
^pong:
  %b = "tf.Show"(%a) : (!f) -> !f
  cf.br ^ping
}
