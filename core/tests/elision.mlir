// Only constants that store more elements than the limit are elided.
//
// RUN: holm-opt %s --mlir-elide-elementsattrs-if-larger=2 | holm-opt | FileCheck %s

// CHECK: {at_limit = dense<[1, 2]> : tensor<2xi8>}
"tf.Op"() {at_limit = dense<[1, 2]> : tensor<2xi8>} : () -> ()
// CHECK: {numbers = [dense_resource<__elided__> : tensor<3xi8>]}
"tf.Op"() {numbers = [dense<[1, 2, 3]> : tensor<3xi8>]} : () -> ()
// CHECK: {strings = dense_resource<__elided__> : tensor<3x!tf_type.string>}
"tf.Op"() {strings = dense<["a", "b", "c"]> : tensor<3x!tf_type.string>} : () -> ()
// CHECK: {splat = dense<1> : tensor<3xi8>}
"tf.Op"() {splat = dense<[1, 1, 1]> : tensor<3xi8>} : () -> ()
// CHECK: {array = array<i8: 1, 2, 3>}
"tf.Op"() {array = array<i8: 1, 2, 3>} : () -> ()
