// Branches nest 2,000 deep, and the innermost island also uses the outermost
// side. Relating the two takes too many steps, so the condition gets a stand-in.
// Islands under that stand-in still merge with each other, and with no others.

// RUN: awk 'BEGIN { \
// RUN:   print "func.func @f(%%x: tensor<i1>) { tf_executor.graph {"; \
// RUN:   print "%%s0:2, %%c0 = tf_executor.Switch %%x, %%x : tensor<i1>"; \
// RUN:   for (i = 1; i <= 2000; i++) \
// RUN:     print "%%s" i ":2, %%c" i " = tf_executor.Switch %%x, %%s" i - 1 "#1 : tensor<i1>"; \
// RUN:   print "%%a = tf_executor.island wraps \"tf.Always\"() : () -> ()"; \
// RUN:   print "%%b = tf_executor.island(%%a, %%c1, %%c2000) wraps \"tf.Deep\"() : () -> ()"; \
// RUN:   print "%%c = tf_executor.island(%%b) wraps \"tf.Deeper\"() : () -> ()"; \
// RUN:   print "tf_executor.fetch } return }" }' > %t
// RUN: holm-opt --tf-executor-island-coarsening %t | FileCheck %s

// CHECK:      wraps "tf.Always"
// CHECK-NEXT: tf_executor.island({{.*}}) {
// CHECK-NEXT:   "tf.Deep"
// CHECK-NEXT:   "tf.Deeper"
