// Printing a diagnostic for a person to read.

#include <stdio.h>

#include "holm/diagnostic.h"
#include "holm/strings.h"

// A line of a model can hold megabytes, so only a window of it is shown.
enum { SHOWN_BEFORE_CARET = 80, SHOWN_AFTER_CARET = 120 };

// The escape codes that start each part.
typedef struct Palette {
  const char *severities[HOLM_SEVERITY_NOTE + 1];
  const char *strong;
  const char *caret;
  const char *plain;
} Palette;

static const Palette NO_COLORS = {{"", "", "", ""}, "", "", ""};

static const Palette COLORS = {
    .severities = {[HOLM_SEVERITY_ERROR] = "\033[1;31m",
                   [HOLM_SEVERITY_WARNING] = "\033[1;35m",
                   [HOLM_SEVERITY_REMARK] = "\033[1;34m",
                   [HOLM_SEVERITY_NOTE] = "\033[1;36m"},
    .strong = "\033[1m",
    .caret = "\033[1;32m",
    .plain = "\033[0m",
};

static bool continues_a_character(char c) { return (c & 0xC0) == 0x80; }

// Whether a terminal obeys a character, or turns the text around for it.
static bool is_control(uint32_t code) {
  return (code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0) ||
         (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

// Removes the first character of `*text`, and returns what to show for it. Text
// from a model must not reach a terminal as control codes, so those are "?", as
// is each byte that is not UTF-8.
static HolmStr take_harmless(HolmStr *text) {
  static const uint32_t LEAST_CODES[] = {0, 0, 0x80, 0x800, 0x10000};
  uint8_t lead = (uint8_t)text->data[0];
  size_t size = 1 + (size_t)(lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
  uint32_t code = size == 1 ? lead : lead & (0xFFU >> size);
  bool is_valid = size <= text->size && !continues_a_character((char)lead);
  for (size_t i = 1; is_valid && i < size; i++) {
    is_valid = continues_a_character(text->data[i]);
    code = code << 6 | (text->data[i] & 0x3F);
  }
  is_valid = is_valid && code >= LEAST_CODES[size] && code <= 0x10FFFF;
  HolmStr character = {text->data, is_valid ? size : 1};
  *text = holm_str_skip(*text, character.size);
  return is_valid && !is_control(code) ? character : holm_str("?");
}

static void print_harmless(FILE *stream, HolmStr text) {
  while (text.size) {
    HolmStr character = take_harmless(&text);
    for (size_t i = 0; i < character.size; i++)
      putc_unlocked(character.data[i], stream);
  }
}

static void print_source_line(FILE *stream, const Palette *palette,
                              HolmStr line, size_t caret) {
  if (holm_str_ends_with(line, "\r")) line.size--;
  if (caret > line.size) caret = line.size;
  size_t begin = caret > SHOWN_BEFORE_CARET ? caret - SHOWN_BEFORE_CARET : 0;
  size_t end = line.size - caret > SHOWN_AFTER_CARET ? caret + SHOWN_AFTER_CARET
                                                     : line.size;
  fputs(begin ? "..." : "", stream);
  print_harmless(stream, holm_str_between(line.data + begin, line.data + end));
  fputs(end < line.size ? "...\n" : "\n", stream);

  fputs(begin ? "   " : "", stream);
  for (HolmStr before = {line.data + begin, caret - begin}; before.size;)
    putc_unlocked(take_harmless(&before).data[0] == '\t' ? '\t' : ' ', stream);
  fprintf(stream, "%s^%s\n", palette->caret, palette->plain);
}

static void print_place(FILE *stream, const HolmDiagnostic *diagnostic) {
  print_harmless(stream, diagnostic->file);
  if (diagnostic->line)
    fprintf(stream, ":%u:%u", diagnostic->line, diagnostic->column);
  fputs(diagnostic->file.size ? ": " : "", stream);
  // A source line shows what is meant.
  if (!diagnostic->label.size || diagnostic->source_line.size) return;
  print_harmless(stream, diagnostic->label);
  fputs(": ", stream);
}

static void print(FILE *stream, const Palette *palette,
                  const HolmDiagnostic *diagnostic) {
  flockfile(stream);
  fputs(palette->strong, stream);
  print_place(stream, diagnostic);
  fprintf(stream, "%s%s:%s %s", palette->severities[diagnostic->severity],
          holm_severity_name(diagnostic->severity), palette->plain,
          palette->strong);
  print_harmless(stream, holm_str(diagnostic->message));
  fprintf(stream, "%s\n", palette->plain);
  if (diagnostic->source_line.size)
    print_source_line(stream, palette, diagnostic->source_line,
                      diagnostic->column - 1);
  fflush(stream);
  funlockfile(stream);
}

void holm_diagnostic_print(void *stream, const HolmDiagnostic *diagnostic) {
  print(stream, &NO_COLORS, diagnostic);
}

void holm_diagnostic_print_in_color(void *stream,
                                    const HolmDiagnostic *diagnostic) {
  print(stream, &COLORS, diagnostic);
}
