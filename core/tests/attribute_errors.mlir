// Attributes and locations that the parser refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @+1 {{this number is out of range for i8}}
"test.op"() {value = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{this number is out of range for i8}}
"test.op"() {value = -129 : i8} : () -> ()

// -----

// expected-error @+1 {{this number is out of range for si8}}
"test.op"() {value = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{this number is out of range for ui8}}
"test.op"() {value = -1 : ui8} : () -> ()

// -----

// expected-error @+1 {{this integer needs more than 64 bits}}
"test.op"() {value = 18446744073709551616} : () -> ()

// -----

// expected-error @+1 {{this number cannot have the type i32}}
"test.op"() {value = 1.5 : i32} : () -> ()

// -----

// expected-error @+1 {{expected an f32: a number with a decimal point, or its 32 bits in hexadecimal}}
"test.op"() {value = 1 : f32} : () -> ()

// -----

// expected-error @+1 {{expected an f16: a number with a decimal point, or its 16 bits in hexadecimal}}
"test.op"() {value = 0x10000 : f16} : () -> ()

// -----

// expected-error @+1 {{expected an f32: a number with a decimal point, or its 32 bits in hexadecimal}}
"test.op"() {value = -0x1 : f32} : () -> ()

// -----

// expected-error @+1 {{Holm has no constants of type f80}}
"test.op"() {value = 1.0 : f80} : () -> ()

// -----

// expected-error @+1 {{this number cannot have the type tensor<i32>}}
"test.op"() {value = 1 : tensor<i32>} : () -> ()

// -----

// expected-error @+1 {{expected an escape: \\, \", \n, \t, or two hexadecimal digits}}
"test.op"() {value = "\q"} : () -> ()

// -----

// expected-error @+1 {{expected an escape: \\, \", \n, \t, or two hexadecimal digits}}
"test.op"() {value = "\4"} : () -> ()

// -----

// expected-error @+1 {{expected an attribute, but found ']'}}
"test.op"() {value = [1, ]} : () -> ()

// -----

// expected-error @+1 {{the attribute 'a' is given twice}}
"test.op"() {value = {a = 1, b, a = 2}} : () -> ()

// -----

// expected-error @+1 {{expected the name of an attribute, but found '1'}}
"test.op"() {value = {1 = 2}} : () -> ()

// -----

// expected-error @+1 {{expected a symbol such as @name or @"any name", but found '@1'}}
"test.op"() {value = @1} : () -> ()

// -----

// expected-error @+1 {{expected an attribute, but found 'maybe'}}
"test.op"() {value = maybe} : () -> ()

// -----

