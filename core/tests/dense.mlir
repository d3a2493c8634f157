// Each spelling of dense and sparse constants.
//
// RUN: holm-opt %s --allow-unregistered-dialect -o %t
// RUN: FileCheck %s <%t
// RUN: holm-opt %t --allow-unregistered-dialect | diff %t -

// CHECK: {a = dense<7> : tensor<2x3xi32>}
"test.op"() {a = dense<7> : tensor<2x3xi32>} : () -> ()

// CHECK{LITERAL}: {a = dense<[[1, 2, 3], [4, 5, -1]]> : tensor<2x3xi8>}
"test.op"() {a = dense<[[1, 2, 3], [4, 5, 255]]> : tensor<2x3xi8>} : () -> ()

// CHECK: {a = dense<7> : vector<2x2xindex>}
"test.op"() {a = dense<[[7, 7], [7, 7]]> : vector<2x2xindex>} : () -> ()

// CHECK: {a = dense<[1.500000e+00, 0x7FC00000, -2.000000e+00]> : tensor<3xf32>}
"test.op"() {a = dense<[1.5, 0x7FC00000, -2.0]> : tensor<3xf32>} : () -> ()

// CHECK: {a = dense<[true, false, true]> : tensor<3xi1>}
"test.op"() {a = dense<[true, 0, 1]> : tensor<3xi1>} : () -> ()

// CHECK: {a = dense<[true, false]> : tensor<2xui1>}
"test.op"() {a = dense<[1, 0]> : tensor<2xui1>} : () -> ()

// CHECK: {a = dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>}
"test.op"() {a = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>} : () -> ()

// CHECK: {a = dense<(1,-1)> : tensor<2xcomplex<i16>>}
"test.op"() {a = dense<(1, -1)> : tensor<2xcomplex<i16>>} : () -> ()

// CHECK: {a = dense<> : tensor<0xf32>}
"test.op"() {a = dense<> : tensor<0xf32>} : () -> ()

// CHECK: {a = dense<> : tensor<2x0xi32>}
"test.op"() {a = dense<[[], []]> : tensor<2x0xi32>} : () -> ()

// CHECK: {a = dense<["a>", "b\22"]> : tensor<2x!tf_type.string>}
"test.op"() {a = dense<["a>", "b\22"]> : tensor<2x!tf_type.string>} : () -> ()

// CHECK: {a = dense<"a"> : tensor<2x!tf_type.string>}
"test.op"() {a = dense<["a", "a"]> : tensor<2x!tf_type.string>} : () -> ()

// CHECK: {a = dense<[1, 255]> : tensor<2xi16>}
"test.op"() {a = dense<"0x0100ff00"> : tensor<2xi16>} : () -> ()

// CHECK: {a = dense<1.000000e+00> : tensor<1000000000000xf32>}
"test.op"() {a = dense<"0x0000803F"> : tensor<1000000000000xf32>} : () -> ()

// CHECK: {a = dense<[true, false, true]> : tensor<3xi1>}
"test.op"() {a = dense<"0x05"> : tensor<3xi1>} : () -> ()

// CHECK: {a = dense<true> : tensor<20xi1>}
"test.op"() {a = dense<"0xFF"> : tensor<20xi1>} : () -> ()

// CHECK: {a = dense<1> : tensor<2xi4>}
"test.op"() {a = dense<"0x01F1"> : tensor<2xi4>} : () -> ()

// CHECK: {a = dense<[5.000000e-01, 1.000000e+00]> : tensor<2xf4E2M1FN>}
"test.op"() {a = dense<"0x01F2"> : tensor<2xf4E2M1FN>} : () -> ()

// CHECK: {a = dense<"0x0102030405060708090A0B0C0D"> : tensor<104xi1>}
"test.op"() {a = dense<"0x0102030405060708090A0B0C0D"> : tensor<104xi1>} : () -> ()

// CHECK{LITERAL}: {a = dense<[[true, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, false], [false, false, false, false, false, false, false, false, false, true]]> : tensor<10x10xi1>}
"test.op"() {a = dense<"0x01000000000000000000000008"> : tensor<10x10xi1>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[0, 1], [1, 0]], [1.000000e+00, 2.000000e+00]> : tensor<2x2xf32>}
"test.op"() {a = sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>} : () -> ()

// CHECK: {a = sparse<[0, 3], 5> : tensor<4xi32>}
"test.op"() {a = sparse<[0, 3], 5> : tensor<4xi32>} : () -> ()

// CHECK: {a = sparse<1, "a"> : tensor<2x2x!tf_type.string>}
"test.op"() {a = sparse<[[1, 1]], ["a"]> : tensor<2x2x!tf_type.string>} : () -> ()

// CHECK: {a = sparse<> : tensor<4xi32>}
"test.op"() {a = sparse<[], []> : tensor<4xi32>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi32>}
"test.op"() {a = sparse<[[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi32>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[]], 1> : tensor<i32>}
"test.op"() {a = sparse<[[]], [1]> : tensor<i32>} : () -> ()
