#include "core/text/names.h"

#include "core/support/decimal.h"
#include "core/support/strings.h"

enum { LONGEST_HOOK_NAME = 64 };

// A name that a definition gives to results. Where it is taken, `_N` is added,
// with N from one counter for all stems.
typedef struct Stem {
  HolmStr text;
  bool is_taken;
  // A stem such as `space_1` could collide with `space` and a suffix.
  struct Stem *base;
  size_t suffix_of_base;
  struct Stem *first_lookalike;
  struct Stem *next_lookalike;
} Stem;

typedef enum NameKind { UNNAMED, NUMBERED, ARGUMENT, FIRST_STEM } NameKind;

typedef struct Name {
  uint32_t kind;    // A NameKind, plus the position of a stem.
  uint32_t number;  // For a stem, 0 or its suffix plus one.
  uint32_t member;  // 0 if it is alone in its group, or its place plus one.
} Name;

typedef struct BlockName {
  size_t number;
  HOLM_LIST(size_t) predecessors;
} BlockName;

struct HolmNames {
  HolmArena *arena;
  HolmContext *context;
  bool is_generic;
  HolmTable *values;
  HolmMap *blocks;  // Only of regions that have several.
  HolmMap *stems_by_name;
  HOLM_LIST(Stem *) stems;
  uint32_t next_number;
  uint32_t next_arg;
  HOLM_LIST(Stem *) suffix_owners;  // Its size is the next suffix.
  HOLM_LIST(Stem *) taken;
};

static Name *name_of(HolmNames *names, const HolmValue *value) {
  return holm_table_at(names->values, HOLM_ID_VALUE, value->id);
}

// Returns the NameKind of the stem `name`, a string attribute.
static uint32_t find_stem(HolmNames *names, const HolmAttr *name) {
  uintptr_t known = (uintptr_t)holm_map_get(names->stems_by_name, name);
  if (known) return (uint32_t)known;

  Stem *stem = HOLM_NEW(names->arena, Stem, 1);
  stem->text = holm_attr_str(name);
  const char *underscore = strrchr(stem->text.data, '_');
  int64_t suffix = 0;
  if (underscore && holm_str_to_int(holm_str(underscore + 1), &suffix)) {
    HolmStr base = holm_str_between(stem->text.data, underscore);
    uint32_t kind = find_stem(names, holm_attr_string(names->context, base));
    stem->base = names->stems.data[kind - FIRST_STEM];
    stem->suffix_of_base = (size_t)suffix;
    stem->next_lookalike = stem->base->first_lookalike;
    stem->base->first_lookalike = stem;
  }
  uintptr_t kind = FIRST_STEM + names->stems.size;
  HOLM_PUSH(names->arena, &names->stems, stem);
  holm_map_set(names->stems_by_name, name, (void *)kind);
  return (uint32_t)kind;
}

static bool is_free(const HolmNames *names, const Stem *stem) {
  return !stem->is_taken &&
         !(stem->base && stem->suffix_of_base < names->suffix_owners.size &&
           names->suffix_owners.data[stem->suffix_of_base] == stem->base);
}

static bool suffix_is_free(const Stem *stem, size_t suffix) {
  for (const Stem *other = stem->first_lookalike; other;
       other = other->next_lookalike) {
    if (other->is_taken && other->suffix_of_base == suffix) return false;
  }
  return true;
}

static Name take_name(HolmNames *names, const HolmAttr *text) {
  Name name = {.kind = find_stem(names, text)};
  Stem *stem = names->stems.data[name.kind - FIRST_STEM];
  if (is_free(names, stem)) {
    stem->is_taken = true;
    HOLM_PUSH(names->arena, &names->taken, stem);
    return name;
  }
  do {
    HOLM_PUSH(names->arena, &names->suffix_owners, stem);
  } while (!suffix_is_free(stem, names->suffix_owners.size - 1));
  name.number = (uint32_t)names->suffix_owners.size;
  return name;
}

static Name take_number(HolmNames *names) {
  return (Name){NUMBERED, names->next_number++, 0};
}

static void name_group(HolmNames *names, const HolmOp *op, HolmSpan group,
                       Name name) {
  for (size_t i = 0; i < group.count; i++) {
    name.member = group.count > 1 ? (uint32_t)i + 1 : 0;
    *name_of(names, holm_op_result_at(op, group.start + i)) = name;
  }
}

static Name name_from_hook(HolmNames *names, const HolmOp *op) {
  char text[LONGEST_HOOK_NAME] = "";
  op->info->hooks.name_results(op, text, sizeof text);
  if (!text[0]) return take_number(names);
  return take_name(names, holm_attr_string(names->context, holm_str(text)));
}

static void name_results(HolmNames *names, const HolmOp *op) {
  if (!op->num_results) return;
  HolmSpan all = {0, op->num_results};
  HolmAttrList group_names = op->info->result_names;
  if (!names->is_generic && op->info->hooks.name_results) {
    name_group(names, op, all, name_from_hook(names, op));
  } else if (names->is_generic || !group_names.size) {
    name_group(names, op, all, take_number(names));
  } else {
    for (size_t i = 0; i < group_names.size; i++) {
      HolmSpan group = holm_op_result_group(op, i);
      if (group.count)
        name_group(names, op, group, take_name(names, group_names.data[i]));
    }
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
    size_t count = block->last ? holm_op_num_successors(block->last) : 0;
    for (size_t i = 0; i < count; i++) {
      BlockName *target =
          holm_map_get(names->blocks, holm_op_successor(block->last, i));
      if (target) HOLM_PUSH(names->arena, &target->predecessors, number);
    }
    number++;
  }
}

