func.func @log(%text: tensor<!tf_type.string>) {
  "tf.PrintV2"(%text) : (tensor<!tf_type.string>) -> ()
  return
}
