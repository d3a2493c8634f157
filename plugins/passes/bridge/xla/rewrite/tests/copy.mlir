// RUN: holm-opt --tf-xla-rewrite %s | FileCheck %s --implicit-check-not=cluster_func

// CHECK: "tf.XlaLaunch"() <{function = @shared_0,
func.func @main() {
  func.call @shared() : () -> ()
  "tf_device.cluster_func"() {func = @shared} : () -> ()
  return
}

// The copy has a program in it too.
// CHECK-COUNT-2: "tf.XlaLaunch"() <{function = @inner,
func.func private @shared() {
  "tf_device.cluster_func"() {func = @inner} : () -> ()
  return
}
func.func private @inner() { return }
