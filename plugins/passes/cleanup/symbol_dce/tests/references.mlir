// RUN: holm-opt --symbol-dce %s | FileCheck %s --implicit-check-not=@dead
// RUN: holm-opt --pass-pipeline='builtin.module(builtin.module(symbol-dce))' %s | FileCheck %s --check-prefix=INNER
// RUN: not holm-opt --pass-pipeline='builtin.module(func.func(symbol-dce))' %s 2>&1 | FileCheck %s --check-prefix=ANCHOR

// ANCHOR: error: {{.*}}holds no symbols

"tf_saved_model.session_initializer"() {initializers = [@initializer]} : () -> ()
"tf_saved_model.asset"() {sym_name = "vocabulary", sym_visibility = "private", filename = "v"} : () -> ()

// CHECK: sym_name = "vocabulary"
// CHECK: func.func @main
func.func @main(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @vocabulary}) {
  "tfl.call_once"() {session_init_function = "by_string"} : () -> ()
  "tf_device.cluster"() ({
    "tf.Map"() {stages = [{f = #tf_type.func<@by_attribute, {}>}]} : () -> ()
    tf_device.return
  }) : () -> ()
  "tf.PartitionedCall"() {f = @library::@entry} : () -> ()
  return
}

// CHECK: func.func private @initializer
// CHECK: func.func private @by_string
// CHECK: func.func private @by_attribute
func.func private @initializer() { return }
func.func private @by_string() { return }
func.func private @by_attribute()

func.func private @dead_cycle() {
  func.call @dead_cycle() : () -> ()
  func.call @dead_callee() : () -> ()
  return
}
func.func nested @dead_callee()

// CHECK: module @library
// CHECK: func.func nested @entry
// CHECK: func.func private @helper
// INNER: module @library
// INNER-NOT: @dead_private
// INNER: func.func nested @dead_nested
module @library attributes {sym_visibility = "private"} {
  func.func nested @entry() {
    func.call @helper() : () -> ()
    return
  }
  func.func private @helper()
  func.func private @dead_private()
  func.func nested @dead_nested()
}

module @dead_module attributes {sym_visibility = "private"} {
  func.func @dead_public() { return }
}
