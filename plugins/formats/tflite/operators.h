// The options of an operator, and the attributes that stand for them.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_OPERATORS_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_OPERATORS_H_

#include "plugins/formats/tflite/kept.h"

// The attributes in which an LSTM has the types of its intermediate tensors.
enum { NUM_INTERMEDIATES = 5 };
extern const Name OPERATOR_INTERMEDIATE_NAMES[NUM_INTERMEDIATES];

static inline bool operator_has_intermediates(const OpDef *def) {
  return def && (def->code == BUILTIN_LSTM ||
                 def->code == BUILTIN_UNIDIRECTIONAL_SEQUENCE_LSTM);
}

// Adds the attributes for `options`, a record of the op's table.
void operator_add_attrs(const Scope *scope, Entries *entries, const OpDef *def,
                        const Record *options);

// What an op says about its operator.
typedef struct Operator {
  int code;
  const HolmAttr *custom_code;  // A string, or NULL.
  Record *record;               // It has its options, but no indices yet.
  HolmValueList inputs;         // Those that are left out are not among them.
} Operator;

// Whether the op after `op` ends their block, with just its results.
bool operator_is_yielded(const HolmOp *op);

// Whether operator_of_op takes `op`.
bool operator_is_known(const HolmOp *op);

// Returns false after an error.
bool operator_of_op(const Scope *scope, const HolmOp *op, Operator *result);

// Whether each region of a tfl.if or tfl.while only passes the operator's
// inputs to a call.
bool operator_regions_are_calls(const HolmOp *op);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_OPERATORS_H_
