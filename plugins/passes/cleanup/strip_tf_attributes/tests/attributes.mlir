// RUN: holm-opt --tf-strip-tf-attributes --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: module attributes {my.note}
// CHECK-NEXT: func @f(%arg0: f32 {my.note}) -> f32 attributes {size = 1 : i64} {
module attributes {my.note, tf.versions = {producer = 1 : i32}} {
  func.func @f(%x: f32 {my.note, tf.device = ""}) -> (f32 {tf.device = ""})
      attributes {shape = #tf_type.shape<2>, size = 1} {
    return %x : f32
  }
}

// -----

func.func @model() {
  // expected-error @+1 {{is of a model, which needs its attributes}}
  "tf.NoOp"() {graphdef.name = "init"} : () -> ()
  return
}
