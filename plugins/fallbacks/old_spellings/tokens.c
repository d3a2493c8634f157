// The NUL after a source ends every loop.

#include "plugins/fallbacks/old_spellings/tokens.h"

#define STRING_STOPS "\"\\\n"

Tokens tokens_of(const HolmSource *source) {
  HolmStr text = holm_source_bytes(source);
  return (Tokens){{text.data, 0}, text.data + text.size, false};
}

static bool is_in_word(char c) {
  return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z') ||
         c == '_' || c == '$' || c == '.';
}

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

static const char *skip_gap(Tokens *tokens, const char *at) {
  tokens->last_starts_line = !tokens->last.size;
  for (;; at++) {
    if (at[0] == '/' && at[1] == '/') {
      while (at < tokens->end && !is_line_end(*at)) at++;
    }
    if (*at != ' ' && *at != '\t' && !is_line_end(*at)) return at;
    tokens->last_starts_line |= is_line_end(*at);
  }
}

static const char *token_end(const char *at, const char *end) {
  char first = *at++;
  if (first == '"') {
    for (at += strcspn(at, STRING_STOPS); at < end && (*at == '\\' || !*at);
         at += strcspn(at, STRING_STOPS))
      at += *at && at + 1 < end ? 2 : 1;
    return at + (*at == '"');
  }
  if (is_in_word(first) || (first && strchr("%^#!@", first))) {
    while (is_in_word(*at)) at++;
  }
  return at;
}

HolmStr tokens_take(Tokens *tokens) {
  const char *at = skip_gap(tokens, tokens->last.data + tokens->last.size);
  const char *end = at < tokens->end ? token_end(at, tokens->end) : at;
  tokens->last = (HolmStr){at, (size_t)(end - at)};
  return tokens->last;
}

static bool matches(HolmStr token, HolmStr word) {
  if (word.data[word.size - 1] == '*') {
    word.size--;
    if (token.size > word.size) token.size = word.size;
  }
  return holm_str_equal(token, word);
}

bool tokens_accept(Tokens *tokens, const char *pattern, HolmStr *any) {
  Tokens ahead = *tokens;
  while (*pattern) {
    HolmStr word = {pattern, strcspn(pattern, " ")};
    pattern += word.size + (pattern[word.size] == ' ');
    HolmStr token = tokens_take(&ahead);
    if (!holm_str_is(word, "?")) {
      if (!matches(token, word)) return false;
    } else if (any) {
      *any = token;
    }
  }
  *tokens = ahead;
  return true;
}

bool tokens_look_at(Tokens tokens, const char *pattern) {
  return tokens_accept(&tokens, pattern, NULL);
}

int token_nesting(HolmStr token) {
  char c = token.data[0];
  return (c == '(' || c == '[' || c == '{') -
         (c == ')' || c == ']' || c == '}');
}
