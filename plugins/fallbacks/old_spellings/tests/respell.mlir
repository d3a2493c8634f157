// Each line that starts with `old:` has its current spelling after `new:`. Both
// texts must give the same module, with the same lines in its locations.
//
// RUN: sed -nE 's/^(old|all): //p' %s > %t.old && sed -nE 's/^(new|all): //p' %s > %t.new
// RUN: show() { holm-opt --mlir-print-debuginfo "$@" | sed -E 's/(":[0-9]+):[0-9]+/\1/'; }
// RUN: show --split-input-file < %t.new > %t.expected
// RUN: show --split-input-file < %t.old | diff - %t.expected
// RUN: sed 's/$/\r/' %t.old | show --split-input-file | diff - %t.expected

old: *** IR Dump After "Canonicalizer ***
new: // A banner.
old: !level = type tensor<!tf.resource<tensor<2x!tf.string>>>
new: !level = tensor<!tf_type.resource<tensor<2x!tf_type.string>>>
old: func @declared(tensor<*x!tf.uint8>, tensor<!tf.complex64>) -> tensor<!tf.uint8ref>
new: func.func private @declared(tensor<*xui8>, tensor<complex<f32>>) -> tensor<!tf_type.uint8ref>
old: func @noted() -> (i1, i1) attributes {func = @declared}
new: func.func private @noted() -> (i1, i1) attributes {func = @declared}
old: func @hidden() attributes {sym_visibility = "private"}
new: func.func @hidden() attributes {sym_visibility = "private"}
old: builtin.func private @"with space"()
new: func.func private @"with space"()
old: func @main(%level: !level, %x: f32, %p: i1) -> f32
new: func.func @main(%level: !level, %x: f32, %p: i1) -> f32
old:     attributes {tf.shapes = [#tf.shape<2x?>], tf.f = #tf.func<@main, {}>}
new:     attributes {tf.shapes = [#tf_type.shape<2x?>], tf.f = #tf_type.func<@main, {}>}
all: {
all:   "tf.Note"() {text = "func @f(!tf.string)"} : () -> () loc("func"("module"("a":1:1)))
old:   %one = constant 1.0 : f32
new:   %one = arith.constant 1.0 : f32
old:   %two = std.constant dense<2> : tensor<i32>
new:   %two = arith.constant dense<2> : tensor<i32>
all:   %f = constant @hidden : () -> ()
old:   %g = std.constant @hidden : () -> ()
new:   %g = func.constant @hidden : () -> ()
old:   %none = constant unit
new:   %none = "tfl.no_value"() {value} : () -> none
old:   %big = constant opaque<"_", "0xDEADBEEF"> : tensor<99xf32>
new:   %big = arith.constant dense_resource<__elided__> : tensor<99xf32>
old:   %proto = "tf.Const"() {value = opaque<"tf",
old:       "0x0A"> : tensor<f32>} : () -> tensor<f32>
new:   %proto = "tf.Const"() {value =
new:       #tf_type<tensor_proto : "0x0A"> : tensor<f32>} : () -> tensor<f32>
old:   "tfl.custom"() {custom_code = "A", custom_option = opaque<"tfl", "0x01"> : tensor<1xi8>} : () -> ()
new:   "tfl.custom"() {custom_code = "A", custom_option = #tfl<const_bytes : "0x01">} : () -> ()
old:   %a = "tfl.mirror_pad"(%big, %two) {mode = "REFLECT"} : (tensor<99xf32>, tensor<i32>) -> tensor<?xf32>
new:   %a = "tfl.mirror_pad"(%big, %two) {mode = #tfl<mirror_pad_attr REFLECT>} : (tensor<99xf32>, tensor<i32>) -> tensor<?xf32>
old:   %b = "tfl.mirror_pad"(%big, %two) {mode = #tfl<"mirror_pad_attr SYMMETRIC">} : (tensor<99xf32>, tensor<i32>) -> tensor<?xf32>
new:   %b = "tfl.mirror_pad"(%big, %two) {mode = #tfl<mirror_pad_attr SYMMETRIC>} : (tensor<99xf32>, tensor<i32>) -> tensor<?xf32>
all:   %c = "tf.MirrorPad"(%big, %two) {mode = "REFLECT"} : (tensor<99xf32>, tensor<i32>) -> tensor<?xf32>
all:   tf_executor.graph {
all:     %in:2 = tf_executor.Enter %two frame "loop" constant : tensor<i32>
all:   }
old:   std.call @hidden() : () -> ()
new:   func.call @hidden() : () -> ()
old:   cond_br %p, ^add, ^end(%x : f32)
new:   cf.cond_br %p, ^add, ^end(%x : f32)
all: ^add:
old:   %sum = addf %x, %one : f32
new:   %sum = arith.addf %x, %one : f32
old:   br ^end(%sum : f32)
new:   cf.br ^end(%sum : f32)
all: ^end(%y: f32):
old:   std.return %y : f32
new:   func.return %y : f32
all: }
old: func @last()
new: func.func private @last()

all: // -----

old: "module"() ( {
new: "builtin.module"() ({
old:   "func"() ( {
new:   "func.func"() ({
all:   ^bb0(%p: i1):
old:     %0 = "std.constant"() {value = 1 : i32} : () -> i32
new:     %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
old:     %1 = "std.constant"() {value = @f} : () -> ((i1) -> ())
new:     %1 = "func.constant"() <{value = @f}> : () -> ((i1) -> ())
all:     "tf.Op"() {type = f32} : () -> ()
old:     "std.cond_br"(%p, %0, %0)[^bb1, ^bb1] {operand_segment_sizes = dense<1> : vector<3xi32>} : (i1, i32, i32) -> ()
new:     cf.cond_br %p, ^bb1(%0 : i32), ^bb1(%0 : i32)
all:   ^bb1(%2: i32):
old:     "std.cond_br"(%p, %0)[^bb1, ^bb2] {operand_segment_sizes = dense<[1, 1, 0]> : vector<3xi32>} : (i1, i32) -> ()
new:     cf.cond_br %p, ^bb1(%0 : i32), ^bb2
all:   ^bb2:
old:     "std.return"() : () -> ()
new:     "func.return"() : () -> ()
old:   }) {sym_name = "f", tf.note = {type = 1}, type = (i1) -> ()} : () -> ()
new:   }) {sym_name = "f", tf.note = {type = 1}, function_type = (i1) -> ()} : () -> ()
old:   "module_terminator"() : () -> () loc(unknown)
new:   // No terminator.
all: }) : () -> ()

all: // -----

// This one parses, and fails only to verify.
all: "tf_device.replicate"() ({
all:   tf_device.return
old: }) {n = 2 : i32, operand_segment_sizes = array<i32: 0, 0>} : () -> ()
new: }) {n = 2 : i32, operandSegmentSizes = array<i32: 0, 0>} : () -> ()
