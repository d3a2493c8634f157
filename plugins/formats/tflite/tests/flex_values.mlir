// The attributes of Flex ops become fields of a NodeDef, and a quantized constant
// in TensorFlow's text becomes bytes.

// RUN: write() { holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer --emit-select-tf-ops "$@"; }
// RUN: write %s | holm-translate --tensorflow-text --tflite-flatbuffer-to-mlir | FileCheck %s
// RUN: sed 's/_dims = .1, 300./_dims = [1, "a"]/' %s | not write 2>&1 | FileCheck %s --check-prefix=MIXED
// MIXED: error: {{.*}}'squeeze_dims'

!f = tensor<*xf32>

func.func @main(%x: !f) -> (!f, tensor<3x!tf_type.quint8>) {
  // A shape (3A) of two dimensions (12), which are 2 and -1.
  // CHECK: "FlexEnsureShape"{{.*}}3A1112020802120B08FFFFFFFFFFFFFFFFFF01
  %a = "tf.EnsureShape"(%x) {shape = #tf_type.shape<2x?>} : (!f) -> !f
  // A list (0A) of packed integers (1A).
  // CHECK: "FlexSqueeze"{{.*}}0A051A0301AC02
  %b = "tf.Squeeze"(%a) {squeeze_dims = [1, 300]} : (!f) -> !f
  // N, the number of inputs, is the integer (18) 2.
  // CHECK: "FlexPack"{{.*}}0A014E12021802
  %c = "tf.Pack"(%b, %b) : (!f, !f) -> !f
  // T is a list (0A) of packed types (32).
  // CHECK: "FlexIdentityN"{{.*}}0A015412060A0432020101
  %d:2 = "tf.IdentityN"(%c, %x) : (!f, !f) -> (!f, !f)
  // The text ends in `tensor_content: "\001\nA"`.
  // CHECK: dense<[1, 10, 65]> : tensor<3xui8>
  %e = "tfl.pseudo_const"() {value = #tf_type<tensor_proto : "0x746674656E736F722464747970653A2044545F5155494E54382074656E736F725F7368617065207B2064696D207B2073697A653A2033207D207D2074656E736F725F636F6E74656E743A20225C3030315C6E4122"> : tensor<3x!tf_type.quint8>} : () -> tensor<3x!tf_type.quint8>
  return %d#0, %e : !f, tensor<3x!tf_type.quint8>
}
