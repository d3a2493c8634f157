// Fixes the sizes of a model's inputs, and infers the rest:
//
//   %x = Placeholder : tensor<?x8xf32>     x:1x8     ... : tensor<1x8xf32>
//   %y = Relu(%x) : tensor<?x8xf32>         =>       ... : tensor<1x8xf32>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/cut.h"
#include "holm/sdk/shape.h"
#include "holm/strings.h"
#include "plugins/passes/shipping/lib/steps.h"
#include "plugins/passes/shipping/lib/tensor_names.h"

// Takes the sizes off the end of "NAME:1x?x3".
static bool take_shape(HolmArena *arena, HolmStr *item, HolmShape *shape) {
  size_t colon = item->size;
  while (colon && item->data[colon - 1] != ':') colon--;
  if (colon < 2 || holm_str_ends_with(*item, "x")) return false;
  HolmStr sizes = holm_str_skip(*item, colon);
  item->size = colon - 1;
  HOLM_LIST(int64_t) dims = {0};
  while (sizes.size) {
    HolmStr text = holm_str_take_until(&sizes, 'x');
    int64_t size = -1;
    if (!holm_str_is(text, "?") && (!holm_str_to_int(text, &size) || size < -1))
      return false;
    HOLM_PUSH(arena, &dims, size < 0 ? HOLM_DYNAMIC : size);
  }
  *shape = (HolmShape){dims.data, dims.size, false};
  return true;
}

// TensorFlow 2 calls a placeholder after its signature and its key.
static HolmValue *find_input(const TensorNames *names, HolmStr name) {
  HolmValue *value = tensor_names_find(names, name);
  if (!value)
    value = tensor_names_find(
        names, holm_str(holm_arena_format(names->arena, "serving_default_%.*s",
                                          HOLM_STR_ARG(name))));
  if (!value) value = tensor_names_require(names, name);
  const HolmOp *op = value ? holm_value_op(value) : NULL;
  if (!op || holm_str_starts_with(holm_op_name(op), "tf.Placeholder"))
    return value;
  holm_op_error(op, "is no input of the model; --cut=inputs=%.*s makes it one",
                HOLM_STR_ARG(name));
  return NULL;
}

// What only passes the value on has to have its type.
static void retype(HolmArena *arena, HolmValue *input, const HolmType *type) {
  HolmValueList pending = {0};
  HOLM_PUSH(arena, &pending, input);
  while (pending.size) {
    HolmValue *value = HOLM_POP(&pending);
    holm_value_set_type(value, type);
    HOLM_FOR_USES (use, value) {
      const HolmOp *user = holm_use_op(use);
      if (holm_op_is(user, HOLM_TF_EXECUTOR_YIELD) ||
          holm_op_is(user, HOLM_TF_EXECUTOR_FETCH))
        HOLM_PUSH(arena, &pending,
                  holm_op_result(holm_op_parent(user), holm_use_index(use)));
    }
  }
}

static bool set_shape(const TensorNames *names, HolmStr item) {
  HolmContext *context = holm_op_context(names->func);
  HolmStr name = item;
  HolmShape shape;
  if (!take_shape(names->arena, &name, &shape))
    return holm_error(
        context, holm_op_loc(names->func),
        "expected a name and sizes, as in image:1x224x224x3, but got '%.*s'",
        HOLM_STR_ARG(item));
  HolmValue *input = find_input(names, name);
  if (!input) return false;
  const HolmType *old = holm_value_type(input);
  if (!holm_type_is_tensor(old) ||
      !holm_shape_is_compatible(holm_type_shape(old), shape))
    return holm_error(
        context, holm_value_loc(input),
        "the input '%.*s' is a %s, so it cannot have the sizes in '%.*s'",
        HOLM_STR_ARG(name), holm_type_text(old), HOLM_STR_ARG(item));
  shape = holm_shape_meet(names->arena, holm_type_shape(old), shape);
  retype(names->arena, input, holm_type_tensor(holm_type_element(old), shape));
  HolmOp *op = holm_value_op(input);
  if (op) {
    const HolmAttr *attr = holm_tf_shape_attr(context, shape);
    holm_op_set_attr(op, "shape", attr);
    if (holm_op_attr(op, "_output_shapes"))
      holm_op_set_attr(op, "_output_shapes",
                       holm_attr_array(context, (HolmAttrList){&attr, 1, 0}));
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmAttrList shapes = holm_pass_list(pass, "shapes");
  if (!shapes.size)
    return holm_op_error(
        module, "needs shapes to set, as in --set-input-shapes=shapes=x:1x8");
  HolmOp *func = holm_module_entry(module);
  if (!func) return false;
  if (holm_block_next(holm_func_body(func)))
    return holm_op_error(func,
                         "needs a body of one block, to have its inputs set");
  TensorNames names = tensor_names_read(arena, func);
  for (size_t i = 0; i < shapes.size; i++) {
    if (!set_shape(&names, holm_attr_as_str(shapes.data[i]))) return false;
  }
  holm_func_set_type(func, holm_func_type_of_body(arena, holm_func_body(func)));
  return steps_run(module, "tf-shape-inference");
}

static const HolmOptionDef OPTIONS[] = {
    {"shapes", HOLM_OPTION_LIST, NULL,
     "Inputs with their sizes, as in x:1x224x224x3,y:?x8"}};

HOLM_PASS_PLUGIN(
        .name = "set-input-shapes",
        .summary = "Fix the sizes of inputs, and infer the rest",
        .anchor = HOLM_MODULE,
        .needs = "dialect:func dialect:tf_type pass:tf-shape-inference",
        .liberties = HOLM_LIBERTY_REFINES_TYPES | HOLM_LIBERTY_REPLACES_VALUES,
        .run = run, .options = HOLM_ROWS(OPTIONS));
