// Weights of over 2 GB get offsets, and are never all in memory.

// RUN: holm-opt %s --output-format=tflite | tail -c 20 | od -An -tx1 -w20 | FileCheck %s
// CHECK: 07 07 07 07 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00

func.func @main() -> tensor<2200x1000000xi8> {
  %0 = arith.constant dense<7> : tensor<2200x1000000xi8>
  return %0 : tensor<2200x1000000xi8>
}
