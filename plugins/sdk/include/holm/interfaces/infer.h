// Shape rules: the types of an op's results, from what is known of its
// operands.
//
//   static void mat_mul(HolmInference *in) {
//     HolmShape a = holm_infer_ranked(in, 0, 2);
//     HolmShape b = holm_infer_ranked(in, 1, 2);
//     holm_infer_same_size(in, a.dims[1], b.dims[0]);
//     holm_infer_result(in, 0, HOLM_SHAPE(a.dims[0], b.dims[1]));
//   }
//
// A function that finds the op ill-typed notes the first such problem, and
// returns something harmless, so a rule needs no test after each call. The same
// goes for an operand or a result that the op lacks. A rule may also use these
// functions on an op that is ill-typed in any other way.

#ifndef HOLM_INTERFACES_INFER_H_
#define HOLM_INTERFACES_INFER_H_

#include "holm/sdk/tensor.h"

HOLM_BEGIN_DECLS

// The name of the interface.
#define HOLM_INFER "infer.v1"

// No larger tensor has its elements followed, and no higher rank is inferred.
#define HOLM_INFER_MAX_ELEMENTS 1024
#define HOLM_INFER_MAX_RANK 254

// The elements of a small tensor of integers, in row-major order. Each may be
// HOLM_DYNAMIC. `data` is NULL if nothing is known, not even their number.
typedef struct HolmInts {
  const int64_t *data;
  size_t size;
} HolmInts;

// What is known of a value.
typedef struct HolmFact {
  const HolmType *type;
  const HolmTensor *constant;  // Or NULL.
  HolmInts ints;
} HolmFact;

// A size that did not fit, and the operand that has it or else SIZE_MAX.
typedef struct HolmCulprit {
  int64_t size;
  size_t operand;
} HolmCulprit;

// One application of a rule. A rule reads the first seven fields.
typedef struct HolmInference {
  HolmArena *arena;
  const HolmOp *op;
  int variant;  // From the rule's row.
  size_t num_operands;
  size_t num_results;
  const HolmFact *operands;
  // Each has a NULL type until the rule says anything of it.
  HolmFact *results;
  const char *problem;  // Why the op is ill-typed, or NULL.
  HolmCulprit culprits[2];
} HolmInference;

// The interface. A row has a function, which `variant` lets serve several rows,
// or else a pattern for holm_infer_pattern.
typedef struct HolmInferRule {
  const char *ops;
  void (*infer)(HolmInference *in);
  int variant;
  const char *pattern;
} HolmInferRule;

// Defines rules for a dialect, among the `interfaces` of a plugin.
#define HOLM_INFER_RULES(dialect_name, rows) \
  { .name = HOLM_INFER, .dialect = (dialect_name), .ops = HOLM_ROWS(rows) }

// ## Asking

// What the IR says of a value: its type, and its elements if it is a constant
// that has few.
HolmFact holm_fact_of(HolmArena *arena, const HolmValue *value);

// All that is known of `tensor`, which must last as long as the fact.
HolmFact holm_fact_of_tensor(HolmArena *arena, const HolmTensor *tensor);

// Applies the rule of `op`, if it has one. With NULL `operands`, the facts are
// those of holm_fact_of. The answer leaves out what the op's result types say,
// but for their elements.
HolmInference holm_infer(HolmArena *arena, const HolmOp *op,
                         const HolmFact *operands);

// Notes a problem if the op declares a result whose shape contradicts the
// answer.
void holm_infer_check_results(HolmInference *in);

// Reports the problem of an inference at its op, with a note at the source of
// each size that did not fit.
void holm_infer_report(const HolmInference *in, HolmSeverity severity);

// ## Patterns

// Applies a pattern such as "Bmk,Bkn->Bmn", which has a term for each of the
// first operands, and after the arrow for each of the first results. A term
// lists dimensions, so an empty one is a scalar:
//
//   n     a size that is the same wherever it stands
//   3     that size
//   _     any size
//   S     a run of dimensions that is the same wherever it stands
//   B     a run that is broadcast; an operand has at most one run
//   *     any shape, or an operand that need not be there
//
// The last term may end in `+`, and then stands for all that are left. A
// result can also have:
//
//   $1    the sizes that operand 1 holds
//   #1    the size that it holds as a scalar
//   {k}   the size or the shape that the attribute `k` holds
void holm_infer_pattern(HolmInference *in, const char *pattern);

