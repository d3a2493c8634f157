#include "core/text/names.h"

#include "core/ir/handles.h"
#include "core/ir/prefetch.h"
#include "core/support/decimal.h"
#include "core/support/hash.h"
#include "holm/strings.h"

enum { LONGEST_HOOK_NAME = 64, NUM_RECENT_STEMS = 16 };

// The start of a name. A definition may give results a stem of their own. Where
// that is taken, `_N` is added, with N from one counter for all stems.
typedef struct Stem {
  HolmStr text;  // Padded, and as it is before a number, as in `%cst_`.
  const HolmAttr *name;
  uint32_t index;
  bool is_taken;
  const struct Stem *outer;  // In a fork: the same stem, if it came before.
  // A stem such as `space_1` could collide with `space` and a suffix.
  struct Stem *base;
  size_t suffix_of_base;
  struct Stem *first_lookalike;
  struct Stem *next_lookalike;
} Stem;

// The indices of the stems that are always there.
enum { UNNAMED, NUMBERED, ARGUMENT };

typedef struct Name {
  uint32_t number;  // 0 if it has none, or else its number plus one.
  uint32_t stem : 31;
  uint32_t is_shared : 1;  // By a group of several results.
} Name;

typedef struct BlockName {
  size_t number;
  HOLM_LIST(size_t) predecessors;
} BlockName;

// The counters as they stood outside a region that is entered.
typedef struct Mark {
  uint32_t next_number;
  uint32_t next_arg;
  size_t num_suffixes;
  size_t num_taken;
} Mark;

struct HolmNames {
  HolmArena *arena;
  HolmContext *context;
  // A fork has only what it adds. Its stems and suffixes count on from these.
  const HolmNames *outer;
  size_t num_outer_stems;
  size_t num_outer_suffixes;
  const HolmOp *root;
  bool is_generic;
  bool has_named_all;
  HOLM_LIST(Mark) marks;
  HolmTable *values;
  HolmMap *blocks;  // Only of regions that have several.
  HolmMap *stems_by_name;
  Stem *recent_stems[NUM_RECENT_STEMS];
  HOLM_LIST(Stem *) stems;
  uint32_t next_number;
  uint32_t next_arg;
  HOLM_LIST(uint32_t) suffix_owners;  // The index of a stem, by suffix.
  HOLM_LIST(Stem *) taken;
};

static inline Name *name_of(HolmNames *names, const HolmValue *value) {
  return holm_table_at_sized(names->values, HOLM_ID_VALUE, value->id,
                             sizeof(Name));
}

static Stem *add_stem(HolmNames *names, const char *text) {
  Stem *stem = HOLM_NEW(names->arena, Stem, 1);
  stem->text = holm_text_str(holm_text_pad(names->arena, holm_str(text)));
  stem->index = (uint32_t)(names->num_outer_stems + names->stems.size);
  HOLM_PUSH(names->arena, &names->stems, stem);
  return stem;
}

// Returns the stem for `name`, a string attribute.
static Stem *find_stem(HolmNames *names, const HolmAttr *name) {
  Stem *stem = holm_map_get(names->stems_by_name, name);
  if (stem) return stem;

  const char *text = holm_attr_as_str(name).data;
  stem = add_stem(names, holm_arena_format(names->arena, "%%%s_", text));
  stem->name = name;
  if (names->outer)
    stem->outer = holm_map_get(names->outer->stems_by_name, name);
  holm_map_set(names->stems_by_name, name, stem);
  const char *underscore = strrchr(text, '_');
  int64_t suffix = 0;
  if (underscore && holm_str_to_int(holm_str(underscore + 1), &suffix)) {
    HolmStr base = holm_str_between(text, underscore);
    stem->base = find_stem(names, holm_attr_string(names->context, base));
    stem->suffix_of_base = (size_t)suffix;
    stem->next_lookalike = stem->base->first_lookalike;
    stem->base->first_lookalike = stem;
  }
  return stem;
}

