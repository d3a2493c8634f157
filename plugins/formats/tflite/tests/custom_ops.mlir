// Ops of TensorFlow become custom operators.

// RUN: holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer --emit-select-tf-ops --emit-custom-ops %s -o %t 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir %t | FileCheck %s
// RUN: not holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer %s 2>&1 | FileCheck %s --check-prefix=NO-FLEX
// RUN: not holm-opt %s -o %t.tflite 2>&1 | FileCheck %s --check-prefix=NO-CUSTOM
// NO-FLEX: 'tf.Erf' is no builtin operator{{.*}} --emit-select-tf-ops
// NO-CUSTOM: 'tf.Mine' is no builtin operator, and the Flex delegate has no kernel
// WARNING: warning: the options of a custom operator cannot hold 'shape'

!v = tensor<2xf32>

func.func @main(%x: !v) -> !v {
  // "Erf", then a node with that type, an input and T = DT_FLOAT.
  // CHECK: custom_code = "FlexErf"{{.*}}"0x03457266001212034572661A002A070A0154120230013200000219151414042801"
  %0 = "tf.Erf"(%x) {device = "", _unregistered} : (!v) -> !v

  // The default, alpha = 0.2, is written out.
  // CHECK: custom_code = "FlexLeakyRelu"{{.*}}0A05616C706861120525CDCC4C3E
  %1 = "tfl.custom_tf"(%0) ({
  ^bb0(%y: !v):
    %r = "tf.LeakyRelu"(%y) : (!v) -> !v
    "tfl.yield"(%r) : (!v) -> ()
  }) : (!v) -> !v

  // {k: 7, sizes: [1, 2]}
  // CHECK: custom_code = "Mine"{{.*}}"0x6B0073697A657300020102020C0B0201020709042C042401"
  %2 = "tf.Mine"(%1) {k = 7 : i32, sizes = [1, 2], shape = #tf_type.shape<2>} : (!v) -> !v

  // CHECK: custom_code = "NumericVerify"
  %3 = "tfl.NumericVerify"(%2, %x) : (!v, !v) -> !v
  return %3 : !v
}
