#include "plugins/instruments/report/page.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "holm/sdk/location_names.h"
#include "holm/sdk/text_buffer.h"
#include "plugins/instruments/report/align.h"
#include "plugins/instruments/report/assets.h"

// What the HTML file has in place of the other parts.
#define STYLE_MARK "@STYLE@"
#define DATA_MARK "@DATA@"
#define SCRIPT_MARK "@SCRIPT@"

// In a pattern on the page, these stand for a value and for the quotes around a
// string. No legible text has them.
#define VALUE_CODE "\\u0001"
#define QUOTE_CODE "\\u0002"

struct Page {
  HolmArena *arena;
  HolmContext *context;
  HolmStr source;
  const char *template;  // What is left of the HTML file.
  HolmTextBuffer html;
  HolmTextBuffer legible;    // Scratch.
  HolmTextBuffer unescaped;  // Scratch.
  HolmAttrList patterns;
  HolmMap *pattern_numbers;  // Counted from 1.
};

static void copy_template_to(Page *page, const char *mark) {
  const char *end = strstr(page->template, mark);
  holm_text_add_bytes(
      &page->html, (HolmStr){page->template, (size_t)(end - page->template)});
  page->template = end + strlen(mark);
}

// ## JSON

// Adds a comma, unless this is the first item of an array or an object.
static void start_item(Page *page) {
  char last = page->html.bytes.data[page->html.bytes.size - 1];
  if (last != '[' && last != '{') holm_text_add_char(&page->html, ',');
}

// Without any `<`, nothing can end the element that holds the data.
static void add_escaped(Page *page, HolmStr bytes) {
  holm_text_clear(&page->legible);
  holm_text_add_legibly(&page->legible, bytes);
  HolmStr text = holm_text_view(&page->legible);
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (c == '"' || c == '\\') holm_text_add_char(&page->html, '\\');
    if (c == '<') {
      holm_text_add(&page->html, "\\u003c");
    } else {
      holm_text_add_char(&page->html, c);
    }
  }
}

static void add_string(Page *page, HolmStr bytes) {
  holm_text_add_char(&page->html, '"');
  add_escaped(page, bytes);
  holm_text_add_char(&page->html, '"');
}

static void add_string_item(Page *page, HolmStr bytes) {
  start_item(page);
  add_string(page, bytes);
}

// Opens an array of which the first item is a string.
static void start_row(Page *page, HolmStr first) {
  start_item(page);
  holm_text_add_char(&page->html, '[');
  add_string(page, first);
}

// ## Places

// The place in a file that a location leads to, or else the unknown one.
static HolmLoc file_location(HolmLoc loc) {
  if (holm_loc_kind(loc) == HOLM_LOC_FILE) return loc;
  enum { MOST_STEPS = 1000 };
  HolmLoc pending[MOST_STEPS] = {loc};
  // Locations share their parts, so a full search could take very long.
  for (size_t i = 0, count = 1; i < count; i++) {
    if (holm_loc_kind(pending[i]) == HOLM_LOC_FILE) return pending[i];
    size_t num_children = holm_loc_num_children(pending[i]);
    for (size_t j = 0; j < num_children && count < MOST_STEPS; j++)
      pending[count++] = holm_loc_child(pending[i], j);
  }
  return holm_loc_unknown();
}

static void add_place(Page *page, HolmLoc loc) {
  holm_text_add_char(&page->html, '"');
  HolmStr name = holm_loc_node_name(page->arena, loc);
  add_escaped(page, name);
  loc = file_location(loc);
  if (holm_loc_kind(loc) == HOLM_LOC_FILE) {
    HolmFileRange range = holm_loc_range(page->context, loc);
    holm_text_add(&page->html, name.size ? " at " : "");
    add_escaped(page, range.file);
    if (range.line)
      holm_text_add_format(&page->html, ":%u:%u", range.line, range.column);
  }
  holm_text_add_char(&page->html, '"');
}

// ## Lines

