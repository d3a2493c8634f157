#include "plugins/analyses/effects/definition.h"

#include <stdio.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/declared_effects.h"
#include "plugins/analyses/effects/lite.h"

// Longer than the name of any op that is known to be pure.
enum { MAX_OP_NAME = 128 };

static bool is_pure_flex_op(const HolmOp *op) {
  HolmStr name = holm_tfl_flex_op_name(op);
  if (!name.size) return false;
  char tf_name[MAX_OP_NAME];
  snprintf(tf_name, sizeof tf_name, "tf.%.*s", HOLM_STR_ARG(name));
  return holm_declares_no_effects(
      holm_declared_effects(holm_op_context(op), holm_str(tf_name)));
}

static HolmAccessLevel level_of(HolmAction action) {
  if (action == HOLM_ACTION_ALLOCATE) return HOLM_ACCESS_OPEN;
  return action == HOLM_ACTION_READ ? HOLM_ACCESS_READ : HOLM_ACCESS_WRITE;
}

// The customary level of an access is the actual one, unless a mark hides it.
static HolmAccessLevel unless(bool is_hidden, HolmAccessLevel level) {
  return is_hidden ? HOLM_ACCESS_NONE : level;
}

// An op writes each handle that it does not say it only reads. `ordinal` counts
// its handles.
static HolmAccessLevel operand_level(const HolmOp *op, size_t operand,
                                     size_t ordinal) {
  HolmEffectList effects = holm_op_declared_effects(op);
  HolmAccessLevel level = HOLM_ACCESS_NONE;
  for (size_t i = 0; i < effects.size; i++) {
    if (effects.data[i].target != HOLM_TARGET_OPERAND) continue;
    HolmSpan group = holm_op_operand_group(op, effects.data[i].group);
    if (operand - group.start < group.count &&
        level_of(effects.data[i].action) > level)
      level = level_of(effects.data[i].action);
  }
  if (level) return level;
  if (!holm_op_is(op, "tf.TPUExecuteAndUpdateVariables"))
    return HOLM_ACCESS_WRITE;
  HolmAttrList updates =
      holm_attr_items(holm_op_attr(op, "device_var_updates_indices"));
  return ordinal < updates.size && holm_attr_as_int(updates.data[ordinal]) < 0
             ? HOLM_ACCESS_READ
             : HOLM_ACCESS_WRITE;
}

static void add_handles(Draft *draft, const HolmOp *op, bool is_hidden) {
  size_t ordinal = 0;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    if (!holm_tf_is_handle(operand)) continue;
    HolmAccessLevel level = operand_level(op, i, ordinal++);
    draft_add_handle(draft, operand, level, unless(is_hidden, level));
  }
}

// Whether `op` gives the same handle whenever it runs.
static bool only_looks_up(const HolmOp *op) {
  return holm_op_attr(op, "table_id") ||
         (holm_attr_as_str(holm_op_attr(op, "shared_name")).size &&
          !holm_tf_is_anonymous(op));
}

// The handle that an effect is tied to, or NULL. A group may hold strings.
static const HolmValue *target_of(const HolmOp *op, const HolmEffect *effect) {
  if (effect->target == HOLM_TARGET_OP) return NULL;
  bool is_operand = effect->target == HOLM_TARGET_OPERAND;
  HolmSpan group = is_operand ? holm_op_operand_group(op, effect->group)
                              : holm_op_result_group(op, effect->group);
  if (!group.count) return NULL;
  const HolmValue *value = is_operand ? holm_op_operand(op, group.start)
                                      : holm_op_result(op, group.start);
  return holm_tf_is_handle(value) ? value : NULL;
}

