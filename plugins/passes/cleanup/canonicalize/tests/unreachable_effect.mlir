// RUN: holm-opt --canonicalize %s | FileCheck %s --implicit-check-not=tf.

// The call stayed only for an effect in a block that goes.
// CHECK: func.func @main
func.func @main() {
  "tf.PartitionedCall"() {f = @quiet} : () -> ()
  return
}
func.func private @quiet() {
  return
^never:
  "tf.Beep"() : () -> ()
  return
}
