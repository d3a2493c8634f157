// Reads the printer's output as it comes. Indentation tells which regions are
// open, and so which value a name means and which op a line shows.

#include "plugins/instruments/report/listing.h"

#include <ctype.h>
#include <inttypes.h>

#include "holm/sdk/hash.h"
#include "holm/sdk/text_buffer.h"

enum { INDENT_STEP = 2, LONGEST_STRING = 512, KEPT_OF_STRING = 64 };

struct Scope {
  size_t end;  // The first line after it, or SIZE_MAX while it is open.
};

typedef struct Reader {
  HolmContext *context;
  Listing *listing;
  HolmTextBuffer text;  // Of the line that is arriving.
  HolmTextBuffer pattern;
  HOLM_LIST(Mention) mentions;
  HolmMap *values;  // The latest value of each printed name.
  // By depth: the open regions, and the op that the next line should show.
  HOLM_LIST(Scope *) scopes;
  HolmOpList next_ops;
} Reader;

static HolmStr skip(HolmStr text, size_t count) {
  return (HolmStr){text.data + count, text.size - count};
}

// ## Values

bool listing_is_out_of_scope(const Value *value, size_t index) {
  return value->scope && value->scope->end <= index;
}

static void close_scopes_below(Reader *reader, size_t depth) {
  while (reader->scopes.size > depth + 1)
    HOLM_POP(&reader->scopes)->end = reader->listing->lines.size;
}

static const Scope *scope_at(Reader *reader, size_t depth) {
  HolmArena *arena = reader->listing->arena;
  while (reader->scopes.size <= depth) {
    Scope *scope = HOLM_NEW(arena, Scope, 1);
    scope->end = SIZE_MAX;
    HOLM_PUSH(arena, &reader->scopes, scope);
  }
  return reader->scopes.data[depth];
}

// `scope` is NULL for a use. A use before the definition makes the value.
static void mention(Reader *reader, HolmStr text, const Scope *scope) {
  Listing *listing = reader->listing;
  const HolmAttr *name = holm_attr_string(reader->context, text);
  Value *value = holm_map_get(reader->values, name);
  if (!value || listing_is_out_of_scope(value, listing->lines.size) ||
      (scope && value->scope)) {
    value = HOLM_NEW(listing->arena, Value, 1);
    value->printed_name = name;
    holm_map_set(reader->values, name, value);
  }
  if (scope) value->scope = scope;
  HOLM_PUSH(listing->arena, &reader->mentions, (Mention){value, scope != NULL});
}

// ## Patterns

size_t listing_string_size(HolmStr text) {
  for (size_t i = 1; i < text.size; i++) {
    if (text.data[i] == '"') return i + 1;
    i += text.data[i] == '\\';
  }
  return text.size;
}

static void add_string(HolmTextBuffer *pattern, HolmStr string) {
  if (string.size <= LONGEST_STRING) {
    holm_text_add_bytes(pattern, string);
    return;
  }
  uint64_t checksum = 0;
  for (size_t i = 0; i < string.size; i++)
    checksum = holm_hash_add(checksum, (uint8_t)string.data[i]);
  // The cut must not fall inside an escape.
  size_t kept = 0;
  while (kept < KEPT_OF_STRING) {
    bool is_escape = string.data[kept] == '\\';
    kept += !is_escape ? 1 : string.data[kept + 1] == '\\' ? 2 : 3;
  }
  holm_text_add_bytes(pattern, (HolmStr){string.data, kept});
  holm_text_add_format(pattern, "… %zu characters, checksum %016" PRIx64 "\"",
                       string.size - 2, checksum);
}

static size_t value_name_size(HolmStr text) {
  size_t size = 1;
  while (size < text.size &&
         (isalnum((uint8_t)text.data[size]) ||
          (text.data[size] && strchr("_$.-", text.data[size]))))
    size++;
  return size;
}

// Results come before " = ", and an argument is declared as in "%arg0: i32".
static void read_pattern(Reader *reader, HolmStr text, size_t result_depth,
                         size_t arg_depth) {
  bool is_in_results = text.size && text.data[0] == LISTING_VALUE_MARK;
  for (size_t size = 0; text.size; text = skip(text, size)) {
    char first = text.data[0];
    if (first == '"') {
      size = listing_string_size(text);
      add_string(&reader->pattern, (HolmStr){text.data, size});
      continue;
    }
    holm_text_add_char(&reader->pattern, first);
    is_in_results &= first != '=';
    size = 1;
    if (first != LISTING_VALUE_MARK) continue;
    size = value_name_size(text);
    const Scope *scope = NULL;
    if (is_in_results) {
      scope = scope_at(reader, result_depth);
    } else if (holm_str_starts_with(skip(text, size), ": ")) {
      scope = scope_at(reader, arg_depth);
    }
    mention(reader, (HolmStr){text.data, size}, scope);
  }
}

