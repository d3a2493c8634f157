#include "tools/lib/expectations.h"

#include <regex.h>
#include <stdlib.h>

#include "holm/source.h"
#include "holm/strings.h"

#define MARKER "expected-"

typedef struct Expectation {
  HolmSeverity severity;
  int64_t line;
  HolmLoc loc;  // Of the comment.
  const char *text;
  regex_t *pattern;  // NULL if `text` is to be found as it is.
  bool is_met;
} Expectation;

struct Expectations {
  Tool *tool;
  const HolmSource *source;
  HOLM_LIST(Expectation) all;  // By line, once all are read.
  bool has_failed;

  // While the comments are read.
  int64_t last_plain_line;    // For @above.
  HOLM_LIST(size_t) waiting;  // Those with @below, until a plain line comes.
};

static const char *find(HolmStr text, const char *needle) {
  return memmem(text.data, text.size, needle, strlen(needle));
}

static bool take(HolmStr *rest, const char *prefix) {
  if (!holm_str_starts_with(*rest, prefix)) return false;
  *rest = holm_str_skip(*rest, strlen(prefix));
  return true;
}

static void free_pattern(void *pattern) { regfree(pattern); }

// In the text of an expected-*-re, only what stands in {{ }} is a pattern.
static regex_t *compile_pattern(HolmArena *arena, const char *text) {
  HOLM_LIST(char) pattern = {0};
  bool is_inside = false;
  for (const char *c = text; *c; c++) {
    bool ends_a_count = c[0] == '}' && c[1] == '}' && c[2] == '}';
    if (strncmp(c, is_inside ? "}}" : "{{", 2) == 0 && !ends_a_count) {
      HOLM_PUSH(arena, &pattern, is_inside ? ')' : '(');
      is_inside = !is_inside;
      c++;
      continue;
    }
    if (!is_inside && strchr("\\^$.[|()*+?{", *c))
      HOLM_PUSH(arena, &pattern, '\\');
    HOLM_PUSH(arena, &pattern, *c);
  }
  HOLM_PUSH(arena, &pattern, '\0');
  regex_t *compiled = HOLM_NEW(arena, regex_t, 1);
  if (regcomp(compiled, pattern.data, REG_EXTENDED | REG_NOSUB) != 0)
    return NULL;
  holm_arena_defer(arena, free_pattern, compiled);
  return compiled;
}

static bool take_severity(HolmStr *rest, HolmSeverity *severity) {
  for (*severity = HOLM_SEVERITY_ERROR; *severity <= HOLM_SEVERITY_NOTE;
       ++*severity) {
    if (take(rest, holm_severity_name(*severity))) return true;
  }
  return false;
}

// Applies `@+1`, `@-2`, `@above`, `@below` or nothing to the newest
// expectation.
static bool aim(Expectations *self, HolmStr target) {
  Expectation *expectation = &self->all.data[self->all.size - 1];
  int64_t offset = 0;
  if (holm_str_is(target, "@above")) {
    expectation->line = self->last_plain_line;
  } else if (holm_str_is(target, "@below")) {
    HOLM_PUSH(self->tool->arena, &self->waiting, self->all.size - 1);
  } else if (target.size) {
    return (take(&target, "@+") || take(&target, "@")) &&
           holm_str_to_int(target, &offset) &&
           !__builtin_add_overflow(expectation->line, offset,
                                   &expectation->line);
  }
  return true;
}

// Returns whether the line holds an expectation.
static bool read_line(Expectations *self, HolmStr line, int64_t number) {
  const char *marker = find(line, MARKER);
  if (!marker) return false;
  HolmStr rest = holm_str_trim(
      holm_str_between(marker + strlen(MARKER), line.data + line.size));
  Expectation expectation = {.line = number};
  const char *open = find(rest, "{{");
  if (!take_severity(&rest, &expectation.severity) || !open ||
      !holm_str_ends_with(rest, "}}"))
    return false;

  HolmArena *arena = self->tool->arena;
  bool is_pattern = take(&rest, "-re");
  expectation.loc = holm_loc_in_source(
      self->source, (size_t)(marker - holm_source_bytes(self->source).data));
  expectation.text = holm_arena_copy(
      arena, holm_str_between(open + 2, rest.data + rest.size - 2));
  if (is_pattern)
    expectation.pattern = compile_pattern(arena, expectation.text);
  HOLM_PUSH(arena, &self->all, expectation);
  if (!aim(self, holm_str_trim(holm_str_between(rest.data, open))) ||
      (is_pattern && !expectation.pattern)) {
    self->has_failed = true;
    holm_error(self->tool->context, expectation.loc,
               "this expectation is malformed");
  }
  return true;
}

