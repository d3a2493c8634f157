#include "plugins/formats/graphdef/message/names.h"

// Any number of so many digits fits an int64_t.
enum { MAX_DIGITS = 18 };

// Characters that are compared all at once.
typedef int8_t Characters __attribute__((vector_size(16)));

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool text_accept(HolmStr *text, const char *prefix) {
  if (!holm_str_starts_with(*text, prefix)) return false;
  *text = text_after(*text, strlen(prefix));
  return true;
}

HolmStr text_take_until(HolmStr *text, char separator) {
  HolmStr head = *text;
  if (!head.size) return head;
  const char *found = memchr(head.data, separator, head.size);
  if (found) head.size = (size_t)(found - head.data);
  *text = text_after(*text, head.size + (found != NULL));
  return head;
}

HolmStr text_join(HolmArena *arena, HolmStr a, const char *joint, HolmStr b) {
  HolmStr parts[] = {a, holm_str(joint), b};
  char *data = HOLM_NEW(arena, char, a.size + parts[1].size + b.size + 1);
  size_t size = 0;
  for (size_t i = 0; i < HOLM_COUNT(parts); i++) {
    if (parts[i].size) memcpy(data + size, parts[i].data, parts[i].size);
    size += parts[i].size;
  }
  return (HolmStr){data, size};
}

bool text_to_number(HolmStr text, uint64_t *number) {
  *number = 0;
  if (!text.size || text.size > MAX_DIGITS) return false;
  for (size_t i = 0; i < text.size; i++) {
    if (!is_digit(text.data[i])) return false;
    *number = *number * 10 + (uint64_t)(text.data[i] - '0');
  }
  return true;
}

bool text_is_among(HolmStr text, const char *words) {
  for (const char *end; (end = strchr(words, ' ')); words = end + 1) {
    if (holm_str_equal(text, (HolmStr){words, (size_t)(end - words)}))
      return true;
  }
  return false;
}

bool name_allows(char c, size_t position) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         c == '.' || c == '_' || (position && (c == '/' || c == '-'));
}

// Whether all of so many characters may follow the first of a name.
static bool may_follow(const char *text) {
  Characters c;
  memcpy(&c, text, sizeof c);
  Characters lower = c | ('a' - 'A');
  Characters is_allowed =
      (Characters)(((c >= '-') & (c <= '9')) |
                   ((lower >= 'a') & (lower <= 'z')) | (c == '_') | (c == '>'));
  uint64_t halves[2];
  memcpy(halves, &is_allowed, sizeof halves);
  return (halves[0] & halves[1]) == UINT64_MAX;
}

bool name_is_valid(HolmStr name) {
  if (!name.size || !name_allows(name.data[0], 0)) return false;
  char padded[sizeof(Characters)];
  if (name.size < sizeof padded) {
    memset(padded, '_', sizeof padded);
    return may_follow(memcpy(padded, name.data, name.size));
  }
  size_t last = name.size - sizeof(Characters);
  for (size_t at = 0; at < last; at += sizeof(Characters)) {
    if (!may_follow(name.data + at)) return false;
  }
  return may_follow(name.data + last);
}

HolmStr name_of_tensor(HolmStr tensor, uint64_t *index) {
  size_t start = tensor.size;
  while (start && is_digit(tensor.data[start - 1])) start--;
  if (start > 1 && tensor.data[start - 1] == ':' &&
      text_to_number(text_after(tensor, start), index))
    return (HolmStr){tensor.data, start - 1};
  *index = 0;
  return tensor;
}
