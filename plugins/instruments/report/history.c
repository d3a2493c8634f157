// A line is recognized by the op that it shows, wherever that has moved, or
// else by its pattern. A value is recognized by the line that defines it, or
// else by one that uses it.

#include "plugins/instruments/report/history.h"

#include "holm/sdk/hash.h"
#include "holm/sdk/text_buffer.h"
#include "plugins/instruments/report/align.h"

struct History {
  Listing *latest;
  HolmArena *previous_arena;
  HolmTable *line_numbers;  // For each op, its line in `latest`, from 1.
};

typedef HOLM_LIST(size_t) IndexList;

// ## Recognizing lines

// The lines that are not taken, and their patterns.
static KeyList free_patterns(HolmArena *arena, const Listing *listing,
                             const bool *is_taken, IndexList *indices) {
  KeyList patterns = {0};
  for (size_t i = 0; i < listing->lines.size; i++) {
    if (is_taken[i]) continue;
    HOLM_PUSH(arena, &patterns, listing->lines.data[i].pattern);
    HOLM_PUSH(arena, indices, i);
  }
  return patterns;
}

// Returns, for each line of `after`, the line that it was, or NULL.
static const Line **recognize_lines(const History *history,
                                    const Listing *after) {
  HolmArena *arena = after->arena;
  const Listing *before = history->latest;
  const Line **sources = HOLM_NEW(arena, const Line *, after->lines.size);
  bool *is_claimed = HOLM_NEW(arena, bool, before->lines.size);
  bool *is_known = HOLM_NEW(arena, bool, after->lines.size);
  for (size_t i = 0; i < after->lines.size; i++) {
    const HolmOp *op = after->lines.data[i].op;
    size_t number =
        op ? *(size_t *)holm_table_op(history->line_numbers, op) : 0;
    if (!number) continue;
    sources[i] = &before->lines.data[number - 1];
    is_known[i] = is_claimed[number - 1] = true;
  }

  IndexList unclaimed = {0};
  IndexList unknown = {0};
  const size_t *partners =
      align(arena, free_patterns(arena, before, is_claimed, &unclaimed),
            free_patterns(arena, after, is_known, &unknown));
  for (size_t i = 0; i < unknown.size && unclaimed.size; i++) {
    if (partners[i] == ALIGN_NONE) continue;
    sources[unknown.data[i]] = &before->lines.data[unclaimed.data[partners[i]]];
  }
  return sources;
}

static HolmTable *number_lines(const Listing *listing) {
  HolmTable *numbers = holm_table_create(listing->arena, sizeof(size_t));
  for (size_t i = 0; i < listing->lines.size; i++) {
    const HolmOp *op = listing->lines.data[i].op;
    if (op) *(size_t *)holm_table_op(numbers, op) = i + 1;
  }
  return numbers;
}

// ## Recognizing values

static void make_twins(Value *before, Value *after) {
  // What nothing defines only looks like a value, and has to keep its text.
  if (before->twin || after->twin || !before->scope || !after->scope) return;
  before->twin = after;
  after->twin = before;
}

// The first mention from `index` on that is a definition, or that is a use.
static size_t next_mention(const Line *line, size_t index, bool is_definition) {
  while (index < line->num_mentions &&
         line->mentions[index].is_definition != is_definition)
    index++;
  return index;
}

static size_t count_mentions(const Line *line, bool is_definition) {
  size_t count = 0;
  for (size_t i = 0; i < line->num_mentions; i++)
    count += line->mentions[i].is_definition == is_definition;
  return count;
}

// Pairs the definitions, or the uses, of a line that has as many as it had.
static void pair_values(const Line *before, const Line *after,
                        bool is_definition) {
  size_t count = count_mentions(after, is_definition);
  if (count != count_mentions(before, is_definition)) return;
  for (size_t i = 0, j = 0; count--; i++, j++) {
    i = next_mention(before, i, is_definition);
    j = next_mention(after, j, is_definition);
    make_twins(before->mentions[i].value, after->mentions[j].value);
  }
}

static bool starts_with_result(const Line *line) {
  return holm_attr_as_str(line->pattern).data[0] == LISTING_VALUE_MARK;
}

// From the strongest evidence to the weakest.
typedef enum Clue {
  CLUE_DEFINITIONS,
  CLUE_USES,
  CLUE_FIRST_RESULT,
  NUM_CLUES
} Clue;

