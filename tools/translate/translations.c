#include "tools/translate/translations.h"

#include <stdio.h>

#include "holm/strings.h"

#define KIND "translation"

// What the flag of one option sets.
typedef union Value {
  bool is_on;
  int64_t number;
  const char *text;
} Value;

typedef struct Settings {
  JobSettings job;
  Value values[];  // One for each flag of the plugin.
} Settings;

typedef HOLM_LIST(Flag) Flags;

// Any translation may be given this. To learn of it, a translation lists a
// HOLM_OPTION_BOOL of the same name among its options.
static const Flag TENSORFLOW_TEXT = {
    "tensorflow-text", NULL, FLAG_SWITCH, offsetof(JobSettings, ignored),
    "Give what TensorFlow's tool gives, and lose what it loses"};

static FlagTable common_flags(HolmArena *arena) {
  return job_flags(arena, (FlagTable){&TENSORFLOW_TEXT, 1});
}

static bool read_flags(Tool *tool, FlagTable flags, char **argv,
                       JobSettings *settings) {
  return tool_read_preset_flags(tool, flags, "HOLM_TRANSLATE_FLAGS", argv,
                                settings, &settings->arguments);
}

bool translations_read_settings(Tool *tool, char **argv,
                                JobSettings *settings) {
  *settings = JOB_DEFAULTS;
  return read_flags(tool, common_flags(tool->arena), argv, settings);
}

static const HolmManifest *provider_of(Tool *tool, HolmStr flag) {
  return holm_context_provider(
      tool->context,
      holm_arena_format(tool->arena, KIND ":%.*s", HOLM_STR_ARG(flag)));
}

static const HolmTranslationDef *find_def(const HolmPlugin *plugin,
                                          HolmStr name) {
  const HolmTranslationDef *def = plugin->translations.rows;
  while (!holm_str_is(name, def->name)) def++;
  return def;
}

// The name of the translation that is asked for, or NULL.
static const HolmStr *choose(Tool *tool, const Arguments *arguments) {
  const HolmStr *chosen = NULL;
  for (size_t i = 0; i < arguments->other_flags.size; i++) {
    const HolmStr *name = &arguments->other_flags.data[i].name;
    if (!provider_of(tool, *name)) continue;
    if (chosen) {
      tool_usage_error(tool,
                       "expected one translation, but got --%.*s and --%.*s",
                       HOLM_STR_ARG(*chosen), HOLM_STR_ARG(*name));
      return NULL;
    }
    chosen = name;
  }
  if (chosen) return chosen;
  if (arguments->other_flags.size) {
    tool_unknown_flag(tool, arguments->other_flags.data[0].name,
                      common_flags(tool->arena),
                      tool_provided_names(tool, KIND));
  } else {
    tool_usage_error(tool,
                     "expected the flag of a translation; --help lists them");
  }
  return NULL;
}

static Flag flag_of(const HolmOptionDef *option) {
  if (option->kind == HOLM_OPTION_BOOL)
    return (Flag){option->name, NULL, FLAG_SWITCH, 0, option->summary};
  if (option->kind == HOLM_OPTION_INT)
    return (Flag){option->name, "N", FLAG_NUMBER, 0, option->summary};
  return (Flag){option->name,
                option->kind == HOLM_OPTION_LIST ? "A,B,..." : "TEXT",
                FLAG_TEXT, 0, option->summary};
}

static void add_flag(HolmArena *arena, Flags *flags, Flag flag) {
  if (tool_find_flag((FlagTable){flags->data, flags->size},
                     holm_str(flag.name)))
    return;
  flag.offset = offsetof(Settings, values) + flags->size * sizeof(Value);
  HOLM_PUSH(arena, flags, flag);
}

static void add_options(HolmArena *arena, Flags *flags,
                        const HolmTranslationDef *def) {
  const HolmOptionDef *options = def->options.rows;
  for (size_t i = 0; i < def->options.count; i++)
    add_flag(arena, flags, flag_of(&options[i]));
}

// TensorFlow's tools take the options of all their translations at once. Those
// of `def` come first.
static FlagTable flags_of(HolmArena *arena, const HolmPlugin *plugin,
                          const HolmTranslationDef *def) {
  Flags flags = {0};
  add_options(arena, &flags, def);
  add_flag(arena, &flags, (Flag){.name = def->name, .kind = FLAG_SWITCH});
  add_flag(arena, &flags, TENSORFLOW_TEXT);
  const HolmTranslationDef *all = plugin->translations.rows;
  for (size_t i = 0; i < plugin->translations.count; i++)
    add_options(arena, &flags, &all[i]);
  return (FlagTable){flags.data, flags.size};
}

