// RUN: holm-opt --verify-effects --erase-on-purpose --cse %s 2>&1 | FileCheck %s
// CHECK: remark: the pass 'erase-on-purpose' rewrites effects on purpose
// CHECK-NOT: Flash

// RUN: holm-opt --verify-effects=quiet --erase-on-purpose %s -o /dev/null 2>%t
// RUN: test ! -s %t

// RUN: not holm-opt --verify-effects --hoist-on-purpose %s 2>&1 | FileCheck %s --check-prefix=STILL
// STILL: error: in @main, the pass 'hoist-on-purpose' lets

// RUN: not holm-opt --verify-effects=loud %s 2>&1 | FileCheck %s --check-prefix=USAGE
// USAGE: takes 'quiet' or nothing

func.func @main() {
  "tf.Beep"() {_anchor} : () -> ()
  "tf.Flash"() {_victim} : () -> ()
  return
}
