// A model that was changed after it was read. What is kept stays with its op,
// new tensors come last, and references follow their tensors.

// RUN: holm-opt %s -o %t.tflite
// RUN: holm-opt %t.tflite | FileCheck %s

!v = tensor<2xf32>

// No runtime is added to a model that had none.
// CHECK: tfl.model = {metadata = [{buffer = 5 : i64, data = "new", name = "note"}]}
module attributes {tfl.model = {}, tfl.metadata = {note = "new"}} {

func.func private @second() attributes {tfl.subgraph = {index = 9, name = "later"}} {
  return
}

// CHECK: func.func @main({{.*}}{index = 0 : i64, name = "x"}
// CHECK-SAME: tensors = [{index = 1 : i64, name = "spare", type = "INT16"}]
// CHECK-NEXT: dense<1.000000e+00>{{.*}}{buffer = 1 : i64, index = 2 : i64}
// CHECK-NEXT: "tfl.builtin"{{.*}}{builtin_options = {subgraph = @later}, builtin_options_type = "CallOptions", intermediates = array<i32: 1>, version = 3 : i64}
// CHECK-NEXT: dense<2.000000e+00>{{.*}}{buffer = 2 : i64, index = 3 : i64}
// CHECK-NEXT: tfl.add{{.*}}{version = 1 : i64}{{.*}}{buffer = 3 : i64, index = 4 : i64, name = "added"}
// CHECK-NEXT: tfl.add{{.*}}{version = 2 : i64}
func.func @first(%x: !v {tfl.tensor = {index = 10, name = "x"}})
    attributes {tfl.subgraph = {index = 0, tensors = [{index = 20, name = "spare", type = "INT16"}]}} {
  // A copy with another value gets a buffer and an index of its own.
  %one = "tfl.pseudo_const"() {value = dense<1.0> : !v, tfl.tensors = [{buffer = 7, index = 30}]} : () -> !v
  %two = "tfl.pseudo_const"() {value = dense<2.0> : !v, tfl.tensors = [{buffer = 7, index = 30}]} : () -> !v
  "tfl.builtin"(%one) {code = "CALL", tfl.operator = {version = 3, intermediates = array<i32: 20>,
      builtin_options_type = "CallOptions", builtin_options = {subgraph = @second}}} : (!v) -> ()
  %0 = tfl.add %x, %two {fused_activation_function = "NONE"} : !v loc("added")
  %1 = tfl.add %0, %0 {fused_activation_function = "NONE", tfl.operator = {version = 2}} : !v
  return
}

}
