// RUN: holm-opt --watch --stamp %s -o /dev/null 2>&1 | FileCheck %s
// CHECK: remark: after stamp, which counts stamped: 1 calls, 1 resources, 1 edges

// RUN: echo nothing | holm-opt | grep -x 'module {'
// RUN: echo something | not holm-opt

// A fallback that does not load leaves the others to be asked.
// RUN: mkdir %t && printf 'manifest = 1\nname = z\nversion = 1\nabi = 99\nlibrary = z.so\nprovides = fallback:z\n' > %t/z.holm
// RUN: echo nothing | holm-opt --plugin-dir=%t 2> %t/log | grep -x 'module {'
// RUN: grep 'warning: .*needs ABI 99' %t/log && not grep error %t/log

// So does a manifest of a later format, whatever its lines are.
// RUN: printf 'provides [pass z]\nmanifest = 2\n' > %t/z.holm
// RUN: holm-opt --plugin-dir=%t --stamp %s 2> %t/log | grep -F '[plain 1]'
// RUN: grep 'warning: this plugin needs manifest format 2' %t/log
// RUN: not holm-opt --load-pass=%t/z.holm %s 2>&1 | grep 'error: .*upgrade Holm'

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {shared_name = "rate"} : () -> tensor<!tf_type.resource>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %1 = call @same(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
