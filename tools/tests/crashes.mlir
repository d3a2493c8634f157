// Sanitizers would take some of these signals for themselves.
// RUN: unset HOLM_CATCH_CRASHES HOLM_OPT_FLAGS; sanitizer_options=${ASAN_OPTIONS:-}
// RUN: export ASAN_OPTIONS=$sanitizer_options:handle_segv=0:handle_sigbus=0:handle_sigfpe=0
// RUN: wild=--load-pass=%S/wild.so; save=--mlir-pass-pipeline-crash-reproducer
// RUN: stamp=--load-pass=testdata/plugins/stamp.so; faulty=--load-pass=testdata/plugins/faulty.so

// Each kind of crash names the pass, and leaves the output as it was.
// RUN: mkdir %t && echo old > %t/out
// RUN: for how in signal={4,5,6,7,8,11,31} how={overflow,check,exit}; do \
// RUN:   not holm-opt %s $wild $stamp --stamp --crash=$how -o %t/out 2> %t.log && \
// RUN:   FileCheck %s --check-prefix=CRASH --implicit-check-not=innermost < %t.log || exit 1; done
// RUN: not holm-opt %s $wild --output-format=half -o %t/model 2>&1 | grep 'crashed while writing the output'
// RUN: test "$(ls -A %t) $(cat %t/out)" = "out old"
// CRASH: holm-opt: error: crashed while running the pass 'crash' (2 of 2) on @victim: {{.*}}{{SIG|exit}}
// CRASH-NEXT: holm-opt: note: that code is from {{.*}}/wild.so

// The end of memory is no crash, whatever else runs at exit.
// RUN: not holm-opt %s $wild --crash=how=greed 2>&1 | FileCheck %s --check-prefix=GREED --implicit-check-not=crashed
// GREED: error: out of memory
// GREED-NEXT: note: that was while running the pass 'crash'

// RUN: not holm-opt %s $wild $stamp --stamp --object=abort 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: crashed while checking the result of the pass 'stamp'
// OTHER: note: the innermost plugin on the stack is {{.*}}/wild.so

// RUN: (ulimit -c 0; HOLM_CATCH_CRASHES=0 exits 134 holm-opt %s $wild --crash=signal=6)

// A sanitizer still reports, and then the pass is named and the run is saved.
// RUN: if grep -q __asan_init "$(command -v holm-opt)"; then \
// RUN:   ASAN_OPTIONS=exitcode=99 exits 99 holm-opt %s $wild --crash=how=overflow $save=%t.asan 2>&1 \
// RUN:     | FileCheck %s --check-prefix=ASAN && grep -q mlir_reproducer %t.asan; fi
// ASAN: AddressSanitizer: stack-overflow
// ASAN: crashed while running the pass 'crash'

// RUN: not holm-opt %s $faulty --fail-silently 2>&1 | FileCheck %s --check-prefix=FAILED
// FAILED: note: the run failed at the pass 'fail-silently', which is from testdata/plugins/faulty.so

// A reproducer is the input as it was, and then how it was run.
// RUN: not holm-opt - $wild $stamp --stamp-twice --stamp='label=a}b  skip="x y",z' --crash=how=overflow \
// RUN:   --verify-each=false $save=%t/r.mlir < %s 2>&1 | grep 'wrote the input and the passes to .*r.mlir'
// RUN: cmp -n $(wc -c < %s) %s %t/r.mlir
// RUN: tail -c +$(wc -c < %s) %t/r.mlir | FileCheck %s --check-prefix=SAVED
// SAVED: {-#
// SAVED-NEXT: external_resources: {
// SAVED-NEXT: mlir_reproducer: {
// SAVED-NEXT: pipeline: "builtin.module(func.func(stamp{label=first}),func.func(stamp{label=second weight=2}),func.func(stamp{label=\22a}b\22 skip=\22x y\22,z}),func.func(crash{how=overflow}))",
// SAVED: verify_each: false
// SAVED: plugin_0: "wild={{.*}}/wild.so",
// SAVED-NEXT: plugin_1: "stamp=testdata/plugins/stamp.so"

// RUN: not holm-opt %t/r.mlir --run-reproducer $wild $stamp --mlir-print-ir-before=crash 2>&1 \
// RUN:   | FileCheck %s --check-prefix=AGAIN --implicit-check-not=warning
// AGAIN: func.func @bystander{{.*}}first{{.*}}second{{.*}}[a}b 1]
// AGAIN: crashed while running the pass 'crash' (4 of 4) on @victim

// It loads nothing by itself.
// RUN: not holm-opt %t/r.mlir --run-reproducer --no-default-plugins $stamp 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DATA --implicit-check-not=crashed
// DATA: r.mlir: error: this reproducer was made with the plugin 'wild'; if you trust that library, add --load-pass={{.*}}/wild.so
// RUN: not holm-opt %t/r.mlir --run-reproducer $wild --plugin-dir=testdata/plugins 2>&1 | FileCheck %s --check-prefix=STAND-IN
// STAND-IN: warning: this reproducer was made with the plugin 'stamp', but an installed one stands in for it
// STAND-IN: crashed while

// A failure is saved too, with the instrument that found it, and only its part.
// RUN: printf '"other.op"() : () -> ()\n// -----\nfunc.func @f() {\n return\n}' > %t.parts
// RUN: not holm-opt %t.parts $faulty --drop-return --split-input-file --allow-unregistered-dialect $save=%t/part.mlir
// RUN: not grep other.op %t/part.mlir
// RUN: not holm-opt %t/part.mlir --run-reproducer $faulty 2>&1 | grep "invalid after the pass 'drop-return'"
// RUN: head -1 %t.parts | not holm-opt $wild --crash --object --allow-unregistered-dialect $save=%t/taste.mlir
// RUN: not holm-opt %t/taste.mlir --run-reproducer $wild 2>&1 | grep 'not to my taste'

// An input in another format is saved as text.
// RUN: printf '\1victim' | not holm-opt --load-pass=testdata/plugins/names.so --input-format=names $wild --crash $save=%t/text.mlir
// RUN: grep 'func.func private @victim' %t/text.mlir && not grep damaged %t/text.mlir

// Nothing is written for a run that goes well, or for an input that is refused.
// RUN: rm %t/* && holm-opt %s $stamp --stamp $save=%t/r.mlir > /dev/null
// RUN: echo nonsense | not holm-opt $save=%t/r.mlir
// RUN: test -z "$(ls -A %t)"
// RUN: not holm-opt %s $save=%t/absent/r.mlir 2>&1 | grep 'r.mlir: error: cannot write this file'

// What only looks like a section, in a comment or a string, is none.
// RUN: not holm-opt %s --run-reproducer 2>&1 | grep 'error: this is not a reproducer'
// RUN: for group in 'pipeline: 1' 'pipeline: "", pipeline: ""' 'pipeline: "./wild.so"' 'pipeline: "'; do \
// RUN:   echo "{-# external_resources: {mlir_reproducer: {$group}} #-}" | not holm-opt --run-reproducer || exit 1; \
// RUN:   done 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: <stdin>:1:54: error: expected a string, true or false
// BAD: error: a key is repeated
// BAD: error: no plugin provides a pass or pipeline './wild.so'
// BAD: error: this string does not end
// RUN: for flag in --stamp --pass-pipeline=stamp --split-input-file; do \
// RUN:   exits 2 holm-opt %s $stamp --run-reproducer $flag || exit 1; done

func.func @bystander() attributes {text = "\" {-# "} {
  return
}
func.func @victim() {
  return
}
