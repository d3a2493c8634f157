// Constants that have one number for each channel, and the ops that take them.

#ifndef HOLM_PLUGINS_PASSES_SHIPPING_FOLD_BATCH_NORMS_CHANNELS_H_
#define HOLM_PLUGINS_PASSES_SHIPPING_FOLD_BATCH_NORMS_CHANNELS_H_

#include "holm/sdk/tensor.h"

enum { MAX_CHANNELS = 1 << 22 };

// With a count of 1, it has the same number for all, and any axis.
typedef struct Channels {
  double *values;
  size_t count;
  size_t axis;  // Counted from the last, which is 0.
} Channels;

// An op that computes `input SIGN constant`.
typedef struct Step {
  size_t input;  // Which of its two operands that is.
  char sign;     // One of + - * /
  Channels constant;
} Step;

// The axis that an op's `data_format` gives its channels.
size_t channels_axis_of(const HolmOp *op);

// Whether `op` is a step on floats that keeps the shape of its input.
bool channels_read_step(HolmArena *arena, const HolmOp *op, Step *step);

// Computes `a SIGN b`, for + * or /. Returns false if they are along different
// axes, or a result is not finite.
bool channels_combine(HolmArena *arena, Channels a, char sign, Channels b,
                      Channels *result);

// A constant that broadcasts along their axis, or else a vector.
const HolmAttr *channels_to_attr(HolmArena *arena, Channels channels,
                                 const HolmType *element, bool as_vector);

// Whether `op` only rearranges its first operand, and keeps each element in its
// channel. If so, the axis becomes that of the operand.
bool channels_pass_through(const HolmOp *op, Channels *channels);

// The shape of `value`. If its type has none, weights may tell of its channels.
HolmShape weights_result_shape(HolmArena *arena, const HolmValue *value);

// If `op` is linear in constant weights, its second operand, returns those that
// make its result `factors` times as large. Otherwise NULL.
const HolmAttr *weights_scale(HolmArena *arena, const HolmOp *op,
                              Channels factors);

// If `op`, which may be NULL, is such an op and `terms` are one for each of its
// channels, the data format of a BiasAdd that adds them. Otherwise NULL.
const char *weights_bias_format(const HolmOp *op, Channels terms);

#endif  // HOLM_PLUGINS_PASSES_SHIPPING_FOLD_BATCH_NORMS_CHANNELS_H_
