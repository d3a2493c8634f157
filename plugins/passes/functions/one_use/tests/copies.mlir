// RUN: holm-opt --tf-guarantee-all-funcs-one-use --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: "tf.If"(%arg0) <{else_branch = @outer, is_stateless = true, then_branch = @outer_0}>
// CHECK: func private @outer()
// CHECK-NEXT: call @inner()
// CHECK: func private @outer_0()
// CHECK-NEXT: call @inner_0()
// CHECK: func private @inner_0()
func.func @main(%p: tensor<i1>) {
  "tf.If"(%p) {then_branch = @outer, else_branch = @outer, is_stateless = true} : (tensor<i1>) -> ()
  return
}
func.func private @outer() {
  func.call @inner() : () -> ()
  return
}
func.func private @inner() {
  return
}

// -----

// expected-error @+1 {{@again is recursive}}
module {
  func.func @again() {
    func.call @again() : () -> ()
    return
  }
}

// -----

// CHECK-LABEL: func @holds_a_module
// CHECK-NOT: @again_
func.func @holds_a_module() {
  builtin.module {
    func.func private @again() {
      call @again() : () -> ()
      call @again() : () -> ()
      return
    }
  }
  return
}
