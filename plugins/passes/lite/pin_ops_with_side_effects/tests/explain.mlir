// RUN: holm-opt %s --tfl-pin-ops-with-side-effects --explain 2>&1 > %t | grep remark | FileCheck %s --check-prefix=CHAIN
// RUN: holm-opt %s --tfl-pin-ops-with-side-effects | cmp - %t
// RUN: holm-opt %s --tfl-pin-ops-with-side-effects=per-resource --explain 2>&1 > %t | grep remark | FileCheck %s
// RUN: holm-opt %s --tfl-pin-ops-with-side-effects=per-resource | cmp - %t

// CHAIN: explain.mlir: handle: remark: 'tfl.var_handle' is pinned only by TensorFlow's convention: it takes or gives a handle
// CHAIN-NEXT: explain.mlir: first: remark: 'tfl.assign_variable' is pinned: it writes the resource "v" [
// CHAIN-NEXT: explain.mlir: read: remark: 'tfl.read_variable' is pinned: it reads the resource "v" [
// CHAIN-NEXT: explain.mlir: second: remark: 'tfl.assign_variable' is pinned: it writes the resource "v" [
// CHAIN-NOT: remark

// CHECK: explain.mlir: read: remark: 'tfl.read_variable' is pinned after 'tfl.assign_variable' named "first", which writes the resource "v", while this op reads it [
// CHECK-NOT: is pinned
// CHECK: explain.mlir: second: remark: 'tfl.assign_variable' needs no edge, as others put it after 'tfl.read_variable' named "read", which reads the resource "v", while this op writes it [
// CHECK-NOT: is pinned

!f = tensor<f32>
!v = tensor<!tf_type.resource>

func.func @main(%x: !f) {
  %v = "tfl.var_handle"() {container = "", shared_name = "v"} : () -> !v loc("handle")
  "tfl.assign_variable"(%v, %x) : (!v, !f) -> () loc("first")
  %y = "tfl.read_variable"(%v) : (!v) -> !f loc("read")
  %z = "tfl.neg"(%y) : (!f) -> !f
  "tfl.assign_variable"(%v, %z) : (!v, !f) -> () loc("second")
  return
}
