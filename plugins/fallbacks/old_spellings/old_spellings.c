// Respells the text of older TensorFlow releases, token by token:
//
//   func @f(%r: tensor<!tf.resource>)
//     =>   func.func private @f(%r: tensor<!tf_type.resource>)
//
// Each token keeps its line. rules.c lists the plain replacements, and this
// file has those that take more thought.

#include <stdlib.h>

#include "holm/sdk/text_buffer.h"
#include "plugins/fallbacks/old_spellings/rules.h"

#define BANNER "*** IR Dump "

enum { MAX_SEGMENTS = 32, NO_FUNCTION = -2 };

// A rule, under the first token of its pattern.
typedef struct Entry {
  HolmStr first;
  const Rule *rule;
} Entry;

typedef HOLM_LIST(Entry) EntryList;

typedef struct Speller {
  const HolmSource *source;
  Tokens tokens;
  HolmTextBuffer text;
  const char *copied;      // `text` stands for the source up to here.
  HolmStr op;              // The latest op name in quotes.
  int64_t depth;           // In brackets.
  int64_t function_depth;  // That of an old function in the generic form.
  EntryList entries[UINT8_MAX + 1];  // By their first byte.
} Speller;

// Starts the replacement of the source from `begin` to the end of `last`.
static void replace(Speller *speller, const char *begin, HolmStr last) {
  holm_text_add_bytes(
      &speller->text,
      (HolmStr){speller->copied, (size_t)(begin - speller->copied)});
  speller->copied = last.data + last.size;
  for (const char *at = begin; at < speller->copied; at++) {
    if (*at == '\n') holm_text_add_char(&speller->text, '\n');
  }
}

// Takes the tokens up to `ahead`.
static void advance(Speller *speller, Tokens ahead) {
  while (speller->tokens.last.data != ahead.last.data ||
         !speller->tokens.last.size)
    speller->depth += token_nesting(tokens_take(&speller->tokens));
}

static bool apply_rule(Speller *speller, HolmStr first, const Rule *rule) {
  Tokens ahead = speller->tokens;
  HolmStr any = {0};
  if (!tokens_accept(&ahead, rule->old, &any) || !ahead.last.size ||
      (rule->before && !tokens_look_at(ahead, rule->before)) ||
      (rule->in_op && !holm_str_is(speller->op, rule->in_op)))
    return false;
  advance(speller, ahead);
  if (!rule->current) return true;
  replace(speller, first.data, ahead.last);
  for (const char *c = rule->current; *c; c++)
    holm_text_add_bytes(&speller->text, *c == '?' ? any : (HolmStr){c, 1});
  return true;
}

static bool apply_rules(Speller *speller, HolmStr first) {
  EntryList entries = speller->entries[(uint8_t)first.data[0]];
  for (size_t i = 0; i < entries.size; i++) {
    if (holm_str_equal(first, entries.data[i].first) &&
        apply_rule(speller, first, entries.data[i].rule))
      return true;
  }
  return false;
}

static bool is_old_function(HolmStr token) {
  return holm_str_is(token, "func") || holm_str_is(token, "builtin.func");
}

// Whether `token`, the first of its line, still belongs to a signature.
static bool continues_signature(HolmStr before, HolmStr token) {
  return holm_str_is(token, "-") || holm_str_is(token, "attributes") ||
         holm_str_is(before, "attributes") ||
         (holm_str_is(before, ">") && before.data[-1] == '-');
}

// Whether the function whose name is next has neither a body nor a visibility.
static bool is_bare_declaration(Tokens ahead) {
  if (!tokens_accept(&ahead, "@*", NULL)) return false;
  for (int64_t depth = 0; depth >= 0; depth += token_nesting(ahead.last)) {
    HolmStr before = ahead.last;
    HolmStr token = tokens_take(&ahead);
    if (!token.size || (is_old_function(token) && !tokens_look_at(ahead, "=")))
      break;
    if (holm_str_is(token, HOLM_SYMBOL_VISIBILITY)) return false;
    if (depth) continue;
    // `{-#` starts the resource section, and not a body.
    if (holm_str_is(token, "{") && !holm_str_is(before, "attributes"))
      return tokens_look_at(ahead, "- #");
    if (ahead.last_starts_line && !continues_signature(before, token)) break;
  }
  return true;
}

static void respell_function(Speller *speller, HolmStr token) {
  Tokens ahead = speller->tokens;
  if (!tokens_look_at(ahead, "@*") && !tokens_look_at(ahead, "? @*")) return;
  if (tokens_look_at(ahead, "=")) return;
  replace(speller, token.data, token);
  // A declaration could once be public.
  holm_text_add(&speller->text,
                is_bare_declaration(ahead) ? "func.func private" : "func.func");
}

// Reads what follows `dense` in `dense<[1, 2]> : vector<2xi32>`, or in the same
// with one number for all. Returns how many numbers that makes, or 0.
static size_t read_sizes(Tokens *ahead, HolmStr sizes[MAX_SEGMENTS]) {
  size_t count = 0;
  bool is_list = tokens_accept(ahead, "< [", NULL);
  if (!is_list && !tokens_accept(ahead, "<", NULL)) return 0;
  do {
    sizes[count++] = tokens_take(ahead);
  } while (is_list && count < MAX_SEGMENTS && tokens_accept(ahead, ",", NULL));
  HolmStr shape;
  if ((is_list && !tokens_accept(ahead, "]", NULL)) ||
      !tokens_accept(ahead, "> : ? < ? >", &shape))
    return 0;
  size_t declared = strtoul(shape.data, NULL, 10);
  while (!is_list && count < declared && count < MAX_SEGMENTS)
    sizes[count++] = sizes[0];
  return count == declared ? count : 0;
}

