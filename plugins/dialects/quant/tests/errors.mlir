// What the quant dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{the dialect 'quant' has no type 'linear'}}
func.func private @f(!quant.linear<i8:f32>)

// -----

// expected-error @+1 {{expected a storage type such as i8 or u8, of at most 32 bits}}
func.func private @f(!quant.any<f32>)

// -----

// expected-error @+1 {{expected a storage type such as i8 or u8, of at most 32 bits}}
func.func private @f(!quant.any<i0>)

// -----

// expected-error @+1 {{expected a storage type such as i8 or u8, of at most 32 bits}}
func.func private @f(!quant.any<i33>)

// -----

// expected-error @+1 {{this range is empty or exceeds its storage type}}
func.func private @f(!quant.any<i8<-129:0>>)

// -----

// expected-error @+1 {{this range is empty or exceeds its storage type}}
func.func private @f(!quant.any<u8<0:256>>)

// -----

// expected-error @+1 {{this range is empty or exceeds its storage type}}
func.func private @f(!quant.any<i8<3:3>>)

// -----

// expected-error @+1 {{expected a float type}}
func.func private @f(!quant.any<i8:i32>)

// -----

// expected-error @+1 {{expected ',', but found '>'}}
func.func private @f(!quant.uniform<i8:f32>)

// -----

// expected-error @+1 {{a scale must be positive and finite}}
func.func private @f(!quant.uniform<i8:f32, -1.0>)

// -----

// expected-error @+1 {{a scale must be positive and finite}}
func.func private @f(!quant.uniform<i8:f32, 0x7FF0000000000000>)

// -----

// expected-error @+1 {{expected an integer of at most 64 bits}}
func.func private @f(!quant.uniform<i8:f32, 1.0:0.5>)

// -----

// expected-error @+1 {{an axis cannot be negative}}
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)

// -----

// expected-error @+1 {{expected a number, but found '}'}}
func.func private @f(!quant.uniform<i8:f32:0, {}>)

// -----

// expected-error @+1 {{this range is empty}}
func.func private @f(!quant.calibrated<f32<1.0:-1.0>>)

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{expected 'to', but found 'return'}}
  %0 = quant.qcast %x : f32
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{needs 1 result, but has 0}}
  "quant.dcast"(%x) : (f32) -> ()
  return
}
