// RUN: holm-opt --tf-drop-while-shape-invariant %s | FileCheck %s --implicit-check-not=shape_invariant
// RUN: holm-opt --tf-drop-while-shape-invariant-in-device-cluster %s | FileCheck %s --check-prefix=CLUSTER --implicit-check-not=shape_invariant

// CHECK-COUNT-2: "tf.While"
// CLUSTER: "tf.While"{{.*}}shape_invariant
// CLUSTER-NEXT: "tf_device.cluster"
func.func @main() {
  "tf.While"() {cond = @test, body = @step, is_stateless = false, shape_invariant} : () -> ()
  "tf_device.cluster"() ({
    "tf.While"() {cond = @test, body = @step, is_stateless = false, shape_invariant} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}
func.func private @test() -> tensor<i1>
func.func private @step()
