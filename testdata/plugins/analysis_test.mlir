// An analysis is kept across functions and passes, until a pass changes the IR.
//
// RUN: holm-opt %s --census --stamp=skip=a,b --census --stamp --census 2>&1 >/dev/null \
// RUN:   | grep remark | FileCheck %s
// CHECK: remark: counting
// CHECK-NEXT: analysis_test.mlir:[[#@LINE+9]]:1: remark: one of 5 ops
// CHECK-NEXT: remark: one of 5 ops
// CHECK-NEXT: remark: one of 5 ops
// CHECK-NEXT: remark: one of 5 ops
// CHECK-NEXT: remark: counting
// CHECK-NEXT: remark: one of 5 ops
// CHECK-NEXT: remark: one of 5 ops
// CHECK-NOT: remark

func.func @a() {
  return
}
func.func @b() {
  return
}