static size_t num_suffixes(const HolmNames *names) {
  return names->num_outer_suffixes + names->suffix_owners.size;
}

static bool has_suffix(const HolmNames *names, const Stem *stem,
                       size_t suffix) {
  if (suffix < names->num_outer_suffixes)
    return stem->outer && has_suffix(names->outer, stem->outer, suffix);
  return suffix < num_suffixes(names) &&
         names->suffix_owners.data[suffix - names->num_outer_suffixes] ==
             stem->index;
}

static bool is_free(const HolmNames *names, const Stem *stem) {
  return !stem->is_taken && !(stem->outer && stem->outer->is_taken) &&
         !(stem->base && has_suffix(names, stem->base, stem->suffix_of_base));
}

static bool suffix_is_free(const Stem *stem, size_t suffix) {
  for (; stem; stem = stem->outer) {
    for (const Stem *other = stem->first_lookalike; other;
         other = other->next_lookalike) {
      if (other->is_taken && other->suffix_of_base == suffix) return false;
    }
  }
  return true;
}

static Name take_name(HolmNames *names, const HolmAttr *text) {
  Stem **recent =
      &names->recent_stems[holm_hash_slot(text, NULL, NUM_RECENT_STEMS)];
  if (!*recent || (*recent)->name != text) *recent = find_stem(names, text);
  Stem *stem = *recent;
  if (is_free(names, stem)) {
    stem->is_taken = true;
    HOLM_PUSH(names->arena, &names->taken, stem);
    return (Name){.stem = stem->index};
  }
  do {
    HOLM_PUSH(names->arena, &names->suffix_owners, stem->index);
  } while (!suffix_is_free(stem, num_suffixes(names) - 1));
  return (Name){.number = (uint32_t)num_suffixes(names), .stem = stem->index};
}

static Name take_number(HolmNames *names) {
  return (Name){.number = ++names->next_number, .stem = NUMBERED};
}

static inline void name_group(HolmNames *names, const HolmOp *op,
                              HolmSpan group, Name name) {
  name.is_shared = group.count > 1;
  for (size_t i = 0; i < group.count; i++)
    *name_of(names, holm_op_result_at(op, group.start + i)) = name;
}

static Name name_from_hook(HolmNames *names, const HolmOp *op) {
  char text[LONGEST_HOOK_NAME] = "";
  HOLM_AT(op->info)->hooks.name_results(op, text, sizeof text);
  if (!text[0]) return take_number(names);
  return take_name(names, holm_attr_string(names->context, holm_str(text)));
}

// Whether each of the op's groups of results has a name of its own.
static bool has_group_names(const HolmNames *names, const HolmOp *op) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  return info->result_names.size && !info->hooks.name_results &&
         !names->is_generic;
}

static void name_groups(HolmNames *names, const HolmOp *op) {
  HolmAttrList group_names = HOLM_AT(op->info)->result_names;
  for (size_t i = 0; i < group_names.size; i++) {
    HolmSpan group = holm_op_result_group(op, i);
    if (group.count)
      name_group(names, op, group, take_name(names, group_names.data[i]));
  }
}

static inline void name_results(HolmNames *names, const HolmOp *op) {
  if (!op->num_results) return;
  if (has_group_names(names, op)) {
    name_groups(names, op);
    return;
  }
  bool has_hook = HOLM_AT(op->info)->hooks.name_results && !names->is_generic;
  name_group(names, op, (HolmSpan){0, op->num_results},
             has_hook ? name_from_hook(names, op) : take_number(names));
}

// The results that share their name with the one at `index`.
static HolmSpan group_around(const HolmNames *names, const HolmOp *op,
                             size_t index) {
  if (!has_group_names(names, op)) return (HolmSpan){0, op->num_results};
  for (size_t i = 0;; i++) {
    HolmSpan group = holm_op_result_group(op, i);
    if (index < group.start + group.count) return group;
  }
}

