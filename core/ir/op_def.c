// Reads the word lists of a HolmOpDef, and answers questions from them.

#include "holm/strings.h"

#include "core/ir/handles.h"

static HolmGroups read_groups(HolmArena *arena, const char *text) {
  HolmGroups groups = {0};
  HolmStr rest = holm_str_or_empty(text);
  for (HolmStr word; holm_str_take_word(&rest, &word);) {
    bool is_variadic = holm_str_ends_with(word, "*");
    bool may_be_empty = holm_str_ends_with(word, "?");
    word.size -= is_variadic || may_be_empty;
    groups.num_variadic += is_variadic;
    HOLM_PUSH(arena, &groups.list,
              (HolmGroup){word, is_variadic, may_be_empty});
  }
  return groups;
}

static const HolmAttr *read_default(HolmContext *context, HolmStr kind,
                                    HolmStr text) {
  if (holm_str_is(kind, "bool"))
    return holm_attr_bool(context, holm_str_is(text, "true"));
  const HolmAttr *string = holm_attr_string(context, text);
  if (!holm_str_starts_with(kind, "#")) return string;
  return holm_attr_dialect(context, holm_str_skip(kind, 1),
                           (HolmAttrList){&string, 1, 0}, NULL);
}

static void add_attr_rule(HolmOpInfo *info, HolmStr word) {
  HolmContext *context = info->context;
  bool has_default = memchr(word.data, '=', word.size) != NULL;
  HolmStr name = holm_str_take_until(&word, ':');
  bool is_optional = holm_str_ends_with(name, "?");
  name.size -= is_optional;

  HolmAttrRule rule = {.name = holm_attr_string(context, name),
                       .kind = holm_str_take_until(&word, '='),
                       .is_required = !is_optional};
  if (has_default) {
    rule.default_value = read_default(context, rule.kind, word);
    info->has_default_attrs = true;
  }
  HOLM_PUSH(context->arena, &info->attr_rules, rule);
  info->inherent = holm_dict_with(info->inherent, name, rule.name);
}

static HolmAction read_action(HolmStr word) {
  static const char *const ACTIONS[] = {"read", "write", "allocate", "free"};
  size_t action = 0;
  while (action < HOLM_COUNT(ACTIONS) && !holm_str_is(word, ACTIONS[action]))
    action++;
  HOLM_CHECK(action < HOLM_COUNT(ACTIONS), "an op declares an unknown action");
  return (HolmAction)action;
}

static HolmEffect read_effect(const HolmOpInfo *info, HolmStr word) {
  HolmEffect effect = {.action = read_action(holm_str_take_until(&word, ':'))};
  effect.resource = holm_str_take_until(&word, ':');
  if (!word.size) return effect;

  bool on_operand = holm_str_starts_with(word, "operand");
  const char *target = on_operand ? "operand" : "result";
  const HolmGroups *groups = on_operand ? &info->operands : &info->results;
  int64_t group = 0;
  HOLM_CHECK(holm_str_starts_with(word, target) &&
                 holm_str_to_int(holm_str_skip(word, strlen(target)), &group) &&
                 (size_t)group < groups->list.size,
             "an op declares an effect on a group that it lacks");
  effect.target = on_operand ? HOLM_TARGET_OPERAND : HOLM_TARGET_RESULT;
  effect.group = (size_t)group;
  return effect;
}

static HolmEffectList read_effects(const HolmOpInfo *info, const char *text) {
  HOLM_LIST(HolmEffect) effects = {0};
  HolmStr rest = holm_str_or_empty(text);
  for (HolmStr word; holm_str_take_word(&rest, &word);) {
    if (!holm_str_is(word, "none"))
      HOLM_PUSH(info->context->arena, &effects, read_effect(info, word));
  }
  return (HolmEffectList){effects.data, effects.size, text != NULL};
}