// The page shows the bytes of a string, and not how MLIR spells them.
static void add_unescaped(Page *page, HolmStr string) {
  holm_text_clear(&page->unescaped);
  for (size_t i = 1; i + 1 < string.size; i++) {
    char c = string.data[i];
    if (c == '\\' && isxdigit((uint8_t)string.data[i + 1]) &&
        i + 2 < string.size && isxdigit((uint8_t)string.data[i + 2])) {
      char digits[] = {string.data[i + 1], string.data[i + 2], '\0'};
      c = (char)strtol(digits, NULL, 16);
      i += 2;
    } else if (c == '\\' && string.data[i + 1] == '\\') {
      i++;
    }
    holm_text_add_char(&page->unescaped, c);
  }
  add_escaped(page, holm_text_view(&page->unescaped));
}

static void add_pattern(Page *page, HolmStr pattern) {
  start_item(page);
  holm_text_add_char(&page->html, '"');
  for (size_t at = 0, size = 0; at < pattern.size; at += size) {
    HolmStr rest = {pattern.data + at, pattern.size - at};
    if (rest.data[0] == '"') {
      size = listing_string_size(rest);
      holm_text_add(&page->html, QUOTE_CODE);
      add_unescaped(page, (HolmStr){rest.data, size});
      holm_text_add(&page->html, QUOTE_CODE);
    } else if (rest.data[0] == LISTING_VALUE_MARK) {
      size = 1;
      holm_text_add(&page->html, VALUE_CODE);
    } else {
      size =
          1 + strcspn(rest.data + 1, (char[]){'"', LISTING_VALUE_MARK, '\0'});
      add_escaped(page, (HolmStr){rest.data, size});
    }
  }
  holm_text_add_char(&page->html, '"');
}

static size_t pattern_index(Page *page, const HolmAttr *pattern) {
  uintptr_t number = (uintptr_t)holm_map_get(page->pattern_numbers, pattern);
  if (!number) {
    HOLM_PUSH(page->arena, &page->patterns, pattern);
    number = page->patterns.size;
    holm_map_set(page->pattern_numbers, pattern, (void *)number);
  }
  return number - 1;
}

static void add_line(Page *page, const Change *change, size_t index) {
  const Line *line = &change->after->lines.data[index];
  const Line *source = change->sources[index];
  start_row(page, holm_str("+"));
  holm_text_add_format(&page->html, ",%td,%zu,%zu",
                       source ? source - change->before->lines.data : -1,
                       line->depth, pattern_index(page, line->pattern));
  for (size_t i = 0; i < line->num_mentions; i++)
    add_string_item(page, holm_attr_as_str(line->mentions[i].value->name));
  holm_text_add_char(&page->html, ']');
}

static void add_removal(Page *page, size_t count) {
  if (!count) return;
  start_row(page, holm_str("-"));
  holm_text_add_format(&page->html, ",%zu]", count);
}

static ptrdiff_t shift_of(const Change *change, size_t index) {
  return (ptrdiff_t)change->after->lines.data[index].depth -
         (ptrdiff_t)change->before->lines.data[change->origins[index]].depth;
}

// Keeps the lines from `first` on that stay together. Returns their number.
static size_t add_kept_lines(Page *page, const Change *change, size_t first) {
  size_t count = 1;
  while (first + count < change->after->lines.size &&
         change->origins[first + count] == change->origins[first] + count &&
         shift_of(change, first + count) == shift_of(change, first))
    count++;
  start_row(page, holm_str("="));
  holm_text_add_format(&page->html, ",%zu,%td]", count,
                       shift_of(change, first));
  return count;
}

static void add_edits(Page *page, const Change *change) {
  size_t num_before = change->before->lines.size;
  size_t num_after = change->after->lines.size;
  holm_text_add(&page->html, ",\"edits\":[");
  for (size_t before = 0, after = 0;
       before < num_before || after < num_after;) {
    size_t kept = after;
    while (kept < num_after && change->origins[kept] == ALIGN_NONE) kept++;
    size_t origin = kept < num_after ? change->origins[kept] : num_before;
    add_removal(page, origin - before);
    while (after < kept) add_line(page, change, after++);
    size_t count = kept < num_after ? add_kept_lines(page, change, kept) : 0;
    before = origin + count;
    after += count;
  }
  holm_text_add_char(&page->html, ']');
}

// ## Steps

static void add_census(Page *page, const OpCensus *census) {
  holm_text_add(&page->html, ",\"ops\":[");
  for (size_t i = 0; i < census->kinds.size; i++) {
    start_row(page, census->kinds.data[i].name);
    holm_text_add_format(&page->html, ",%zu]", census->kinds.data[i].count);
  }
  holm_text_add_char(&page->html, ']');
}