static void add_declared(States *states, const HolmOp *op,
                         const HolmEffect *effect, bool is_hidden) {
  if (states->variable_tensors &&
      holm_str_is(effect->resource, VARIABLE_TENSOR))
    return;
  const HolmValue *handle = target_of(op, effect);
  if (handle && effect->target == HOLM_TARGET_OPERAND) return;
  HolmAccessLevel level = level_of(effect->action);
  HolmAccess access = {.actual = level};
  if (handle) {
    draft_add_handle(states->draft, handle, level, unless(is_hidden, level));
  } else if (is_ordered_by_convention(op, effect->resource)) {
    access.customary = unless(is_hidden, level);
  }
  // Two runs of such an op give different resources, so they are not alike.
  if (level == HOLM_ACCESS_OPEN && !only_looks_up(op)) {
    access.actual = HOLM_ACCESS_WRITE;
  } else if (handle) {
    return;
  }
  access.resource = states_find(states, op, effect->resource);
  draft_add(states->draft, access);
}

bool runs_compiled_code(const HolmOp *op) {
  return holm_op_is(op, "tf.XlaCallModule");
}

static void add_undeclared_in_lite(States *states, const HolmOp *op) {
  if (holm_op_is(op, HOLM_TFL_STATISTICS)) return;
  add_handles(states->draft, op, false);
  draft_add(states->draft,
            (HolmAccess){states_find(states, op, holm_str("Unknown")),
                         HOLM_ACCESS_WRITE, HOLM_ACCESS_WRITE});
}

static void add_undeclared(States *states, const HolmOp *op, bool is_hidden) {
  Draft *draft = states->draft;
  // The mark cannot overrule a definition, nor explain a handle away.
  if (is_pure_flex_op(op) || (is_hidden && !holm_op_is_defined(op))) {
    add_handles(draft, op, is_hidden);
    return;
  }
  if (states->variable_tensors && !lite_may_run_subgraphs(op)) {
    add_undeclared_in_lite(states, op);
    return;
  }
  draft_add(draft, (HolmAccess){NULL, HOLM_ACCESS_WRITE,
                                unless(is_hidden || runs_compiled_code(op),
                                       HOLM_ACCESS_WRITE)});
}

// The functions of a model's dataset may have captured any resource. TensorFlow
// leaves it to the author to order them.
static bool runs_dataset(const HolmOp *op) {
  HolmStr name = holm_op_name(op);
  return holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR) &&
         (holm_str_starts_with(name, "tf.IteratorGetNext") ||
          holm_str_is(name, "tf.InitializeTableFromDataset") ||
          holm_str_is(name, "tf.MakeIterator") ||
          holm_str_is(name, "tf.MultiDeviceIteratorGetNextFromShard") ||
          holm_str_is(name, "tf.MultiDeviceIteratorInit"));
}

void add_own_effects(States *states, const HolmOp *op) {
  Draft *draft = states->draft;
  if (holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE))
    draft->flags |= MUST_EXECUTE | IMPURE;
  if (states->variable_tensors) lite_add_variable_tensors(states, op);
  if (holm_tf_takes_reference(op)) {
    draft_add(draft,
              (HolmAccess){states_find(states, op, holm_str("Reference")),
                           HOLM_ACCESS_READ, HOLM_ACCESS_NONE});
  }
  HolmEffectList effects = holm_op_declared_effects(op);
  if (holm_declares_no_effects(effects) ||
      holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT))
    return;

  bool is_hidden = holm_op_is_marked_stateless(op);
  if (!is_hidden && !holm_op_is(op, "tf.Assert")) draft->flags |= IMPURE;
  if (!effects.is_known) {
    add_undeclared(states, op, is_hidden);
    return;
  }
  if (runs_dataset(op))
    draft_add(draft, (HolmAccess){NULL, HOLM_ACCESS_WRITE, HOLM_ACCESS_NONE});
  add_handles(draft, op, is_hidden);
  for (size_t i = 0; i < effects.size; i++)
    add_declared(states, op, &effects.data[i], is_hidden);
}

void add_unseen_callee(Draft *draft, const HolmOp *op) {
  // tf.LegacyCall is defined as pure, yet is used for stateful functions too.
  if (holm_op_claims_to_be_pure(op) && (holm_op_is_marked_stateless(op) ||
                                        !holm_op_is(op, HOLM_TF_LEGACY_CALL))) {
    add_handles(draft, op, false);
  } else {
    draft_add(draft, ANYTHING);
  }
  if (draft->accesses.size || draft->any.actual) draft->flags |= IMPURE;
}
