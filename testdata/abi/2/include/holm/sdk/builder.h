// Making TensorFlow's ops, and replacing an op with them:
//
//   holm_replace(builder, HOLM_TF(builder, "Sub", x, y));
//
// A builder stands before one op, and gives what it makes that op's location
// and placement. The signature of a new op gives it default attributes and
// element types, and its shape rule the shapes. The tf dialect must be among
// the caller's needs.

#ifndef HOLM_SDK_BUILDER_H_
#define HOLM_SDK_BUILDER_H_

#include "holm/sdk/tensor.h"

HOLM_BEGIN_DECLS

// Where new ops go.
typedef struct HolmBuilder {
  HolmArena *arena;
  HolmContext *context;
  HolmOp *anchor;  // NULL once it is replaced.
  HolmOp *node;    // The island that wraps just the anchor, or NULL.
  HolmOp *first;   // Of the ops that were made, or NULL.
  HolmOp *last;
} HolmBuilder;

// Returns a builder that puts ops just before `anchor`. If that is alone in an
// island, replacing it gives each an island too, with the same control edges.
HolmBuilder holm_builder_at(HolmArena *arena, HolmOp *anchor);

// ## Making ops

// Makes the op whose full name is `name`. `attrs` is a dictionary or NULL. An
// op without a signature gets one result, with the elements of its first
// operand unless its shape rule gives others. Returns NULL after an error.
HolmOp *holm_build(HolmBuilder *builder, const char *name,
                   HolmValueList operands, const HolmAttr *attrs);

// The same with given result types.
HolmOp *holm_build_typed(HolmBuilder *builder, const char *name,
                         HolmValueList operands, const HolmAttr *attrs,
                         HolmTypeList types);

// A list of values that lasts until the end of the C block.
#define HOLM_VALUES(...)                                                       \
  ((HolmValueList){(HolmValue *[]){__VA_ARGS__},                               \
                   sizeof((HolmValue *[]){__VA_ARGS__}) / sizeof(HolmValue *), \
                   0})

// As holm_build, but returns the first result. If the op has just that, and its
// kernel can compute it from small constants, it makes that constant instead.
HolmValue *holm_build_value(HolmBuilder *builder, const char *name,
                            HolmValueList operands, const HolmAttr *attrs);

// The same for an op of the tf dialect, as in HOLM_TF(builder, "Neg", x).
#define HOLM_TF(builder, name, ...) \
  HOLM_TF_WITH(builder, name, NULL, __VA_ARGS__)
#define HOLM_TF_WITH(builder, name, attrs, ...) \
  holm_build_value((builder), "tf." name, HOLM_VALUES(__VA_ARGS__), (attrs))

// Makes a tf.Const of dense elements.
HolmValue *holm_build_constant(HolmBuilder *builder, const HolmAttr *elements);

// Makes one whose elements are all `value`, which an integer type truncates.
HolmValue *holm_build_splat(HolmBuilder *builder, const HolmType *element,
                            HolmShape shape, double value);

// Makes one of signless integers of `width` bits, with an element of `values`
// for each of its own.
HolmValue *holm_build_ints(HolmBuilder *builder, uint32_t width,
                           HolmShape shape, const int64_t *values);

// Returns `value` if it has `type`, and otherwise makes a tf.Cast of it.
HolmValue *holm_build_cast(HolmBuilder *builder, HolmValue *value,
                           const HolmType *type);

// ## Attributes

// Returns `attrs`, which may be NULL, with one entry set.
const HolmAttr *holm_attrs_with(HolmBuilder *builder, const HolmAttr *attrs,
                                const char *name, const HolmAttr *value);

// Returns `attrs`, which may be NULL, with those attributes of `op` whose names
// are among the words of `names`.
const HolmAttr *holm_attrs_from(const HolmAttr *attrs, const HolmOp *op,
                                const char *names);

// Returns an array with a string for each word of `words`.
const HolmAttr *holm_attr_words(HolmBuilder *builder, const char *words);

// ## Replacing the anchor

// Replaces the results of the anchor with `values`, and erases it. A value
// whose type a user does not accept is cast.
//
// In a model, the op that gives the values takes over the anchor's name, or
// else an alias does if that has to stay. In a graph, the replacement waits for
// all that the anchor and the nodes that it no longer uses waited for.
void holm_replace_all(HolmBuilder *builder, HolmValueList values);

// The same for an anchor with one result.
void holm_replace(HolmBuilder *builder, HolmValue *value);

// The same with all results of `op`, which the builder has made.
void holm_replace_with_op(HolmBuilder *builder, HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_SDK_BUILDER_H_
