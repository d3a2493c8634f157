// Each of 200 nested loops turns out not to change its values only once the
// loop inside it has. The first loop below starts from one of those values and
// yields the other, so each such finding puts it in question again.

// RUN: part() { sed -n "/^.. $1/,/^.. end/p" %s | sed "s,_N,_$2,g; s,_OUTER,_$(($2 - 1)),g; s,_INNER,_$(($2 + 1)),g"; }
// RUN: { part start 0; for n in {1..200}; do part open $n; done; part middle 201; \
// RUN:   for n in {200..1}; do part close $n; done; part finish 0; } > %t
// RUN: holm-opt --tf-remove-unused-while-results %t | FileCheck %s

// CHECK-COUNT-200: "tf.WhileRegion"()
// CHECK: "tf.WhileRegion"(%arg1)
// CHECK: "tf.Yield"(%arg2)
// CHECK: "tf.WhileRegion"()
// CHECK: return %arg1, %arg2

// start
!f = tensor<f32>
func.func @main(%go: tensor<i1>, %a_N: !f, %b_N: !f) -> (!f, !f) {
// end

// open
%x_N, %y_N = "tf.WhileRegion"(%a_OUTER, %b_OUTER) ({
^bb0(%a_N: !f, %b_N: !f):
  "tf.Yield"(%go) : (tensor<i1>) -> ()
}, {
^bb0(%a_N: !f, %b_N: !f):
// end

// middle
%changed = "tf.WhileRegion"(%a_OUTER) ({
^bb0(%p: !f):
  "tf.Yield"(%go) : (tensor<i1>) -> ()
}, {
^bb0(%p: !f):
  "tf.Show"(%p) : (!f) -> ()
  "tf.Yield"(%b_OUTER) : (!f) -> ()
}) {is_stateless = false} : (!f) -> !f
%x_N, %x_again, %y_N, %y_again = "tf.WhileRegion"(%a_OUTER, %a_OUTER, %b_OUTER, %b_OUTER) ({
^bb0(%p: !f, %q: !f, %r: !f, %s: !f):
  "tf.Yield"(%go) : (tensor<i1>) -> ()
}, {
^bb0(%p: !f, %q: !f, %r: !f, %s: !f):
  "tf.Yield"(%q, %q, %s, %s) : (!f, !f, !f, !f) -> ()
}) {is_stateless = true} : (!f, !f, !f, !f) -> (!f, !f, !f, !f)
// end

// close
  "tf.Yield"(%x_INNER, %y_INNER) : (!f, !f) -> ()
}) {is_stateless = false} : (!f, !f) -> (!f, !f)
// end

// finish
  return %x_INNER, %y_INNER : !f, !f
}
// end