// ## Ops

// The first op of `owner` from a block on, which may be NULL, of one region.
static HolmOp *first_op_from(const HolmOp *owner, size_t region,
                             const HolmBlock *block) {
  while (!block || !holm_block_first(block)) {
    if (block) {
      block = holm_block_next(block);
    } else if (++region < holm_op_num_regions(owner)) {
      block = holm_op_body(owner, region);
    } else {
      return NULL;
    }
  }
  return holm_block_first(block);
}

static HolmOp *first_op_in(const HolmOp *op) {
  return op && holm_op_num_regions(op)
             ? first_op_from(op, 0, holm_op_body(op, 0))
             : NULL;
}

static HolmOp *op_after(const HolmOp *op) {
  const HolmBlock *block = holm_op_block(op);
  if (!block || holm_op_next(op)) return holm_op_next(op);
  return first_op_from(holm_block_parent(block),
                       holm_region_index(holm_block_region(block)),
                       holm_block_next(block));
}

static bool is_wrapping(HolmStr text) {
  const char *keyword = " wraps ";
  const char *quote = memchr(text.data, '"', text.size);
  size_t size = strlen(keyword);
  return quote && (size_t)(quote - text.data) >= size &&
         memcmp(quote - size, keyword, size) == 0;
}

// A custom form that hides ops can mislead this. The diff is then longer than
// it need be, but still true.
static const HolmOp *take_op(Reader *reader, HolmStr text, size_t depth) {
  while (reader->next_ops.size <= depth + 1)
    HOLM_PUSH(reader->listing->arena, &reader->next_ops, NULL);
  const HolmOp *op = reader->next_ops.data[depth];
  if (op) reader->next_ops.data[depth] = op_after(op);
  if (is_wrapping(text)) op = first_op_in(op);
  reader->next_ops.data[depth + 1] = first_op_in(op);
  return op;
}

// ## Lines

static void read_line(Reader *reader, HolmStr text) {
  HolmArena *arena = reader->listing->arena;
  Line line = {0};
  for (; holm_str_starts_with(text, "  "); text = skip(text, INDENT_STEP))
    line.depth++;
  // A label is indented like the op around its block.
  bool is_label = holm_str_starts_with(text, "^");
  close_scopes_below(reader, line.depth + is_label);
  if (text.size && !is_label && text.data[0] != '}')
    line.op = take_op(reader, text, line.depth);

  holm_text_clear(&reader->pattern);
  reader->mentions.size = 0;
  read_pattern(reader, text, line.depth, line.depth + 1);
  line.pattern =
      holm_attr_string(reader->context, holm_text_view(&reader->pattern));
  line.num_mentions = reader->mentions.size;
  line.mentions = HOLM_NEW(arena, Mention, line.num_mentions);
  for (size_t i = 0; i < line.num_mentions; i++)
    line.mentions[i] = reader->mentions.data[i];
  HOLM_PUSH(arena, &reader->listing->lines, line);
}

static bool receive(void *user, HolmStr bytes) {
  Reader *reader = user;
  const char *end = NULL;
  while (bytes.size && (end = memchr(bytes.data, '\n', bytes.size))) {
    size_t size = (size_t)(end - bytes.data);
    holm_text_add_bytes(&reader->text, (HolmStr){bytes.data, size});
    read_line(reader, holm_text_view(&reader->text));
    holm_text_clear(&reader->text);
    bytes = skip(bytes, size + 1);
  }
  holm_text_add_bytes(&reader->text, bytes);
  return true;
}

Listing *listing_create(HolmArena *arena, const HolmOp *module,
                        uint32_t flags) {
  Reader reader = {
      .context = holm_op_context(module),
      .listing = HOLM_NEW(arena, Listing, 1),
      .text = {.arena = arena},
      .pattern = {.arena = arena},
      .values = holm_map_create(arena),
  };
  reader.listing->arena = arena;
  HOLM_PUSH(arena, &reader.next_ops, (HolmOp *)module);
  holm_write_text(module, (HolmPrintOptions){.flags = flags | HOLM_PRINT_LOCAL},
                  (HolmSink){receive, &reader});
  return reader.listing;
}
