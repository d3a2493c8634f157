#include "plugins/passes/tpu/island_inlining/inline_call.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/device_name.h"

// Whether the values can be passed as `types`, if need be through a tf.Cast.
static bool can_pass(HolmArena *arena, HolmValueList values,
                     HolmTypeList types) {
  HolmTypeList given = holm_value_types(arena, values);
  if (given.size != types.size) return false;
  for (size_t i = 0; i < types.size; i++) {
    if (given.data[i] != types.data[i] &&
        !(holm_type_is_tensor(given.data[i]) &&
          holm_type_is_tensor(types.data[i])))
      return false;
  }
  return true;
}

// An op of `body`, but for the last, that may not sit beside `call`, or NULL.
static const HolmOp *find_misfit(const HolmBlock *body, const HolmOp *call) {
  HolmStr parent = holm_op_name(holm_op_parent(call));
  HOLM_FOR_OPS (op, body) {
    if (holm_op_next(op) && !holm_op_may_sit_in(op, parent)) return op;
  }
  return NULL;
}

// Why `call` cannot be inlined, or NULL if it can.
static const char *find_obstacle(HolmArena *arena, const HolmOp *call,
                                 const HolmOp *callee) {
  const HolmBlock *body = holm_func_body(callee);
  if (!body) return "it has no body";
  if (holm_block_next(body)) return "it has several blocks";
  if (!holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN))
    return "it does not end in a return";
  const HolmOp *misfit = find_misfit(body, call);
  if (misfit) {
    return holm_arena_format(arena, "its '%s' cannot sit where the call does",
                             holm_op_name(misfit).data);
  }
  if (holm_attr_is_true(holm_op_attr(callee, "tf._noinline")) &&
      !holm_attr_is_true(holm_op_attr(callee, "tf._XlaMustCompile")))
    return "it is marked 'tf._noinline'";
  const HolmType *type = holm_func_type(callee);
  HolmValueList operands = holm_op_operands(arena, call);
  if (!can_pass(arena, operands, holm_type_inputs(type)) ||
      !can_pass(arena, holm_op_results(arena, call), holm_type_results(type)))
    return "its type does not fit the call";
  for (size_t i = 0; i < operands.size; i++) {
    if (holm_value_op(operands.data[i]) == call)
      return "the call takes its own result";
  }
  return NULL;
}

// Replaces `from` with `to`, through a cast before `call` if their types
// differ.
static void substitute(HolmOp *call, HolmValue *from, HolmValue *to) {
  holm_value_replace_uses(from, holm_cast_to(call, to, holm_value_type(from)));
}

// An op that left its device open, wholly or in part, ran on that of the call.
static void inherit_device(HolmArena *arena, HolmOp *op, const HolmAttr *device,
                           HolmDeviceName defaults) {
  if (!holm_str_is(holm_op_dialect(op), "tf")) return;
  HolmStr own = holm_tf_device_of(op);
  if (own.size) {
    HolmDeviceName name;
    if (!holm_device_name_parse(own, &name)) return;
    device =
        holm_attr_string(holm_op_context(op),
                         holm_device_name_text(
                             arena, holm_device_name_complete(name, defaults)));
  }
  holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, device);
}

static void move_ops(HolmArena *arena, const HolmBlock *body, HolmOp *call) {
  HolmContext *context = holm_op_context(call);
  const HolmAttr *device = holm_tf_string_attr(call, HOLM_TF_DEVICE_ATTR);
  HolmDeviceName defaults;
  bool is_placed =
      device && holm_device_name_parse(holm_attr_as_str(device), &defaults);
  HOLM_FOR_OPS (child, body) {
    if (!holm_op_next(child)) break;
    HOLM_WALK (op, child) {
      holm_op_set_loc(
          op, holm_loc_call_site(context, holm_op_loc(op), holm_op_loc(call)));
      if (is_placed) inherit_device(arena, op, device, defaults);
    }
    holm_op_move_before(child, call);
  }
}

bool inline_call(HolmArena *arena, HolmOp *call, HolmOp *callee, bool consume) {
  const char *obstacle = find_obstacle(arena, call, callee);
  if (obstacle) {
    return holm_op_error(call, "cannot be replaced by the body of @%s: %s",
                         holm_attr_as_str(holm_symbol_name(callee)).data,
                         obstacle);
  }
  if (!consume) callee = holm_op_clone(callee, NULL);
  const HolmBlock *body = holm_func_body(callee);
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    substitute(call, holm_block_arg(body, i), holm_op_operand(call, i));
  move_ops(arena, body, call);
  const HolmOp *terminator = holm_block_last(body);
  for (size_t i = 0; i < holm_op_num_results(call); i++)
    substitute(call, holm_op_result(call, i), holm_op_operand(terminator, i));
  holm_op_erase(callee);
  holm_op_erase(call);
  return true;
}
