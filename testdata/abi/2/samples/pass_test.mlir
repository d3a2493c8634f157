// RUN: holm-opt %s --stamp | FileCheck %s --check-prefix=DEFAULTS
// DEFAULTS: @a() attributes {stamps = "[plain 1]"}
// DEFAULTS: @b() attributes {stamps = "[plain 1]"}
// DEFAULTS: @hidden() {
// DEFAULTS: @inner() {

// RUN: holm-opt %s -stamp='label="two words" weight=-7 private skip=b,c' | FileCheck %s --check-prefix=OPTIONS
// RUN: holm-opt %s --pass-pipeline='builtin.module(func.func(stamp{label={two words} weight=-7 private=true skip="b,c"}))' \
// RUN:   | FileCheck %s --check-prefix=OPTIONS
// OPTIONS: @a() attributes {stamps = "[two words -7]"}
// OPTIONS: @b() {
// OPTIONS: @hidden() attributes {stamps = "[two words -7]"}

// RUN: holm-opt %s --stamp=label=x --stamp-twice | FileCheck %s --check-prefix=ORDER
// RUN: holm-opt %s --pass-pipeline ' stamp{label=x} , func.func( stamp-twice ) ' | FileCheck %s --check-prefix=ORDER
// ORDER: @a() attributes {stamps = "[x 1][first 1][second 2]"}

// RUN: holm-opt %s --pass-pipeline='builtin.module(builtin.module(stamp))' | FileCheck %s --check-prefix=NESTED
// NESTED: @a() {
// NESTED: @inner() attributes {stamps = "[plain 1]"}

// RUN: holm-opt %s --stamp --stamp=private --mlir-pass-statistics 2>&1 >/dev/null | FileCheck %s --check-prefix=COUNTS
// COUNTS: (S) 2 stamped - Functions that were stamped
// COUNTS: (S) 3 stamped

// RUN: holm-opt --help | FileCheck %s --check-prefix=HELP
// HELP: --stamp {{ *}}Stamp each function
// HELP-NEXT: label=TEXT {{ *}}The text of the stamp (default: plain)
// HELP-NEXT: weight=N
// HELP-NEXT: private=true|false
// HELP-NEXT: skip=A,B,...
// HELP: --stamp-twice {{ *}}Stamp each function twice

// RUN: for flag in --stamp=weight=heavy --stamp=private=maybe --stamp=colour=red '--stamp=label="open' \
// RUN:     --stamp-twice=label=x --stamp-forever --pass-pipeline=stomp '--pass-pipeline=func.func(stamp' \
// RUN:     '--pass-pipeline=stamp{label=x' --pass-pipeline=stamp,,stamp '--pass-pipeline=stamp stamp' \
// RUN:     '--pass-pipeline=func.func(tf-executor-tpu-v1-island-outlining)'; do \
// RUN:   exits 2 holm-opt %s "$flag" || exit 1; done 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: the option 'weight' of the pass 'stamp' takes an integer, not 'heavy'
// WRONG-NEXT: takes true or false, not 'maybe'
// WRONG-NEXT: has no option 'colour'; it has 'label', 'weight', 'private', 'skip'
// WRONG-NEXT: a quote or brace is not closed
// WRONG-NEXT: the pipeline 'stamp-twice' takes no options
// WRONG-NEXT: does one hold itself?
// WRONG-NEXT: no plugin provides a pass or pipeline 'stomp'
// WRONG-NEXT: expected ',' or ')' at the end
// WRONG-NEXT: expected '}' at the end
// WRONG-NEXT: expected the name of a pass before ',stamp'
// WRONG-NEXT: expected ',' before 'stamp'
// WRONG-NEXT: runs on 'builtin.module', so it cannot stand in func.func(...)

func.func @a() {
  return
}
func.func @b() {
  return
}
func.func private @hidden() {
  return
}
module {
  func.func @inner() {
    return
  }
}
