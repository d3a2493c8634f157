// A file, "-" and no input at all mean the same, as do one dash and two.
// RUN: holm-opt %s > %t
// RUN: holm-opt - -mlir-disable-threading < %s | cmp - %t
// RUN: cat %s | holm-opt --mlir-print-op-generic=false -o - | cmp - %t
// RUN: FileCheck %s < %t
// CHECK: module {
// CHECK-NEXT: func.func @f() -> tensor<3xi32> {
// CHECK-NEXT: dense<[1, 2, 3]>

// RUN: holm-opt %s --mlir-elide-elementsattrs-if-larger 2 | FileCheck %s --check-prefix=ELIDED
// ELIDED: dense_resource<__elided__> : tensor<3xi32>

// Flags in the environment come first, and take no value from the command line.
// RUN: HOLM_OPT_FLAGS=' --mlir-elide-elementsattrs-if-larger  2 ' holm-opt %s | FileCheck %s --check-prefix=ELIDED
// RUN: HOLM_OPT_FLAGS=--mlir-print-op-generic holm-opt %s --mlir-print-op-generic=false | cmp - %t
// RUN: HOLM_OPT_FLAGS=-o exits 2 holm-opt %t

// RUN: holm-opt --list-passes | FileCheck %s --check-prefix=LIST
// LIST: --tf-executor-tpu-v1-island-outlining {{ *}}Move TPU islands
// LIST: --tfl-pin-ops-with-side-effects

// RUN: holm-opt --help | FileCheck %s --check-prefix=HELP
// HELP: Usage: holm-opt
// HELP: --load-pass=PLUGIN
// HELP: --tf-move-tpu-compile-to-front

// RUN: holm-opt --version | FileCheck %s --check-prefix=VERSION
// VERSION: holm-opt {{[0-9]+\.[0-9]+\.[0-9]+}} (plugin ABI {{[0-9]+}})

// RUN: holm-opt %s --stamp --census --mlir-timing 2>&1 >/dev/null | FileCheck %s --check-prefix=TIMING
// TIMING: {{[0-9]\.[0-9]+}} Parser
// TIMING-NEXT: {{[0-9]\.[0-9]+}} stamp
// TIMING-NEXT: {{[0-9]\.[0-9]+}} census
// TIMING: {{[0-9]\.[0-9]+}} Total

// RUN: holm-opt %s --stamp --census --mlir-print-ir-before=stamp --mlir-print-ir-after=census,stamp \
// RUN:   2>&1 >/dev/null | FileCheck %s --check-prefix=DUMP --implicit-check-not='IR Dump'
// DUMP: IR Dump Before stamp
// DUMP-NEXT: func.func @f() -> tensor<3xi32> {
// DUMP: IR Dump After stamp
// DUMP-NEXT: func.func @f() -> tensor<3xi32> attributes {stamps
// DUMP: IR Dump After census
// RUN: holm-opt %s --stamp --census --mlir-print-ir-before-all 2>&1 >/dev/null | grep -c 'IR Dump Before' | grep -x 2

// RUN: for flags in --tf-remove-unused-while-result --split-inputfile --xyzzy -o \
// RUN:     --verify-each=perhaps --mlir-elide-elementsattrs-if-larger=-1 other.mlir \
// RUN:     '--stamp --pass-pipeline=stamp' --mlir-print-ir-after=stomp; do \
// RUN:   exits 2 holm-opt %s $flags || exit 1; done 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: holm-opt: error: unknown flag '--tf-remove-unused-while-result'; did you mean '--tf-remove-unused-while-results'?
// WRONG-NEXT: did you mean '--split-input-file'?
// WRONG-NEXT: unknown flag '--xyzzy'; see --help
// WRONG-NEXT: -o needs a value
// WRONG-NEXT: --verify-each takes true or false, not 'perhaps'
// WRONG-NEXT: takes a number, not '-1'
// WRONG-NEXT: expected one input, but got
// WRONG-NEXT: --stamp cannot stand beside --pass-pipeline
// WRONG-NEXT: --mlir-print-ir-after names the unknown pass 'stomp'

// RUN: not holm-opt %t.absent 2>&1 | FileCheck %s --check-prefix=UNREADABLE
// RUN: not holm-opt %S 2>&1 | FileCheck %s --check-prefix=UNREADABLE
// UNREADABLE: error: {{cannot read this file: No such file|this directory holds no model}}

// RUN: echo '"other.op"() : () -> ()' > %t.other
// RUN: not holm-opt %t.other 2>&1 | FileCheck %s --check-prefix=UNKNOWN --strict-whitespace
// UNKNOWN: t.other:1:1: error: no plugin provides the dialect 'other' {{.*}} --allow-unregistered-dialect
// UNKNOWN-NEXT: {{^}}"other.op"() : () -> ()
// UNKNOWN-NEXT: {{^\^$}}
// RUN: holm-opt %t.other --allow-unregistered-dialect | grep '"other.op"'

func.func @f() -> tensor<3xi32> {
  %c = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  return %c : tensor<3xi32>
}
