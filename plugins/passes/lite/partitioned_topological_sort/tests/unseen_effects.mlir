// A subgraph stays as it is if the interpreter would run its sorted form in
// another order. Sorted, nothing that it sees holds the second print back.

// RUN: holm-opt --tfl-partitioned-topological-sort=quiet=true %s | FileCheck %s

!t = tensor<f32>
!var = tensor<!tf_type.resource>

// CHECK: "tfl.read_variable"
// CHECK-NEXT: "tf.Print"
// CHECK-NEXT: "tfl.read_variable"
// CHECK-NEXT: "tf.Print"
func.func @main(%x: !t) attributes {tfl.subgraph = {index = 0}} {
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !var
  %w = "tfl.var_handle"() {shared_name = "w"} : () -> !var
  %a = "tf.Erf"(%x) : (!t) -> !t
  "tfl.assign_variable"(%v, %a) : (!var, !t) -> ()
  %b = "tfl.read_variable"(%v) : (!var) -> !t
  %c = "tf.Print"(%b) : (!t) -> !t
  %d = "tfl.read_variable"(%w) : (!var) -> !t
  %e = "tf.Print"(%d) : (!t) -> !t
  return
}
