// Lets a program read and update the variables on its own core in place:
//
//   assign(%v, TPUExecute(read(%v)))   =>   TPUExecuteAndUpdateVariables(%v)
//
// An access stays where it is if it would pass another that conflicts with it.

#include "holm/sdk/describe.h"
#include "plugins/passes/bridge/lib/order.h"
#include "plugins/passes/bridge/lib/wrappers.h"

#define READS_MERGED "reads-merged"

typedef struct Variable {
  HolmOp *read;
  size_t operand;
  HolmOp *write;  // NULL if the program is not to update it.
  size_t result;
  size_t num_writes;
} Variable;

typedef struct Merger {
  HolmPass *pass;
  HolmArena *arena;
  Order order;
  HolmDescriber *describer;
  HolmOpList leftovers;  // They go last, as the order still names them.
} Merger;

// One execution.
typedef struct Site {
  HolmOp *launch;
  HolmOp *execute;
  HolmOp *outer;  // The launch, or the parallel_execute around it.
  HOLM_LIST(Variable *) variables;
  HolmMap *by_handle;
} Site;

static size_t position(const Merger *self, const HolmOp *op) {
  return place_of(&self->order, op)->position;
}

static bool keep(const Merger *self, const HolmOp *access,
                 const HolmOp *other) {
  if (self->describer)
    holm_pass_explain(self->pass, holm_op_loc(access),
                      "stays apart from its program, since %s comes between",
                      holm_describe_op(self->describer, other));
  return false;
}

// Each replica has its own variables where it is given them as arguments.
static bool is_on_core(const Site *site, const HolmOp *read) {
  if (op_around(site->launch, HOLM_TF_DEVICE_REPLICATE)) return true;
  HolmStr device = value_device(holm_op_operand(read, 0));
  return device.size && holm_str_equal(device, holm_tf_device_of(site->launch));
}

static bool may_merge_read(const Merger *self, const Site *site,
                           const HolmOp *read) {
  if (holm_op_block(read) != holm_op_block(site->outer) ||
      !is_on_core(site, read))
    return false;
  HOLM_FOR_USES (use, holm_op_result(read, 0)) {
    const HolmOp *user = holm_use_op(use);
    if (holm_op_is(user, TPU_EXECUTE) && user != site->execute &&
        op_is_inside(user, site->outer))
      return false;
  }
  HolmOpList after = place_of(&self->order, read)->after;
  for (size_t i = 0; i < after.size; i++) {
    if (position(self, after.data[i]) <= position(self, site->outer))
      return keep(self, read, after.data[i]);
  }
  return true;
}

static bool may_merge_write(const Merger *self, const Site *site,
                            const HolmOp *write) {
  if (holm_op_block(write) != holm_op_block(site->outer)) return false;
  HolmOpList before = place_of(&self->order, write)->before;
  for (size_t i = 0; i < before.size; i++) {
    if (position(self, before.data[i]) >= position(self, site->outer))
      return keep(self, write, before.data[i]);
  }
  return true;
}

static void find_variables(Merger *self, Site *site) {
  for (size_t i = 0; i + 1 < holm_op_num_operands(site->execute); i++) {
    HolmOp *read = producer_named(holm_op_operand(site->execute, i),
                                  HOLM_TF_READ_VARIABLE);
    if (!read || holm_map_get(site->by_handle, holm_op_operand(read, 0)) ||
        !may_merge_read(self, site, read))
      continue;
    Variable *variable = HOLM_NEW(self->arena, Variable, 1);
    *variable = (Variable){.read = read, .operand = i};
    holm_map_set(site->by_handle, holm_op_operand(read, 0), variable);
    HOLM_PUSH(self->arena, &site->variables, variable);
  }
  for (size_t i = 0; i < holm_op_num_results(site->launch); i++) {
    HolmOp *write =
        holm_value_only_user(beyond_parallel(holm_op_result(site->launch, i)));
    Variable *variable =
        holm_op_is(write, HOLM_TF_ASSIGN_VARIABLE)
            ? holm_map_get(site->by_handle, holm_op_operand(write, 0))
            : NULL;
    if (!variable || variable->num_writes++ ||
        !may_merge_write(self, site, write))
      continue;
    variable->write = write;
    variable->result = i;
  }
}

