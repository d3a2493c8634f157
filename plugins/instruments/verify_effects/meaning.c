#include "plugins/instruments/verify_effects/meaning.h"

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/declared_effects.h"

static const struct {
  const char *op;
  Role role;
  const char *callees[2];
} ROLES[] = {
    {HOLM_TF_IDENTITY, ROLE_IDENTITY, {NULL}},
    {HOLM_TF_IDENTITY_N, ROLE_IDENTITY, {NULL}},
    {"tf.ToBool", ROLE_IDENTITY, {NULL}},
    {HOLM_TF_CAST, ROLE_CAST, {NULL}},
    {HOLM_TF_EXECUTOR_ISLAND, ROLE_WRAPPER, {NULL}},
    {HOLM_TF_DEVICE_LAUNCH, ROLE_WRAPPER, {NULL}},
    {HOLM_TF_DEVICE_CLUSTER, ROLE_WRAPPER, {NULL}},
    {HOLM_TFL_CONTROL_NODE, ROLE_WRAPPER, {NULL}},
    {HOLM_TFL_CUSTOM_TF, ROLE_WRAPPER, {NULL}},
    {HOLM_TF_EXECUTOR_GRAPH, ROLE_WRAPPER, {NULL}},
    {HOLM_TF_DEVICE_PARALLEL_EXECUTE, ROLE_PARALLEL, {NULL}},
    {HOLM_TF_DEVICE_REPLICATE, ROLE_REPLICATE, {NULL}},
    {HOLM_FUNC_CALL, ROLE_CALL, {"callee"}},
    {HOLM_TF_LEGACY_CALL, ROLE_CALL, {"f"}},
    {HOLM_TF_PARTITIONED_CALL, ROLE_CALL, {"f"}},
    {HOLM_TF_STATEFUL_PARTITIONED_CALL, ROLE_CALL, {"f"}},
    {HOLM_TF_DEVICE_CLUSTER_FUNC, ROLE_CALL, {"func"}},
    {HOLM_TF_DEVICE_LAUNCH_FUNC, ROLE_CALL, {"func"}},
    {HOLM_TFL_CALL_ONCE, ROLE_CALL, {"session_init_function"}},
    {HOLM_TF_IF, ROLE_BRANCH, {"then_branch", "else_branch"}},
    {HOLM_TF_CASE, ROLE_BRANCH, {"branches"}},
    {HOLM_TF_IF_REGION, ROLE_BRANCH, {NULL}},
    {HOLM_TF_CASE_REGION, ROLE_BRANCH, {NULL}},
    {HOLM_TFL_IF, ROLE_BRANCH, {NULL}},
    {HOLM_TF_WHILE, ROLE_LOOP, {"cond", "body"}},
    {HOLM_TF_WHILE_REGION, ROLE_LOOP, {NULL}},
    {HOLM_TFL_WHILE, ROLE_LOOP, {NULL}},
};

Meanings meanings_create(HolmArena *arena) {
  return (Meanings){.arena = arena,
                    .by_name = holm_map_create(arena),
                    .by_attrs = holm_map_create(arena),
                    .recent = HOLM_NEW(arena, Kind, 1 << RECENT_KIND_BITS)};
}

static Meaning find_meaning(const HolmOp *op) {
  Meaning meaning = {
      .name = term_of(holm_attr_string(holm_op_context(op), holm_op_name(op))),
      .is_commutative = holm_op_has_trait(op, HOLM_TRAIT_COMMUTATIVE)};
  meaning.is_pure = holm_declares_no_effects(holm_op_declared_effects(op)) &&
                    !holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE);
  if (holm_op_has_trait(op, HOLM_TRAIT_CONSTANT)) meaning.role = ROLE_CONSTANT;
  if (holm_str_is(holm_op_dialect(op), "tf_executor")) meaning.role = ROLE_NODE;
  for (size_t i = 0; i < HOLM_COUNT(ROLES); i++) {
    if (!holm_op_is(op, ROLES[i].op)) continue;
    meaning.role = ROLES[i].role;
    memcpy(meaning.callees, ROLES[i].callees, sizeof meaning.callees);
  }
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
