// What a running pass can ask for: its options, statistics and scratch memory.

#include "core/pass/pass.h"
#include "core/support/check.h"
#include "core/support/rows.h"
#include "holm/attr.h"
#include "holm/strings.h"

static size_t find_row(HolmRows rows, HolmStr name) {
  size_t index = 0;
  while (index < rows.count && !holm_str_is(name, holm_rows_name(rows, index)))
    index++;
  return index;
}

size_t holm_pipeline_span(HolmStr text, const char *stops) {
  size_t depth = 0;
  char quote = '\0';
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (quote) {
      if (c == quote) quote = '\0';
    } else if (!depth && c && strchr(stops, c)) {
      return i;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '{') {
      depth++;
    } else if (c == '}' && depth) {
      depth--;
    }
  }
  return depth || quote ? SIZE_MAX : text.size;
}

// Removes and returns the part of `*rest` before any of `stops`.
static HolmStr take_part(HolmStr *rest, const char *stops) {
  size_t size = holm_pipeline_span(*rest, stops);
  HolmStr part = {rest->data, size < rest->size ? size : rest->size};
  *rest = holm_str_skip(*rest, part.size + (part.size < rest->size));
  return holm_str_trim(part);
}

static HolmStr unquote(HolmStr text) {
  if (text.size < 2) return text;
  char first = text.data[0];
  char last = text.data[text.size - 1];
  bool is_enclosed = first == '{'
                         ? last == '}'
                         : (first == '"' || first == '\'') && last == first;
  return is_enclosed ? (HolmStr){text.data + 1, text.size - 2} : text;
}

static const HolmAttr *read_list(const HolmPipeline *pipeline, HolmStr text) {
  // "a,b" in quotes is a list of two, while "a","b" has quotes on each item.
  if (holm_pipeline_span(text, ",") == text.size) text = unquote(text);
  HolmAttrList items = {0};
  while (text.size) {
    HolmStr item = unquote(take_part(&text, ","));
    HOLM_PUSH(pipeline->arena, &items,
              holm_attr_string(pipeline->context, item));
  }
  return holm_attr_array(pipeline->context, items);
}

// Returns NULL if the text is not a value of that kind.
static const HolmAttr *read_value(const HolmPipeline *pipeline,
                                  HolmOptionKind kind, HolmStr text) {
  HolmContext *context = pipeline->context;
  int64_t number = 0;
  switch (kind) {
    case HOLM_OPTION_BOOL: {
      bool is_true = holm_words_contain(holm_str("true True 1"), text);
      bool is_false = holm_words_contain(holm_str("false False 0"), text);
      return is_true || is_false ? holm_attr_bool(context, is_true) : NULL;
    }
    case HOLM_OPTION_INT:
      return holm_str_to_int(text, &number) ? holm_attr_i64(context, number)
                                            : NULL;
    case HOLM_OPTION_STRING:
      return holm_attr_string(context, unquote(text));
    case HOLM_OPTION_LIST:
      return read_list(pipeline, text);
  }
  return NULL;
}

static bool set_option(HolmPass *pass, size_t index, HolmStr text) {
  const HolmOptionDef *option = holm_rows_at(pass->def->options, index);
  pass->options[index] = read_value(pass->pipeline, option->kind, text);
  return pass->options[index] ||
         holm_error(
             pass->pipeline->context, holm_loc_unknown(),
             "the option '%s' of the pass '%s' takes %s, not '%.*s'",
             option->name, pass->def->name,
             option->kind == HOLM_OPTION_BOOL ? "true or false" : "an integer",
             HOLM_STR_ARG(text));
}

static bool report_unknown_option(const HolmPass *pass, HolmStr name) {
  HolmRows options = pass->def->options;
  const char *known = options.count ? "it has" : "it has none";
  for (size_t i = 0; i < options.count; i++) {
    known = holm_arena_format(pass->pipeline->arena, "%s%s '%s'", known,
                              i ? "," : "", holm_rows_name(options, i));
  }
  return holm_error(pass->pipeline->context, holm_loc_unknown(),
                    "the pass '%s' has no option '%.*s'; %s", pass->def->name,
                    HOLM_STR_ARG(name), known);
}

static bool read_setting(HolmPass *pass, HolmStr setting) {
  bool has_value = memchr(setting.data, '=', setting.size) != NULL;
  HolmStr name = holm_str_take_until(&setting, '=');
  size_t index = find_row(pass->def->options, name);
  if (index == pass->def->options.count)
    return report_unknown_option(pass, name);
  const HolmOptionDef *option = holm_rows_at(pass->def->options, index);
  bool is_switch = !has_value && option->kind == HOLM_OPTION_BOOL;
  return set_option(pass, index, is_switch ? holm_str("true") : setting);
}

