// RUN: holm-opt --inline-calls --split-input-file %s | FileCheck %s
// RUN: holm-opt --inline-calls --split-input-file --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

// CHECK-LABEL: func @nested
// CHECK-NEXT: "tf.Sin"(%arg0) {device = "/device:CPU:1"}
// CHECK-NEXT: "tf.Sin"
// CHECK-NEXT: "tf.Sin"
// CHECK-NEXT: return
// CHECK-NOT: func private
!f = tensor<f32>
func.func @nested(%x: !f) -> !f {
  %0 = "tf.PartitionedCall"(%x) {f = @twice, device = "/device:CPU:1"} : (!f) -> !f
  %1 = func.call @once(%0) : (!f) -> !f
  return %1 : !f
}
func.func private @twice(%x: !f) -> !f {
  %0 = func.call @once(%x) : (!f) -> !f
  %1 = func.call @once(%0) : (!f) -> !f
  return %1 : !f
}
func.func private @once(%x: !f) -> !f {
  %0 = "tf.Sin"(%x) : (!f) -> !f
  return %0 : !f
}

// -----

// Two copies of a seeded generator would give the same numbers.
// CHECK-LABEL: func @kept
// CHECK-COUNT-2: call @draw
// CHECK-NEXT: call @again
// WHY: kept the call of @draw: its 'tf.RandomUniform' cannot be copied
// WHY: kept the call of @again: it is recursive
func.func @kept(%n: tensor<1xi32>) {
  func.call @draw(%n) : (tensor<1xi32>) -> tensor<?xf32>
  func.call @draw(%n) : (tensor<1xi32>) -> tensor<?xf32>
  func.call @again() : () -> ()
  return
}
func.func private @draw(%n: tensor<1xi32>) -> tensor<?xf32> {
  %0 = "tf.RandomUniform"(%n) {seed = 1 : i64} : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func private @again() {
  func.call @again() : () -> ()
  return
}