static void respell_segments(Speller *speller, HolmStr key, const char *name) {
  Tokens ahead = speller->tokens;
  HolmStr sizes[MAX_SEGMENTS];
  size_t count =
      tokens_accept(&ahead, "= dense", NULL) ? read_sizes(&ahead, sizes) : 0;
  if (count) advance(speller, ahead);
  replace(speller, key.data, speller->tokens.last);
  holm_text_add(&speller->text, name);
  for (size_t i = 0; i < count; i++) {
    holm_text_add(&speller->text, i ? ", " : " = array<i32: ");
    holm_text_add_bytes(&speller->text, sizes[i]);
  }
  holm_text_add(&speller->text, count ? ">" : "");
}

// `!tf.x` and `#tf.x` are now of the dialect tf_type, and `#tfl<"x">` has lost
// its quotes.
static void respell_extension(Speller *speller, HolmStr token) {
  HolmStr name = {token.data + 1, token.size - 1};
  Tokens ahead = speller->tokens;
  HolmStr body;
  if (holm_str_starts_with(name, "tf.")) {
    replace(speller, name.data, (HolmStr){name.data, strlen("tf")});
    holm_text_add(&speller->text, "tf_type");
  } else if (holm_str_is(name, "tfl") && tokens_accept(&ahead, "< ?", &body) &&
             body.size > 1 && body.data[0] == '"') {
    advance(speller, ahead);
    replace(speller, body.data, body);
    holm_text_add_bytes(&speller->text,
                        (HolmStr){body.data + 1, body.size - 2});
  }
}

static void respell_generic_op(Speller *speller, HolmStr name) {
  speller->op = name;
  if (!holm_str_is(name, "\"func\"") && !holm_str_is(name, "\"builtin.func\""))
    return;
  replace(speller, name.data, name);
  holm_text_add(&speller->text, "\"func.func\"");
  speller->function_depth = speller->depth;
}

static bool is_numbered(HolmStr key, const char *stem) {
  return holm_str_starts_with(key, stem) && key.size > strlen(stem) &&
         strspn(key.data + strlen(stem), "0123456789") ==
             key.size - strlen(stem);
}

// An attribute of an old function in the generic form.
static bool respell_function_attr(Speller *speller, HolmStr key) {
  if (is_numbered(key, "arg") || is_numbered(key, "result")) {
    size_t offset =
        (size_t)(key.data - holm_source_bytes(speller->source).data);
    return holm_error(holm_source_context(speller->source),
                      holm_loc_in_source(speller->source, offset),
                      "'%.*s' is an old spelling; give each argument a "
                      "dictionary in 'arg_attrs', and each result one in "
                      "'res_attrs'",
                      HOLM_STR_ARG(key));
  }
  if (!holm_str_is(key, "type")) return true;
  replace(speller, key.data, key);
  holm_text_add(&speller->text, "function_type");
  speller->function_depth = NO_FUNCTION;
  return true;
}

// The banner of a dump was once no comment.
static void respell_banner(Speller *speller, HolmStr star) {
  replace(speller, star.data, star);
  holm_text_add(&speller->text, "// *");
  speller->tokens.last.size = strcspn(star.data, "\r\n");
}

// Respells the token that was just taken. Returns false after an error.
static bool respell_token(Speller *speller, HolmStr token) {
  if (token.data[0] == '!' || token.data[0] == '#') {
    respell_extension(speller, token);
  } else if (token.data[0] == '"') {
    if (tokens_look_at(speller->tokens, "("))
      respell_generic_op(speller, token);
  } else if (is_old_function(token)) {
    respell_function(speller, token);
  } else if (holm_str_is(token, "operand_segment_sizes")) {
    respell_segments(speller, token, HOLM_OPERAND_SEGMENTS);
  } else if (holm_str_is(token, "result_segment_sizes")) {
    respell_segments(speller, token, HOLM_RESULT_SEGMENTS);
  } else if (holm_str_is(token, "*")) {
    if (!strncmp(token.data, BANNER, strlen(BANNER)))
      respell_banner(speller, token);
  } else if (speller->depth == speller->function_depth + 1 &&
             tokens_look_at(speller->tokens, "=")) {
    return respell_function_attr(speller, token);
  }
  return true;
}

static bool examine(const HolmSource *source, const char *reader,
                    HolmArena *arena, HolmStr *respelled) {
  if (strcmp(reader, HOLM_FORMAT_TEXT) != 0) return true;
  const char *begin = holm_source_bytes(source).data;
  Speller speller = {.source = source,
                     .tokens = tokens_of(source),
                     .text = {.arena = arena},
                     .copied = begin,
                     .op = holm_str(""),
                     .function_depth = NO_FUNCTION};
  for (const Rule *rule = RULES; rule->old; rule++) {
    HOLM_PUSH(arena, &speller.entries[(uint8_t)rule->old[0]],
              (Entry){{rule->old, strcspn(rule->old, " ")}, rule});
  }

  for (;;) {
    Tokens ahead = speller.tokens;
    HolmStr token = tokens_take(&ahead);
    if (!token.size) break;
    if (apply_rules(&speller, token)) continue;
    speller.tokens = ahead;
    speller.depth += token_nesting(token);
    if (!respell_token(&speller, token)) return false;
  }
  if (speller.copied == begin) return true;
  replace(&speller, speller.tokens.end, (HolmStr){speller.tokens.end, 0});
  *respelled = holm_text_view(&speller.text);
  return true;
}

static const HolmFallbackDef FALLBACKS[] = {
    {.name = "old-spellings",
     .summary = "Reads the text of older TensorFlow releases",
     .examine = examine}};

HOLM_PLUGIN(.fallbacks = HOLM_ROWS(FALLBACKS));