void holm_op_info_define(HolmOpInfo *info, const HolmOpDef *def) {
  HolmArena *arena = info->context->arena;
  info->is_defined = true;
  info->traits = def->traits;
  info->num_successors = def->num_successors;
  info->operands = read_groups(arena, def->operands);
  info->results = read_groups(arena, def->results);
  info->regions = read_groups(arena, def->regions);
  info->effects = read_effects(info, def->effects);
  info->parents = holm_str_or_empty(def->parents);
  info->terminator = def->terminator;

  HolmStr word;
  HolmStr rest = holm_str_or_empty(def->attributes);
  while (holm_str_take_word(&rest, &word)) add_attr_rule(info, word);
  if (def->traits & HOLM_TRAIT_OPERAND_SEGMENTS)
    add_attr_rule(info, holm_str(HOLM_OPERAND_SEGMENTS ":dense_array"));
  if (def->traits & HOLM_TRAIT_RESULT_SEGMENTS)
    add_attr_rule(info, holm_str(HOLM_RESULT_SEGMENTS ":dense_array"));

  rest = holm_str_or_empty(def->result_names);
  while (holm_str_take_word(&rest, &word))
    HOLM_PUSH(arena, &info->result_names,
              holm_attr_string(info->context, word));
  HOLM_CHECK(!info->result_names.size ||
                 info->result_names.size == info->results.list.size,
             "an op must name all of its result groups or none");
}

static inline HolmSpan span_of(const char *function, const HolmGroups *groups,
                               size_t group, size_t count,
                               const HolmAttr *segments) {
  HOLM_CHECK_IN(function, group < groups->list.size,
                "the op has no such group");
  if (!segments && !groups->num_variadic) return (HolmSpan){group, 1};
  // Without segment sizes, the variadic groups are all of one size.
  size_t variadic_size = count - (groups->list.size - groups->num_variadic);
  if (groups->num_variadic > 1) variadic_size /= groups->num_variadic;

  HolmStr sizes = segments ? holm_attr_bytes(segments) : holm_str("");
  // A splat, or the attribute of an op that does not verify, has fewer.
  bool is_listed = sizes.size == groups->list.size * sizeof(int32_t);
  HolmSpan span = {0, 0};
  for (size_t i = 0; i <= group; i++) {
    span.start += span.count;
    if (is_listed) {
      int32_t size = 0;
      memcpy(&size, sizes.data + i * sizeof size, sizeof size);
      span.count = (size_t)size;
    } else if (segments) {
      span.count = (size_t)holm_attr_int_at(segments, i);
    } else {
      span.count = groups->list.data[i].is_variadic ? variadic_size : 1;
    }
  }
  return span;
}

HolmSpan holm_op_operand_group(const HolmOp *op, size_t group) {
  HOLM_CHECK_HANDLE(op);
  bool has_segments = holm_op_traits(op) & HOLM_TRAIT_OPERAND_SEGMENTS;
  return span_of(__func__, &HOLM_AT(op->info)->operands, group,
                 op->num_operands,
                 has_segments ? holm_op_attr(op, HOLM_OPERAND_SEGMENTS) : NULL);
}

HolmSpan holm_op_result_group(const HolmOp *op, size_t group) {
  HOLM_CHECK_HANDLE(op);
  bool has_segments = holm_op_traits(op) & HOLM_TRAIT_RESULT_SEGMENTS;
  return span_of(__func__, &HOLM_AT(op->info)->results, group, op->num_results,
                 has_segments ? holm_op_attr(op, HOLM_RESULT_SEGMENTS) : NULL);
}

bool holm_op_is_defined(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return HOLM_AT(op->info)->is_defined;
}

bool holm_op_may_sit_in(const HolmOp *op, HolmStr parent) {
  HOLM_CHECK_HANDLE(op);
  return !HOLM_AT(op->info)->parents.size ||
         holm_words_contain(HOLM_AT(op->info)->parents, parent);
}

bool holm_op_has_trait(const HolmOp *op, HolmTrait trait) {
  HOLM_CHECK_HANDLE(op);
  return (holm_op_traits(op) & trait) != 0;
}

HolmEffectList holm_op_declared_effects(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return HOLM_AT(op->info)->effects;
}

bool holm_op_is_commutative(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  return op->num_operands == 2 && holm_op_traits(op) & HOLM_TRAIT_COMMUTATIVE;
}
