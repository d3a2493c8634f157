// Attributes other than floats and tensor constants.
//
// RUN: holm-opt %s --allow-unregistered-dialect -o %t
// RUN: FileCheck %s <%t
// RUN: holm-opt %t --allow-unregistered-dialect | diff %t -

// CHECK: {a = [0, -1, 16, 9223372036854775807, -9223372036854775808]}
"test.op"() {a = [0, -1, 0x10, 9223372036854775807, -9223372036854775808]} : () -> ()

// CHECK: {a = [-1 : i8, 255 : ui8, -128 : si8, 3 : index, -5 : i128]}
"test.op"() {a = [255 : i8, 255 : ui8, -128 : si8, 3 : index, -5 : i128]} : () -> ()

// CHECK: {a = 18446744073709551615 : ui64}
"test.op"() {a = 18446744073709551615 : ui64} : () -> ()

// CHECK: {a = [true, true, false, 1 : ui1, unit]}
"test.op"() {a = [true, 1 : i1, 0 : i1, 1 : ui1, unit]} : () -> ()

// CHECK: {a = ["", "quote \22 backslash \\ newline \0A tab \09", "\00\7F\C3\A9", "\C3\A9"]}
"test.op"() {a = ["", "quote \" backslash \\ newline \n tab \t", "\00\7f\c3\A9", "é"]} : () -> ()

// CHECK: {a = ["typed" : i32, "untyped"]}
"test.op"() {a = ["typed" : i32, "untyped" : none]} : () -> ()

// CHECK: {a = [@plain, @plain, @"two words", @outer::@"in-ner"]}
"test.op"() {a = [@plain, @"plain", @"two words", @outer::@"in-ner"]} : () -> ()

// CHECK: {a = {"a b", a.b$ = [], quoted = {}, z = 1 : i64}}
"test.op"() {a = {z = 1, "a b" = unit, "quoted" = {}, a.b$ = []}} : () -> ()

// CHECK: {a = [array<i1: true, false>, array<i8: -1, -1>, array<i64>, array<f64: 1.500000e+00>]}
"test.op"() {a = [array<i1: true, false>, array<i8: -1, 255>, array<i64>, array<f64: 1.5>]} : () -> ()

// CHECK: {a = [#test.plain, #test.nested<[1, 2]> : i32]}
"test.op"() {a = [#test.plain, #test.nested<[1, 2]> : i32]} : () -> ()

// CHECK: {a = affine_set<(d0) : (d0 >= 0, d0 <= 9)>}
"test.op"() {a = affine_set<(d0) : (d0 >= 0, d0 <= 9)>} : () -> ()

// CHECK: {a = #arith.fastmath<nnan,ninf>}
"test.op"() {a = #arith.fastmath<ninf, none, nnan>} : () -> ()

// CHECK: {a = #arith.fastmath<fast>}
"test.op"() {a = #arith.fastmath<afn, contract, arcp, nsz, ninf, nnan, reassoc>} : () -> ()

// CHECK: {a = #tfl<const_bytes : "0x726177">}
"test.op"() {a = #tfl<const_bytes : "raw">} : () -> ()
