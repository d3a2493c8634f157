// A pass that refines types may change shapes, and nothing else.

// RUN: not holm-opt --verify-effects --refine %s
// RUN: holm-opt --verify-effects --refine-on-purpose %s 2>&1 | FileCheck %s
// CHECK: remark: the pass 'refine-on-purpose' refines types
// CHECK: @main() -> tensor<2xf32>

// RUN: sed 's/() -> tensor<2xf32>/() -> tensor<2xi32>/' %s >%t
// RUN: not holm-opt --verify-effects --refine-on-purpose %t 2>&1 | FileCheck %s --check-prefix=ELEMENT
// ELEMENT: changed the function's type

// RUN: not holm-opt --verify-effects --merge-as-refinement %s 2>&1 | FileCheck %s --check-prefix=STILL
// STILL: the pass 'merge-as-refinement' lost the effect of 'tf.Listen'

// A pass that rewrites accesses may pass values where it passed handles.
// RUN: holm-opt --verify-effects --refine-as-access %t 2>&1 | FileCheck %s --check-prefix=ACCESS
// ACCESS: such as @main: the pass changed what it takes or gives

func.func @main() -> tensor<?xf32> {
  %a = "tf.Look"() {_anchor} : () -> tensor<?xf32>
  %b = "tf.Listen"() {shape = #tf_type.shape<?>, _victim, _shape = #tf_type.shape<2>, _refined = () -> tensor<2xf32>} : () -> tensor<?xf32>
  return %b : tensor<?xf32>
}
