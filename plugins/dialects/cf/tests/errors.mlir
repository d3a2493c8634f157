// What the cf dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

func.func @main(%n: i32) {
  // expected-error @+1 {{needs as many operands (1) as block arguments (0)}}
  cf.br ^next(%n : i32)
^next:
  return
}

// -----

func.func @main(%n: i32) {
  // expected-error @+1 {{has operands and block arguments that disagree at #0: i32 and f32}}
  cf.br ^next(%n : i32)
^next(%arg: f32):
  return
}

// -----

func.func @main(%n: i32, %p: i1) {
  // expected-error @+1 {{needs as many operands (0) as block arguments (1)}}
  cf.cond_br %p, ^next(%n : i32), ^next
^next(%arg: i32):
  return
}

// -----

func.func @main(%p: i1) {
  // expected-error @+1 {{expected ',', but found '^next'}}
  cf.cond_br %p, ^next
^next:
  return
}

// -----

func.func @main(%n: i32) {
  // expected-error @+1 {{needs a condition of type i1}}
  "cf.cond_br"(%n)[^next, ^next] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @main(%p: i1) {
  // expected-error @+1 {{needs 'operandSegmentSizes' to be an array<i32> with the sizes of its 3 groups, which add up to 1}}
  "cf.cond_br"(%p)[^next, ^next] <{operandSegmentSizes = array<i32: 1, 1, -1>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @main(%p: i1) {
  // expected-error @+1 {{needs the attribute 'operandSegmentSizes', of kind dense_array}}
  "cf.cond_br"(%p)[^next, ^next] : (i1) -> ()
^next:
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs 1 successor, but has 2}}
  "cf.br"()[^next, ^next] : () -> ()
^next:
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{expected a block such as ^name, but found 'next'}}
  cf.br next
  return
}
