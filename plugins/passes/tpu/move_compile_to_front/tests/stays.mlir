// The pass must leave this file as it is.

// RUN: holm-opt %s -o %t
// RUN: holm-opt --tf-move-tpu-compile-to-front %s | diff %t -

!f = tensor<f32>
!b = tensor<i1>
!var = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!program = tensor<3x!tf_type.string>
!shape = tensor<0xi64>

func.func @write_after_read(%v: !var, %x: !f) -> !f {
  %old = "tf.ReadVariableOp"(%v) : (!var) -> !f
  "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return %old : !f
}

func.func @producer_reads_after_write(%v: !var, %x: !f) {
  "tf.AssignAddVariableOp"(%v, %x) : (!var, !f) -> ()
  %0 = "tf.VariableShape"(%v) : (!var) -> !shape
  %1:2 = "tf._TPUCompileMlir"(%0) {metadata = ""} : (!shape) -> (!status, !program)
  return
}

func.func @unknown_ops_keep_their_order(%go: !b) {
  "tf.First"() : () -> ()
  "tf.IfRegion"(%go) ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.Yield"() : () -> ()
  }, {
    "tf.Second"() : () -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (!b) -> ()
  return
}

// TensorFlow's pass keeps its own notes under these names.
func.func @attributes_mean_nothing(%x: !f) {
  %0 = "tf.Sin"(%x) : (!f) -> !f
  %1 = "tf.Cos"(%x) {_wraps_compilation} : (!f) -> !f
  %2 = "tf.Log"(%x) {_is_compilation} : (!f) -> !f
  return
}

func.func @unknown_last_op_may_be_a_terminator() {
  "tf.First"() : () -> ()
  "tf.Exit"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.End"() {is_stateless = true} : () -> ()
  }) {is_stateless = true} : () -> ()
}

func.func private @declared()
