// One value feeds 2,000 islands that each follow a trigger. It can pass only one
// of them in a step, so the cascade has to finish the job.

// RUN: awk 'BEGIN { \
// RUN:   print "func.func @f() { tf_executor.graph {"; \
// RUN:   print "%%v, %%c = tf_executor.island wraps \"tf.Make\"() : () -> i32"; \
// RUN:   for (i = 0; i < 2000; i++) { \
// RUN:     print "%%go" i " = tf_executor.ControlTrigger {}"; \
// RUN:     print "%%c" i " = tf_executor.island(%%go" i ") wraps \"tf.Use\"(%%v) : (i32) -> ()" }; \
// RUN:   print "tf_executor.fetch } return }" }' > %t
// RUN: holm-opt --tf-executor-island-coarsening %t | FileCheck %s --implicit-check-not=tf_executor.island

// CHECK: tf_executor.island(
// CHECK-NEXT: tf.Make
// CHECK-COUNT-2000: tf.Use