static void name_blocks(HolmNames *names, const HolmRegion *region) {
  size_t number = 0;
  HOLM_FOR_BLOCKS (block, region) {
    BlockName *name = HOLM_NEW(names->arena, BlockName, 1);
    name->number = number++;
    holm_map_set(names->blocks, block, name);
  }
  number = 0;
  HOLM_FOR_BLOCKS (block, region) {
    const HolmOp *last = HOLM_AT(block->last);
    size_t count = last ? holm_op_num_successors(last) : 0;
    for (size_t i = 0; i < count; i++) {
      BlockName *target =
          holm_map_get(names->blocks, holm_op_successor(last, i));
      if (target) HOLM_PUSH(names->arena, &target->predecessors, number);
    }
    number++;
  }
}

static void name_region(HolmNames *names, const HolmRegion *region) {
  if (holm_region_has_many_blocks(region)) name_blocks(names, region);
  HOLM_FOR_CHAIN (block, region->first) {
    for (size_t i = 0; i < block->num_args; i++) {
      *name_of(names, holm_block_arg_at(block, i)) =
          block == HOLM_AT(region->first)
              ? (Name){.number = ++names->next_arg, .stem = ARGUMENT}
              : take_number(names);
    }
    HOLM_FOR_CHAIN (op, block->first) {
      holm_op_prefetch_in_block(op);
      name_results(names, op);
    }
  }
}

// MLIR numbers the last of several regions first, so Holm does too.
static void name_all_regions(HolmNames *names) {
  const HolmOp *root = names->root;
  HOLM_LIST(const HolmRegion *) pending = {0};
  for (size_t i = 0; i < root->num_regions; i++)
    HOLM_PUSH(names->arena, &pending, holm_op_regions(root)[i]);
  while (pending.size) {
    const HolmRegion *region = HOLM_POP(&pending);
    name_region(names, region);
    HOLM_FOR_BLOCKS (block, region) {
      HOLM_FOR_CHAIN (op, block->first) {
        for (size_t i = 0; i < op->num_regions; i++)
          HOLM_PUSH(names->arena, &pending, holm_op_regions(op)[i]);
      }
    }
  }
}

HolmNames *holm_names_create(HolmArena *arena, const HolmOp *root,
                             bool is_generic) {
  HolmNames *names = HOLM_NEW(arena, HolmNames, 1);
  names->arena = arena;
  names->context = holm_heap_owner(root);
  names->root = root;
  names->is_generic = is_generic;
  names->values = holm_table_create(arena, sizeof(Name));
  names->blocks = holm_map_create(arena);
  names->stems_by_name = holm_map_create(arena);
  add_stem(names, "%outside_");
  add_stem(names, "%");
  add_stem(names, "%arg");
  name_results(names, root);
  return names;
}

HolmNames *holm_names_fork(HolmArena *arena, const HolmNames *outer) {
  HolmNames *names = HOLM_NEW(arena, HolmNames, 1);
  *names = (HolmNames){
      .arena = arena,
      .context = outer->context,
      .outer = outer,
      .num_outer_stems = outer->stems.size,
      .num_outer_suffixes = outer->suffix_owners.size,
      .is_generic = outer->is_generic,
      .has_named_all = outer->has_named_all,
      .values = holm_table_view(arena, outer->values),
      .blocks = holm_map_create(arena),
      .stems_by_name = holm_map_create(arena),
      .next_number = outer->next_number,
      .next_arg = outer->next_arg,
  };
  return names;
}

void holm_names_enter(HolmNames *names, const HolmRegion *region) {
  Mark mark = {names->next_number, names->next_arg, names->suffix_owners.size,
               names->taken.size};
  HOLM_PUSH(names->arena, &names->marks, mark);
  if (!names->is_generic) {
    name_region(names, region);
  } else if (!names->has_named_all) {
    name_all_regions(names);
    names->has_named_all = true;
  }
}

void holm_names_leave(HolmNames *names) {
  Mark mark = HOLM_POP(&names->marks);
  names->next_number = mark.next_number;
  names->next_arg = mark.next_arg;
  names->suffix_owners.size = mark.num_suffixes;
  while (names->taken.size > mark.num_taken)
    HOLM_POP(&names->taken)->is_taken = false;
}