static int compare_expectations(const void *a, const void *b) {
  const Expectation *left = a;
  const Expectation *right = b;
  if (left->line != right->line) return left->line < right->line ? -1 : 1;
  return (left->loc.bits > right->loc.bits) -
         (left->loc.bits < right->loc.bits);
}

static size_t first_on_line(const Expectations *self, int64_t line) {
  size_t low = 0;
  size_t high = self->all.size;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (self->all.data[middle].line < line) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static bool matches(const Expectation *expectation,
                    const HolmDiagnostic *diagnostic) {
  if (expectation->severity != diagnostic->severity) return false;
  return expectation->pattern
             ? regexec(expectation->pattern, diagnostic->message, 0, NULL, 0) ==
                   0
             : strstr(diagnostic->message, expectation->text) != NULL;
}

// Prefers an expectation that is not met yet, so that two alike need two.
static Expectation *find_match(Expectations *self,
                               const HolmDiagnostic *diagnostic) {
  if (!holm_str_is(diagnostic->file, holm_source_name(self->source)))
    return NULL;
  Expectation *match = NULL;
  for (size_t i = first_on_line(self, diagnostic->line);
       i < self->all.size && self->all.data[i].line == diagnostic->line; i++) {
    if ((!match || match->is_met) && matches(&self->all.data[i], diagnostic))
      match = &self->all.data[i];
  }
  return match;
}

static void check_diagnostic(void *user, const HolmDiagnostic *diagnostic) {
  Expectations *self = user;
  Expectation *match = find_match(self, diagnostic);
  if (match) match->is_met = true;
  if (match || diagnostic->severity == HOLM_SEVERITY_NOTE) return;
  HolmDiagnostic complaint = *diagnostic;
  complaint.severity = HOLM_SEVERITY_ERROR;
  complaint.message = holm_arena_format(
      self->tool->arena, "unexpected %s: %s",
      holm_severity_name(diagnostic->severity), diagnostic->message);
  tool_handle_diagnostic(self->tool, &complaint);
  self->has_failed = true;
}

Expectations *expectations_begin(Tool *tool, const HolmSource *source) {
  Expectations *self = HOLM_NEW(tool->arena, Expectations, 1);
  self->tool = tool;
  self->source = source;
  int64_t number =
      holm_loc_range(tool->context, holm_loc_in_source(source, 0)).line;
  char line_end = holm_source_line_end(source);
  for (HolmStr rest = holm_source_bytes(source); rest.size; number++) {
    if (read_line(self, holm_str_take_until(&rest, line_end), number)) continue;
    self->last_plain_line = number;
    while (self->waiting.size)
      self->all.data[HOLM_POP(&self->waiting)].line = number;
  }
  if (self->all.size)
    qsort(self->all.data, self->all.size, sizeof(Expectation),
          compare_expectations);
  holm_context_on_diagnostic(tool->context, check_diagnostic, self);
  return self;
}

bool expectations_end(Expectations *expectations) {
  Tool *tool = expectations->tool;
  holm_context_on_diagnostic(tool->context, tool_handle_diagnostic, tool);
  for (size_t i = 0; i < expectations->all.size; i++) {
    const Expectation *expectation = &expectations->all.data[i];
    if (expectation->is_met) continue;
    expectations->has_failed = true;
    holm_error(tool->context, expectation->loc,
               "the expected %s \"%s\" did not come",
               holm_severity_name(expectation->severity), expectation->text);
  }
  return !expectations->has_failed;
}
