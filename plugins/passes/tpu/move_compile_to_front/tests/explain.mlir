// RUN: holm-opt %s --tf-move-tpu-compile-to-front --explain --verify-diagnostics --mlir-pass-statistics 2>&1 > %t \
// RUN:   | grep '(S) 2 ops-held-back'
// RUN: holm-opt %s --tf-move-tpu-compile-to-front | cmp - %t

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!shape = tensor<0xi64>
!text = tensor<!tf_type.string>

func.func @conflict(%x: !f) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %w = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !v
  "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> () loc("set_v")
  "tf.AssignVariableOp"(%w, %x) : (!v, !f) -> ()
  // expected-remark @below {{'tf_device.launch', which holds a compilation, moves up 2 places: it cannot pass 'tf.AssignVariableOp' named "set_v", which writes the resource "v", while this op reads it}}
  %r = "tf_device.launch"() ({
    %read = "tf.ReadVariableOp"(%v) : (!v) -> !f
    // expected-remark @below {{'tf._TPUCompileMlir' moves up 1 place: it is first in its block}}
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!text, !text)
    tf_device.return %read : !f
  }) {device = "CPU"} : () -> !f
  "tf.Use"(%r) : (!f) -> ()
  return
}

func.func @producers(%x: !f) {
  %batch = "tf.LoadBatch"() : () -> !f loc("load")
  %late = "tf.Shape"(%batch) : (!f) -> !shape loc("late")
  // expected-remark @below {{moves down 3 places: it needs 'tf.Shape' named "late", which waits for 'tf.LoadBatch' named "load", which may write any resource}}
  %a:2 = "tf._TPUCompileMlir"(%late) {metadata = ""} : (!shape) -> (!text, !text)
  %early = "tf.Shape"(%x) : (!f) -> !shape
  // expected-remark-re @below {{moves up 2 places: it needs 'tf.Shape' at explain.mlir:{{[0-9]+}}:12 [}}
  %b:2 = "tf._TPUCompileMlir"(%early) {metadata = ""} : (!shape) -> (!text, !text)
  // expected-remark @below {{moves up 5 places: it is first in its block}}
  %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!text, !text)
  return
}
