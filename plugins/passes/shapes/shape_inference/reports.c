#include "holm/dialects/tf_executor.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/shapes/shape_inference/steps.h"

// ## Problems

static bool may_skip_bodies(const HolmOp *op) {
  HolmFlowKind kind = holm_flow_kind(op);
  if (holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH))
    return !holm_tf_executor_has_only_islands(op);
  return kind == HOLM_FLOW_BRANCH || kind == HOLM_FLOW_LOOP ||
         (!kind && !holm_op_is(op, HOLM_FUNC));
}

// Marks the ops of a member that run whenever it does, and the functions that
// those call.
static void mark_sure(const HolmCalls *calls, HolmTable *is_sure,
                      HolmOp *member) {
  HOLM_WALK_PRE (op, member) {
    bool *runs_bodies = holm_table_op(is_sure, op);
    if (op != member)
      *runs_bodies = *(bool *)holm_table_op(is_sure, holm_op_parent(op)) &&
                     !((holm_op_num_regions(op) || holm_may_call(op)) &&
                       may_skip_bodies(op));
    HolmOpList callees = *runs_bodies && op != member
                             ? calls->callees(calls, op)
                             : (HolmOpList){0};
    for (size_t i = 0; i < callees.size; i++) {
      if (callees.data[i])
        *(bool *)holm_table_op(is_sure, callees.data[i]) = true;
    }
  }
}

static HolmTable *find_sure_parents(HolmArena *arena, const HolmCalls *calls) {
  HolmTable *is_sure = holm_table_create(arena, sizeof(bool));
  for (size_t i = calls->num_groups; i--;) {
    HolmOpList members = calls->groups[i].members;
    for (size_t j = 0; j < members.size; j++) {
      if (!calls->is_called(calls, members.data[j]))
        *(bool *)holm_table_op(is_sure, members.data[j]) = true;
      mark_sure(calls, is_sure, members.data[j]);
    }
  }
  return is_sure;
}

// A model has no say in how its functions are shared.
static void warn_of_sharing(HolmArena *arena, const Links *links,
                            const Propagation *known) {
  HolmTable *was_told = holm_table_create(arena, sizeof(bool));
  for (size_t i = 0; i < links->all.size; i++) {
    const Link *link = links->all.data[i];
    const HolmOp *func = holm_block_parent(holm_value_block(link->target));
    if (!link->user || holm_value_op(link->target) ||
        holm_flow_kind(link->user) != HOLM_FLOW_BRANCH ||
        !holm_op_is(func, HOLM_FUNC) || holm_node_is_named(link->user) ||
        *(bool *)holm_table_op(was_told, func) ||
        links->calls->num_references(links->calls, func) < 2)
      continue;
    const HolmType *shared = state_of(known, link->target).type;
    if (type_meet(
            arena, shared,
            state_of(known, holm_op_operand(link->user, link->operand)).type) ==
        shared)
      continue;
    *(bool *)holm_table_op(was_told, func) = true;
    holm_report(holm_op_context(func), HOLM_SEVERITY_WARNING, holm_op_loc(func),
                "@%s is a branch of ops that pass it different shapes, so it "
                "keeps only what those have in common",
                holm_attr_as_str(holm_symbol_name(func)).data);
  }
}

bool report_problems(HolmArena *arena, const Links *links,
                     const Propagation *known, HolmOp *module) {
  warn_of_sharing(arena, links, known);
  if (!is_any_ill_typed(known)) return true;
  HolmTable *is_sure = find_sure_parents(arena, links->calls);
  bool ok = true;
  HOLM_WALK (op, module) {
    if (!is_ill_typed(known, op) ||
        !*(bool *)holm_table_op(is_sure, holm_op_parent(op)))
      continue;
    HolmInference in = infer_from_states(known, arena, op);
    if (!in.problem) continue;
    holm_infer_report(&in, HOLM_SEVERITY_ERROR);
    ok = false;
  }
  return ok;
}

// ## Unknown shapes

static bool is_static(const Propagation *known, const HolmValue *value) {
  const HolmType *type = state_of(known, value).type;
  return !holm_type_is_tensor(type) ||
         holm_shape_is_static(holm_type_shape(type));
}

// NULL if the shape is unknown just because that of an operand is.
static const char *reason_for(HolmArena *arena, const Propagation *known,
                              const HolmOp *op) {
  if (!holm_op_interface(op, HOLM_INFER)) return "it has no shape rule";
  const char *problem = infer_from_states(known, arena, op).problem;
  if (problem) return holm_arena_format(arena, "it %s", problem);
  if (!holm_op_num_operands(op)) return "the model does not give it";
  size_t varying = SIZE_MAX;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    if (!is_static(known, operand)) return NULL;
    if (!state_of(known, operand).constant) varying = i;
  }
  return varying == SIZE_MAX
             ? "its rule cannot tell"
             : holm_arena_format(
                   arena, "it depends on what operand #%zu holds when it runs",
                   varying);
}

static void explain_link(const HolmPass *pass, const Propagation *known,
                         const Link *link, HolmTable *was_told) {
  if (is_static(known, link->target) ||
      *(bool *)holm_table_value(was_told, link->target))
    return;
  const char *type = holm_type_text(state_of(known, link->target).type);
  if (!link->user) {
    holm_pass_explain(
        pass, holm_value_loc(link->target),
        "an argument stays a %s, as not all its callers are known", type);
  } else if (is_static(known, holm_op_operand(link->user, link->operand))) {
    holm_pass_explain(
        pass, holm_op_loc(link->user),
        "the %s in operand #%zu of '%s' becomes a %s, as %s",
        holm_type_text(
            state_of(known, holm_op_operand(link->user, link->operand)).type),
        link->operand, holm_op_name(link->user).data, type,
        link->bound ? "the loop has that as its invariant"
                    : "values of other shapes go the same way");
  } else {
    return;
  }
  *(bool *)holm_table_value(was_told, link->target) = true;
}

void explain_unknowns(const HolmPass *pass, const Links *links,
                      const Propagation *known, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HOLM_WALK_PRE (op, module) {
    const HolmBlock *body =
        holm_op_is(op, HOLM_FUNC) ? holm_func_body(op) : NULL;
    for (size_t i = 0; body && i < holm_block_num_args(body); i++) {
      const HolmValue *arg = holm_block_arg(body, i);
      if (!is_static(known, arg) && !links_reach(links, arg))
        holm_pass_explain(
            pass, holm_op_loc(op),
            "argument #%zu stays a %s, as nothing calls the function", i,
            holm_type_text(holm_value_type(arg)));
    }
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      const HolmValue *result = holm_op_result(op, i);
      const char *reason =
          is_static(known, result) || links_reach(links, result)
              ? NULL
              : reason_for(arena, known, op);
      if (reason)
        holm_pass_explain(pass, holm_op_loc(op),
                          "result #%zu of '%s' stays a %s, as %s", i,
                          holm_op_name(op).data,
                          holm_type_text(state_of(known, result).type), reason);
    }
  }
  HolmTable *was_told = holm_table_create(arena, sizeof(bool));
  for (size_t i = 0; i < links->all.size; i++)
    explain_link(pass, known, links->all.data[i], was_told);
}
