// Reads and assigns each part of a partitioned variable by itself:
//
//   read(partitioned(%a, %b))        =>   partitioned(read(%a), read(%b))
//   assign(partitioned(%a, %b), %x)  =>   %y:2 = partitioned_output(%x)
//                                         assign(%a, %y#0); assign(%b, %y#1)

#include "plugins/passes/bridge/lib/sharding.h"
#include "plugins/passes/bridge/lib/wrappers.h"

enum { MAX_CORES = 1 << 16 };

// The op that joins the variables of `access`, if it is an op called `name` and
// their types are known.
static HolmOp *partitioned_variable(const HolmOp *access, const char *name) {
  HolmOp *joined =
      holm_op_is(access, name)
          ? producer_named(holm_op_operand(access, 0), TPU_PARTITIONED_INPUT)
          : NULL;
  for (size_t i = 0; joined && i < holm_op_num_operands(joined); i++) {
    if (!variable_type(holm_op_operand(joined, i))) return NULL;
  }
  return joined && holm_op_num_operands(joined) ? joined : NULL;
}

// Returns 0 after an error.
static size_t count_parts(const HolmOp *joined, const HolmOp *cluster) {
  int64_t cores = int_of(cluster, NUM_CORES_ATTR);
  size_t count = holm_op_num_operands(joined);
  if (has_flag(joined, "is_packed")) {
    if (cores > 0 && cores <= MAX_CORES) return (size_t)cores;
    return holm_op_error(joined,
                         "is packed, but its program does not count its cores");
  }
  if (!cores || (size_t)cores == count) return count;
  return holm_op_error(joined, "needs %lld operands, but has %zu",
                       (long long)cores, count);
}

// `whole` is what `access` reads from the variables of `joined`, or assigns.
static bool check_elements(const HolmOp *joined, const HolmOp *access,
                           const HolmValue *whole) {
  for (size_t i = 0; i < holm_op_num_operands(joined); i++) {
    const HolmType *part = variable_type(holm_op_operand(joined, i));
    if (holm_type_element(part) != holm_value_element(whole))
      return holm_op_error(
          access, "has a %s, but part #%zu of its variable holds a %s",
          holm_type_text(holm_value_type(whole)), i, holm_type_text(part));
  }
  return true;
}

static bool split_write(HolmPass *pass, const HolmOp *cluster, HolmOp *write) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOp *joined = partitioned_variable(write, HOLM_TF_ASSIGN_VARIABLE);
  if (!joined) return true;
  size_t count = count_parts(joined, cluster);
  if (!count || !check_elements(joined, write, holm_op_operand(write, 1)))
    return false;
  HolmValueList handles = {0};
  HolmTypeList types = {0};
  for (size_t i = 0; i < count; i++) {
    HolmValue *handle =
        holm_op_operand(joined, has_flag(joined, "is_packed") ? 0 : i);
    HOLM_PUSH(arena, &handles, handle);
    HOLM_PUSH(arena, &types, variable_type(handle));
  }
  HolmOp *parts = make_op(
      write, TPU_PARTITIONED_OUTPUT, HOLM_VALUES(holm_op_operand(write, 1)),
      types, holm_attrs_from(NULL, joined, "partition_dims " SHARDING_ATTR));
  for (size_t i = 0; i < count; i++)
    make_op(write, HOLM_TF_ASSIGN_VARIABLE,
            HOLM_VALUES(handles.data[i], holm_op_result(parts, i)), NO_TYPES,
            holm_attrs_from(NULL, write, "validate_shape"));
  holm_pass_explain(pass, holm_op_loc(write), "assigns each part by itself");
  holm_op_erase(write);
  erase_if_unused(joined);
  return true;
}

// The host can use a variable only if one part is all of it.
static bool serve_host(HolmArena *arena, const HolmOp *joined, HolmValue *value,
                       HolmValue *first_part) {
  HOLM_FOR_USES (use, value) {
    HolmOp *user = holm_use_op(use);
    Sharding sharding;
    if (holm_op_is(user, HOLM_TF_DEVICE_CLUSTER_FUNC)) continue;
    if (!sharding_read(arena, string_of(joined, SHARDING_ATTR), &sharding) ||
        sharding.kind != SHARDING_REPLICATED)
      return holm_op_error(joined,
                           "is cut into tiles, but the host uses it whole");
    holm_op_set_operand(user, holm_use_index(use), first_part);
  }
  return true;
}

static bool split_read(HolmPass *pass, const HolmOp *cluster, HolmOp *read) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOp *joined = partitioned_variable(read, HOLM_TF_READ_VARIABLE);
  if (!joined) return true;
  if (!count_parts(joined, cluster) ||
      !check_elements(joined, read, holm_op_result(read, 0)))
    return false;
  HolmValueList parts = holm_op_operands(arena, joined);
  for (size_t i = 0; i < parts.size; i++)
    parts.data[i] =
        make_value(read, HOLM_TF_READ_VARIABLE, HOLM_VALUES(parts.data[i]),
                   variable_type(parts.data[i]), NULL);
  if (!serve_host(arena, joined, holm_op_result(read, 0), parts.data[0]))
    return false;
  holm_pass_explain(pass, holm_op_loc(read), "reads each part by itself");
  holm_op_replace_with(
      read,
      make_op(read, TPU_PARTITIONED_INPUT, parts, result_types(arena, read),
              holm_attrs_from(NULL, joined,
                              "is_packed partition_dims " SHARDING_ATTR)));
  erase_if_unused(joined);
  return true;
}

static bool partition(HolmPass *pass, const HolmOp *cluster) {
  for (size_t i = 0; i < holm_op_num_results(cluster); i++) {
    if (!split_write(
            pass, cluster,
            holm_value_only_user(beyond_parallel(holm_op_result(cluster, i)))))
      return false;
  }
  for (size_t i = 0; i < holm_op_num_operands(cluster); i++) {
    if (!split_read(pass, cluster, holm_value_op(holm_op_operand(cluster, i))))
      return false;
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList clusters =
      holm_ops_named(arena, func, HOLM_TF_DEVICE_CLUSTER_FUNC);
  for (size_t i = 0; i < clusters.size; i++) {
    if (has_flag(clusters.data[i], SPMD_ATTR) &&
        !partition(pass, clusters.data[i]))
      return false;
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-resource-partition",
                 .summary =
                     "Access each part of a partitioned variable by itself",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_ACCESSES);
