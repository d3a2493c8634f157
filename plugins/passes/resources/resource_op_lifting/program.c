#include "plugins/passes/resources/resource_op_lifting/program.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_device.h"

typedef struct Entry {
  Function *function;
  Site *site;
} Entry;

// Lifting needs casts, and knows no operand that is no input but a selector.
static bool is_liftable_flow(const HolmOp *op) {
  const HolmControlFlow *flow = holm_flow_of(op);
  return flow->cast && !(flow->flags & HOLM_FLOW_FIXED) && !flow->num_leading &&
         !flow->num_trailing && !flow->num_own_args &&
         (flow->kind != HOLM_FLOW_LOOP || holm_flow_is_condition(op, 0));
}

bool has_liftable_regions(const HolmOp *op) {
  return is_liftable_flow(op) && !holm_flow_is_isolated(op) &&
         (!holm_flow_has(op, HOLM_FLOW_PLACES) ||
          holm_op_is(op, HOLM_TF_DEVICE_CLUSTER)) &&
         holm_flow_is_regular(NULL, op);
}

// TensorFlow lifts nothing out of a tf.LegacyCall.
static SiteKind kind_of(const HolmOp *op) {
  if (!holm_flow_has_callees(op) || holm_flow_has(op, HOLM_FLOW_PLACES))
    return SITE_OTHER;
  bool is_lifted = is_liftable_flow(op) && !holm_op_is(op, HOLM_TF_LEGACY_CALL);
  if (holm_flow_kind(op) == HOLM_FLOW_CALL)
    return is_lifted ? SITE_CALL : SITE_PLAIN_CALL;
  if (!is_lifted) return SITE_OTHER;
  return holm_flow_is_loop(op) ? SITE_LOOP : SITE_BRANCHES;
}

// The body that is one callee of a site. A loop has its condition last.
static size_t body_at(const HolmOp *op, size_t callee) {
  return holm_flow_is_loop(op) ? 1 - callee : callee;
}

static Entry *entry_of(const Program *program, const HolmOp *op) {
  return holm_table_op(program->by_op, op);
}

Function *function_of(const Program *program, const HolmOp *op) {
  return op ? entry_of(program, op)->function : NULL;
}

Site *site_of(const Program *program, const HolmOp *op) {
  return entry_of(program, op)->site;
}

Site *site_for(Program *program, const HolmOp *op) {
  Entry *entry = entry_of(program, op);
  if (!entry->site) entry->site = HOLM_NEW(program->arena, Site, 1);
  return entry->site;
}

void site_move(Program *program, const HolmOp *op, const HolmOp *replacement) {
  entry_of(program, replacement)->site = site_of(program, op);
}

HolmOp *function_return(const Function *function) {
  return holm_block_last(holm_func_body(function->op));
}

size_t function_returned_parameter(const Function *function, size_t result) {
  const HolmValue *value = holm_op_operand(function_return(function), result);
  return holm_value_op(value) ? SIZE_MAX : holm_value_index(value);
}

bool makes_local_variable(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_LOCAL_VARIABLE) ||
         (holm_op_is(op, HOLM_TF_VAR_HANDLE) && holm_tf_is_anonymous(op));
}

// ## Reading the module

static Function *add_function(Program *program, HolmOp *op) {
  Function *function = HOLM_NEW(program->arena, Function, 1);
  function->op = op;
  entry_of(program, op)->function = function;
  HOLM_PUSH(program->arena, &program->functions, function);
  return function;
}

// The verifier lets a partitioned call disagree with its callee.
static bool fits_callees(Program *program, HolmOp *op) {
  if (!holm_flow_is_regular(program->symbols, op)) return false;
  HolmFlowEdgeList edges = {0};
  holm_flow_collect_edges(program->arena, program->symbols, op, &edges);
  for (size_t i = 0; i < edges.size; i++) {
    HolmFlowEdge edge = edges.data[i];
    if (holm_tf_is_handle(holm_op_operand(edge.user, edge.operand)) !=
        holm_tf_is_handle(edge.target))
      return false;
  }
  return true;
}

static void add_site(Program *program, HolmOp *op, HolmOpList named) {
  Site *site = site_for(program, op);
  if (kind_of(op) && fits_callees(program, op)) site->kind = kind_of(op);
  for (size_t i = 0; site->kind && i < holm_flow_num_bodies(op); i++) {
    Function *callee = function_of(
        program, holm_flow_function(program->symbols, op, body_at(op, i)));
    HOLM_PUSH(program->arena, &site->callees, callee);
    if (!callee) *site = (Site){0};
  }
  for (size_t i = 0; i < named.size; i++) {
    Function *callee = function_of(program, named.data[i]);
    if (!callee) continue;
    callee->num_references++;
    callee->has_exact_caller |= site->kind <= SITE_PLAIN_CALL;
    if (site->kind == SITE_OTHER)
      HOLM_PUSH(program->arena, &site->callees, callee);
  }
}

