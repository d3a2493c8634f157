// RUN: holm-opt %s --tf-saved-model-freeze-assets=saved-model-dir=model | FileCheck %s

// CHECK: func @fill()
// CHECK-NEXT: dense<"model/assets/words.txt">
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.asset"() {filename = "assets/words.txt", sym_name = "words"} : () -> ()
  func.func @fill(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}) attributes {tf_saved_model.exported_names = ["fill"]} {
    %t = "tf.HashTableV2"() {key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%t, %path) {key_index = -2, value_index = -1} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }
}
