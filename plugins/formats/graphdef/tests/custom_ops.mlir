// RUN: sed s/OP/Rleu/ %s | not holm-opt - -o %t.pb 2>&1 | FileCheck %s --check-prefix=SLIP
// RUN: sed 's/OP/Rleu/; s/t.spare/graphdef.name/' %s | not holm-opt - -o %t.pb 2>&1 | FileCheck %s --check-prefix=SLIP
// RUN: sed s/OP/Dial/ %s | not holm-opt - -o %t.tflite 2>&1 | FileCheck %s --check-prefix=LITE
// RUN: sed s/OP/Unheard/ %s | not holm-opt - -o %t.pb 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: sed 's/OP/Unheard/; s/t.spare/graphdef.name/' %s | holm-opt - -o %t.pb
// RUN: sed 's/OP/Rleu/; s/t.spare/graphdef.custom/' %s | holm-opt - -o %t.pb
// RUN: holm-opt %t.pb | holm-opt - -o %t.pbtxt && FileCheck %s < %t.pbtxt

// SLIP: 'tf.Rleu' is not in TensorFlow's registry{{.*}}; did you mean 'tf.Relu'?
// LITE: did you mean 'tf.Diag'?
// UNKNOWN: 'tf.Unheard' is not in TensorFlow's registry, so no node can be made of it{{$}}
// UNKNOWN: note: a custom op needs a row in tf-signature.v1, or the attribute graphdef.custom = "Unheard"
// CHECK: op: "Rleu"
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.OP"(%x) {t.spare = "Rleu"} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
