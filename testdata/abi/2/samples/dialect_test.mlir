// RUN: holm-opt %s --split-input-file --verify-diagnostics --mlir-print-op-generic > %t
// RUN: FileCheck %s --check-prefix=GENERIC < %t
// RUN: holm-opt %t | FileCheck %s

// GENERIC: %0 = "units.convert"(%arg0) <{ratio = #units<ratio 1/1000>}> {note} : (!units.of<"m">) -> !units.of<"km">
// CHECK: %converted = units.convert %arg0 by #units<ratio 1/1000> {note} from !units.of<"m"> into !units.of<"km">
func.func @valid(%m: !units.of<"m">) {
  %km = units.convert %m by #units<ratio 1 / 1000> {note} from !units.of<"m"> into !units.of<"km">
  return
}

// -----

func.func @hook_refuses(%m: !units.of<"m">) {
  // expected-error @+1 {{'units.convert' divides by zero}}
  %x = units.convert %m by #units<ratio 1/0> from !units.of<"m"> into !units.of<"m">
  return
}

// -----

func.func @row_refuses(%m: !units.of<"m">) {
  // expected-error @+1 {{needs its attribute 'ratio' to be of kind #units.ratio}}
  %x = units.convert %m by "half" from !units.of<"m"> into !units.of<"m">
  return
}

// -----

// expected-error @+1 {{did you mean 'units.convert'?}}
"units.convrt"() : () -> ()
