// Types that the parser refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @+1 {{expected a type, but found 'float'}}
"test.op"() : () -> float

// -----

// expected-error @+1 {{expected a type, but found 'i16777216'}}
"test.op"() : () -> i16777216

// -----

// expected-error @+1 {{expected 'x', but found 'f32'}}
"test.op"() : () -> tensor<2f32>

// -----

// expected-error @+1 {{expected a type, but found '>'}}
"test.op"() : () -> tensor<2x>

// -----

// expected-error @+1 {{expected a type, but found '-1xf32'}}
"test.op"() : () -> tensor<-1xf32>

// -----

// expected-error @+1 {{expected a type, but found '2xf32'}}
"test.op"() : () -> tensor<*x2xf32>

// -----

// expected-error @+1 {{this dimension is too large}}
"test.op"() : () -> tensor<9223372036854775808xf32>

// -----

// expected-error @+1 {{tensor<f32> cannot be an element type here}}
"test.op"() : () -> tensor<tensor<f32>>

// -----

// expected-error @+1 {{none cannot be an element type here}}
"test.op"() : () -> tensor<none>

// -----

// expected-error @+1 {{a tensor may have one encoding, and only if it has a rank}}
"test.op"() : () -> tensor<*xf32, "encoding">

// -----

// expected-error @+1 {{a tensor may have one encoding, and only if it has a rank}}
"test.op"() : () -> tensor<2xf32, "one", "two">

// -----

// expected-error @+1 {{a vector takes only known, positive sizes and an element type}}
"test.op"() : () -> vector<?xf32>

// -----

// expected-error @+1 {{a vector takes only known, positive sizes and an element type}}
"test.op"() : () -> vector<*xf32>

// -----

// expected-error @+1 {{a vector takes only known, positive sizes and an element type}}
"test.op"() : () -> vector<0xf32>

// -----

// expected-error @+1 {{index cannot be an element type here}}
"test.op"() : () -> complex<index>

// -----

// expected-error @+1 {{expected '>', but found 'i32'}}
"test.op"() : () -> tuple<i32 i32>

// -----

// expected-error @+1 {{expected '->', but found 'i32'}}
"test.op"() : () -> ((i32) i32)

// -----

// expected-error @+1 {{the alias !missing is not defined}}
"test.op"() : () -> !missing

// -----

// expected-error @+1 {{the dialect 'builtin' has no types}}
"test.op"() : () -> !builtin.tensor

// -----

// expected-error @+1 {{this '<' is never closed}}
"test.op"() : () -> !test.open<[1, 2]
