// RUN: shows() { FileCheck %s --check-prefix="$1" --implicit-check-not='IR Dump'; }
// RUN: on_functions='--pass-pipeline=func.func(cse)'

// RUN: holm-opt %s $on_functions --mlir-print-ir-after-change 2>&1 >/dev/null | shows CHANGE
// CHANGE: IR Dump After cse (cse) //
// CHANGE-NEXT: func.func @"../twice"

// RUN: holm-opt %s $on_functions --mlir-print-ir-before-all --mlir-print-ir-module-scope 2>&1 >/dev/null | shows SCOPE
// SCOPE: IR Dump Before cse (cse) ('func.func' operation: @empty) //
// SCOPE-NEXT: module {
// SCOPE: IR Dump Before cse (cse) ('func.func' operation: @"../twice") //
// SCOPE-NEXT: module {

// RUN: not holm-opt %s --cse --fail-silently --mlir-print-ir-after-failure 2>&1 | shows FAILED
// FAILED: IR Dump After fail-silently Failed (fail-silently)
// FAILED-NEXT: func.func @empty
// FAILED: IR Dump After fail-silently Failed (fail-silently)
// FAILED-NEXT: func.func @"../twice"

// RUN: not holm-opt %s --drop-return --mlir-print-ir-after-failure 2>&1 | shows INVALID
// INVALID: IR Dump After drop-return Failed (drop-return)
// INVALID-NEXT: "builtin.module"()

// RUN: holm-opt %s --pass-pipeline='cse,func.func(cse),cse' --mlir-print-ir-tree-dir=%t/tree 2>&1 | shows QUIET
// QUIET: module {
// RUN: (cd %t/tree && find . -type f | LC_ALL=C sort) | FileCheck %s --check-prefix=TREE --match-full-lines
// TREE: ./builtin_module_no-symbol-name/0_cse.mlir
// TREE-NEXT: ./builtin_module_no-symbol-name/1_cse.mlir
// TREE-NEXT: ./builtin_module_no-symbol-name/func_func____twice/0_0_cse.mlir
// TREE-NEXT: ./builtin_module_no-symbol-name/func_func_empty/0_0_cse.mlir

// A dump is an input like any other, and no later dump replaces it.
// RUN: not holm-opt %t/tree/*/0_cse.mlir --cse --mlir-print-ir-tree-dir=%t/tree 2>&1 | FileCheck %s --check-prefix=INPUT
// INPUT: error: a dump would write over the input
// RUN: not holm-opt %s --cse --mlir-print-ir-tree-dir=%s -o %t/out.mlir
// RUN: test ! -e %t/out.mlir

// RUN: holm-opt %s --cse --drop-return --add-return --verify-each=false --dump-pass-pipeline 2>&1 | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: Pass Manager with 3 passes:
// PIPELINE-NEXT: builtin.module(cse,func.func(drop-return),func.func(add-return))

// The custom form of a function leaves out a list of empty dictionaries.
// RUN: holm-opt %s --cse --verify-roundtrip
// RUN: echo '"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = (f32) -> (), arg_attrs = [{}]}> ({}) : () -> ()' \
// RUN:   | not holm-opt --verify-roundtrip 2>&1 | FileCheck %s --check-prefix=LOSSY
// LOSSY: error: the custom form of the input reads back as other IR
// LOSSY-NEXT: note: this is what changed
// LOSSY-NEXT: arg_attrs

// RUN: holm-opt --show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: Available Dialects: arith,builtin,cf,func,{{.*}}tf_executor

func.func @empty() {
  return
}
func.func @"../twice"(%x: tensor<f32>) {
  %a = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  "tf.Show"(%a, %b) : (tensor<f32>, tensor<f32>) -> ()
  return
}
