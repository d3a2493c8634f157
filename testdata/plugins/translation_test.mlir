// holm-translate, with the translations of an outside plugin.

// RUN: holm-translate --mlir-to-names %s -o %t.names
// RUN: holm-translate -names-to-mlir %t.names | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: holm-translate --names-title 'a, "b"' --names-to-mlir --names-sorted=false - -names-limit=3 --names-tags=x,,y < %t.names | FileCheck %s --check-prefixes=CHECK,GIVEN
// DEFAULT: {"names-limit" = 7 : i64, "names-sorted" = true, "names-tags" = [], "names-title" = ""}
// GIVEN: {"names-limit" = 3 : i64, "names-sorted" = false, "names-tags" = ["x", "", "y"], "names-title" = "a, \22b\22"}
// CHECK-NEXT: func.func private @first()
// CHECK-NEXT: func.func private @second()

// An option of the plugin's other translation is accepted.
// RUN: holm-translate --mlir-to-names --names-limit=1 %s | cmp - %t.names

// So is --tensorflow-text, and the command line overrides the environment.
// RUN: HOLM_TRANSLATE_FLAGS='--tensorflow-text  --names-limit=3 --names-sorted=false' holm-translate --names-to-mlir --names-limit=4 %t.names | FileCheck %s --check-prefix=PRESET
// PRESET: {"names-limit" = 4 : i64, "names-sorted" = false,

// RUN: holm-translate --help | FileCheck %s --check-prefix=HELP
// HELP: --names-to-mlir Declare each name
// HELP: --names-limit=N A number

// RUN: (holm-translate %s; echo $?) 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: expected the flag of a translation
// NONE-NEXT: 2
// RUN: (holm-translate --names-to-mlir --mlir-to-names %s; echo $?) 2>&1 | FileCheck %s --check-prefix=TWO
// TWO: expected one translation, but got --names-to-mlir and --mlir-to-names
// TWO-NEXT: 2
// RUN: (holm-translate --names-to-mlir --names-limt=2 %s; echo $?) 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: names-limt{{.*}}names-limit
// TYPO: 2
// RUN: not holm-translate --names-to-mlir %s -o %t.none 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: test ! -e %t.none
// WRONG: this is not a list of names

func.func @first() {
  return
}
func.func private @second()
