// An error in an old text is reported once, on its own line.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

func @f(%x: tensor<!tf.string>) {
  // expected-error @+1 {{the value %y is not defined}}
  "tf.Print"(%y) : (tensor<!tf.string>) -> ()
  return
}

// -----

// expected-error @+1 {{has no type 'strung'}}
func private @f(!tf.strung)

// -----

// Only the old spelling excuses this.
// expected-error @+1 {{has no body, so it must be private}}
func.func @f(!tf.string)

// -----

"func"() ( {
^bb0(%x: i1):
  "std.return"() : () -> ()
// expected-error @+1 {{'arg0' is an old spelling}}
}) {arg0 = {tf.name = "x"}, sym_name = "f", type = (i1) -> ()} : () -> ()
