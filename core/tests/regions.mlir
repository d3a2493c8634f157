// Blocks, forward references, properties and the numbering of values.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s --allow-unregistered-dialect | diff -B %t -
// RUN: holm-opt %s --allow-unregistered-dialect --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt --allow-unregistered-dialect | diff -B %t -

module {
  "test.uses_before_definitions"(%1#1, %0) : (f32, i32) -> ()
  %0 = "test.self"(%0) : (i32) -> i32
  %1:2 = "test.pair"() <{inherent = 1 : i64}> {other} : () -> (i32, f32)
  "test.empty"() ({
  }, {
  ^bb0:
  }) : () -> ()
  "test.siblings"() ({
  ^bb0(%arg0: i32):
    %2 = "test.first"(%0) : (i32) -> i32
  }, {
  ^bb0(%arg0: f32):
    %2 = "test.second"() ({
    ^bb0(%arg1: i1):
      %3 = "test.inner"(%arg0) : (f32) -> ((i32) -> i32)
    }) : () -> i32
  }) : () -> ()
  func.func @later_block_dominates() {
    "test.branch"()[^bb2] : () -> ()
  ^bb1:  // 2 preds: ^bb2, ^bb2
    "test.end"(%2) : (i32) -> ()
  ^bb2:  // pred: ^bb0
    %2 = "test.define"() : () -> i32
    "test.branch"()[^bb1, ^bb1] : () -> ()
  ^bb3:  // no predecessors
    "test.end"(%2) : (i32) -> ()
  }
  module @named attributes {sym_visibility = "private", test.note} {
    %2 = unrealized_conversion_cast to i32
    %3:2 = unrealized_conversion_cast %2 : i32 to i16, i16 {note}
  }
}
