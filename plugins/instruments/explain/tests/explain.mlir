// RUN: passes='--tf-move-tpu-compile-to-front --symbol-dce --tf-executor-tpu-v1-island-outlining'
// RUN: holm-opt %s $passes --explain 2>&1 > %t | FileCheck %s
// CHECK: note: the pass 'tf-move-tpu-compile-to-front' changed nothing, and gave no explanation
// CHECK-NEXT: note: the pass 'symbol-dce' changed the module, and gave no explanation
// CHECK-NEXT: remark: no island {{.*}} [tf-executor-tpu-v1-island-outlining]
// CHECK-NOT: note

// Without the flag, the output is the same and nothing is said.
// RUN: holm-opt %s $passes 2>&1 | cmp - %t

// RUN: not holm-opt %s --explain=more 2>&1 | grep 'takes no value'

func.func private @unused()
