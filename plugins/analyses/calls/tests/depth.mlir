// A chain of 100,000 calls ends in a write, which the first call is known to do.
// The same chain as a cycle does too.

// RUN: awk 'BEGIN { for (i = 0; i < 100000; i++) printf "func.func private @f%%d(%%%%v: !var, %%%%x: !f) {\nfunc.call @f%%d(%%%%v, %%%%x) : (!var, !f) -> ()\nreturn\n}\n", i, i + 1 }' | cat %s - > %t
// RUN: HOLM_OPT_FLAGS= holm-opt --tfl-pin-ops-with-side-effects %t | sed -n 1,6p | FileCheck %s
// RUN: sed 's|^// back: ||' %t | HOLM_OPT_FLAGS= holm-opt --tfl-pin-ops-with-side-effects | sed -n 1,6p | FileCheck %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK: controls "func.call"{{.*}}@start
// CHECK-NEXT: {{^ *}}call @idle
func.func @main(%x: !f) {
  func.call @start(%x) : (!f) -> ()
  func.call @idle() : () -> ()
  return
}

func.func private @idle() {
  return
}

func.func private @start(%x: !f) {
  %v = "tf.VarHandleOp"() {shared_name = "total"} : () -> !var
  func.call @f0(%v, %x) : (!var, !f) -> ()
  return
}

func.func private @f100000(%v: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
// back: func.call @f0(%v, %x) : (!var, !f) -> ()
  return
}
