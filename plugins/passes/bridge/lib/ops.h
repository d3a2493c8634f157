// Short ways to find ops and to make them.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_OPS_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_OPS_H_

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/find.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/builder.h"
#include "holm/sdk/match.h"
#include "holm/sdk/shape.h"
#include "holm/strings.h"
#include "plugins/passes/bridge/lib/names.h"

// ## Finding

// Whether the full name of `op`, which may be NULL, is one of some words.
bool op_is_any(const HolmOp *op, const char *names);

// The nearest op around `op` that has the full name `name`, or NULL.
HolmOp *op_around(const HolmOp *op, const char *name);

// Whether `op` is in one of the regions of `outer`, at any depth.
bool op_is_inside(const HolmOp *op, const HolmOp *outer);

// Whether `value` is defined in one of the regions of `outer`.
bool value_is_inside(const HolmValue *value, const HolmOp *outer);

// The operands of `op` and of the ops in it that are defined outside it, in
// post-order. A value can appear several times.
HolmValueList op_inputs(HolmArena *arena, HolmOp *op);

// `values` without repeats.
HolmValueList unique_values(HolmArena *arena, HolmValueList values);

// The op that gives `value`, if it has the full name `name`, or else NULL.
HolmOp *producer_named(const HolmValue *value, const char *name);

// What `value` is once any tf.Identity and tf.IdentityN are looked through.
HolmValue *skip_identities(HolmValue *value);

// The device of the op that gives `value`, or of a function's argument.
HolmStr value_device(const HolmValue *value);

// The type of the variable that a handle names. NULL if that is not known.
const HolmType *variable_type(const HolmValue *handle);

static inline bool has_flag(const HolmOp *op, const char *name) {
  return holm_attr_is_true(holm_op_attr(op, name));
}

static inline HolmStr string_of(const HolmOp *op, const char *name) {
  return holm_attr_as_str(holm_op_attr(op, name));
}

static inline int64_t int_of(const HolmOp *op, const char *name) {
  return holm_attr_as_int(holm_op_attr(op, name));
}

static inline HolmAttrList items_of(const HolmOp *op, const char *name) {
  return holm_attr_items(holm_op_attr(op, name));
}

// The attribute `name` of `op`, or NULL after an error if it is not of `kind`.
const HolmAttr *required_attr(const HolmOp *op, const char *name,
                              HolmAttrKind kind);

// ## Attributes and types, in the context of `near`

const HolmAttr *text_attr(const HolmOp *near, const char *text);
const HolmAttr *int_attr(const HolmOp *near, int64_t value);
const HolmAttr *bool_attr(const HolmOp *near, bool value);
const HolmAttr *array_attr(const HolmOp *near, HolmAttrList items);
const HolmType *int_type(const HolmOp *near, uint32_t width);

// A tensor of elements that have no parameters, such as HOLM_TF_TYPE_STRING.
const HolmType *tensor_of(const HolmOp *near, const char *element,
                          HolmShape shape);

// The type of the key by which the runtime finds a compiled program.
const HolmType *program_key_type(const HolmOp *near);

typedef struct Attr {
  const char *name;
  const HolmAttr *value;  // NULL leaves it out.
} Attr;

// A dictionary, as in ATTRS(op, {"key", text_attr(op, "x")}).
#define ATTRS(near, ...)                         \
  dict_attr((near), (const Attr[]){__VA_ARGS__}, \
            sizeof((const Attr[]){__VA_ARGS__}) / sizeof(Attr))
const HolmAttr *dict_attr(const HolmOp *near, const Attr *attrs, size_t count);

// Makes `op` stand for no node of a model any more.
void forget_node(HolmOp *op);

// ## Making

#define NO_VALUES ((HolmValueList){0})
#define NO_TYPES ((HolmTypeList){0})
#define ONE_TYPE(type) ((HolmTypeList){(const HolmType *[]){type}, 1, 0})
#define ONE_OP(op) ((HolmOpList){(HolmOp *[]){op}, 1, 0})

// `count` times the same type.
HolmTypeList repeat_type(HolmArena *arena, const HolmType *type, size_t count);

HolmTypeList result_types(HolmArena *arena, const HolmOp *op);

// Creates an op just before `anchor`, at its location. Unlike a builder's, it
// takes no placement from there. `attrs` may be NULL.
HolmOp *make_op(HolmOp *anchor, const char *name, HolmValueList operands,
                HolmTypeList types, const HolmAttr *attrs);

// The same for an op with one result, which it returns.
HolmValue *make_value(HolmOp *anchor, const char *name, HolmValueList operands,
                      const HolmType *type, const HolmAttr *attrs);

// The same for a constant of signless integers, and one of equal strings.
HolmValue *make_ints(HolmArena *arena, HolmOp *anchor, uint32_t width,
                     HolmShape shape, const int64_t *values);
HolmValue *make_strings(HolmOp *anchor, HolmShape shape, const char *text);

// The same for an op with regions, each a block that holds only `terminator`.
HolmOp *make_op_with_regions(HolmOp *anchor, HolmOpSpec spec,
                             const char *terminator);

// The same for a call of `func` that the runtime may spread over devices.
HolmOp *make_call(HolmOp *anchor, const HolmOp *func, HolmValueList operands);

// Erases `op` unless something uses it, or can ask for it by name.
void erase_if_unused(HolmOp *op);

// The op that ends one region of `op`.
static inline HolmOp *end_of(const HolmOp *op, size_t region) {
  return holm_block_last(holm_op_body(op, region));
}

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_OPS_H_
