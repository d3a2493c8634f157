#include "core/verify/definition.h"

#include "core/ir/node.h"
#include "core/support/hash.h"
#include "holm/strings.h"
#include "holm/symbol.h"
#include "holm/text.h"

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

// The part of `kind` between `prefix` and the closing bracket.
static HolmStr argument_of(HolmStr kind, const char *prefix) {
  HolmStr argument = holm_str_skip(kind, strlen(prefix));
  argument.size--;
  return argument;
}

static bool is_one_of(HolmStr text, HolmStr choices) {
  while (choices.size) {
    if (holm_str_equal(holm_str_take_until(&choices, '|'), text)) return true;
  }
  return false;
}

static bool has_kind(const HolmAttr *attr, HolmStr kind) {
  if (holm_str_is(kind, "any")) return true;
  const HolmType *type = holm_attr_type(attr);
  switch (holm_attr_kind(attr)) {
    case HOLM_ATTR_UNIT:
      return holm_str_is(kind, "unit");
    case HOLM_ATTR_INTEGER:
      if (holm_type_is_integer(type, 1)) return holm_str_is(kind, "bool");
      return holm_str_is(kind, holm_type_text(type));
    case HOLM_ATTR_FLOAT:
      return holm_str_is(kind, holm_type_text(type));
    case HOLM_ATTR_STRING:
      return holm_str_is(kind, "string") ||
             (holm_str_starts_with(kind, "string(") &&
              is_one_of(holm_attr_as_str(attr), argument_of(kind, "string(")));
    case HOLM_ATTR_TYPE:
      return holm_str_is(kind, "type");
    case HOLM_ATTR_DICT:
      return holm_str_is(kind, "dictionary");
    case HOLM_ATTR_SYMBOL:
      return holm_str_is(kind, "symbol") || (holm_str_is(kind, "flat_symbol") &&
                                             holm_attr_items(attr).size == 1);
    case HOLM_ATTR_DENSE_ARRAY:
      return holm_str_is(kind, "dense_array");
    case HOLM_ATTR_ARRAY: {
      if (!holm_str_starts_with(kind, "array<")) return false;
      HolmAttrList items = holm_attr_items(attr);
      for (size_t i = 0; i < items.size; i++) {
        if (!has_kind(items.data[i], argument_of(kind, "array<"))) return false;
      }
      return true;
    }
    default:
      if (holm_str_starts_with(kind, "#"))
        return holm_str_equal(holm_attr_name(attr), holm_str_skip(kind, 1));
      return holm_str_is(kind, "elements") && type &&
             holm_type_element(type) != type;
  }
}

static bool verify_attr(const HolmOp *op, const HolmAttrRule *rule) {
  const HolmAttr *attr = holm_dict_find(HOLM_AT(op->attrs), rule->name);
  if (attr ? has_kind(attr, rule->kind) : !rule->is_required) return true;
  HolmStr name = holm_attr_as_str(rule->name);
  if (!attr) {
    return holm_op_error(op, "needs the attribute '%s', of kind %.*s",
                         name.data, HOLM_STR_ARG(rule->kind));
  }
  return holm_op_error(
      op, "needs its attribute '%s' to be of kind %.*s, not %.80s", name.data,
      HOLM_STR_ARG(rule->kind), holm_attr_text(attr));
}

static bool verify_symbol(const HolmOp *op) {
  // No reference could name it, and a custom form would drop the type.
  if (holm_attr_type(holm_symbol_name(op)))
    return holm_op_error(op, "takes no type on its name");
  const HolmAttr *visibility = holm_op_attr(op, HOLM_SYMBOL_VISIBILITY);
  return !visibility ||
         is_one_of(holm_attr_as_str(visibility),
                   holm_str("public|private|nested")) ||
         holm_op_error(
             op, "must be \"public\", \"private\" or \"nested\", not %.80s",
             holm_attr_text(visibility));
}

