// RUN: not holm-opt %s --drop-return --add-return 2>&1 | FileCheck %s --check-prefix=INVALID
// RUN: not holm-opt %s --drop-return --verify-each=false 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: error: 'func.func' has an empty block
// INVALID: note: the IR was invalid after the pass 'drop-return'
// INVALID-NOT: module

// Without verification in between, a later pass may mend the IR. Invalid IR is
// dumped in the generic form.
// RUN: holm-opt %s --drop-return --add-return --verify-each=false --mlir-print-ir-after-all 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MENDED
// MENDED: IR Dump After drop-return
// MENDED-NEXT: "func.func"()
// MENDED: IR Dump After add-return
// MENDED-NEXT: func.func @a() {
// MENDED: module {

// RUN: not holm-opt %s --fail-silently 2>&1 | FileCheck %s --check-prefix=SILENT
// SILENT-COUNT-2: error: 'func.func' made the pass 'fail-silently' fail, which gave no reason

// RUN: not holm-opt %s --ask-in-vain 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: no plugin provides the analysis 'absent.v1'

func.func @a() {
  return
}
func.func @b() {
  return
}
