// Replaces reference variables that are only read with resource variables:
//
//   Identity(VariableV2 "w")    =>    ReadVariableOp(VarHandleOp "w")

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/nodes.h"
#include "holm/strings.h"

// The reference, where other ops take it.
static HolmValue *reference_of(const HolmOp *variable) {
  const HolmOp *parent = holm_op_parent(variable);
  return holm_op_result(
      holm_tf_executor_wrapped_op(parent) == variable ? parent : variable, 0);
}

// Gives the one node that `colocations` name.
static bool read_colocation(const HolmOp *variable, const HolmAttr *colocations,
                            HolmStr *name) {
  HolmAttrList groups = holm_attr_items(colocations);
  size_t count = 0;
  for (size_t i = 0; i < groups.size; i++) {
    HolmStr group = holm_attr_as_str(groups.data[i]);
    if (!holm_str_starts_with(group, HOLM_TF_COLOCATION_PREFIX)) continue;
    *name = holm_str_skip(group, strlen(HOLM_TF_COLOCATION_PREFIX));
    count++;
  }
  if (!colocations)
    return holm_op_error(variable,
                         "has no name: it needs a 'shared_name' or a '_class'");
  return count == 1 ||
         holm_op_error(variable,
                       "takes its name from '_class', which names %zu nodes",
                       count);
}

static bool find_name(const HolmOp *variable, HolmStr *name) {
  *name = holm_attr_as_str(holm_op_attr(variable, "shared_name"));
  HolmStr node =
      holm_attr_as_str(holm_op_attr(variable, HOLM_TF_NODE_NAME_ATTR));
  if (!name->size) *name = holm_str_take_until(&node, '@');
  const HolmAttr *colocations = holm_op_attr(variable, HOLM_TF_COLOCATION_ATTR);
  HOLM_FOR_USES (use, reference_of(variable)) {
    if (!colocations)
      colocations = holm_op_attr(holm_use_op(use), HOLM_TF_COLOCATION_ATTR);
  }
  return name->size || read_colocation(variable, colocations, name);
}

static bool check_readers(const HolmOp *variable) {
  HOLM_FOR_USES (use, reference_of(variable)) {
    const HolmOp *user = holm_use_op(use);
    if (!holm_op_is(user, HOLM_TF_IDENTITY) ||
        holm_tf_type_is_ref(holm_op_result_type(user, 0)))
      return holm_op_error(variable,
                           "is taken by a '%s'; only one that Identity ops "
                           "read can become a resource",
                           holm_op_name(user).data);
  }
  return true;
}

static void replace(HolmOp *old, const HolmOpSpec *spec) {
  HolmOp *op = holm_op_create_before(old, spec);
  holm_node_bequeath(old, op);
  holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR,
                   holm_op_attr(old, HOLM_TF_DEVICE_ATTR));
  holm_op_replace_with(old, op);
}

static void convert(HolmArena *arena, HolmOp *variable, HolmStr name) {
  HolmContext *context = holm_op_context(variable);
  const HolmDtypes *dtypes = holm_dtypes(context);
  HolmValue *reference = reference_of(variable);
  const HolmType *old = holm_value_type(reference);
  const HolmAttr *held = holm_attr_of_type(holm_type_tensor(
      dtypes->plain[holm_dtype_of(dtypes, old)], holm_type_shape(old)));
  const HolmType *handle = holm_type_tensor(
      holm_type_dialect(context, holm_str(HOLM_TF_TYPE_RESOURCE),
                        (HolmAttrList){&held, 1, 0}),
      (HolmShape){0});
  HolmOpList readers = {0};
  HOLM_FOR_USES (use, reference) HOLM_PUSH(arena, &readers, holm_use_op(use));
  for (size_t i = 0; i < readers.size; i++) {
    const HolmType *type = holm_op_result_type(readers.data[i], 0);
    replace(readers.data[i], &(HolmOpSpec){.name = HOLM_TF_READ_VARIABLE,
                                           .loc = holm_op_loc(readers.data[i]),
                                           .operands = {&reference, 1, 0},
                                           .result_types = {&type, 1, 0}});
  }
  holm_value_set_type(reference, handle);
  HolmNamedAttr names[] = {
      holm_named_attr(context, "container",
                      holm_attr_string(context, holm_attr_as_str(holm_op_attr(
                                                    variable, "container")))),
      holm_named_attr(context, "shared_name", holm_attr_string(context, name))};
  replace(variable, &(HolmOpSpec){.name = HOLM_TF_VAR_HANDLE,
                                  .loc = holm_op_loc(variable),
                                  .result_types = {&handle, 1, 0},
                                  .attrs = holm_attr_dict(context, names,
                                                          HOLM_COUNT(names))});
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList variables = {0};
  HOLM_WALK (op, func) {
    if (holm_op_is(op, "tf.VariableV2") &&
        holm_tf_type_is_ref(holm_op_result_type(op, 0)))
      HOLM_PUSH(arena, &variables, op);
  }
  for (size_t i = 0; i < variables.size; i++) {
    HolmOp *variable = variables.data[i];
    HolmStr name;
    if (!holm_op_is_used(variable) && !holm_node_is_addressed(variable)) {
      holm_op_erase(variable);
    } else if (check_readers(variable) && find_name(variable, &name)) {
      convert(arena, variable, name);
    } else {
      return false;
    }
  }
  return true;
}

HOLM_PASS_PLUGIN(
        .name = "tf-readonly-references-to-resources",
        .summary =
            "Replace reference variables that are only read with resources",
        .anchor = HOLM_FUNC, .needs = "dialect:func dialect:tf dialect:tf_type",
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