// expected-error @+1 {{the alias #missing is not defined}}
"test.op"() {value = #missing} : () -> ()

// -----

// expected-error @+1 {{this number is out of range for i8}}
"test.op"() {value = array<i8: 300>} : () -> ()

// -----

// expected-error @+1 {{an array<...> needs an integer or float type}}
"test.op"() {value = array<tensor<f32>>} : () -> ()

// -----

// expected-error @+1 {{expected '>', but found '2'}}
"test.op"() {value = array<i32: 1 2>} : () -> ()

// -----

// expected-error @+1 {{expected ':', but found '}'}}
"test.op"() {value = dense<1>} : () -> ()

// -----

// expected-error @+1 {{a constant needs a tensor type of known shape, with at most 1024 dimensions and fewer than 2^63 elements}}
"test.op"() {value = dense<1> : i32} : () -> ()

// -----

// expected-error @+1 {{a constant needs a tensor type of known shape, with at most 1024 dimensions and fewer than 2^63 elements}}
"test.op"() {value = dense<1> : tensor<?xi32>} : () -> ()

// -----

// expected-error @+1 {{a constant needs a tensor type of known shape, with at most 1024 dimensions and fewer than 2^63 elements}}
"test.op"() {value = dense<1> : tensor<4294967296x4294967296xi32>} : () -> ()

// -----

// expected-error @+1 {{Holm has no constants of type i128}}
"test.op"() {value = dense<1> : tensor<2xi128>} : () -> ()

// -----

// expected-error @+1 {{expected a number, but found '>'}}
"test.op"() {value = dense<> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{dimension 0 of the type has size 2, but this list is shorter}}
"test.op"() {value = dense<[1]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{dimension 0 of the type has size 2, but this list is longer}}
"test.op"() {value = dense<[1, 2, 3]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{dimension 0 of the type has size 1000000000000, but this list is shorter}}
"test.op"() {value = dense<[1]> : tensor<1000000000000xi32>} : () -> ()

// -----

// expected-error @+1 {{expected '[', but found '2'}}
"test.op"() {value = dense<[[1], 2]> : tensor<2x1xi32>} : () -> ()

// -----

// expected-error @+1 {{expected a number, but found '['}}
"test.op"() {value = dense<[1]> : tensor<i32>} : () -> ()

// -----

// expected-error @+1 {{expected true or false, but found 'yes'}}
"test.op"() {value = dense<yes> : tensor<i1>} : () -> ()

// -----

// expected-error @+1 {{expected '(', but found '1.0'}}
"test.op"() {value = dense<1.0> : tensor<complex<f32>>} : () -> ()

// -----

// expected-error @+1 {{tensor<2xi16> needs 2 elements of 2 bytes, or one for all, but this has 3 bytes}}
"test.op"() {value = dense<"0x010203"> : tensor<2xi16>} : () -> ()

// -----

// expected-error @+1 {{expected a string of 0x and pairs of hexadecimal digits}}
"test.op"() {value = dense<"0x0G"> : tensor<i8>} : () -> ()

// -----

// expected-error @+1 {{tensor<3xi1> needs 1 bytes, but this has 2}}
"test.op"() {value = dense<"0x0102"> : tensor<3xi1>} : () -> ()

// -----

// expected-error @+1 {{expected a quoted string, but found '1'}}
"test.op"() {value = dense<1> : tensor<!test.text>} : () -> ()

// -----

// expected-error @+1 {{a dense_resource needs a tensor type}}
"test.op"() {value = dense_resource<blob> : i32} : () -> ()

// -----

// expected-error @+1 {{dimension 0 of the type has size 1, but this list is longer}}
"test.op"() {value = sparse<[[0, 0]], [1, 2]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{dimension 1 of the type has size 2, but this list is shorter}}
"test.op"() {value = sparse<[[0]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{the index of value #0 lies outside tensor<2x2xi32>}}
"test.op"() {value = sparse<[[0, 2]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{the index of value #0 lies outside tensor<2x2xi32>}}
"test.op"() {value = sparse<[[-1, 0]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected a location, but found 'nowhere'}}
"test.op"() {value = loc(nowhere)} : () -> ()

// -----

// expected-error @+1 {{this line or column is out of range}}
"test.op"() {value = loc("file":4294967296:1)} : () -> ()

// -----

// expected-error @+1 {{expected 'at', but found '"'}}
"test.op"() {value = loc(callsite("a" "b"))} : () -> ()

// -----

#number = 1
// expected-error @+1 {{this attribute is not a location}}
"test.op"() : () -> () loc(#number)

// -----

#a = 1
// expected-error @+1 {{the alias #a is defined twice}}
#a = 2

// -----

// expected-error @+1 {{an alias needs a name without a dot}}
#a.b = 1

// -----

// expected-error @+1 {{the alias #a is not defined}}
#a = [#a]

// -----

// expected-error @+1 {{a resource starts with four bytes of alignment}}
{-# dialect_resources: {builtin: {blob: "0x04"}} #-}

// -----

// expected-error @+1 {{the resource 'blob' is given twice}}
{-# dialect_resources: {builtin: {blob: "0x04000000", blob: "0x04000000"}} #-}

// -----

// expected-error @+1 {{the dialect 'test' has no resources}}
{-# dialect_resources: {test: {}} #-}

// -----

// expected-error @+1 {{expected 'dialect_resources' or 'external_resources' here}}
{-# other_resources: {} #-}
