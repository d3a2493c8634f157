// A fetch of 100,000 barriers, each of which waits for the one before, and
// launches that nest 2,000 deep.

// RUN: { echo 'func.func @wide() { tf_executor.graph { %c0 = tf_executor.ControlTrigger {}'; \
// RUN:   seq 100000 | awk '{ print "%c" $1 " = tf_executor.island(%c" $1 - 1 ") { tf_executor.yield }" }'; \
// RUN:   echo "tf_executor.fetch $(seq 100000 | sed 's/^/%c/' | paste -sd,) : $(seq 100000 | sed 's/.*/!tf_executor.control/' | paste -sd,)"; \
// RUN:   echo '} return } func.func @deep() {'; \
// RUN:   seq 2000 | sed 's/.*/"tf_device.launch"() ({/'; \
// RUN:   seq 2000 | sed 's/.*/tf_device.return }) {device = "a"} : () -> ()/'; \
// RUN:   echo 'return }'; } > %t
// RUN: holm-opt --canonicalize %t | FileCheck %s

// CHECK-LABEL: @wide
// CHECK-NEXT: return
// CHECK-LABEL: @deep
// CHECK-NEXT: return
