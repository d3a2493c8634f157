// RUN: says() { not holm-opt %s "$1" 2>&1 | FileCheck %s --check-prefix="$2"; }
// RUN: aborts() { exits 134 holm-opt %s "$1" 2>&1 | FileCheck %s --check-prefix="$2"; }

// RUN: says --misspelt-anchor MISSPELT
// RUN: not holm-plugin check careless 2>&1 | FileCheck %s --check-prefix=MISSPELT
// MISSPELT: error: the pass 'misspelt-anchor' runs on 'func.fnuc', but the dialect 'func' has no such op; did you mean 'func.func'?

// RUN: says --nested-anchor NESTED
// RUN: holm-opt %s --pass-pipeline='func.func(tf.Sin(nested-anchor))'
// NESTED: error: 'tf.Sin' is the anchor of the pass 'nested-anchor', which runs only on ops that are directly in the module

// RUN: aborts --erase-anchor ERASED
// ERASED: in holm_op_erase: a pass may not erase the op that it runs on

// RUN: aborts --erase-next NEXT
// NEXT: in erase-next: a pass may not erase an op outside

// RUN: says --move-anchor MOVED
// MOVED: error: 'func.func' was moved by the pass 'move-anchor'

// RUN: says --hide-error HIDDEN
// HIDDEN: the run failed at the pass 'hide-error'

// RUN: says --forget-to-place UNPLACED
// UNPLACED: error: 'func.return' takes operand #0 from an op that is in no block

// holm_test passes --verify-generic-roundtrip.
// RUN: says --invent-type INVENTED
// INVENTED: error: the generic form of the result does not read back

// RUN: says --rewrite=root=func.cal CLOSED
// CLOSED: error: a pattern is for 'func.cal', but the dialect 'func' has no such op; did you mean 'func.call'?

// RUN: holm-opt %s --rewrite=root=tf.Rleu --rewrite=root=tff.Relu 2>&1 | FileCheck %s --check-prefix=SUSPECT
// SUSPECT: warning: a pattern is for 'tf.Rleu', which no plugin knows; did you mean 'tf.Relu'?
// SUSPECT: warning: a pattern is for 'tff.Relu', but no plugin provides its dialect

// A custom op, one that only a signature describes, and one of an unused dialect.
// RUN: holm-opt %s --rewrite=root=tf.MyOwnKernel --rewrite=root=tf.TensorArrayV2 --rewrite=root=tfl.add 2>%t
// RUN: test ! -s %t

func.func @a(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func @b(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Cos"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