void holm_names_preview_args(HolmNames *names, const HolmOp *op) {
  for (size_t i = 0; i < op->num_regions; i++) {
    const HolmBlock *entry = HOLM_AT(holm_op_regions(op)[i]->first);
    for (uint32_t j = 0; entry && j < entry->num_args; j++)
      *name_of(names, holm_block_arg_at(entry, j)) =
          (Name){.number = names->next_arg + j + 1, .stem = ARGUMENT};
  }
}

static inline const Stem *stem_at(const HolmNames *names, size_t index) {
  return index < names->num_outer_stems
             ? names->outer->stems.data[index]
             : names->stems.data[index - names->num_outer_stems];
}

static inline void put_name(HolmPrinter *printer, Name name) {
  HolmStr stem = stem_at(printer->names, name.stem)->text;
  char *out = holm_output_room(printer, stem.size + HOLM_NUMBER_TEXT_SIZE);
  memcpy(out, stem.data, HOLM_TEXT_PADDING);
  if (stem.size > HOLM_TEXT_PADDING) memcpy(out, stem.data, stem.size);
  out += stem.size;
  printer->at =
      name.number ? holm_write_unsigned(out, name.number - 1) : out - 1;
}

static inline void put_value(HolmPrinter *printer, const HolmValue *value) {
  Name name = value ? *name_of(printer->names, value) : (Name){0};
  put_name(printer, name);
  if (!name.is_shared) return;
  HolmSpan group =
      group_around(printer->names, holm_value_op(value), value->index);
  holm_put(printer, "#");
  holm_put_unsigned(printer, value->index - group.start);
}

void holm_print_value(HolmPrinter *printer, const HolmValue *value) {
  HOLM_CHECK_HANDLE(value);
  put_value(printer, value);
}

void holm_print_operands(HolmPrinter *printer, const HolmOp *op, size_t begin,
                         size_t end) {
  HOLM_CHECK_HANDLE(op);
  for (size_t i = begin; i < end; i++) {
    if (i > begin) holm_put(printer, ", ");
    put_value(printer, holm_op_operand_at(op, i));
  }
}

void holm_print_result_names(HolmPrinter *printer, const HolmOp *op) {
  if (!op->num_results) return;
  for (size_t i = 0; i < op->num_results;) {
    if (i) holm_put(printer, ", ");
    Name name = *name_of(printer->names, holm_op_result_at(op, i));
    put_name(printer, name);
    size_t count =
        name.is_shared ? group_around(printer->names, op, i).count : 1;
    i += count;
    if (count == 1) continue;
    holm_put(printer, ":");
    holm_put_unsigned(printer, count);
  }
  holm_put(printer, " = ");
}

static const BlockName *block_name(const HolmNames *names,
                                   const HolmBlock *block) {
  const BlockName *name = holm_map_get(names->blocks, block);
  return name || !names->outer ? name : block_name(names->outer, block);
}

static void print_label(HolmPrinter *printer, size_t number) {
  holm_put(printer, "^bb");
  holm_put_unsigned(printer, number);
}

void holm_print_successor(HolmPrinter *printer, const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  const BlockName *name = block_name(printer->names, block);
  print_label(printer, name ? name->number : 0);
}

void holm_print_predecessors(HolmPrinter *printer, const HolmBlock *block) {
  if (holm_block_is_entry(block)) return;
  const BlockName *name = block_name(printer->names, block);
  size_t count = name->predecessors.size;
  holm_put(printer, "  // ");
  if (count > 1) {
    holm_put_unsigned(printer, count);
    holm_put(printer, " preds: ");
  } else {
    holm_put(printer, count ? "pred: " : "no predecessors");
  }
  for (size_t i = 0; i < count; i++) {
    if (i) holm_put(printer, ", ");
    print_label(printer, name->predecessors.data[i]);
  }
}
