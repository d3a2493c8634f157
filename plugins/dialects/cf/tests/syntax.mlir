// Branches, with and without operands.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @loop(%arg0: i1, %arg1: i32, %arg2: f32) -> i32 {
    cf.br ^bb1(%arg1, %arg2 : i32, f32)
  ^bb1(%0: i32, %1: f32):  // 3 preds: ^bb0, ^bb2, ^bb2
    cf.cond_br %arg0, ^bb2, ^bb3(%0 : i32) {tf.note}
  ^bb2:  // 2 preds: ^bb1, ^bb4
    cf.cond_br %arg0, ^bb1(%arg1, %1 : i32, f32), ^bb1(%0, %arg2 : i32, f32)
  ^bb3(%2: i32):  // pred: ^bb1
    return %2 : i32
  ^bb4:  // no predecessors
    cf.br ^bb2 {tf.note}
  }
}
