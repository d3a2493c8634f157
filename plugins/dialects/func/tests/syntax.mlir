// Signatures, calls and returns.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func private @declared(i32 {tf.a = 1 : i64}, f32) -> (i32 {tf.b}) attributes {tf.c}
  func.func nested @"needs quotes"() -> ((i32) -> i32)
  func.func public @pair(%arg0: i32, %arg1: f32 {tf.device = "CPU"}) -> (i32, f32) {
    return {tf.note} %arg0, %arg1 : i32, f32
  }
  func.func @calls(%arg0: i32, %arg1: f32) {
    %0:2 = call @pair(%arg0, %arg1) {tf.note} : (i32, f32) -> (i32, f32)
    %f = constant @declared : (i32, f32) -> i32
    %1 = call_indirect %f(%0#0, %0#1) : (i32, f32) -> i32
    %2 = call @"needs quotes"() : () -> ((i32) -> i32)
    "tf_device.cluster"() ({
      func.call @calls(%arg0, %arg1) : (i32, f32) -> ()
      tf_device.return
    }) : () -> ()
    return
  }
}
