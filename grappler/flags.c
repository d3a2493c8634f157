#include "grappler/flags.h"

#include <ctype.h>

#include "holm/strings.h"

#define PLUGIN_FLAGS "load-pass load-pass-plugin"
#define VALUE_FLAGS PLUGIN_FLAGS " plugin-dir pass-pipeline"

typedef struct Flag {
  HolmStr name;
  const char *value;  // NULL if it has none.
} Flag;

typedef HOLM_LIST(Flag) Flags;

static bool split(HolmContext *context, HolmArena *arena, const char *text,
                  HolmNameList *words) {
  // Each word is moved to the front of what is left, without its quotes.
  char *out = holm_arena_copy(arena, holm_str(text));
  for (;; *out++ = '\0') {
    while (isspace((unsigned char)*text)) text++;
    if (!*text) return true;
    HOLM_PUSH(arena, words, out);
    char quote = '\0';
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
      if (*text == quote) {
        quote = '\0';
      } else if (!quote && (*text == '\'' || *text == '"')) {
        quote = *text;
      } else {
        *out++ = *text;
      }
    }
    if (quote) {
      return holm_error(context, holm_loc_unknown(),
                        "a %c in the flags is not closed", quote);
    }
  }
}

static bool read_flags(HolmContext *context, HolmArena *arena,
                       HolmNameList words, Flags *flags) {
  for (size_t i = 0; i < words.size; i++) {
    const char *word = words.data[i];
    if (word[0] != '-') {
      return holm_error(context, holm_loc_unknown(),
                        "expected a flag, but got '%s'", word);
    }
    word += word[1] == '-' ? 2 : 1;
    const char *end = strchrnul(word, '=');
    Flag flag = {holm_str_between(word, end), *end ? end + 1 : NULL};
    if (!flag.value && holm_words_contain(holm_str(VALUE_FLAGS), flag.name)) {
      if (++i == words.size)
        return holm_error(context, holm_loc_unknown(), "--%s needs a value",
                          word);
      flag.value = words.data[i];
    }
    HOLM_PUSH(arena, flags, flag);
  }
  return true;
}

static bool find_plugins(HolmContext *context, Flags flags) {
  bool ok = true;
  for (size_t i = 0; ok && i < flags.size; i++) {
    if (holm_str_is(flags.data[i].name, "plugin-dir"))
      ok = holm_context_add_plugin_dir(context, flags.data[i].value);
  }
  ok = ok && holm_context_add_default_plugins(context);
  for (size_t i = 0; ok && i < flags.size; i++) {
    if (holm_words_contain(holm_str(PLUGIN_FLAGS), flags.data[i].name))
      ok = holm_context_load_plugin(context, flags.data[i].value);
  }
  return ok;
}

static bool schedule(HolmContext *context, HolmArena *arena,
                     HolmPipeline *pipeline, Flag flag) {
  HolmStr value = holm_str_or_empty(flag.value);
  if (holm_str_is(flag.name, "pass-pipeline"))
    return holm_pipeline_parse(pipeline, value);
  if (holm_words_contain(holm_str(VALUE_FLAGS), flag.name)) return true;
  const char *instrument =
      holm_arena_format(arena, "instrument:%.*s", HOLM_STR_ARG(flag.name));
  return holm_context_provider(context, instrument)
             ? holm_pipeline_add_instrument(pipeline, flag.name, value)
             : holm_pipeline_add(pipeline, flag.name, value);
}

static void destroy(void *pipeline) { holm_pipeline_destroy(pipeline); }

HolmPipeline *flags_schedule(HolmContext *context, HolmArena *arena,
                             const char *flags) {
  HolmNameList words = {0};
  Flags list = {0};
  if (!split(context, arena, flags, &words) ||
      !read_flags(context, arena, words, &list) || !find_plugins(context, list))
    return NULL;
  HolmPipeline *pipeline = holm_pipeline_create(context);
  holm_arena_defer(arena, destroy, pipeline);
  for (size_t i = 0; i < list.size; i++) {
    if (!schedule(context, arena, pipeline, list.data[i])) return NULL;
  }
  return pipeline;
}
