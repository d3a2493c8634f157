// TensorFlow's element types and attributes.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func private @plain(!tf_type.string, !tf_type.quint16, !tf_type.halfref)
  func.func private @handles(!tf_type.resource, !tf_type.resource<tensor<f32>, tensor<*xi32>>)
  func.func private @nested(tensor<!tf_type.variant<tensor<?x!tf_type.variant<tensor<f32>>>>>)
  module attributes {tf.a = [#tf_type.shape<>, #tf_type.shape<*>, #tf_type.shape<0x?x3>]} {
  }
  module attributes {tf.a = [#tf_type.func<@f, {T = f32}>, #tf_type.func<"", {}>]} {
  }
  module attributes {tf.a = #tf_type.placeholder<"T">} {
  }
  module attributes {tf.a = #tf_type.version<producer = 1, min_consumer = 0>} {
  }
  module attributes {tf.a = #tf_type.version<producer = 1, min_consumer = 0, bad_consumers = [2, 3]>} {
  }
  module attributes {tf.a = #tf_type.gpu_device_metadata<cc_major = 7, cc_minor = 5>} {
  }
  module attributes {tf.a = #tf_type.full_type<product<tensor<float>, var "T", literal 3 : i64>>} {
  }
  module attributes {tf.a = #tf_type<tensor_proto : "0x0A1B"> : tensor<f32>} {
  }
}