static void drop_results(HolmArena *arena, const Site *site,
                         const bool *is_dropped) {
  if (site->outer != site->launch) {
    HolmOp *end = holm_op_next(site->launch);
    bool *outer = HOLM_NEW(arena, bool, holm_op_num_results(site->outer));
    bool *yielded = HOLM_NEW(arena, bool, holm_op_num_operands(end));
    for (size_t i = 0; i < holm_op_num_results(site->launch); i++) {
      if (!is_dropped[i]) continue;
      HolmValue *result = holm_op_result(site->launch, i);
      outer[holm_value_index(beyond_parallel(result))] = true;
      yielded[holm_use_index(holm_value_first_use(result))] = true;
    }
    holm_op_erase_results(site->outer, outer);
    holm_op_erase_operands(end, yielded);
  }
  holm_op_erase_results(site->launch, is_dropped);
  holm_op_erase_operands(end_of(site->launch, 0), is_dropped);
  holm_op_erase_results(site->execute, is_dropped);
}

static void merge(Merger *self, const Site *site) {
  HolmArena *arena = self->arena;
  HolmOp *execute = site->execute;
  bool *is_dropped = HOLM_NEW(arena, bool, holm_op_num_results(execute));
  HolmAttrList reads = {0};
  HolmAttrList updates = {0};
  for (size_t i = 0; i < site->variables.size; i++) {
    const Variable *variable = site->variables.data[i];
    if (variable->num_writes > 1) continue;
    holm_op_set_operand(execute, variable->operand,
                        holm_op_operand(variable->read, 0));
    if (!holm_op_is_used(variable->read))
      HOLM_PUSH(arena, &self->leftovers, variable->read);
    HOLM_PUSH(arena, &reads, int_attr(execute, (int64_t)variable->operand));
    HOLM_PUSH(
        arena, &updates,
        int_attr(execute, variable->write ? (int64_t)variable->result : -1));
    if (!variable->write) continue;
    is_dropped[variable->result] = true;
    place_of(&self->order, variable->write)->position =
        position(self, site->outer);
    holm_op_drop_operands(variable->write);
    HOLM_PUSH(arena, &self->leftovers, variable->write);
  }
  if (!reads.size) return;
  drop_results(arena, site, is_dropped);
  holm_op_replace_with(
      execute,
      make_op(
          execute, TPU_EXECUTE_AND_UPDATE, holm_op_operands(arena, execute),
          result_types(arena, execute),
          ATTRS(execute,
                {"device_var_reads_indices", array_attr(execute, reads)},
                {"device_var_updates_indices", array_attr(execute, updates)})));
  holm_pass_add_statistic(self->pass, READS_MERGED, reads.size);
}

// An op that updates variables takes no other handles.
static bool check_handles(const Site *site) {
  const HolmOp *execute = site->execute;
  bool has_read = false;
  size_t handle = SIZE_MAX;
  for (size_t i = 0; i < holm_op_num_operands(execute); i++) {
    const HolmOp *read =
        producer_named(holm_op_operand(execute, i), HOLM_TF_READ_VARIABLE);
    has_read |= read && is_on_core(site, read);
    if (holm_tf_is_handle(holm_op_operand(execute, i))) handle = i;
  }
  return !has_read || handle == SIZE_MAX ||
         holm_op_error(execute,
                       "takes a resource as operand #%zu, which was not lifted "
                       "out of its program",
                       handle);
}

static bool visit(Merger *self, HolmOp *execute) {
  HolmOp *launch = holm_op_parent(execute);
  if (launched_op(launch) != execute) return true;
  Site site = {launch, execute, launch, {0}, holm_map_create(self->arena)};
  if (holm_op_is(holm_op_parent(launch), HOLM_TF_DEVICE_PARALLEL_EXECUTE)) {
    if (holm_op_prev(launch) || holm_op_next(holm_op_next(launch))) return true;
    site.outer = holm_op_parent(launch);
  }
  order_add_block(&self->order, holm_op_block(site.outer));
  find_variables(self, &site);
  if (!check_handles(&site)) return false;
  merge(self, &site);
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  Merger self = {.pass = pass, .arena = holm_pass_arena(pass)};
  HolmOpList executes = holm_ops_named(self.arena, module, TPU_EXECUTE);
  if (!executes.size) return true;
  if (!order_init(&self.order, pass, ORDER_HANDLES)) return false;
  self.describer = holm_describer_create(pass, NULL);
  for (size_t i = 0; i < executes.size; i++) {
    if (!visit(&self, executes.data[i])) return false;
  }
  while (self.leftovers.size) holm_op_erase(HOLM_POP(&self.leftovers));
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {READS_MERGED, "Variables that a program now reads itself"},
};

HOLM_PASS_PLUGIN(.name = "tf-tpu-merge-variables-with-execute",
                 .summary =
                     "Let programs update their core's variables in place",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS ORDER_NEEDS,
                 .run = run, .statistics = HOLM_ROWS(STATISTICS),
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
