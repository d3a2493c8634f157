// White space, comments and the spelling of names do not change the IR.
//
// RUN: holm-opt %s | FileCheck %s
// RUN: sed 's/$/\r/' %s | holm-opt | FileCheck %s
// RUN: tr '\n' '\r' <%s | holm-opt | FileCheck %s
// RUN: printf '\357\273\277' | cat - %s | holm-opt | FileCheck %s
// RUN: holm-opt </dev/null | tr -d '\n' | grep -x 'module {}'

// CHECK: %0:3 = "tf.A"() : () -> (i1, i2, i3)
%7,%07:2="tf.A"():()->(i1,i2,i3)

// CHECK-NEXT: "tf.B"(%0#0, %0#1, %0#2) {a = dense<[1, 2]> : tensor<2xi8>}
"tf.B" ( %7#0 , %07 , // a comment with a " in it
  %07#1 ) { a = dense<[1, // and one with a >
  2]> : tensor<2xi8> } : ( i1 , i2 , i3 )
  -> ( )

// CHECK-NEXT: %1 = tf_executor.graph {
%a-$.b = tf_executor.graph {
  // CHECK-NEXT: %2 = tf_executor.ControlTrigger {{$}}
  %first = tf_executor.ControlTrigger
  // CHECK-NEXT: %3 = tf_executor.ControlTrigger %2
  %second = tf_executor.ControlTrigger %first
  tf_executor.fetch %7 : i1
}
