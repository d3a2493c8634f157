// RUN: holm-opt --cse %s 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: holm-opt %s -o %t.dot
// RUN: not holm-opt %s -o %t.pb 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not holm-opt %s -o %t.tflite 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not holm-translate --mlir-to-graphdef %s 2>&1 | FileCheck %s --check-prefix=ERROR

// TensorFlow refuses such a node in the graph, but loads it in a function.
// RUN: sed 's/t.spare/graphdef.name/' %s | not holm-opt - -o %t.pb 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: sed 's/t.spare = "y/graphdef.name = "y@f/' %s | holm-opt - -o %t.pb
// RUN: holm-opt %t.pb -o %t.again.pb

// WARNING: ill_typed.mlir:[[@LINE+4]]:8: warning: 'tf.Erf' has tensor<i32> as operand #0
// WARNING: func.func private @f
// ERROR: error: 'tf.Erf' has tensor<i32> as operand #0
func.func private @f(%x: tensor<i32>) -> tensor<i32> {
  %y = "tf.Erf"(%x) {t.spare = "y"} : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}

func.func @main() {
  return
}
