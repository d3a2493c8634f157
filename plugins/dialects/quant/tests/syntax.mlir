// Quantized types and casts.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func private @per_tensor(!quant.uniform<i8<-127:127>:f32, 5.000000e-01:-3>)
  func.func private @full_range(!quant.uniform<u32:f64, 0.0039215688593685627>)
  func.func private @per_axis(tensor<2x!quant.uniform<u8:f16:0, {5.000000e-01:3,2.500000e-01}>>)
  func.func private @any(!quant.any<i4>, !quant.any<u8<1:255>:bf16>)
  func.func private @calibrated(!quant.calibrated<f32<-1.500000e+00:2.000000e+00>>)
  func.func @casts(%arg0: f32) {
    %0 = quant.qcast %arg0 : f32 to !quant.uniform<i8:f32, 2.000000e+00>
    %1 = quant.scast %0 : !quant.uniform<i8:f32, 2.000000e+00> to i8
    %2 = quant.dcast %0 {tf.note} : !quant.uniform<i8:f32, 2.000000e+00> to f32
    return
  }
}
