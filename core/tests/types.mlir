// Builtin types, and those of unknown dialects.
//
// RUN: holm-opt %s --allow-unregistered-dialect -o %t
// RUN: FileCheck %s <%t
// RUN: holm-opt %t --allow-unregistered-dialect | diff %t -

// CHECK: {a = [i0, i1, si7, ui64, i16777215, index, none]}
"test.op"() {a = [i0, i1, si7, ui64, i16777215, index, none]} : () -> ()

// CHECK: {a = [f16, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN]}
"test.op"() {a = [f16, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN]} : () -> ()

// CHECK: {a = [tensor<f32>, tensor<*xi1>, tensor<2x?xcomplex<f64>>]}
"test.op"() {a = [tensor<f32>, tensor<*xi1>, tensor< 2 x ? x complex<f64> >]} : () -> ()

// CHECK: {a = [tensor<0xf32>, tensor<0x0xbf16>, tensor<9223372036854775807xi8>]}
"test.op"() {a = [tensor<0xf32>, tensor<0x0xbf16>, tensor<9223372036854775807xi8>]} : () -> ()

// CHECK: {a = tensor<2xf32, {layout = 1 : i64}>}
"test.op"() {a = tensor<2xf32, {layout = 1}>} : () -> ()

// CHECK: {a = [vector<f32>, vector<2x3xi8>, tensor<2xvector<4xf32>>]}
"test.op"() {a = [vector<f32>, vector<2x3xi8>, tensor<2xvector<4xf32>>]} : () -> ()

// CHECK: {a = [memref<?xf32>, memref<*xf32, 1>, memref<2xf32, strided<[2], offset: 1>>]}
"test.op"() {a = [memref<?xf32>, memref<*xf32, 1>, memref<2xf32, strided<[2], offset: 1>>]} : () -> ()

// CHECK: {a = [tuple<>, tuple<i32, tuple<f32>>]}
"test.op"() {a = [tuple<>, tuple<i32, tuple<f32>>]} : () -> ()

// CHECK: {a = [() -> (), (i32) -> i32, (i32, f32) -> (i1, i1), () -> (() -> i1)]}
"test.op"() {a = [() -> (), (i32) -> (i32), (i32, f32) -> (i1, i1), () -> (() -> i1)]} : () -> ()

// CHECK: {a = [!test.plain, !test.nested<a<b>, "c>", (d) -> e>, !test.path<a//b>]}
"test.op"() {a = [!test.plain, !test.nested<a<b>, "c>", (d) -> e>, !test.path<a//b>]} : () -> ()
