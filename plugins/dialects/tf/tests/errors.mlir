// What the tf dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{has no custom form; write it as "tf.Identity"(...) : (...) -> (...)}}
  %0 = tf.Identity %f : tensor<f32>
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %0 = "tf.AddV2"(%f) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs the attribute 'value', of kind elements}}
  %0 = "tf.Const"() : () -> tensor<f32>
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{has a value of tensor<i32>, but a result of tensor<f32>}}
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<f32>
  return
}

// -----

func.func @main(%b: tensor<i1>, %n: i32) {
  // expected-error @+1 {{needs a tensor at #0 of its results, not i32}}
  %0 = "tf.IfRegion"(%b) ({
    "tf.Yield"(%n) : (i32) -> ()
  }, {
    "tf.Yield"(%n) : (i32) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> i32
  return
}

// -----

func.func private @g(i32)
func.func @main(%b: tensor<i1>, %n: i32) {
  // expected-error @+1 {{needs a tensor at #1 of its inputs, not i32}}
  "tf.If"(%b, %n) {else_branch = @g, is_stateless = true, then_branch = @g} : (tensor<i1>, i32) -> ()
  return
}

// -----

func.func private @cond(i32) -> tensor<i1>
func.func private @body(i32) -> i32
func.func @main(%n: i32) {
  // expected-error @+1 {{needs a tensor at #0 of its inputs, not i32}}
  %0 = "tf.While"(%n) {body = @body, cond = @cond, is_stateless = true} : (i32) -> i32
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs its attribute 'value' to be of kind elements, not "text"}}
  %0 = "tf.Const"() {value = "text"} : () -> tensor<f32>
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>) {
  // expected-error @+1 {{cannot divide 2 results among 3 groups of one size}}
  %0:2 = "tf.ConvertToListOfSparseCoreCooTensors"(%i, %i, %f) {col_offset = 0, col_shift = 0, combiner = "sum", num_sc_shards = 1, row_offset = 0, sample_count = 1, stacked_table_sample_count = 1} : (tensor<i32>, tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<i32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must sit directly in: tf.CaseRegion tf.IfRegion tf.WhileRegion tf.GeneratorDatasetRegion}}
  "tf.Yield"() : () -> ()
}

// -----

