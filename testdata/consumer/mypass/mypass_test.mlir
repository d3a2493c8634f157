// RUN: holm-opt --mypass %s | FileCheck %s

// CHECK: @f() attributes {mypass.num_ops = 2 : i64}
func.func @f() {
  return
}
