// The options of the two translations.

// RUN: holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer %s -o %t

// RUN: holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir --output-arrays=sum,x %t | FileCheck %s --check-prefix=OUTPUTS
// OUTPUTS: outputs = "sum,x"
// OUTPUTS: %[[SUM:.*]] = tfl.add
// OUTPUTS: tfl.mul
// OUTPUTS: return %[[SUM]], %arg0

// RUN: holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir --input-arrays=sum --experimental-prune-unreachable-nodes-unconditionally %t \
// RUN:   | FileCheck %s --check-prefix=INPUTS --implicit-check-not=tfl.add
// INPUTS: inputs = "sum"
// INPUTS: tfl.mul %arg0,

// RUN: not holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir --input-arrays=sum %t 2>&1 | FileCheck %s --check-prefix=UNPRUNED
// UNPRUNED: error: --input-arrays needs --experimental-prune

// RUN: not holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir --output-arrays=none %t 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: subgraph 0 has no tensor called "none"

// RUN: holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir --use-external-constant %t -o %t.mlir
// RUN: FileCheck %s --check-prefix=EXTERNAL < %t.mlir
// EXTERNAL-COUNT-2: "tfl.external_const"() <{buffer_index = 2 : i32}>
// RUN: not holm-opt %t.mlir -o %t.tflite 2>&1 | FileCheck %s --check-prefix=NO-DATA
// NO-DATA: 'tfl.external_const' has no data

// RUN: holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer --disable-buffer-deduping --strip-debug-info %s | holm-opt | FileCheck %s --check-prefix=APART
// APART: [{buffer = 2 : i64, index = 1 : i64, name = ""}]
// APART: [{buffer = 3 : i64, index = 2 : i64, name = ""}]

// RUN: holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer --serialize-debug-metadata %s | holm-opt --output-format=tflite \
// RUN:   | holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOCATIONS
// LOCATIONS-NOT: debug_metadata
// LOCATIONS: tfl.add{{.*}} loc(callsite("sum"("layer.py":3:4) at "model.py":1:2))
// LOCATIONS: tfl.mul{{.*}} loc(fused<"">["Mul:", "product"])

// RUN: not holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer --emit-builtin-tflite-ops=false %s 2>&1 | FileCheck %s --check-prefix=NO-BUILTINS
// NO-BUILTINS: 'tfl.add' is a TFLite op, but

func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {inputs = "x"}} {
  %a = arith.constant dense<2.0> : tensor<f32>
  %b = arith.constant dense<2.0> : tensor<f32>
  %0 = tfl.add %x, %a {fused_activation_function = "NONE"} : tensor<f32> loc(callsite("sum"("layer.py":3:4) at "model.py":1:2))
  %1 = tfl.mul %0, %b {fused_activation_function = "NONE"} : tensor<f32> loc(fused["Mul:", "product"])
  return %1 : tensor<f32>
}
