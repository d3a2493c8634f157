// RUN: holm-opt --pass-pipeline='builtin.module(builtin.module(symbol-dce))' %s | FileCheck %s --implicit-check-not=@idle

// CHECK: func.func private @unused_outside
func.func private @unused_outside() {
  "tf.PartitionedCall"() {f = @inner::@named} : () -> ()
  return
}

// CHECK: func.func private @named
// CHECK: func.func private @helper
module @inner {
  func.func private @named() {
    func.call @helper() : () -> ()
    return
  }
  func.func private @helper()
  func.func private @idle()
}
