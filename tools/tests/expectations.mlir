// RUN: holm-opt %s --split-input-file --verify-diagnostics | FileCheck %s
// CHECK: @first
// CHECK: {{^// -----$}}
// CHECK-NOT: func.func @
// CHECK: @last

// Each part stands alone, and keeps the line numbers of the whole file.
// RUN: not holm-opt %s --split-input-file 2>&1 >/dev/null | FileCheck %s --check-prefix=LINES

// RUN: e=expected
// RUN: printf "// $e-error @+1 {{never}}\nmodule {}" | not holm-opt --verify-diagnostics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING
// MISSING: <stdin>:1:4: error: the expected error "never" did not come
// RUN: printf "func.func @f() // $e-warning {{no body}}" | not holm-opt --verify-diagnostics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SURPRISE
// SURPRISE: <stdin>:1:1: error: unexpected error: 'func.func' has no body
// RUN: printf "// $e-error @sideways {{x}}" | not holm-opt --verify-diagnostics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MALFORMED
// MALFORMED: error: this expectation is malformed

func.func private @first()

// -----

// LINES: expectations.mlir:[[#@LINE+1]]:1: error: 'func.func' has no body
func.func @same_line() // expected-error {{has no body}}

// -----

// expected-error @below {{has no body}}
// expected-error @+2 {{must be private}}
func.func @below()
func.func @by_offset()
func.func @above()
// expected-error-re @above {{'{{[a-z]{4}}}.func' has {{.*}}, so}}

// -----

func.func private @twin() // expected-note {{first defined here}}
func.func private @twin()
// expected-error @-1 {{redefines the symbol @twin}}

// -----

func.func private @last()
