// A model that was changed after it was read. What is kept stays with its op,
// tensors keep their indices, and new ones come last.

// RUN: holm-opt %s -o %t.tflite
// RUN: holm-opt %t.tflite | FileCheck %s

!v = tensor<2xf32>

// No runtime is added to a model that had none.
// CHECK: tfl.model = {metadata = [{buffer = 11 : i64, data = "new", name = "note"}]}
module attributes {tfl.model = {}, tfl.metadata = {note = "new"}} {

func.func private @second() attributes {tfl.subgraph = {index = 9, name = "later"}} {
  return
}

// CHECK: func.func @main({{.*}}{index = 1 : i64, name = "x"}
// CHECK-SAME: tensors = [{index = 0 : i64, name = "", shape = array<i32: 0>}, {index = 2 : i64, name = "spare", type = "INT16"}]
// CHECK-NEXT: dense<1.000000e+00>{{.*}}{buffer = 7 : i64, index = 3 : i64, is_referenced}
// CHECK-NEXT: "tfl.builtin"{{.*}}{builtin_options = {subgraph = @later}, builtin_options_type = "CallOptions", intermediates = array<i32: 2>, version = 3 : i64}
// CHECK-NEXT: dense<2.000000e+00>{{.*}}{buffer = 8 : i64, index = 4 : i64, is_referenced}
// CHECK-NEXT: tfl.add{{.*}}{version = 1 : i64}{{.*}}{buffer = 9 : i64, index = 5 : i64, name = "added"}
// CHECK-NEXT: tfl.add{{.*}}{version = 2 : i64}
func.func @first(%x: !v {tfl.tensor = {index = 1, name = "x"}})
    attributes {tfl.subgraph = {index = 0, tensors = [{index = 2, name = "spare", type = "INT16"}]}} {
  // A copy with another value gets a buffer and an index of its own.
  %one = "tfl.pseudo_const"() {value = dense<1.0> : !v, tfl.tensors = [{buffer = 7, index = 3}]} : () -> !v
  %two = "tfl.pseudo_const"() {value = dense<2.0> : !v, tfl.tensors = [{buffer = 7, index = 3}]} : () -> !v
  "tfl.builtin"(%one) {code = "CALL", tfl.operator = {version = 3, intermediates = array<i32: 2>,
      builtin_options_type = "CallOptions", builtin_options = {subgraph = @second}}} : (!v) -> ()
  %0 = tfl.add %x, %two {fused_activation_function = "NONE"} : !v loc("added")
  %1 = tfl.add %0, %0 {fused_activation_function = "NONE", tfl.operator = {version = 2}} : !v
  return
}

}