static bool verify_attrs(const HolmOp *op) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  for (size_t i = 0; i < info->attr_rules.size; i++) {
    if (!verify_attr(op, &info->attr_rules.data[i])) return false;
  }
  return !(info->traits & HOLM_TRAIT_SYMBOL) || verify_symbol(op);
}

static bool verify_count(const HolmOp *op, const HolmGroups *groups,
                         size_t count, const char *what) {
  size_t fixed = groups->list.size - groups->num_variadic;
  if (groups->num_variadic ? count < fixed : count != fixed) {
    return holm_op_error(op, "needs %s%zu %s%s, but has %zu",
                         groups->num_variadic ? "at least " : "", fixed, what,
                         plural(fixed), count);
  }
  return true;
}

static bool verify_segments(const HolmOp *op, const HolmGroups *groups,
                            size_t count, const char *attr_name) {
  const HolmAttr *sizes = holm_op_attr(op, attr_name);
  bool fits = holm_type_is_integer(holm_attr_type(sizes), 32) &&
              holm_attr_num_elements(sizes) == groups->list.size;
  size_t total = 0;
  for (size_t i = 0; fits && i < groups->list.size; i++) {
    int64_t size = holm_attr_int_at(sizes, i);
    fits = groups->list.data[i].is_variadic ? size >= 0 : size == 1;
    total += (size_t)size;
  }
  return (fits && total == count) ||
         holm_op_error(op,
                       "needs '%s' to be an array<i32> with the sizes of its "
                       "%zu groups, which add up to %zu",
                       attr_name, groups->list.size, count);
}

// A result that is in no group would have no name in text.
static bool verify_equal_result_groups(const HolmOp *op) {
  const HolmGroups *groups = &HOLM_AT(op->info)->results;
  size_t fixed = groups->list.size - groups->num_variadic;
  return groups->num_variadic < 2 ||
         (op->num_results - fixed) % groups->num_variadic == 0 ||
         holm_op_error(op,
                       "cannot divide %zu results among %zu groups of one size",
                       op->num_results - fixed, (size_t)groups->num_variadic);
}

static bool verify_values(const HolmOp *op) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  return verify_count(op, &info->operands, op->num_operands, "operand") &&
         verify_count(op, &info->results, op->num_results, "result") &&
         (!(info->traits & HOLM_TRAIT_OPERAND_SEGMENTS) ||
          verify_segments(op, &info->operands, op->num_operands,
                          HOLM_OPERAND_SEGMENTS)) &&
         (info->traits & HOLM_TRAIT_RESULT_SEGMENTS
              ? verify_segments(op, &info->results, op->num_results,
                                HOLM_RESULT_SEGMENTS)
              : verify_equal_result_groups(op));
}

static bool verify_region(const HolmOp *op, size_t index) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  size_t last_group = info->regions.list.size - 1;
  HolmGroup group =
      info->regions.list.data[index < last_group ? index : last_group];
  const HolmBlock *entry = HOLM_AT(holm_op_regions(op)[index]->first);

  if (info->traits & HOLM_TRAIT_SINGLE_BLOCK &&
      (entry ? HOLM_AT(entry->next) != NULL : !group.may_be_empty)) {
    return holm_op_error(op, "needs exactly one block in region #%zu ('%.*s')",
                         index, HOLM_STR_ARG(group.name));
  }
  if (info->traits & HOLM_TRAIT_NO_REGION_ARGS && entry && entry->num_args) {
    return holm_op_error(op, "takes no arguments in region #%zu ('%.*s')",
                         index, HOLM_STR_ARG(group.name));
  }
  if (info->traits & HOLM_TRAIT_NO_TERMINATOR) return true;
  for (const HolmBlock *block = entry; block; block = HOLM_AT(block->next)) {
    if (!HOLM_AT(block->first)) {
      return holm_op_error(op,
                           "has an empty block in region #%zu ('%.*s'), "
                           "which needs at least a terminator",
                           index, HOLM_STR_ARG(group.name));
    }
  }
  return true;
}

