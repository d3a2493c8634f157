// An op has fast-math flags, whichever form it was read from.
//
// RUN: holm-opt %s --mlir-print-op-generic | FileCheck %s

// CHECK: "arith.addf"(%arg0, %arg0) <{fastmath = #arith.fastmath<none>}>
// CHECK-NEXT: "arith.mulf"(%arg0, %arg0) <{fastmath = #arith.fastmath<none>}>
// CHECK-NEXT: "arith.subf"(%arg0, %arg0) <{fastmath = #arith.fastmath<nnan>}>
func.func @flags(%x: f32) {
  %0 = "arith.addf"(%x, %x) : (f32, f32) -> f32
  %1 = arith.mulf %x, %x : f32
  %2 = arith.subf %x, %x {fastmath = #arith.fastmath<nnan>} : f32
  return
}