static HolmStr str_or_empty(const char *text) {
  return holm_str(text ? text : "");
}

static void add_statistics(Page *page, const Step *step) {
  holm_text_add(&page->html, ",\"counts\":[");
  size_t count =
      step->def && step->statistics ? step->def->statistics.count : 0;
  for (size_t i = 0; i < count; i++) {
    const HolmStatisticDef *def = holm_rows_at(step->def->statistics, i);
    start_row(page, holm_str(def->name));
    holm_text_add_format(&page->html, ",%" PRIu64, step->statistics[i]);
    add_string_item(page, str_or_empty(def->summary));
    holm_text_add_char(&page->html, ']');
  }
  holm_text_add_char(&page->html, ']');
}

static void add_remarks(Page *page, const Step *step) {
  holm_text_add(&page->html, ",\"remarks\":[");
  for (size_t i = 0; i < step->remarks.size; i++) {
    const Remark *remark = &step->remarks.data[i];
    start_row(page, holm_str(holm_severity_name(remark->severity)));
    start_item(page);
    add_place(page, remark->loc);
    add_string_item(page, holm_str(remark->message));
    holm_text_add_char(&page->html, ']');
  }
  holm_text_add_char(&page->html, ']');
}

void page_add_step(Page *page, const Step *step) {
  static const char *const OUTCOMES[] = {"done", "failed", "not run"};
  start_item(page);
  holm_text_add(&page->html, "\n{\"name\":");
  add_string(page, holm_str(step->def ? step->def->name : "Input"));
  holm_text_add(&page->html, ",\"summary\":");
  add_string(page, str_or_empty(step->def ? step->def->summary : NULL));
  holm_text_add_format(&page->html,
                       ",\"outcome\":\"%s\",\"nanoseconds\":%" PRIu64,
                       OUTCOMES[step->outcome], step->nanoseconds);
  add_statistics(page, step);
  add_remarks(page, step);
  if (step->census) add_census(page, step->census);
  if (step->change) add_edits(page, step->change);
  holm_text_add_char(&page->html, '}');
}

Page *page_create(HolmArena *arena, const HolmOp *module) {
  Page *page = HOLM_NEW(arena, Page, 1);
  *page = (Page){
      .arena = arena,
      .context = holm_op_context(module),
      .template = ASSET_REPORT_HTML,
      .html = {.arena = arena},
      .legible = {.arena = arena},
      .unescaped = {.arena = arena},
      .pattern_numbers = holm_map_create(arena),
  };
  copy_template_to(page, STYLE_MARK);
  holm_text_add(&page->html, ASSET_REPORT_CSS);
  copy_template_to(page, DATA_MARK);
  HolmLoc file = file_location(holm_op_loc(module));
  if (holm_loc_kind(file) == HOLM_LOC_FILE)
    page->source = holm_loc_range(page->context, file).file;
  holm_text_add(&page->html, "{\"steps\":[");
  return page;
}

static void add_conclusion(Page *page, const HolmConclusion *conclusion) {
  holm_text_add(&page->html, ",\n\"source\":");
  add_string(page,
             conclusion->input ? holm_str(conclusion->input) : page->source);
  holm_text_add_format(&page->html, ",\"ok\":%s,\"errors\":[",
                       conclusion->ok ? "true" : "false");
  for (size_t i = 0; i < conclusion->errors.size; i++)
    add_string_item(page, holm_str(conclusion->errors.data[i]));
  holm_text_add_char(&page->html, ']');
}

HolmStr page_finish(Page *page, const HolmConclusion *conclusion) {
  holm_text_add_char(&page->html, ']');
  add_conclusion(page, conclusion);
  holm_text_add(&page->html, ",\n\"patterns\":[");
  for (size_t i = 0; i < page->patterns.size; i++)
    add_pattern(page, holm_attr_as_str(page->patterns.data[i]));
  holm_text_add(&page->html, "]}");
  copy_template_to(page, SCRIPT_MARK);
  holm_text_add(&page->html, ASSET_MODEL_JS);
  holm_text_add(&page->html, ASSET_GRAPH_JS);
  holm_text_add(&page->html, ASSET_PICTURE_JS);
  holm_text_add(&page->html, ASSET_REPORT_JS);
  holm_text_add(&page->html, page->template);
  return holm_text_view(&page->html);
}
