#include "plugins/analyses/effects/definition.h"

#include <stdio.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"

// Longer than the name of any op that is known to be pure.
enum { MAX_OP_NAME = 128 };

bool footprint_add(HolmFootprint *to, HolmFootprint more) {
  HolmFootprint old = *to;
  *to = (HolmFootprint){old.reads | more.reads, old.writes | more.writes,
                        old.must_execute || more.must_execute};
  return to->reads != old.reads || to->writes != old.writes ||
         to->must_execute != old.must_execute;
}

static bool is_pure(HolmEffectList effects) {
  return effects.known && !effects.size;
}

static bool is_marked_stateless(const HolmOp *op) {
  return holm_attr_is_true(holm_op_attr(op, "is_stateless"));
}

static bool is_pure_flex_op(const HolmOp *op) {
  HolmStr name = holm_tfl_flex_op_name(op);
  if (!name.size) return false;
  char tf_name[MAX_OP_NAME];
  snprintf(tf_name, sizeof tf_name, "tf.%.*s", HOLM_STR_ARG(name));
  return is_pure(holm_declared_effects(holm_op_context(op), holm_str(tf_name)));
}

static bool is_only_read(const HolmOp *op, size_t operand) {
  HolmEffectList effects = holm_op_declared_effects(op);
  bool is_read = false;
  for (size_t i = 0; i < effects.size; i++) {
    if (effects.data[i].target != HOLM_ON_OPERAND) continue;
    HolmSpan group = holm_op_operand_group(op, effects.data[i].group);
    if (operand - group.start >= group.count) continue;
    if (effects.data[i].action != HOLM_READ) return false;
    is_read = true;
  }
  return is_read;
}

// An op writes each handle that it does not say it only reads.
static HolmFootprint handle_footprint(Cells *cells, const HolmOp *op) {
  HolmFootprint footprint = {0};
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    if (!holm_tf_type_is_resource(holm_value_type(operand))) continue;
    *(is_only_read(op, i) ? &footprint.reads : &footprint.writes) |=
        cells_of(cells, operand);
  }
  return footprint;
}

static HolmFootprint declared_footprint(Cells *cells, const HolmOp *op,
                                        HolmEffectList effects) {
  HolmFootprint footprint = handle_footprint(cells, op);
  bool has_handles = holm_footprint_is_ordered(footprint);
  for (size_t i = 0; i < effects.size; i++) {
    if (has_handles && effects.data[i].target == HOLM_ON_OPERAND) continue;
    *(effects.data[i].action == HOLM_READ ? &footprint.reads
                                          : &footprint.writes) |=
        HOLM_CELL_WORLD;
  }
  return footprint;
}

static HolmFootprint footprint_by_kind(Cells *cells, const HolmOp *op) {
  HolmEffectList effects = holm_op_declared_effects(op);
  if (is_pure(effects) || holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) ||
      holm_op_is(op, HOLM_FUNC) || is_named_handle(op))
    return (HolmFootprint){0};
  if (effects.known) return declared_footprint(cells, op, effects);
  // The mark cannot overrule a definition, nor explain a handle away.
  if (is_pure_flex_op(op) ||
      (!holm_op_is_defined(op) && is_marked_stateless(op)))
    return handle_footprint(cells, op);
  return ANYTHING;
}

static bool takes_reference(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_type_is_ref(holm_op_operand_type(op, i))) return true;
  }
  return false;
}

HolmFootprint own_footprint(Cells *cells, const HolmOp *op) {
  HolmFootprint footprint = footprint_by_kind(cells, op);
  if (takes_reference(op)) footprint.reads |= HOLM_CELL_WORLD;
  footprint.must_execute = holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE);
  return footprint;
}

HolmFootprint unseen_callee_footprint(Cells *cells, const HolmOp *op) {
  // tf.LegacyCall is defined as pure, yet is used for stateful functions too.
  bool vouches_for_callee =
      is_marked_stateless(op) || (is_pure(holm_op_declared_effects(op)) &&
                                  !holm_op_is(op, HOLM_TF_LEGACY_CALL));
  return vouches_for_callee ? handle_footprint(cells, op) : ANYTHING;
}