static bool may_sit_in(const HolmOp *op, const HolmOp *parent,
                       HolmKnownPairs *known) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  if (!info->parents.size) return true;
  if (!parent) return false;
  HolmOpPair *pair = &known->parents[holm_hash_slot(HOLM_AT(parent->info), info,
                                                    HOLM_NUM_KNOWN_PAIRS)];
  if (pair->outer == HOLM_AT(parent->info) && pair->inner == info) return true;
  if (!holm_op_may_sit_in(op, HOLM_AT(parent->info)->name)) return false;
  *pair = (HolmOpPair){HOLM_AT(parent->info), info};
  return true;
}

static bool may_end_in(const HolmOpInfo *info, const HolmOp *last,
                       HolmKnownPairs *known) {
  if (!info->terminator) return true;
  HolmOpPair *pair =
      &known->terminators[holm_hash_slot(info, NULL, HOLM_NUM_KNOWN_PAIRS)];
  if (pair->outer == info && pair->inner == HOLM_AT(last->info)) return true;
  if (!holm_op_is(last, info->terminator)) return false;
  *pair = (HolmOpPair){info, HOLM_AT(last->info)};
  return true;
}

static bool verify_place(const HolmOp *op, HolmKnownPairs *known) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  const HolmBlock *block = HOLM_AT(op->block);
  const HolmOp *parent = block ? holm_block_owner(block) : NULL;
  if (!may_sit_in(op, parent, known)) {
    return holm_op_error(op, "must sit directly in: %.*s",
                         HOLM_STR_ARG(info->parents));
  }
  if (info->traits & HOLM_TRAIT_TERMINATOR && HOLM_AT(op->next))
    return holm_op_error(op, "must be the last op of its block");
  if (info->traits & HOLM_TRAIT_SYMBOL && holm_symbol_name(op) && parent &&
      HOLM_AT(parent->info)->is_defined &&
      !(holm_op_traits(parent) & HOLM_TRAIT_SYMBOL_TABLE))
    return holm_op_error(
        op, "must sit directly in a symbol table, such as a module");
  return true;
}

bool holm_verify_shape(const HolmOp *op) {
  return verify_attrs(op) && verify_values(op) &&
         verify_count(op, &HOLM_AT(op->info)->regions, op->num_regions,
                      "region");
}

bool holm_verify_structure(const HolmOp *op, HolmKnownPairs *known) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  if ((op->has_successors || info->num_successors) &&
      holm_op_num_successors(op) != info->num_successors) {
    return holm_op_error(op, "needs %u successor%s, but has %zu",
                         info->num_successors, plural(info->num_successors),
                         holm_op_num_successors(op));
  }
  for (size_t i = 0; i < op->num_regions; i++) {
    if (!verify_region(op, i)) return false;
  }
  return verify_place(op, known);
}

static bool verify_block_end(const HolmOp *op, const HolmBlock *block,
                             HolmKnownPairs *known) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  const HolmOp *last = HOLM_AT(block->last);
  // An op without a definition might be a terminator, or might need none.
  bool is_only_block = !holm_region_has_many_blocks(HOLM_AT(block->region));
  if (is_only_block &&
      (!info->is_defined || info->traits & HOLM_TRAIT_NO_TERMINATOR))
    return true;
  if (!last) return holm_op_error(op, "has a block without a terminator");
  if (HOLM_AT(last->info)->is_defined &&
      !(holm_op_traits(last) & HOLM_TRAIT_TERMINATOR))
    return holm_op_error(last, "ends a block, but is not a terminator");
  return may_end_in(info, last, known) ||
         holm_op_error(op, "needs its blocks to end in '%s', not '%s'",
                       info->terminator, HOLM_AT(last->info)->name.data);
}

bool holm_verify_terminators(const HolmOp *op, HolmKnownPairs *known) {
  for (size_t i = 0; i < op->num_regions; i++) {
    HOLM_FOR_CHAIN (block, holm_op_regions(op)[i]->first) {
      if (!verify_block_end(op, block, known)) return false;
    }
  }
  return true;
}
