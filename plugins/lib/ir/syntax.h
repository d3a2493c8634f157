// Pieces of custom syntax that several dialects have.

#ifndef HOLM_PLUGINS_LIB_IR_SYNTAX_H_
#define HOLM_PLUGINS_LIB_IR_SYNTAX_H_

#include "holm/plugin.h"

// Returns a dialect type without parameters, whose dialect is being read.
const HolmType *syntax_plain_type(HolmParser *parser, const char *name);

// Returns a dialect attribute with one parameter, or NULL if that is NULL.
const HolmAttr *syntax_attr_of(HolmParser *parser, const char *name,
                               const HolmAttr *param);

// Reports that `dialect` has no such type or attribute, and returns NULL.
const void *syntax_unknown(HolmParser *parser, const char *dialect,
                           const char *what, HolmStr mnemonic);

// `(%a, %b) {attrs} : (A, B) -> C`, for the operands from `first` on.
bool syntax_parse_call(HolmParser *parser, size_t first);
void syntax_print_call(HolmPrinter *printer, const HolmOp *op, size_t first,
                       const char *omit);

// `{attrs} : T` after the operands of an op whose operands and one result all
// have the type T.
bool syntax_has_uniform_type(const HolmOp *op);
bool syntax_parse_uniform_type(HolmParser *parser);
void syntax_print_uniform_type(HolmPrinter *printer, const HolmOp *op,
                               const char *omit);

// An op that waits for control tokens, runs a block, and gives what that yields
// and a token:
//
//   (%c, %d) { ... } {attrs}      or      (%c, %d) KEYWORD "dialect.op"(...)
//   ...
bool syntax_parse_node(HolmParser *parser, const char *keyword,
                       const char *control);
void syntax_print_node(HolmPrinter *printer, const HolmOp *op,
                       const char *keyword);
// `<name = value, ...>`, as the parameters of an attribute, one for each field.
typedef enum FieldKind {
  FIELD_INT,            // An i64.
  FIELD_INTS,           // An array<i64>, written [1, 2].
  FIELD_OPTIONAL_INTS,  // The same, and left out if empty.
  FIELD_CUSTOM,         // Whatever its functions make of it.
} FieldKind;

typedef struct Field {
  const char *name;
  FieldKind kind;
  const HolmAttr *(*parse)(HolmParser *parser);
  void (*print)(HolmPrinter *printer, const HolmAttr *value);
} Field;

typedef struct Record {
  const char *name;
  size_t num_fields;
  Field fields[4];
} Record;

const HolmAttr *syntax_parse_record(HolmParser *parser, const Record *record);
void syntax_print_record(HolmPrinter *printer, const HolmAttr *attr,
                         const Record *record);

#endif  // HOLM_PLUGINS_LIB_IR_SYNTAX_H_