func.func @main(%i: tensor<i32>) {
  // expected-error @+1 {{needs a tensor<i1> as its predicate, not tensor<i32>}}
  "tf.IfRegion"(%i) ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

func.func @main(%b: tensor<i1>) {
  // expected-error @+1 {{needs the attribute 'is_stateless', of kind bool}}
  "tf.IfRegion"(%b) ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  return
}

// -----

func.func @main(%b: tensor<i1>) {
  // expected-error @+1 {{needs exactly one block in region #1 ('else_branch')}}
  "tf.IfRegion"(%b) ({
    "tf.Yield"() : () -> ()
  }, {
  }) {is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

func.func @main(%b: tensor<i1>) {
  // expected-error @+1 {{takes no arguments in region #0 ('then_branch')}}
  "tf.IfRegion"(%b) ({
  ^entry(%arg: tensor<f32>):
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>, %b: tensor<i1>) {
  // expected-error @+1 {{has branch results and results that disagree at #0: tensor<i32> and tensor<f32>}}
  %0 = "tf.IfRegion"(%b) ({
    "tf.Yield"(%f) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%i) : (tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @main(%i: tensor<i32>) {
  // expected-error @+1 {{needs at least one branch}}
  "tf.CaseRegion"(%i) {is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs its branch index to be a tensor of i32, not tensor<f32>}}
  "tf.CaseRegion"(%f) ({
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<f32>) -> ()
  return
}

// -----

func.func @main() {
  %0 = "tf.Source"() : () -> tensor<2xi32>
  // expected-error @+1 {{needs a scalar branch index, not tensor<2xi32>}}
  "tf.CaseRegion"(%0) ({
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<2xi32>) -> ()
  return
}

// -----

func.func @main(%i: tensor<i32>) {
  // expected-error @+1 {{needs as many branch results (0) as results (1)}}
  %0 = "tf.CaseRegion"(%i) ({
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs its condition to yield a tensor<i1>, and after that all of its arguments in order, or none}}
  "tf.WhileRegion"() ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : () -> ()
  return
}

// -----

func.func @main(%b: tensor<i1>) {
  // expected-error @+1 {{needs 'parallel_iterations' to be at least 1}}
  "tf.WhileRegion"() ({
    "tf.Yield"(%b) : (tensor<i1>) -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = true, parallel_iterations = 0} : () -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>, %b: tensor<i1>) {
  // expected-error @+1 {{needs its condition to yield a tensor<i1>, and after that all of its arguments in order, or none}}
  %0 = "tf.WhileRegion"(%f) ({
  ^entry(%arg: tensor<f32>):
    "tf.Yield"(%b, %f) : (tensor<i1>, tensor<f32>) -> ()
  }, {
  ^entry(%arg: tensor<f32>):
    "tf.Yield"(%arg) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @main(%b: tensor<i1>, %two: tensor<2xf32>, %three: tensor<3xf32>) {
  // expected-error @+1 {{has results and body results that disagree at #0: tensor<2xf32> and tensor<3xf32>}}
  %0 = "tf.WhileRegion"(%two) ({
  ^entry(%arg: tensor<2xf32>):
    "tf.Yield"(%b) : (tensor<i1>) -> ()
  }, {
  ^entry(%arg: tensor<2xf32>):
    "tf.Yield"(%three) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func private @g()
func.func @main(%b: tensor<i1>) {
  // expected-error @+1 {{refers to @missing, but its module has no such function}}
  "tf.If"(%b) {else_branch = @missing, is_stateless = true, then_branch = @g} : (tensor<i1>) -> ()
  return
}

// -----

func.func private @g(tensor<i32>)
func.func @main(%f: tensor<f32>, %b: tensor<i1>) {
  // expected-error @+1 {{has branch inputs and inputs that disagree at #0: tensor<i32> and tensor<f32>}}
  "tf.If"(%b, %f) {else_branch = @g, is_stateless = true, then_branch = @g} : (tensor<i1>, tensor<f32>) -> ()
  return
}

// -----

func.func private @g() -> tensor<f32>
func.func @main(%b: tensor<i1>) {
  // expected-error @+1 {{needs as many branch results (1) as results (0)}}
  "tf.If"(%b) {else_branch = @g, is_stateless = true, then_branch = @g} : (tensor<i1>) -> ()
  return
}

// -----

func.func @main(%i: tensor<i32>) {
  // expected-error @+1 {{needs at least one branch}}
  "tf.Case"(%i) {branches = [], is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

func.func private @two(tensor<2xf32>)
func.func private @any(tensor<*xf32>)
func.func private @three(tensor<3xf32>)
func.func @main(%i: tensor<i32>) {
  %0 = "tf.Source"() : () -> tensor<*xf32>
  // expected-error @+1 {{has branches that disagree at input #0: tensor<2xf32> and tensor<3xf32>}}
  "tf.Case"(%i, %0) {branches = [@two, @any, @three], is_stateless = true} : (tensor<i32>, tensor<*xf32>) -> ()
  return
}

// -----

func.func private @g()
func.func @main() {
  // expected-error @+1 {{needs a condition with exactly one result}}
  "tf.While"() {body = @g, cond = @g, is_stateless = true} : () -> ()
  return
}

// -----

func.func private @cond() -> tensor<i1>
func.func @main() {
  // expected-error @+1 {{refers to @missing, but its module has no such function}}
  "tf.While"() {body = @missing, cond = @cond, is_stateless = true} : () -> ()
  return
}

// -----

func.func private @cond(tensor<f32>) -> tensor<i1>
func.func private @body(tensor<f32>) -> tensor<i32>
func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{has results and body results that disagree at #0: tensor<f32> and tensor<i32>}}
  %0 = "tf.While"(%f) {body = @body, cond = @cond, is_stateless = true} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{refers to @missing, but its module has no such function}}
  "tf.PartitionedCall"() {f = @missing} : () -> ()
  return
}

// -----

func.func private @g()
func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{passes 1 arguments, but @g takes 0}}
  "tf.LegacyCall"(%f) {f = @g} : (tensor<f32>) -> ()
  return
}

// -----

func.func private @g()
func.func @main() {
  // expected-error @+1 {{needs the attribute 'config', of kind string}}
  "tf.StatefulPartitionedCall"() {f = @g} : () -> ()
  return
}

// -----

func.func private @g(tensor<i32>)
func.func @main(%i: tensor<i32>) {
  // expected-error @+1 {{passes 0 arguments, but @g takes 1}}
  "tf.TPUPartitionedCall"(%i) {f = @g} : (tensor<i32>) -> ()
  return
}

// -----

func.func @main() {
  %0 = "tf.Source"() : () -> tensor<!tf_type.string>
  // expected-error @+1 {{refers to @missing, but its module has no such function}}
  "tf.RemoteCall"(%0) {f = @missing} : (tensor<!tf_type.string>) -> ()
  return
}
