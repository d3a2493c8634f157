// RUN: holm-opt --tf-tpu-colocate-splits %s | FileCheck %s

!f = tensor<?xf32>
!i = tensor<i32>

// CHECK-LABEL: func @inherits
func.func @inherits(%axis: !i) {
  tf_executor.graph {
    %x, %0 = tf_executor.island wraps "tf.Input"() {_class = ["data"]} : () -> !f
    // CHECK: _class = ["data"], device = "", name = "first"
    %a:2, %1 = tf_executor.island wraps "tf.Split"(%axis, %x) {device = "", name = "first"} : (!i, !f) -> (!f, !f)
    // CHECK-NEXT: _class = ["data"], name = "chained"
    %b:2, %2 = tf_executor.island wraps "tf.Split"(%axis, %a#1) {name = "chained"} : (!i, !f) -> (!f, !f)
    // CHECK-NEXT: {device = "/cpu:0", name = "placed"}
    %c:2, %3 = tf_executor.island wraps "tf.Split"(%axis, %x) {device = "/cpu:0", name = "placed"} : (!i, !f) -> (!f, !f)
    // CHECK-NEXT: {_class = ["own"], name = "colocated"}
    %d:2, %4 = tf_executor.island wraps "tf.Split"(%axis, %x) {_class = ["own"], name = "colocated"} : (!i, !f) -> (!f, !f)
    %dim, %5 = tf_executor.island wraps "tf.Axis"() {_class = ["axis"]} : () -> !i
    // CHECK: _class = ["axis"], name = "axis first"
    %e:2, %6 = tf_executor.island wraps "tf.Split"(%dim, %x) {name = "axis first"} : (!i, !f) -> (!f, !f)
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @island_yields_an_argument
// CHECK-NOT: _class
func.func @island_yields_an_argument(%axis: !i, %x: !f) {
  tf_executor.graph {
    %y, %0 = tf_executor.island { tf_executor.yield %x : !f }
    %a:2, %1 = tf_executor.island wraps "tf.Split"(%axis, %y) : (!i, !f) -> (!f, !f)
    tf_executor.fetch
  }
  return
}

func.func private @declared()