// ## Operands

// The element type and the shape of an operand.
const HolmType *holm_infer_element(HolmInference *in, size_t operand);
HolmShape holm_infer_shape(HolmInference *in, size_t operand);

// The shape of an operand that must have `rank` dimensions. The answer has.
HolmShape holm_infer_ranked(HolmInference *in, size_t operand, size_t rank);

// The shape of one that must have from `least` to `most` dimensions. The answer
// has, or is unranked.
HolmShape holm_infer_rank_in(HolmInference *in, size_t operand, size_t least,
                             size_t most);

// The same without an upper bound.
static inline HolmShape holm_infer_at_least(HolmInference *in, size_t operand,
                                            size_t rank) {
  return holm_infer_rank_in(in, operand, rank, SIZE_MAX);
}

// The value of an operand, or NULL.
const HolmTensor *holm_infer_constant(HolmInference *in, size_t operand);

// The elements of an operand of integers. Their number is known if its shape
// is.
HolmInts holm_infer_ints(HolmInference *in, size_t operand);

// The only element of such an operand, or HOLM_DYNAMIC.
int64_t holm_infer_scalar(HolmInference *in, size_t operand);

// The shape whose sizes an operand holds. A size of -1 is unknown, and so is
// the rank if the operand is a scalar.
HolmShape holm_infer_as_shape(HolmInference *in, size_t operand);

// The tensor type inside an operand of resources or variants, or NULL unless it
// has just one.
const HolmType *holm_infer_subtype(HolmInference *in, size_t operand);

// ## Attributes

// An attribute of the op, or else its default, or NULL.
const HolmAttr *holm_infer_attr(HolmInference *in, const char *name);

// The same as a value of each kind. An absent one is false, 0 or empty.
static inline bool holm_infer_bool(HolmInference *in, const char *name) {
  return holm_attr_is_true(holm_infer_attr(in, name));
}
static inline int64_t holm_infer_int(HolmInference *in, const char *name) {
  return holm_attr_as_int(holm_infer_attr(in, name));
}
static inline HolmStr holm_infer_str(HolmInference *in, const char *name) {
  return holm_attr_as_str(holm_infer_attr(in, name));
}
HolmInts holm_infer_int_list(HolmInference *in, const char *name);

// ## Constraints

// Notes that the op is ill-typed. The text goes on from the op's name.
void holm_infer_fail(HolmInference *in, const char *format, ...) HOLM_PRINTF(2);

// Returns what two sizes that must be equal say together.
int64_t holm_infer_same_size(HolmInference *in, int64_t a, int64_t b);

// The same for two shapes.
HolmShape holm_infer_same_shape(HolmInference *in, HolmShape a, HolmShape b);

// The shape that two shapes broadcast to.
HolmShape holm_infer_broadcast(HolmInference *in, HolmShape a, HolmShape b);

// Returns an axis among `rank` as one that counts from the front. It is
// SIZE_MAX if `axis` is unknown or out of range, and the second is a problem.
size_t holm_infer_axis(HolmInference *in, int64_t axis, size_t rank);

// ## Results

// Says that a result has a shape, which is copied. A negative size is a
// problem.
void holm_infer_result(HolmInference *in, size_t result, HolmShape shape);

// Says that it has a type. An element type has to be given only if it is not in
// the op's signature, or has subtypes.
void holm_infer_result_type(HolmInference *in, size_t result,
                            const HolmType *type);

// Says that it is a scalar resource or variant that holds `subtype`, which may
// be NULL.
void holm_infer_result_holding(HolmInference *in, size_t result,
                               const HolmType *subtype);

// Says what the elements of a result are. They are copied.
void holm_infer_result_ints(HolmInference *in, size_t result, HolmInts ints);

// Says that a result is just an operand, with all that is known of that.
void holm_infer_forward(HolmInference *in, size_t result, size_t operand);

HOLM_END_DECLS

#endif  // HOLM_INTERFACES_INFER_H_