static void follow_clue(Clue clue, const Line *before, const Line *after) {
  if (clue != CLUE_FIRST_RESULT) {
    pair_values(before, after, clue == CLUE_DEFINITIONS);
  } else if (starts_with_result(before) && starts_with_result(after)) {
    make_twins(before->mentions[0].value, after->mentions[0].value);
  }
}

static void recognize_values(const Listing *after, const Line **sources) {
  for (Clue clue = 0; clue < NUM_CLUES; clue++) {
    for (size_t i = 0; i < after->lines.size; i++) {
      if (sources[i]) follow_clue(clue, sources[i], &after->lines.data[i]);
    }
  }
}

// ## Naming values

typedef struct Namer {
  HolmContext *context;
  size_t pass_number;
  HolmMap *holders;  // The latest value to take each name.
  HolmTextBuffer text;
} Namer;

static const HolmAttr *choose_name(Namer *namer, const Value *value,
                                   size_t line) {
  if (!namer->pass_number || !value->scope) return value->printed_name;
  if (value->twin) {
    // Two regions may use one name, and a pass may bring their ops together.
    const Value *holder = holm_map_get(namer->holders, value->twin->name);
    if (!holder || listing_is_out_of_scope(holder, line))
      return value->twin->name;
  }
  holm_text_clear(&namer->text);
  holm_text_add_bytes(&namer->text, holm_attr_as_str(value->printed_name));
  holm_text_add_format(&namer->text, "_p%zu", namer->pass_number);
  return holm_attr_string(namer->context, holm_text_view(&namer->text));
}

static void name_values(HolmContext *context, const Listing *listing,
                        size_t pass_number) {
  Namer namer = {context,
                 pass_number,
                 holm_map_create(listing->arena),
                 {.arena = listing->arena}};
  for (size_t i = 0; i < listing->lines.size; i++) {
    const Line *line = &listing->lines.data[i];
    for (size_t j = 0; j < line->num_mentions; j++) {
      Value *value = line->mentions[j].value;
      if (value->name) continue;
      value->name = choose_name(&namer, value, i);
      value->twin = NULL;
      holm_map_set(namer.holders, value->name, value);
    }
  }
}

// ## Comparing

static KeyList hash_lines(HolmArena *arena, const Listing *listing) {
  KeyList hashes = {0};
  for (size_t i = 0; i < listing->lines.size; i++) {
    const Line *line = &listing->lines.data[i];
    uint64_t hash = holm_hash_add_pointer(0, line->pattern);
    for (size_t j = 0; j < line->num_mentions; j++)
      hash = holm_hash_add_pointer(hash, line->mentions[j].value->name);
    HOLM_PUSH(arena, &hashes, holm_hash_key(hash));
  }
  return hashes;
}

static bool read_alike(const Line *a, const Line *b) {
  if (a->pattern != b->pattern) return false;
  for (size_t i = 0; i < a->num_mentions; i++) {
    if (a->mentions[i].value->name != b->mentions[i].value->name) return false;
  }
  return true;
}

static const size_t *find_origins(const Listing *before, const Listing *after) {
  HolmArena *arena = after->arena;
  size_t *origins =
      align(arena, hash_lines(arena, before), hash_lines(arena, after));
  for (size_t i = 0; i < after->lines.size; i++) {
    if (origins[i] != ALIGN_NONE &&
        !read_alike(&before->lines.data[origins[i]], &after->lines.data[i]))
      origins[i] = ALIGN_NONE;
  }
  return origins;
}

// ## The history

static void free_listings(void *data) {
  const History *history = data;
  holm_arena_destroy(history->previous_arena);
  holm_arena_destroy(history->latest->arena);
}

History *history_create(HolmArena *arena) {
  History *history = HOLM_NEW(arena, History, 1);
  HolmArena *own = holm_arena_create();
  history->latest = HOLM_NEW(own, Listing, 1);
  history->latest->arena = own;
  history->line_numbers = number_lines(history->latest);
  holm_arena_defer(arena, free_listings, history);
  return history;
}

Change history_record(History *history, const HolmOp *module, size_t number,
                      uint32_t flags) {
  holm_arena_destroy(history->previous_arena);
  const Listing *before = history->latest;
  Listing *after = listing_create(holm_arena_create(), module, flags);
  const Line **sources = recognize_lines(history, after);
  recognize_values(after, sources);
  name_values(holm_op_context(module), after, number);
  *history = (History){after, before->arena, number_lines(after)};
  return (Change){before, after, find_origins(before, after), sources};
}
