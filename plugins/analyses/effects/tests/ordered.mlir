// Which ops have effects. Pinning shows it: those get a control node.

// RUN: holm-opt --tfl-pin-ops-with-side-effects %s | FileCheck %s

!f = tensor<f32>
!ref = tensor<!tf_type.f32ref>

// CHECK-LABEL: @plain_ops
// CHECK-NEXT: = "tf.Sin"
// CHECK-NEXT: {{^ *}}"tf.Mystery"() {is_stateless = true}
// CHECK-NEXT: controls "tf.Mystery"() {is_stateless = false}
// CHECK-NEXT: controls "tf.Timestamp"() {is_stateless = true}
// CHECK-NEXT: controls "tf.Identity"
// CHECK-NEXT: = "tfl.custom"{{.*}}"FlexSin"
// CHECK-NEXT: controls "tfl.custom"{{.*}}"FlexTimestamp"
// CHECK-NEXT: controls "tfl.custom"{{.*}}"Sin"
func.func @plain_ops(%x: !f, %ref: !ref) {
  %0 = "tf.Sin"(%x) : (!f) -> !f
  "tf.Mystery"() {is_stateless = true} : () -> ()
  "tf.Mystery"() {is_stateless = false} : () -> ()
  %1 = "tf.Timestamp"() {is_stateless = true} : () -> tensor<f64>
  %2 = "tf.Identity"(%ref) : (!ref) -> !f
  %3 = "tfl.custom"(%x) {custom_code = "FlexSin", custom_option = #tfl<const_bytes : "0x">} : (!f) -> !f
  %4 = "tfl.custom"() {custom_code = "FlexTimestamp", custom_option = #tfl<const_bytes : "0x">} : () -> !f
  %5 = "tfl.custom"(%x) {custom_code = "Sin", custom_option = #tfl<const_bytes : "0x">} : (!f) -> !f
  return
}

// The callee decides, whatever the caller claims.
// CHECK-LABEL: @callers
// CHECK-NEXT: controls "tf.PartitionedCall"{{.*}}@ping
// CHECK-NEXT: {{^ *}}"tf.StatefulPartitionedCall"{{.*}}@spin
// CHECK-NEXT: controls "tf.PartitionedCall"{{.*}}@library::@noisy
// CHECK-NEXT: controls "tf.XlaLaunchV2"{{.*}}@ping
// CHECK-NEXT: {{^ *}}"tf.XlaLaunchV2"{{.*}}@spin
// CHECK-NEXT: controls "tf.Mystery"{{.*}}@ping
// CHECK-NEXT: = constant @ping
func.func @callers() {
  "tf.PartitionedCall"() {f = @ping} : () -> ()
  "tf.StatefulPartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @spin} : () -> ()
  "tf.PartitionedCall"() {f = @library::@noisy} : () -> ()
  "tf.XlaLaunchV2"() {constants = [], resources = [], function = @ping} : () -> ()
  "tf.XlaLaunchV2"() {constants = [], resources = [], function = @spin} : () -> ()
  "tf.Mystery"() {is_stateless = true, hooks = [#tf_type.func<@ping, {}>]} : () -> ()
  %0 = func.constant @ping : () -> ()
  return
}

// CHECK-LABEL: @callers_of_a_declaration
// CHECK-NEXT: {{^ *}}"tf.PartitionedCall"
// CHECK-NEXT: controls "tf.StatefulPartitionedCall"
// CHECK-NEXT: controls "tf.LegacyCall"
func.func @callers_of_a_declaration() {
  "tf.PartitionedCall"() {f = @declared} : () -> ()
  "tf.StatefulPartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @declared} : () -> ()
  "tf.LegacyCall"() {f = @declared} : () -> ()
  return
}

func.func private @declared()

func.func private @spin() {
  func.call @spin() : () -> ()
  return
}

func.func private @ping() {
  func.call @pong() : () -> ()
  return
}

func.func private @pong() {
  func.call @ping() : () -> ()
  "tf.Beep"() : () -> ()
  return
}

module @library {
  func.func nested @noisy() {
    "tf.Beep"() : () -> ()
    return
  }
}
