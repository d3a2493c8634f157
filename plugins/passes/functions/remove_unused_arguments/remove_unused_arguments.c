// Narrows the private functions that only calls name. A result that is always
// one argument goes, and then each argument that is unused:
//
//   %a, %b = call @f(%x, %y, %z)             %a = call @f(%x); %b is %y
//   @f(%x, %y, %z) { return A(%x), %y }  =>  @f(%x) { return A(%x) }

#include "holm/sdk/edges.h"
#include "holm/sdk/functions.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/sharing.h"

typedef struct Users {
  HolmOpList calls;
  bool is_fixed;
  bool keeps_results;
} Users;

static bool fits(const HolmOp *call, const HolmOp *func) {
  const HolmType *type = holm_func_type(func);
  return holm_flow_kind(call) == HOLM_FLOW_CALL &&
         !holm_tf_has_custom_gradient(call) &&
         holm_flow_inputs(call).count == holm_type_inputs(type).size &&
         holm_op_num_results(call) == holm_type_results(type).size;
}

static HolmTable *find_users(HolmArena *arena, HolmSymbols *symbols,
                             HolmOp *module) {
  HolmTable *table = holm_table_create(arena, sizeof(Users));
  HOLM_WALK (op, module) {
    HolmAttrList refs = holm_op_references(arena, op);
    for (size_t i = 0; i < refs.size; i++) {
      const HolmOp *func = holm_func_resolve(symbols, op, refs.data[i]);
      if (!func) continue;
      Users *users = holm_table_op(table, func);
      HOLM_PUSH(arena, &users->calls, op);
      users->is_fixed |= refs.size > 1 || !fits(op, func);
      users->keeps_results |= holm_node_is_named(op);
    }
  }
  return table;
}

static HolmOpList returns_of(HolmArena *arena, const HolmOp *func) {
  HolmOpList returns = {0};
  HOLM_FOR_BLOCKS (block, holm_op_region(func, 0)) {
    if (holm_op_is(holm_block_last(block), HOLM_FUNC_RETURN))
      HOLM_PUSH(arena, &returns, holm_block_last(block));
  }
  return returns;
}

// Lets the calls' users take the operand instead, if one result is just that.
static bool bypass_result(const HolmOp *func, HolmOpList returns,
                          HolmOpList calls, size_t index) {
  const HolmValue *arg = holm_op_operand(returns.data[0], index);
  if (holm_value_op(arg) || holm_value_block(arg) != holm_func_body(func))
    return false;
  for (size_t i = 0; i < returns.size; i++) {
    if (holm_op_operand(returns.data[i], index) != arg) return false;
  }
  for (size_t i = 0; i < calls.size; i++) {
    const HolmValue *input =
        holm_flow_input(calls.data[i], holm_value_index(arg));
    if (holm_value_type(input) != holm_op_result_type(calls.data[i], index) ||
        holm_value_op(input) == calls.data[i])
      return false;
  }
  for (size_t i = 0; i < calls.size; i++)
    holm_value_replace_uses(
        holm_op_result(calls.data[i], index),
        holm_flow_input(calls.data[i], holm_value_index(arg)));
  return true;
}

// An operand of a node is also an edge, which has to be remembered.
static void drop_inputs(HolmArena *arena, HolmOp *call, const bool *arguments) {
  HolmSpan inputs = holm_flow_inputs(call);
  bool *operands = HOLM_NEW(arena, bool, holm_op_num_operands(call));
  memcpy(operands + inputs.start, arguments, inputs.count);
  HolmOp *caller = holm_func_around(call);
  if (caller && memchr(arguments, true, inputs.count) &&
      holm_node_is_named(call))
    holm_edges_remember(caller);
  holm_flow_erase_operands(arena, call, operands);
}

static void narrow(HolmArena *arena, HolmOp *func, const Users *users) {
  HolmOpList returns = returns_of(arena, func);
  size_t num_results = holm_type_results(holm_func_type(func)).size;
  bool *results = HOLM_NEW(arena, bool, num_results);
  for (size_t i = 0; returns.size && !users->keeps_results && i < num_results;
       i++)
    results[i] = bypass_result(func, returns, users->calls, i);
  for (size_t i = 0; i < returns.size; i++)
    holm_op_erase_operands(returns.data[i], results);

  const HolmBlock *body = holm_func_body(func);
  bool *arguments = HOLM_NEW(arena, bool, holm_block_num_args(body));
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    arguments[i] = !holm_value_is_used(holm_block_arg(body, i));
  for (size_t i = 0; i < users->calls.size; i++) {
    drop_inputs(arena, users->calls.data[i], arguments);
    holm_flow_erase_results(arena, users->calls.data[i], results);
  }
  holm_func_narrow(arena, func, arguments, results);
}

// Callees come first, since they may leave their callers' arguments unused.
static bool run(HolmPass *pass, HolmOp *module) {
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!calls) return false;
  HolmArena *arena = holm_pass_arena(pass);
  HolmTable *table = find_users(arena, calls->symbols, module);
  for (size_t i = 0; i < calls->num_groups; i++) {
    HolmOpList members = calls->groups[i].members;
    for (size_t j = 0; j < members.size; j++) {
      HolmOp *func = members.data[j];
      const Users *users = holm_table_op(table, func);
      if (holm_op_is(func, HOLM_FUNC) && holm_func_body(func) &&
          !holm_func_is_tied(func) && !users->is_fixed)
        narrow(arena, func, users);
    }
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-remove-unused-arguments",
                 .summary = "Drop unused arguments and passed-through results",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func analysis:" HOLM_CALLS, .run = run);
