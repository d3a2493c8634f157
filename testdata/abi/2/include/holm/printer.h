// What the print hooks of a dialect call. An op's hook runs after the op's name
// is printed, so it starts with a space if it wants one.

#ifndef HOLM_PRINTER_H_
#define HOLM_PRINTER_H_

#include "holm/base.h"
#include "holm/type.h"

HOLM_BEGIN_DECLS

// Prints bytes as they are.
HOLM_API void holm_print_bytes(HolmPrinter *printer, HolmStr bytes);

// Prints a C string as it is.
static inline void holm_print(HolmPrinter *printer, const char *text) {
  holm_print_bytes(printer, holm_str(text));
}

// Prints an integer.
HOLM_API void holm_print_int(HolmPrinter *printer, int64_t value);

// Prints a double so that it reads back exactly.
HOLM_API void holm_print_double(HolmPrinter *printer, double value);

// Prints a string in quotes, with escapes.
HOLM_API void holm_print_quoted(HolmPrinter *printer, HolmStr text);

// Prints bytes as "0x..." in quotes.
HOLM_API void holm_print_hex(HolmPrinter *printer, HolmStr bytes);

// Prints `@name`.
HOLM_API void holm_print_symbol_name(HolmPrinter *printer, HolmStr name);

// Prints a shape as holm_parse_shape reads it.
HOLM_API void holm_print_shape(HolmPrinter *printer, HolmShape shape);

// Prints a type.
HOLM_API void holm_print_type(HolmPrinter *printer, const HolmType *type);

// Prints an attribute.
HOLM_API void holm_print_attr(HolmPrinter *printer, const HolmAttr *attr);

// Prints the name of a value.
HOLM_API void holm_print_value(HolmPrinter *printer, const HolmValue *value);

// Prints the operands from `begin` up to `end`, separated by commas.
HOLM_API void holm_print_operands(HolmPrinter *printer, const HolmOp *op,
                                  size_t begin, size_t end);

// Prints the types of those operands, separated by commas.
HOLM_API void holm_print_operand_types(HolmPrinter *printer, const HolmOp *op,
                                       size_t begin, size_t end);

// Prints ` %a, %b : A, B` for all operands, or nothing if there are none.
HOLM_API void holm_print_typed_operands(HolmPrinter *printer, const HolmOp *op);

// Prints `(types) -> types` for the operands from `first` on and the results.
HOLM_API void holm_print_signature(HolmPrinter *printer, const HolmOp *op,
                                   size_t first);

// Prints `lead` and a dictionary of the op's attributes, leaving out those that
// `omit` names, separated by spaces. Prints nothing if none remains.
HOLM_API void holm_print_op_attrs(HolmPrinter *printer, const HolmOp *op,
                                  const char *lead, const char *omit);

// Prints the label of a block.
HOLM_API void holm_print_successor(HolmPrinter *printer,
                                   const HolmBlock *block);

// Prints an entry block's argument as holm_parse_arg_decl reads it. `attrs` may
// be NULL.
HOLM_API void holm_print_arg_decl(HolmPrinter *printer, const HolmValue *arg,
                                  const HolmAttr *attrs);

// Prints a region in braces, without the label and arguments of its entry
// block.
HOLM_API void holm_print_region(HolmPrinter *printer, const HolmRegion *region);

// The op that holm_parse_wrapped_op would read to give `op` its body, or NULL
// if that form would lose something.
HOLM_API HolmOp *holm_op_wrapped_op(const HolmOp *op);

// Prints the op that holm_op_wrapped_op gave.
HOLM_API void holm_print_wrapped_op(HolmPrinter *printer, const HolmOp *op);

// Prints what follows the name of an op in the generic form.
HOLM_API void holm_print_generic_form(HolmPrinter *printer, const HolmOp *op);

// A whole hook, for the form that holm_parse_return_form reads.
HOLM_API void holm_print_return_form(HolmPrinter *printer, const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_PRINTER_H_
