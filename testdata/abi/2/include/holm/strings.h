// Small jobs on strings: splitting, comparing, and suggesting a name. Neither
// holm/plugin.h nor holm/holm.h includes this.

#ifndef HOLM_STRINGS_H_
#define HOLM_STRINGS_H_

#include "holm/arena.h"

HOLM_BEGIN_DECLS

// Returns the bytes from `begin` up to `end`.
static inline HolmStr holm_str_between(const char *begin, const char *end) {
  HolmStr str = {begin, (size_t)(end - begin)};
  return str;
}

// Returns `str` without its first `count` bytes, which it must have.
static inline HolmStr holm_str_skip(HolmStr str, size_t count) {
  return holm_str_between(str.data + count, str.data + str.size);
}

// Removes and returns the first `most` bytes of `*rest`, or all if it has
// fewer.
static inline HolmStr holm_str_take(HolmStr *rest, size_t most) {
  HolmStr taken = {rest->data, rest->size < most ? rest->size : most};
  *rest = holm_str_skip(*rest, taken.size);
  return taken;
}

// Returns `text` without the byte-order mark of UTF-8, if it starts with one.
static inline HolmStr holm_str_without_bom(HolmStr text) {
  const char *mark = "\xEF\xBB\xBF";
  return holm_str_starts_with(text, mark) ? holm_str_skip(text, strlen(mark))
                                          : text;
}

// As holm_str, but NULL gives an empty string.
static inline HolmStr holm_str_or_empty(const char *text) {
  return holm_str(text ? text : "");
}

// Orders strings by their bytes, with the result of memcmp.
HOLM_API int holm_str_compare(HolmStr a, HolmStr b);

// Whether `str` ends with the C string `suffix`.
HOLM_API bool holm_str_ends_with(HolmStr str, const char *suffix);

// Returns `str` without white space at either end.
HOLM_API HolmStr holm_str_trim(HolmStr str);

// Removes and returns the part of `*rest` before `separator`, which is removed
// too. Without a separator, that is all of it.
HOLM_API HolmStr holm_str_take_until(HolmStr *rest, char separator);

// Removes the next of the words that spaces separate. False if none is left.
HOLM_API bool holm_str_take_word(HolmStr *rest, HolmStr *word);

// Whether `word` is one of the `words`, which spaces separate.
HOLM_API bool holm_words_contain(HolmStr words, HolmStr word);

// Reads all of `str` as a decimal integer.
HOLM_API bool holm_str_to_int(HolmStr str, int64_t *value);

// Whether `name` is one of `names`.
HOLM_API bool holm_names_contain(HolmNameList names, const char *name);

// Sorts names by their bytes.
HOLM_API void holm_names_sort(HolmNameList names);

// The part of `path` after its last slash.
HOLM_API const char *holm_path_base(const char *path);

// The part of `path` before its last slash, or "." if it has none.
HOLM_API const char *holm_path_dir(HolmArena *arena, const char *path);

// The search for the name that a misspelled one was meant to be.
typedef struct HolmSuggestion {
  HolmStr typed;
  HolmStr best;  // Empty until a candidate is near enough.
  size_t distance;
} HolmSuggestion;

// Takes `candidate`, which must outlive the search, if it is the nearest yet.
HOLM_API void holm_suggestion_offer(HolmSuggestion *suggestion,
                                    HolmStr candidate);

// Returns "; did you mean 'PREFIXNAME'?", or "" if no candidate was near
// enough.
HOLM_API const char *holm_suggestion_hint(HolmArena *arena,
                                          const HolmSuggestion *suggestion,
                                          const char *prefix);

HOLM_END_DECLS

#endif  // HOLM_STRINGS_H_
