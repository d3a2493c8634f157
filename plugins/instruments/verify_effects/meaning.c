#include "plugins/instruments/verify_effects/meaning.h"

#include "holm/analyses/calls.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/declared_effects.h"

static const Role ROLES[] = {[HOLM_FLOW_NONE] = ROLE_PLAIN,
                             [HOLM_FLOW_CALL] = ROLE_CALL,
                             [HOLM_FLOW_WRAPPER] = ROLE_WRAPPER,
                             [HOLM_FLOW_BRANCH] = ROLE_BRANCH,
                             [HOLM_FLOW_LOOP] = ROLE_LOOP,
                             [HOLM_FLOW_PARALLEL] = ROLE_PARALLEL,
                             [HOLM_FLOW_REPLICATE] = ROLE_REPLICATE,
                             [HOLM_FLOW_IDENTITY] = ROLE_IDENTITY};

// An op with effects of its own is more than its bodies.
static Role role_of(const HolmOp *op) {
  HolmFlowKind kind = holm_flow_kind(op);
  if (kind && kind < HOLM_COUNT(ROLES) &&
      (holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) ||
       holm_declares_no_effects(holm_op_declared_effects(op))))
    return ROLES[kind];
  if (holm_op_is(op, HOLM_TF_IDENTITY) || holm_op_is(op, HOLM_TF_TO_BOOL))
    return ROLE_IDENTITY;
  if (holm_op_is(op, HOLM_TF_CAST)) return ROLE_CAST;
  if (holm_str_is(holm_op_dialect(op), "tf_executor")) return ROLE_NODE;
  return holm_op_has_trait(op, HOLM_TRAIT_CONSTANT) ? ROLE_CONSTANT
                                                    : ROLE_PLAIN;
}

Meanings meanings_create(HolmArena *arena) {
  return (Meanings){.arena = arena,
                    .by_name = holm_map_create(arena),
                    .by_attrs = holm_map_create(arena),
                    .recent = HOLM_NEW(arena, Kind, 1 << RECENT_KIND_BITS)};
}

static Meaning find_meaning(const HolmOp *op) {
  Meaning meaning = {
      .role = role_of(op),
      .name = term_of(holm_attr_string(holm_op_context(op), holm_op_name(op))),
      .is_commutative = holm_op_has_trait(op, HOLM_TRAIT_COMMUTATIVE)};
  meaning.is_pure = holm_declares_no_effects(holm_op_declared_effects(op)) &&
                    !holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE);
  return meaning;
}

static const Meaning *meaning_of(Meanings *meanings, const HolmOp *op) {
  const char *name = holm_op_name(op).data;
  Meaning *meaning = holm_map_get(meanings->by_name, name);
  if (meaning) return meaning;
  meaning = HOLM_NEW(meanings->arena, Meaning, 1);
  *meaning = find_meaning(op);
  holm_map_set(meanings->by_name, name, meaning);
  return meaning;
}

static bool matters(HolmArena *arena, HolmNamedAttr entry) {
  HolmStr name = holm_attr_as_str(entry.name);
  HolmAttrList refs = {0};
  holm_symbol_collect_refs(arena, entry.value, &refs);
  return !refs.size && !holm_str_starts_with(name, "_") &&
         !holm_str_is(name, HOLM_TF_DEVICE_ATTR) &&
         !holm_str_is(name, "is_stateless");
}

static bool holds_shapes(const HolmAttr *attr) {
  HolmAttrList items = holm_attr_items(attr);
  if (holm_attr_kind(attr) == HOLM_ATTR_ARRAY)
    return !items.size || holds_shapes(items.data[0]);
  return holm_attr_is(attr, HOLM_TF_TYPE_SHAPE);
}

static Term meaning_of_attrs(Meanings *meanings, const HolmOp *op) {
  const HolmAttr *attrs = holm_op_attrs(op);
  if (!holm_dict_size(attrs)) return 0;
  Term *known = holm_map_get(meanings->by_attrs, attrs);
  if (known) return *known;
  known = HOLM_NEW(meanings->arena, Term, 1);
  if (!meanings->significance)
    meanings->significance =
        holm_significance_create(holm_op_context(op), meanings->arena);
  const HolmAttr *significant =
      holm_significant_attrs(meanings->significance, attrs);
  for (size_t i = 0; i < holm_dict_size(significant); i++) {
    HolmNamedAttr entry = holm_dict_entry(significant, i);
    if (meanings->ignores_shapes && holds_shapes(entry.value)) continue;
    if (matters(meanings->arena, entry))
      *known += term_mix(term_of(entry.name), term_of(entry.value));
  }
  holm_map_set(meanings->by_attrs, attrs, known);
  return *known;
}

Kind kind_work_out(Meanings *meanings, const HolmOp *op) {
  const Meaning *meaning = meaning_of(meanings, op);
  return (Kind){holm_op_name(op).data, holm_op_attrs(op), meaning,
                term_mix(meaning->name, meaning_of_attrs(meanings, op)),
                holm_may_call(op)};
}
