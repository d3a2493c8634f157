// To the region form and back gives the same ops, and no new function.

// RUN: holm-opt %s -o %t
// RUN: holm-opt --tf-functional-control-flow-to-regions --tf-region-control-flow-to-functional %s | diff %t -
// RUN: holm-opt --tf-functional-control-flow-to-regions --tf-region-control-flow-to-functional \
// RUN:   --mlir-pass-statistics %s -o %t 2>&1 | FileCheck %s

// CHECK-DAG: 2 ops-converted
// CHECK-DAG: 0 functions-created

!f = tensor<f32>
func.func private @test(!f) -> tensor<i32>
func.func private @step(!f) -> !f
func.func private @loose(tensor<*xf32>) -> !f

func.func @main(%n: tensor<i32>, %x: !f) -> !f {
  %0 = "tf.If"(%n, %x) {
    then_branch = @step, else_branch = @loose, is_stateless = true, device = "d",
    then_branch.T = f32, else_branch.N = 2, _then_func_name = "a", _else_func_name = "b",
    _xla_propagate_compile_time_consts = true
  } : (tensor<i32>, !f) -> !f
  %1 = "tf.While"(%0) {
    cond = @test, body = @step, is_stateless = false, parallel_iterations = 4,
    body.T = f32, _xla_propagate_compile_time_consts = true
  } : (!f) -> !f
  return %1 : !f
}