static void name_region(HolmNames *names, const HolmRegion *region) {
  if (region->first != region->last) name_blocks(names, region);
  for (const HolmBlock *block = region->first; block; block = block->next) {
    for (size_t i = 0; i < block->args.size; i++) {
      *name_of(names, block->args.data[i]) =
          block == region->first ? (Name){ARGUMENT, names->next_arg++, 0}
                                 : take_number(names);
    }
    for (const HolmOp *op = block->first; op; op = op->next)
      name_results(names, op);
  }
}

// MLIR numbers the last of several regions first, so Holm does too.
static void name_all_regions(HolmNames *names, const HolmOp *root) {
  HOLM_LIST(const HolmRegion *) pending = {0};
  for (size_t i = 0; i < root->num_regions; i++)
    HOLM_PUSH(names->arena, &pending, holm_op_regions(root)[i]);
  while (pending.size) {
    const HolmRegion *region = HOLM_POP(&pending);
    name_region(names, region);
    HOLM_FOR_BLOCKS (block, region) {
      for (const HolmOp *op = block->first; op; op = op->next) {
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
  names->context = root->info->context;
  names->is_generic = is_generic;
  names->values = holm_table_create(arena, sizeof(Name));
  names->blocks = holm_map_create(arena);
  names->stems_by_name = holm_map_create(arena);
  name_results(names, root);
  if (is_generic) name_all_regions(names, root);
  return names;
}

HolmNameMark holm_names_enter(HolmNames *names, const HolmRegion *region) {
  HolmNameMark mark = {names->next_number, names->next_arg,
                       names->suffix_owners.size, names->taken.size};
  if (!names->is_generic) name_region(names, region);
  return mark;
}

void holm_names_leave(HolmNames *names, HolmNameMark mark) {
  names->next_number = mark.next_number;
  names->next_arg = mark.next_arg;
  names->suffix_owners.size = mark.num_suffixes;
  while (names->taken.size > mark.num_taken)
    HOLM_POP(&names->taken)->is_taken = false;
}

void holm_names_preview_args(HolmNames *names, const HolmOp *op) {
  for (size_t i = 0; i < op->num_regions; i++) {
    const HolmBlock *entry = holm_op_regions(op)[i]->first;
    for (uint32_t j = 0; entry && j < entry->args.size; j++)
      *name_of(names, entry->args.data[j]) =
          (Name){ARGUMENT, names->next_arg + j, 0};
  }
}

static void print_group_name(HolmPrinter *printer, Name name) {
  if (name.kind == NUMBERED) {
    char *out = holm_output_room(printer, 1 + HOLM_NUMBER_TEXT_SIZE);
    *out = '%';
    printer->at = holm_write_unsigned(out + 1, name.number);
  } else if (name.kind == ARGUMENT) {
    holm_put(printer, "%arg");
    holm_put_unsigned(printer, name.number);
  } else if (name.kind == UNNAMED) {
    holm_put(printer, "%outside");
  } else {
    holm_put(printer, "%");
    holm_put_bytes(printer,
                   printer->names->stems.data[name.kind - FIRST_STEM]->text);
    if (!name.number) return;
    holm_put(printer, "_");
    holm_put_unsigned(printer, name.number - 1);
  }
}

void holm_print_value(HolmPrinter *printer, const HolmValue *value) {
  Name name = value ? *name_of(printer->names, value) : (Name){0};
  print_group_name(printer, name);
  if (!name.member) return;
  holm_put(printer, "#");
  holm_put_unsigned(printer, name.member - 1);
}

void holm_print_result_names(HolmPrinter *printer, const HolmOp *op) {
  for (size_t end = 0; end < op->num_results;) {
    size_t start = end++;
    while (end < op->num_results &&
           name_of(printer->names, holm_op_result_at(op, end))->member > 1)
      end++;
    if (start) holm_put(printer, ", ");
    print_group_name(printer,
                     *name_of(printer->names, holm_op_result_at(op, start)));
    if (end - start == 1) continue;
    holm_put(printer, ":");
    holm_put_unsigned(printer, end - start);
  }
  if (op->num_results) holm_put(printer, " = ");
}

static void print_label(HolmPrinter *printer, size_t number) {
  holm_put(printer, "^bb");
  holm_put_unsigned(printer, number);
}

void holm_print_successor(HolmPrinter *printer, const HolmBlock *block) {
  const BlockName *name = holm_map_get(printer->names->blocks, block);
  print_label(printer, name ? name->number : 0);
}

void holm_print_predecessors(HolmPrinter *printer, const HolmBlock *block) {
  if (block == block->region->first) return;
  const BlockName *name = holm_map_get(printer->names->blocks, block);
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
