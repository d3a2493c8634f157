// RUN: holm-opt --inline-calls %s | FileCheck %s --check-prefix=KEPT
// RUN: holm-opt --tf-strip-noinline-attribute --inline-calls %s | FileCheck %s

// KEPT: call @apart
// CHECK: func @main
// CHECK-NOT: @apart
func.func @main() {
  func.call @apart() : () -> ()
  return
}
func.func private @apart() attributes {tf._noinline = true} {
  return
}
