// Makes a function take the values of its variables, and return the new ones:
//
//   @main() {                          @main(%x {tf.aliasing_output = 0}) {
//     %h = VarHandleOp "x"       =>      return Neg(%x)
//     Assign(%h, Neg(Read(%h)))        }
//   }
//
// Reads and writes are first lifted out of its calls, branches and loops.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_type.h"
#include "holm/pipeline.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/functions.h"
#include "plugins/passes/variables/lib/globals.h"
#include "plugins/passes/variables/lib/promotion.h"

typedef struct Variable {
  HolmValue
      *value;  // What it holds at this point. NULL for any other argument.
  bool is_written;
} Variable;

static const HolmType *held_type(const HolmValue *handle) {
  HolmAttrList subtypes =
      holm_type_params(holm_type_element(holm_value_type(handle)));
  return subtypes.size == 1 ? holm_attr_type(subtypes.data[0]) : NULL;
}

static bool is_access(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_READ_VARIABLE) ||
         holm_op_is(op, HOLM_TF_ASSIGN_VARIABLE);
}

static bool check_handle(const HolmOp *owner, const HolmValue *handle) {
  if (!held_type(handle))
    return holm_op_error(owner,
                         "has a handle of %s, which does not say what it holds",
                         holm_type_text(holm_value_type(handle)));
  HOLM_FOR_USES (use, handle) {
    const HolmOp *user = holm_use_op(use);
    if (!is_access(user) || holm_use_index(use) ||
        holm_op_block(user) != holm_value_block(handle))
      return holm_op_error(
          owner,
          "has a handle that a '%s' takes; only a variable that its block just "
          "reads and assigns can become a value",
          holm_op_name(user).data);
  }
  return true;
}

static bool check_handles(const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  HOLM_FOR_OPS (op, body) {
    if (promotion_applies_to(op) && !check_handle(op, holm_op_result(op, 0)))
      return false;
  }
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    if (holm_tf_is_handle(holm_block_arg(body, i)) &&
        !check_handle(func, holm_block_arg(body, i)))
      return false;
  }
  return true;
}

static void forward_accesses(const HolmBlock *body, Variable *variables) {
  HOLM_FOR_OPS (op, body) {
    const HolmValue *handle = is_access(op) ? holm_op_operand(op, 0) : NULL;
    if (!handle || holm_value_op(handle) ||
        !variables[holm_value_index(handle)].value)
      continue;
    Variable *variable = &variables[holm_value_index(handle)];
    if (holm_op_num_results(op)) {
      HolmValue *value =
          holm_cast_for(holm_op_result(op, 0), variable->value, op);
      holm_op_replace(op, (HolmValueList){&value, 1, 0});
    } else {
      *variable = (Variable){holm_op_operand(op, 1), true};
      holm_op_erase(op);
    }
  }
}

// An argument that was a VarHandleOp goes again if its value is never needed.
static void return_written(HolmArena *arena, HolmOp *func,
                           const Variable *variables, size_t num_given) {
  HolmBlock *body = holm_func_body(func);
  HolmOp *end = holm_block_last(body);
  size_t count = holm_block_num_args(body);
  HolmAttrList arguments =
      holm_func_dicts(arena, func, HOLM_FUNC_ARG_ATTRS, count);
  HolmAttrList results = holm_func_dicts(arena, func, HOLM_FUNC_RESULT_ATTRS,
                                         holm_op_num_operands(end));
  for (size_t i = 0; i < count; i++) {
    if (variables[i].is_written) holm_op_add_operand(end, variables[i].value);
  }
  bool *is_dropped = HOLM_NEW(arena, bool, count);
  for (size_t i = 0; i < count; i++) {
    is_dropped[i] =
        i >= num_given && !holm_value_is_used(holm_block_arg(body, i));
    if (!variables[i].is_written) continue;
    HOLM_PUSH(arena, &results,
              is_dropped[i] ? arguments.data[i]
                            : holm_attr_dict(holm_op_context(func), NULL, 0));
    arguments.data[i] = holm_dict_with(
        arguments.data[i], holm_str("tf.aliasing_output"),
        holm_attr_i64(holm_op_context(func), (int64_t)results.size - 1));
  }
  holm_func_set_type(func, holm_func_type_of_body(arena, body));
  holm_func_set_dicts(func, HOLM_FUNC_ARG_ATTRS, arguments);
  holm_func_set_dicts(func, HOLM_FUNC_RESULT_ATTRS, results);
  holm_func_narrow(arena, func, is_dropped, NULL);
}

static bool promote(HolmArena *arena, HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  if (!check_handles(func)) return false;
  size_t num_given = holm_block_num_args(body);
  promotion_add_arguments(arena, func);
  Variable *variables = HOLM_NEW(arena, Variable, holm_block_num_args(body));
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HolmValue *argument = holm_block_arg(body, i);
    if (!holm_tf_is_handle(argument)) continue;
    holm_value_set_type(argument, held_type(argument));
    variables[i].value = argument;
  }
  forward_accesses(body, variables);
  return_written(arena, func, variables, num_given);
  return true;
}

static bool lift(HolmArena *arena, HolmOp *module, const HolmAttr *name) {
  HolmPipeline *pipeline = holm_pipeline_create(holm_op_context(module));
  bool ok = holm_pipeline_add(
                pipeline, holm_str("tf-resource-op-lifting"),
                holm_str(holm_arena_format(arena, "function=%s",
                                           holm_attr_as_str(name).data))) &&
            holm_pipeline_run(pipeline, module);
  holm_pipeline_destroy(pipeline);
  return ok;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmAttrList names = holm_pass_list(pass, "functions");
  for (size_t i = 0; i < names.size; i++) {
    HolmOp *func =
        holm_symbols_lookup(holm_symbols_create(arena), module, names.data[i]);
    if (!holm_op_is(func, HOLM_FUNC)) continue;
    if (!promotion_check_body(func)) return false;
    if (!holm_op_is(holm_block_last(holm_func_body(func)), HOLM_FUNC_RETURN))
      return holm_op_error(
          func,
          "needs to end in a return, to give the values of its variables");
    if (holm_map_get(globals_find_called(arena, module), func))
      return holm_op_error(
          func, "is called in the module, so it has to keep its arguments");
    if (!lift(arena, module, names.data[i]) || !promote(arena, func))
      return false;
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"functions", HOLM_OPTION_LIST, "main", "The functions to change"}};

HOLM_PASS_PLUGIN(.name = "tf-promote-resources-to-args",
                 .summary =
                     "Make @main take and return the values of its variables",
                 .anchor = HOLM_MODULE,
                 .needs =
                     "dialect:func dialect:tf "
                     "pass:tf-resource-op-lifting",
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
