// The output's format follows from its suffix, or from a flag.
// RUN: holm-opt %s -o %t.names
// RUN: printf '\001first\nsecond\n' | cmp - %t.names
// RUN: holm-opt %s --output-format=names | cmp - %t.names

// The input's follows from its suffix, or else from its content.
// RUN: holm-opt %t.names | FileCheck %s
// RUN: holm-opt < %t.names | FileCheck %s
// CHECK: func.func private @first()
// CHECK-NEXT: func.func private @second()

// What a format reads is verified, and a refusal leaves the old output as it was.
// RUN: printf '\001twin\ntwin\n' | not holm-opt 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: <stdin>:2:1: error: 'func.func' redefines the symbol @twin
// RUN: echo '"tf.NoOp"() : () -> ()' | not holm-opt -o %t.names 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: 'tf.NoOp' is not a function
// RUN: holm-opt %t.names | FileCheck %s
// RUN: not holm-opt %s --input-format=names 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: format_test.mlir: error: this is not a list of names
// RUN: not holm-opt %s --output-format=words 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: no plugin provides the format 'words'

func.func private @first()
func.func private @second()