// After a flag, a value may hold a lone '}'. In braces it needs quotes.
static void record_setting(HolmPass *pass, HolmStr setting) {
  HolmArena *arena = pass->pipeline->arena;
  if (holm_pipeline_span(setting, "}") < setting.size) {
    HolmStr name = holm_str_take_until(&setting, '=');
    char quote = memchr(setting.data, '"', setting.size) ? '\'' : '"';
    setting =
        holm_str(holm_arena_format(arena, "%.*s=%c%.*s%c", HOLM_STR_ARG(name),
                                   quote, HOLM_STR_ARG(setting), quote));
  }
  pass->options_text =
      holm_arena_format(arena, "%s%s%.*s", pass->options_text,
                        *pass->options_text ? " " : "", HOLM_STR_ARG(setting));
}

bool holm_pass_read_options(HolmPass *pass, HolmStr text) {
  HolmRows options = pass->def->options;
  pass->options =
      HOLM_NEW(pass->pipeline->arena, const HolmAttr *, options.count);
  for (size_t i = 0; i < options.count; i++) {
    const HolmOptionDef *option = holm_rows_at(options, i);
    if (option->default_value &&
        !set_option(pass, i, holm_str(option->default_value)))
      return false;
  }
  if (holm_pipeline_span(text, "") == SIZE_MAX) {
    return holm_error(pass->pipeline->context, holm_loc_unknown(),
                      "a quote or brace is not closed in the options of '%s'",
                      pass->def->name);
  }
  pass->options_text = "";
  while (text.size) {
    HolmStr setting = take_part(&text, " \t\n");
    if (!setting.size) continue;
    if (!read_setting(pass, setting)) return false;
    record_setting(pass, setting);
  }
  return true;
}

const char *holm_pass_settings(const HolmPass *pass, const char *names) {
  const char *chosen = "";
  for (HolmStr text = holm_str(pass->options_text); text.size;) {
    HolmStr setting = take_part(&text, " ");
    HolmStr rest = setting;
    if (holm_words_contain(holm_str(names), holm_str_take_until(&rest, '=')))
      chosen = holm_arena_format(pass->pipeline->arena, "%s%s%.*s", chosen,
                                 *chosen ? " " : "", HOLM_STR_ARG(setting));
  }
  return chosen;
}

static const HolmAttr *option_value(const char *function, const HolmPass *pass,
                                    const char *name, HolmOptionKind kind) {
  HolmRows options = pass->def->options;
  size_t index = find_row(options, holm_str(name));
  HOLM_CHECK_IN(function,
                index < options.count &&
                    ((const HolmOptionDef *)options.rows)[index].kind == kind,
                "the pass defines no option of this name and kind");
  return pass->options[index];
}

bool holm_pass_bool(const HolmPass *pass, const char *option) {
  return holm_attr_is_true(
      option_value(__func__, pass, option, HOLM_OPTION_BOOL));
}

int64_t holm_pass_int(const HolmPass *pass, const char *option) {
  return holm_attr_as_int(
      option_value(__func__, pass, option, HOLM_OPTION_INT));
}

HolmStr holm_pass_string(const HolmPass *pass, const char *option) {
  return holm_attr_as_str(
      option_value(__func__, pass, option, HOLM_OPTION_STRING));
}

HolmAttrList holm_pass_list(const HolmPass *pass, const char *option) {
  return holm_attr_items(
      option_value(__func__, pass, option, HOLM_OPTION_LIST));
}

void holm_pass_add_statistic(HolmPass *pass, const char *statistic,
                             uint64_t amount) {
  size_t index = find_row(pass->def->statistics, holm_str(statistic));
  HOLM_CHECK(index < pass->def->statistics.count,
             "the pass defines no statistic of this name");
  __atomic_fetch_add(&pass->statistics[index], amount, __ATOMIC_RELAXED);
}

uint64_t holm_pass_statistic(const HolmPass *pass, size_t index) {
  HOLM_CHECK(index < pass->def->statistics.count, "no such statistic");
  return pass->statistics[index];
}

const char *holm_pass_name(const HolmPass *pass) { return pass->def->name; }

const HolmPassDef *holm_pass_def(const HolmPass *pass) { return pass->def; }

HolmArena *holm_pass_arena(const HolmPass *pass) {
  return pass->pipeline->scratch[holm_worker(pass->pipeline->context)->index];
}