static Value default_of(const HolmOptionDef *option) {
  const char *text = option->default_value ? option->default_value : "";
  Value value = {.number = 0};
  if (option->kind == HOLM_OPTION_BOOL) {
    value.is_on = strcmp(text, "true") == 0;
  } else if (option->kind == HOLM_OPTION_INT) {
    holm_str_to_int(holm_str(text), &value.number);
  } else {
    value.text = text;
  }
  return value;
}

static const HolmAttr *attr_of(Tool *tool, HolmOptionKind kind, Value value) {
  HolmContext *context = tool->context;
  if (kind == HOLM_OPTION_BOOL) return holm_attr_bool(context, value.is_on);
  if (kind == HOLM_OPTION_INT) return holm_attr_i64(context, value.number);
  if (kind != HOLM_OPTION_LIST)
    return holm_attr_string(context, holm_str(value.text));
  HolmAttrList items = {0};
  for (HolmStr rest = holm_str(value.text); rest.size;)
    HOLM_PUSH(tool->arena, &items,
              holm_attr_string(context, holm_str_take_until(&rest, ',')));
  return holm_attr_array(context, items);
}

static Value *value_of(Settings *settings, FlagTable flags, const char *name) {
  return &settings->values[tool_find_flag(flags, holm_str(name)) - flags.data];
}

bool translations_read_request(Tool *tool, char **argv,
                               const JobSettings *first_reading,
                               Request *request) {
  const HolmStr *name = choose(tool, &first_reading->arguments);
  const HolmPlugin *plugin =
      name ? holm_context_open_plugin(tool->context, provider_of(tool, *name))
           : NULL;
  if (!plugin) return false;
  const HolmTranslationDef *def = find_def(plugin, *name);
  const HolmOptionDef *options = def->options.rows;
  FlagTable own = flags_of(tool->arena, plugin, def);
  Settings *settings = holm_arena_alloc(
      tool->arena, 1, sizeof(Settings) + own.size * sizeof(Value));
  settings->job = JOB_DEFAULTS;
  for (size_t i = 0; i < def->options.count; i++)
    *value_of(settings, own, options[i].name) = default_of(&options[i]);

  FlagTable all = job_flags(tool->arena, own);
  Arguments *rest = &settings->job.arguments;
  if (!read_flags(tool, all, argv, &settings->job)) return false;
  if (rest->other_flags.size)
    return tool_unknown_flag(tool, rest->other_flags.data[0].name, all,
                             (HolmNameList){0});

  *request = (Request){tool, def, holm_attr_dict(tool->context, NULL, 0),
                       &settings->job};
  for (size_t i = 0; i < def->options.count; i++) {
    Value value = *value_of(settings, own, options[i].name);
    request->options =
        holm_dict_with(request->options, holm_str(options[i].name),
                       attr_of(tool, options[i].kind, value));
  }
  return true;
}

static void print_translation(Tool *tool, const char *name) {
  const char *term = holm_arena_format(tool->arena, "--%s", name);
  const HolmPlugin *plugin = holm_context_open_plugin(
      tool->context, provider_of(tool, holm_str(name)));
  const HolmTranslationDef *def =
      plugin ? find_def(plugin, holm_str(name)) : NULL;
  tool_print_entry(2, term, def ? def->summary : "(cannot be loaded)");
  for (size_t i = 0; def && i < def->options.count; i++) {
    Flag flag = flag_of((const HolmOptionDef *)def->options.rows + i);
    if (!flag.help || strcmp(flag.name, TENSORFLOW_TEXT.name) == 0) continue;
    tool_print_entry(
        6,
        holm_arena_format(tool->arena, "--%s%s%s", flag.name,
                          flag.value ? "=" : "", flag.value ? flag.value : ""),
        flag.help);
  }
}

void translations_print_help(Tool *tool) {
  puts(
      "Usage: holm-translate --TRANSLATION [FILE] [FLAG]...\n\n"
      "Converts FILE or standard input between a model format and MLIR text, "
      "with the\n"
      "flags of TensorFlow's tools. Flags take one dash or two.\n\nFlags:");
  tool_print_flags(tool, common_flags(tool->arena));
  puts("\nTranslations:");
  HolmNameList names = tool_provided_names(tool, KIND);
  for (size_t i = 0; i < names.size; i++)
    print_translation(tool, names.data[i]);
}
