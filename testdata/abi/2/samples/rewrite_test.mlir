// RUN: holm-opt --peephole %s | FileCheck %s --check-prefix=PATTERN
// RUN: holm-opt --canonicalize %s | FileCheck %s --check-prefix=HOOK

// PATTERN: @main
// PATTERN-NEXT: %0 = "peephole.copy"(%arg0)
// PATTERN-NEXT: return %0

// HOOK: @main
// HOOK-NEXT: return %arg0

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  %2 = "peephole.copy"(%1) : (tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}
