#include "holm/strings.h"

#include <stdlib.h>

enum { LONGEST_SUGGESTION = 127 };

static size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

int holm_str_compare(HolmStr a, HolmStr b) {
  size_t common = min_size(a.size, b.size);
  int order = common ? memcmp(a.data, b.data, common) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool holm_str_ends_with(HolmStr str, const char *suffix) {
  size_t size = strlen(suffix);
  return size <= str.size &&
         holm_str_is(holm_str_skip(str, str.size - size), suffix);
}

HolmStr holm_str_trim(HolmStr str) {
  while (str.size && is_space(str.data[0])) str = holm_str_skip(str, 1);
  while (str.size && is_space(str.data[str.size - 1])) str.size--;
  return str;
}

HolmStr holm_str_take_until(HolmStr *rest, char separator) {
  HolmStr head = *rest;
  if (!head.size) return head;
  const char *found = memchr(head.data, separator, head.size);
  if (found) head.size = (size_t)(found - head.data);
  *rest = holm_str_skip(*rest, head.size + (found != NULL));
  return head;
}

bool holm_str_take_word(HolmStr *rest, HolmStr *word) {
  *rest = holm_str_trim(*rest);
  *word = holm_str_take_until(rest, ' ');
  return word->size > 0;
}

bool holm_words_contain(HolmStr words, HolmStr word) {
  while (word.size && words.size >= word.size) {
    if (holm_str_equal(holm_str_take_until(&words, ' '), word)) return true;
  }
  return false;
}

bool holm_str_to_int(HolmStr str, int64_t *value) {
  bool negative = holm_str_starts_with(str, "-");
  if (str.size == (size_t)negative) return false;
  *value = 0;
  for (size_t i = negative; i < str.size; i++) {
    int digit = str.data[i] - '0';
    if (digit < 0 || digit > 9 || __builtin_mul_overflow(*value, 10, value) ||
        __builtin_add_overflow(*value, negative ? -digit : digit, value))
      return false;
  }
  return true;
}

bool holm_names_contain(HolmNameList names, const char *name) {
  for (size_t i = 0; i < names.size; i++) {
    if (strcmp(names.data[i], name) == 0) return true;
  }
  return false;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void holm_names_sort(HolmNameList names) {
  if (names.size) qsort(names.data, names.size, sizeof(char *), compare_names);
}

const char *holm_path_base(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *holm_path_dir(HolmArena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  if (!slash) return ".";
  return slash == path ? "/"
                       : holm_arena_copy(arena, holm_str_between(path, slash));
}

// The Levenshtein distance, in which a swap of neighbours is one edit too. The
// last three rows of its matrix are kept.
static size_t edit_distance(HolmStr a, HolmStr b) {
  size_t rows[3][LONGEST_SUGGESTION + 1];
  for (size_t j = 0; j <= b.size; j++) rows[0][j] = j;
  for (size_t i = 1; i <= a.size; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i - 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size; j++) {
      size_t replace = above[j - 1] + (a.data[i - 1] != b.data[j - 1]);
      row[j] = min_size(replace, min_size(above[j], row[j - 1]) + 1);
      if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] &&
          a.data[i - 2] == b.data[j - 1])
        row[j] = min_size(row[j], rows[(i - 2) % 3][j - 2] + 1);
    }
  }
  return rows[a.size % 3][b.size];
}

void holm_suggestion_offer(HolmSuggestion *suggestion, HolmStr candidate) {
  HolmStr typed = suggestion->typed;
  if (candidate.size > LONGEST_SUGGESTION || typed.size > LONGEST_SUGGESTION)
    return;
  size_t distance = edit_distance(typed, candidate);
  bool is_near = distance <= 1 + typed.size / 3;
  if (is_near && (!suggestion->best.size || distance < suggestion->distance)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

const char *holm_suggestion_hint(HolmArena *arena,
                                 const HolmSuggestion *suggestion,
                                 const char *prefix) {
  if (!suggestion->best.size) return "";
  return holm_arena_format(arena, "; did you mean '%s%.*s'?", prefix,
                           HOLM_STR_ARG(suggestion->best));
}
