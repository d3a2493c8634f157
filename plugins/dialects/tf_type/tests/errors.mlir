// What the tf_type dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{the dialect 'tf_type' has no type 'text'}}
func.func private @f(!tf_type.text)

// -----

// expected-error @+1 {{a subtype of !tf_type.resource must be a tensor of a TensorFlow type, not f32}}
func.func private @f(!tf_type.resource<f32>)

// -----

// expected-error @+1 {{expected a type, but found '>'}}
func.func private @f(!tf_type.resource<>)

// -----

// expected-error @+1 {{a subtype of !tf_type.variant must be a tensor of a TensorFlow type, not tensor<index>}}
func.func private @f(!tf_type.variant<tensor<index>>)

// -----

// expected-error @+1 {{expected ')', but found '<'}}
func.func private @f(!tf_type.resourceref<tensor<f32>>)

// -----

// expected-error @+1 {{the dialect 'tf_type' has no attribute 'size'}}
module attributes {tf.a = #tf_type.size<1>} {}

// -----

// expected-error @+1 {{expected a size or '?', but found 'f32'}}
module attributes {tf.a = #tf_type.shape<2xf32>} {}

// -----

// expected-error @+1 {{expected a size or '?', but found '>'}}
module attributes {tf.a = #tf_type.shape<2x>} {}

// -----

// expected-error @+1 {{#tf_type.func needs a symbol or "" first}}
module attributes {tf.a = #tf_type.func<"f", {}>} {}

// -----

// expected-error @+1 {{expected ',', but found '>'}}
module attributes {tf.a = #tf_type.func<@f>} {}

// -----

// expected-error @+1 {{expected a quoted string, but found 'T'}}
module attributes {tf.a = #tf_type.placeholder<T>} {}

// -----

// expected-error @+1 {{#tf_type.version needs the field 'min_consumer'}}
module attributes {tf.a = #tf_type.version<producer = 1>} {}

// -----

// expected-error @+1 {{#tf_type.version has no field 'producer', or has it already}}
module attributes {tf.a = #tf_type.version<producer = 1, producer = 2>} {}

// -----

// expected-error @+1 {{expected a number, but found '['}}
module attributes {tf.a = #tf_type.full_type<var [1]>} {}

// -----

// expected-error @+1 {{expected 'i64', but found 'tensor'}}
module attributes {tf.a = #tf_type.full_type<var 1 : tensor<f32, #tf_type.full_type<any>>>} {}

// -----

// expected-error @+1 {{expected a string of 0x and pairs of hexadecimal digits}}
module attributes {tf.a = #tf_type<tensor_proto : "0A"> : tensor<f32>} {}