// An attribute of a function, such as its gradient, is no call, but it needs
// the function that it names to keep its signature.
static void count_references_in_attrs(Program *program, const HolmOp *op) {
  HolmAttrList refs = {0};
  holm_symbol_collect_refs(program->arena, holm_op_attrs(op), &refs);
  for (size_t i = 0; i < refs.size; i++) {
    Function *named = function_of(
        program, holm_func_resolve(program->symbols, op, refs.data[i]));
    if (named) named->num_references++;
  }
}

// Returns whether `op` or one of its callees may open a handle.
static bool read_op(Program *program, const HolmCalls *calls, HolmOp *op,
                    HolmOpList *sites) {
  bool may_open = false;
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    may_open |= holm_tf_is_handle(holm_op_result(op, i));
  if (may_open && makes_local_variable(op))
    handles_note_uninitialized(&program->handles, holm_op_result(op, 0));
  if (holm_op_is(op, HOLM_TF_DESTROY_RESOURCE))
    handles_note_uninitialized(&program->handles, holm_op_operand(op, 0));

  HolmOpList named = calls->callees(calls, op);
  if (!named.size) return may_open;
  add_site(program, op, named);
  HOLM_PUSH(program->arena, sites, op);
  const Site *site = site_of(program, op);
  for (size_t i = 0; i < site->callees.size; i++)
    may_open |= site->callees.data[i]->may_open_handles;
  return may_open;
}

static void read_group(Program *program, const HolmCalls *calls,
                       HolmOpList members, HolmOpList *sites) {
  for (size_t i = 0; i < members.size; i++) {
    if (holm_op_is(members.data[i], HOLM_FUNC))
      add_function(program, members.data[i]);
  }
  bool may_open = false;
  for (size_t i = 0; i < members.size; i++) {
    HOLM_WALK (op, members.data[i])
      may_open |= read_op(program, calls, op, sites);
  }
  for (size_t i = 0; i < members.size; i++) {
    Function *function = function_of(program, members.data[i]);
    if (function) function->may_open_handles = may_open;
  }
}

static void note_passed_handles(Program *program, const HolmOp *op) {
  const Site *site = site_of(program, op);
  HolmSpan arguments = holm_call_arguments(op);
  for (size_t i = 0; i < site->callees.size; i++) {
    const HolmBlock *body = holm_func_body(site->callees.data[i]->op);
    size_t count = body ? holm_block_num_args(body) : 0;
    for (size_t j = 0; j < count && j < arguments.count; j++) {
      const HolmValue *given = holm_op_operand(op, arguments.start + j);
      if (holm_tf_is_handle(given))
        handles_note_passed(&program->handles, given, holm_block_arg(body, j));
    }
  }
}

Program *program_create(HolmPass *pass) {
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  const HolmAliases *aliases =
      calls ? holm_aliases_get(holm_pass_analyses(pass)) : NULL;
  if (!aliases) return NULL;
  HolmArena *arena = holm_pass_arena(pass);
  Program *program = HOLM_NEW(arena, Program, 1);
  *program = (Program){.arena = arena,
                       .symbols = calls->symbols,
                       .handles = handles_create(arena, aliases),
                       .by_op = holm_table_create(arena, sizeof(Entry))};
  HolmOpList sites = {0};
  for (size_t i = 0; i < calls->num_groups; i++)
    read_group(program, calls, calls->groups[i].members, &sites);
  for (size_t i = 0; i < program->functions.size; i++)
    count_references_in_attrs(program, program->functions.data[i]->op);
  // Backwards, callers come before their callees.
  while (sites.size) note_passed_handles(program, HOLM_POP(&sites));
  return program;
}

// ## Following changes

void site_write_callees(Program *program, HolmOp *op) {
  const Site *site = site_of(program, op);
  for (size_t i = 0; i < site->callees.size; i++)
    holm_flow_rename_callee(program->arena, op, body_at(op, i),
                            holm_symbol_name(site->callees.data[i]->op));
}

static void copy_site(Program *program, const Site *original, Site *copy) {
  copy->kind = original->kind;
  copy->inner = original->inner;
  copy->height = original->height;
  for (size_t i = 0; i < original->callees.size; i++) {
    HOLM_PUSH(program->arena, &copy->callees, original->callees.data[i]);
    original->callees.data[i]->num_references++;
  }
}

static void copy_notes(Program *program, const HolmOp *original,
                       const HolmOp *copy) {
  const Site *site = site_of(program, original);
  if (site) copy_site(program, site, site_for(program, copy));
  for (size_t i = 0; i < holm_op_num_operands(original); i++)
    handles_note_copy(&program->handles, holm_op_operand(original, i),
                      holm_op_operand(copy, i));
}

Function *function_clone(Program *program, const Function *original,
                         const char *suffix) {
  HolmStr name = holm_attr_as_str(holm_symbol_name(original->op));
  const char *wanted =
      holm_arena_format(program->arena, "%.*s%s", HOLM_STR_ARG(name), suffix);
  HolmOp *clone =
      holm_symbols_add_clone(program->symbols, original->op, holm_str(wanted));
  const HolmOp *copy = holm_walk_first(clone);
  HOLM_WALK (op, original->op) {
    copy_notes(program, op, copy);
    copy = holm_walk_next(copy, clone);
  }

  Function *function = add_function(program, clone);
  function->may_open_handles = original->may_open_handles;
  function->reach = original->reach;
  return function;
}
