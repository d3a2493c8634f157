#include "plugins/fallbacks/old_spellings/rules.h"

#define QUOTED(name) "\"" name "\""
#define ELIDED "dense_resource<__elided__>"
#define NO_VALUE QUOTED("tfl.no_value")

// An op in the generic form.
#define GENERIC(old_name, name) \
  { .old = QUOTED(old_name), .current = QUOTED(name), .before = "(" }

// An op of the dialect `std`, in each way that it was written. `first` is how
// its custom form starts.
#define STANDARD(dialect, op, first)                           \
  {.old = (op), .current = dialect "." op, .before = (first)}, \
      {.old = "std." op, .current = dialect "." op},           \
      GENERIC("std." op, dialect "." op)

// A string that is now an attribute of the dialect `tfl`.
#define CHOICE(op, key, mnemonic, value)                                  \
  {                                                                       \
    .old = key " = " QUOTED(value),                                       \
    .current = key " = #tfl<" mnemonic " " value ">", .in_op = QUOTED(op) \
  }
#define KERNEL(op, value) \
  CHOICE(op, "kernel_type", "lstm_kernel_type_attr", value)

const Rule RULES[] = {
    // A name in a location looks like that of an op.
    {.old = "at \"*"},
    {.old = "( \"*"},
    {.old = "[ \"*"},
    {.old = ", \"*", .before = "("},

    GENERIC("module", "builtin.module"),
    {.old = QUOTED("module_terminator") " ( ) : ( ) - > ( ) loc ( ? )",
     .current = ""},
    {.old = QUOTED("module_terminator") " ( ) : ( ) - > ( ) loc ( ? : ? : ? )",
     .current = ""},
    {.old = QUOTED("module_terminator") " ( ) : ( ) - > ( )", .current = ""},

    {.old = "std.return", .current = "func.return"},
    {.old = "std.call", .current = "func.call"},
    {.old = "std.call_indirect", .current = "func.call_indirect"},
    GENERIC("std.return", "func.return"),
    GENERIC("std.call", "func.call"),
    GENERIC("std.call_indirect", "func.call_indirect"),
    STANDARD("cf", "br", "^*"),
    STANDARD("cf", "cond_br", "%*"),
    STANDARD("arith", "addf", "%*"),
    STANDARD("arith", "subf", "%*"),
    STANDARD("arith", "mulf", "%*"),
    STANDARD("arith", "divf", "%*"),

    // One op gave constants of every kind.
    {.old = "= constant", .before = "@*"},
    {.old = "= constant", .before = "{"},
    {.old = "= constant unit",
     .current = "= " NO_VALUE "() {value} : () -> none"},
    {.old = "= constant", .current = "= arith.constant"},
    {.old = "std.constant", .current = "func.constant", .before = "@*"},
    {.old = "std.constant unit", .current = NO_VALUE "() {value} : () -> none"},
    {.old = "std.constant", .current = "arith.constant"},
    {.old = QUOTED("std.constant"),
     .current = QUOTED("func.constant"),
     .before = "( ) { value = @*"},
    {.old = QUOTED("std.constant"),
     .current = NO_VALUE,
     .before = "( ) { value }"},
    GENERIC("std.constant", "arith.constant"),

    GENERIC("quant.stats", "quantfork.stats"),

    {.old = "= type", .current = "="},
    {.old = "!tf.uint8", .current = "ui8"},
    {.old = "!tf.uint16", .current = "ui16"},
    {.old = "!tf.uint32", .current = "ui32"},
    {.old = "!tf.uint64", .current = "ui64"},
    {.old = "!tf.complex64", .current = "complex<f32>"},
    {.old = "!tf.complex128", .current = "complex<f64>"},

    {.old = "opaque < \"tf\" , ? >", .current = "#tf_type<tensor_proto : ?>"},
    {.old = "opaque < \"tfl\" , ? > : tensor < * >",
     .current = "#tfl<const_bytes : ?>"},
    {.old = "opaque < ? , \"0xDEADBEEF\" >", .current = ELIDED},
    CHOICE("tfl.mirror_pad", "mode", "mirror_pad_attr", "REFLECT"),
    CHOICE("tfl.mirror_pad", "mode", "mirror_pad_attr", "SYMMETRIC"),
    KERNEL("tfl.lstm", "FULL"),
    KERNEL("tfl.basic_lstm", "BASIC"),
    {.old = "initializer = ?",
     .current = "initializers = [?]",
     .in_op = QUOTED("tf_saved_model.session_initializer")},
    {.old = NULL},
};
