// A pass for functions dumps each one under a banner of its own. These belong
// together, since they may call each other, until one comes a second time.

#include "tools/lib/parts.h"

#include "holm/source.h"
#include "holm/strings.h"

typedef struct Splitter {
  HolmArena *arena;
  HolmContext *context;
  char line_end;
  PartList parts;
  HolmMap *part_of_symbol;  // To the start of the part that last defined it.
  bool holds_dump;          // These two are about the last part.
  bool holds_only_symbols;
} Splitter;

// The banner of today's MLIR, and two older ones.
static bool is_banner(HolmStr line) {
  return holm_str_starts_with(line, SPLIT_MARKER "// IR Dump ") ||
         holm_str_starts_with(line, "// *** IR Dump ") ||
         holm_str_starts_with(line, "*** IR Dump ");
}

static HolmStr take_line(const Splitter *splitter, HolmStr *rest) {
  return holm_str_trim(holm_str_take_until(rest, splitter->line_end));
}

// The first line that is neither blank nor a mere comment.
static HolmStr first_line_of(const Splitter *splitter, HolmStr text) {
  while (text.size) {
    HolmStr line = take_line(splitter, &text);
    if (is_banner(line) || (line.size && !holm_str_starts_with(line, "//")))
      return line;
  }
  return text;
}

// The name in a dump that starts like `func.func @name(`, or else NULL.
static const HolmAttr *symbol_of(const Splitter *splitter, HolmStr dump) {
  HolmStr line = first_line_of(splitter, dump);
  HolmStr head = holm_str_take_until(&line, '(');
  HolmStr op = holm_str_take_until(&head, '@');
  if (!head.size || !op.size || strchr("#!*/", op.data[0]) ||
      holm_str_starts_with(op, "module") ||
      holm_str_starts_with(op, HOLM_MODULE))
    return NULL;
  return holm_attr_string(splitter->context, head);
}

static Part *last_part(const Splitter *splitter) {
  return &splitter->parts.data[splitter->parts.size - 1];
}

// Ends the last part at `end`, and starts the next with `rest`.
static void divide(Splitter *splitter, const char *end, Part rest) {
  Part *last = last_part(splitter);
  last->text = holm_str_between(last->text.data, end);
  HOLM_PUSH(splitter->arena, &splitter->parts, rest);
  splitter->holds_dump = false;
}

// `rest` starts with the banner, and `dump` after it.
static void add_dump(Splitter *splitter, Part rest, HolmStr dump) {
  const HolmAttr *symbol = symbol_of(splitter, dump);
  bool fits = symbol && splitter->holds_only_symbols &&
              holm_map_get(splitter->part_of_symbol, symbol) !=
                  last_part(splitter)->text.data;
  if (splitter->holds_dump && !fits) divide(splitter, rest.text.data, rest);
  splitter->holds_dump = true;
  splitter->holds_only_symbols = symbol != NULL;
  if (symbol) {
    holm_map_set(splitter->part_of_symbol, symbol,
                 (void *)last_part(splitter)->text.data);
  }
}

PartList parts_find(HolmArena *arena, const HolmSource *source,
                    bool at_markers) {
  HolmStr rest = holm_source_bytes(source);
  Splitter splitter = {arena, holm_source_context(source),
                       holm_source_line_end(source),
                       .part_of_symbol = holm_map_create(arena)};
  HOLM_PUSH(arena, &splitter.parts, (Part){rest, 1});
  rest = holm_str_without_bom(rest);
  // The first byte spares most files a search for the end of their first line.
  bool may_open_with_dump = rest.data[0] && strchr("/* \t\r\n", rest.data[0]);
  if (!at_markers &&
      !(may_open_with_dump && is_banner(first_line_of(&splitter, rest))))
    return splitter.parts;

  for (uint32_t number = 1; rest.size; number++) {
    Part here = {rest, number};
    HolmStr line = take_line(&splitter, &rest);
    if (is_banner(line)) {
      add_dump(&splitter, here, rest);
    } else if (at_markers && holm_str_is(line, SPLIT_MARKER)) {
      divide(&splitter, here.text.data, (Part){rest, number + 1});
    }
  }
  return splitter.parts;
}
