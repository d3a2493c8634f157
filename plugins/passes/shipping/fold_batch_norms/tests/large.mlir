// Large weights are scaled piece by piece as they are written. Their rows fit
// neither a piece nor a vector.
//
// RUN: python3 -c 'import array, sys; \
// RUN:   spell = lambda floats: "0x" + array.array("f", floats).tobytes().hex().upper(); \
// RUN:   print(sys.stdin.read().replace("$" + "OLD", spell(range(66000))) \
// RUN:     .replace("$" + "NEW", spell(i * (2 + i - i // 11 * 11) for i in range(66000))))' \
// RUN:   < %s > %t.mlir
// RUN: holm-opt %t.mlir --fold-batch-norms -o %t.folded.mlir
// RUN: grep -o '"0x[0-9A-F]*"' %t.mlir | tail -n 1 > %t.wanted
// RUN: grep -o '"0x[0-9A-F]*"' %t.folded.mlir | cmp - %t.wanted
// RUN: FileCheck %s < %t.folded.mlir
//
// RUN: holm-opt %t.mlir --fold-batch-norms --tf-functional-to-executor-conversion \
// RUN:   --tf-executor-break-up-islands -o %t.pb
// RUN: holm-opt %t.pb -o %t.again.mlir
// RUN: grep -o '"0x[0-9A-F]*"' %t.again.mlir | cmp - %t.wanted
//
// RUN: sed 's/12[.]]/3.e38]/' %t.mlir | holm-opt - --fold-batch-norms | FileCheck %s --check-prefix=OVERFLOW

// CHECK: "tf.MatMul"
// CHECK-NEXT: return
// OVERFLOW: "tf.Mul"
func.func @main(%x: tensor<1x6000xf32>) -> tensor<1x11xf32> {
  %w = "tf.Const"() {value = dense<"$OLD"> : tensor<6000x11xf32>} : () -> tensor<6000x11xf32>
  %k = "tf.Const"() {value = dense<[2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12.]> : tensor<11xf32>} : () -> tensor<11xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x6000xf32>, tensor<6000x11xf32>) -> tensor<1x11xf32>
  %1 = "tf.Mul"(%0, %k) : (tensor<1x11xf32>, tensor<11xf32>) -> tensor<1x11xf32>
  return %1 : tensor<1x11xf32>
}

// The weights become "$NEW".
