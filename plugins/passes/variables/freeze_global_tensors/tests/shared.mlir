// RUN: holm-opt %s --tf-saved-model-optimize-global-tensors --tf-saved-model-freeze-global-tensors=allow-mutable-tensors | FileCheck %s

// One function reads three globals. Each call gets its own value.
!f = tensor<f32>
!r = tensor<!tf_type.resource<!f>>
// CHECK-NOT: sym_name = "{{a|b}}"
// CHECK: is_mutable, sym_name = "c"
// CHECK: func @f(%arg0: {{[^%]*}}@c})
// CHECK-NEXT: call @[[A:.*]]() :
// CHECK-NEXT: call @[[B:.*]]() :
// CHECK-NEXT: call @{{.*}}(%arg0) :
// CHECK: func private @[[A]]()
// CHECK-NEXT: dense<1.0
// CHECK: func private @[[B]]()
// CHECK-NEXT: dense<2.0
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "a", type = !f, value = dense<1.> : !f} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "b", type = !f, value = dense<2.> : !f} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "c", type = !f, value = dense<3.> : !f} : () -> ()
  func.func @f(%a: !r {tf_saved_model.bound_input = @a}, %b: !r {tf_saved_model.bound_input = @b}, %c: !r {tf_saved_model.bound_input = @c}) attributes {tf_saved_model.exported_names = ["f"]} {
    %0 = call @read(%a) : (!r) -> !f
    %1 = call @read(%b) : (!r) -> !f
    %2 = call @read(%c) : (!r) -> !f
    "tf.AssignVariableOp"(%c, %0) : (!r, !f) -> ()
    return
  }
  func.func private @read(%h: !r) -> !f {
    %0 = "tf.ReadVariableOp"(%h) : (!r) -> !f
    return %0 : !f
  }
}
