#include "tools/opt/passes.h"

#include <stdio.h>

#include "holm/strings.h"

// The flag for a capability, without dashes, or NULL if it has none.
static const char *flag_of(const char *capability) {
  HolmStr text = holm_str(capability);
  bool has_flag = holm_str_starts_with(text, "pass:") ||
                  holm_str_starts_with(text, "pipeline:");
  return has_flag ? strchr(capability, ':') + 1 : NULL;
}

// The provider of a pipeline is that of a pass of its name.
static const HolmManifest *provider_of_flag(Tool *tool, HolmStr flag) {
  return holm_context_provider(
      tool->context,
      holm_arena_format(tool->arena, "pass:%.*s", HOLM_STR_ARG(flag)));
}

static const HolmManifest *provider_of_instrument(Tool *tool, HolmStr flag) {
  return holm_context_provider(
      tool->context,
      holm_arena_format(tool->arena, "instrument:%.*s", HOLM_STR_ARG(flag)));
}

static HolmNameList all_flags(Tool *tool) {
  HolmNameList flags = {0};
  for (size_t i = 0; i < holm_context_num_plugins(tool->context); i++) {
    const HolmManifest *plugin = holm_context_plugin(tool->context, i);
    for (size_t j = 0; j < plugin->provides.size; j++) {
      const char *flag = flag_of(plugin->provides.data[j]);
      if (flag && provider_of_flag(tool, holm_str(flag)) == plugin)
        HOLM_PUSH(tool->arena, &flags, flag);
    }
  }
  holm_names_sort(flags);
  return flags;
}

static void note_unscheduled(Tool *tool, const HolmManifest *plugin) {
  for (size_t i = 0; i < plugin->provides.size; i++) {
    const char *flag = flag_of(plugin->provides.data[i]);
    if (!flag) continue;
    holm_report(tool->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                "the plugin '%s' is loaded, but no pass is scheduled; add --%s "
                "to run it",
                plugin->name, flag);
    return;
  }
}

static bool has_work(Tool *tool, const Settings *settings) {
  const Arguments *arguments = &settings->job.arguments;
  for (size_t i = 0; i < arguments->other_flags.size; i++) {
    if (!provider_of_instrument(tool, arguments->other_flags.data[i].name))
      return true;
  }
  return settings->pipeline || settings->run_reproducer || settings->job.help ||
         settings->list_passes || settings->show_dialects;
}

bool passes_find_plugins(Tool *tool, Settings *settings) {
  HolmContext *context = tool->context;
  if (!tool_find_plugins(tool, settings->job.plugin_dirs,
                         !settings->job.no_default_plugins))
    return false;

  for (size_t i = 0; i < settings->job.plugins.size; i++) {
    tool->activity = (Activity){.text = "loading a plugin",
                                .library = settings->job.plugins.data[i]};
    const HolmManifest *plugin =
        holm_context_load_plugin(context, settings->job.plugins.data[i]);
    tool_begin(tool, NULL);
    if (!plugin) return false;
    HOLM_PUSH(tool->arena, &settings->plugin_names, plugin->name);
    if (!has_work(tool, settings)) note_unscheduled(tool, plugin);
  }
  return true;
}

static bool check_pass_names(Tool *tool, const char *flag, HolmNameList names) {
  for (size_t i = 0; i < names.size; i++) {
    if (!provider_of_flag(tool, holm_str(names.data[i])))
      return tool_usage_error(tool, "--%s names the unknown pass '%s'", flag,
                              names.data[i]);
  }
  return true;
}

static bool report_unknown_flag(Tool *tool, HolmStr name) {
  HolmNameList known = all_flags(tool);
  HolmNameList instruments = tool_provided_names(tool, "instrument");
  for (size_t i = 0; i < instruments.size; i++)
    HOLM_PUSH(tool->arena, &known, instruments.data[i]);
  return tool_unknown_flag(tool, name, settings_flags(tool->arena), known);
}

// The option by which a pass learns that the output is a directory.
#define TO_DIRECTORY "to-directory"

static bool has_option(Tool *tool, HolmStr flag, const char *name) {
  const HolmPlugin *plugin =
      holm_context_open_plugin(tool->context, provider_of_flag(tool, flag));
  for (size_t i = 0; plugin && i < plugin->passes.count; i++) {
    const HolmPassDef *pass = holm_rows_at(plugin->passes, i);
    for (size_t j = 0; holm_str_is(flag, pass->name) && j < pass->options.count;
         j++) {
      const HolmOptionDef *option = holm_rows_at(pass->options, j);
      if (strcmp(option->name, name) == 0) return true;
    }
  }
  return false;
}

static HolmStr options_for(Tool *tool, const Settings *settings,
                           OtherFlag flag) {
  const char *given = holm_arena_copy(tool->arena, flag.value);
  if (!settings->writes_directory || strstr(given, TO_DIRECTORY) ||
      !has_option(tool, flag.name, TO_DIRECTORY))
    return flag.value;
  return holm_str(holm_arena_format(tool->arena, TO_DIRECTORY " %s", given));
}

bool passes_schedule(Tool *tool, const Settings *settings,
                     HolmPipeline *pipeline) {
  const Arguments *arguments = &settings->job.arguments;
  for (size_t i = 0; i < arguments->other_flags.size; i++) {
    OtherFlag flag = arguments->other_flags.data[i];
    if (provider_of_instrument(tool, flag.name)) {
      if (!holm_pipeline_add_instrument(pipeline, flag.name, flag.value))
        return false;
      continue;
    }
    if (!provider_of_flag(tool, flag.name))
      return report_unknown_flag(tool, flag.name);
    if (settings->run_reproducer) {
      return tool_usage_error(tool,
                              "--%.*s cannot stand beside --run-reproducer, "
                              "which takes the passes from the input",
                              HOLM_STR_ARG(flag.name));
    }
    if (settings->pipeline) {
      return tool_usage_error(tool,
                              "--%.*s cannot stand beside --pass-pipeline; "
                              "put it in the pipeline",
                              HOLM_STR_ARG(flag.name));
    }
    if (!holm_pipeline_add(pipeline, flag.name,
                           options_for(tool, settings, flag)))
      return false;
  }
  return check_pass_names(tool, "mlir-print-ir-before",
                          settings->print_before) &&
         check_pass_names(tool, "mlir-print-ir-after", settings->print_after) &&
         (!settings->pipeline ||
          holm_pipeline_parse(pipeline, holm_str(settings->pipeline)));
}

void passes_print_list(Tool *tool) {
  HolmNameList flags = all_flags(tool);
  int width = 0;
  for (size_t i = 0; i < flags.size; i++) {
    if ((int)strlen(flags.data[i]) > width) width = (int)strlen(flags.data[i]);
  }
  for (size_t i = 0; i < flags.size; i++) {
    printf("--%-*s  %s\n", width, flags.data[i],
           provider_of_flag(tool, holm_str(flags.data[i]))->summary);
  }
}

void passes_print_dialects(Tool *tool) {
  HolmNameList names = tool_provided_names(tool, "dialect");
  HOLM_PUSH(tool->arena, &names, "builtin");
  holm_names_sort(names);
  fputs("Available Dialects: ", stdout);
  for (size_t i = 0; i < names.size; i++)
    printf("%s%c", names.data[i], i + 1 < names.size ? ',' : '\n');
}

void passes_print_pipeline(Tool *tool, const HolmPipeline *pipeline) {
  fprintf(stderr, "Pass Manager with %zu passes:\n%s\n",
          holm_pipeline_num_passes(pipeline),
          holm_pipeline_text(tool->arena, pipeline));
}

static void print_options(Tool *tool, HolmRows options) {
  static const char *const VALUES[] = {[HOLM_OPTION_BOOL] = "true|false",
                                       [HOLM_OPTION_INT] = "N",
                                       [HOLM_OPTION_STRING] = "TEXT",
                                       [HOLM_OPTION_LIST] = "A,B,..."};
  for (size_t i = 0; i < options.count; i++) {
    const HolmOptionDef *option = (const HolmOptionDef *)options.rows + i;
    const char *help = option->summary ? option->summary : "";
    if (option->default_value)
      help = holm_arena_format(tool->arena, "%s (default: %s)", help,
                               option->default_value);
    const char *value =
        option->kind < HOLM_COUNT(VALUES) ? VALUES[option->kind] : "?";
    tool_print_entry(
        6, holm_arena_format(tool->arena, "%s=%s", option->name, value), help);
  }
}

static void print_pass_help(Tool *tool, const char *flag) {
  const char *term = holm_arena_format(tool->arena, "--%s", flag);
  const HolmPlugin *plugin = holm_context_open_plugin(
      tool->context, provider_of_flag(tool, holm_str(flag)));
  if (!plugin) {
    tool_print_entry(2, term, "(cannot be loaded)");
    return;
  }
  const HolmPassDef *passes = plugin->passes.rows;
  for (size_t i = 0; i < plugin->passes.count; i++) {
    if (strcmp(passes[i].name, flag) != 0) continue;
    tool_print_entry(2, term, passes[i].summary);
    print_options(tool, passes[i].options);
  }
  const HolmPipelineDef *pipelines = plugin->pipelines.rows;
  for (size_t i = 0; i < plugin->pipelines.count; i++) {
    if (strcmp(pipelines[i].name, flag) == 0)
      tool_print_entry(2, term, pipelines[i].summary);
  }
}

static void print_instrument_help(Tool *tool, const char *flag) {
  const HolmPlugin *plugin = holm_context_open_plugin(
      tool->context, provider_of_instrument(tool, holm_str(flag)));
  for (size_t i = 0; plugin && i < plugin->instruments.count; i++) {
    const HolmInstrumentDef *def =
        (const HolmInstrumentDef *)plugin->instruments.rows + i;
    if (strcmp(def->name, flag) != 0) continue;
    tool_print_entry(2,
                     holm_arena_format(tool->arena, "--%s%s%s", flag,
                                       def->value_name ? "=" : "",
                                       def->value_name ? def->value_name : ""),
                     def->summary);
  }
}

void passes_print_help(Tool *tool) {
  puts(
      "Usage: holm-opt [FILE] [--PASS[='OPTION=VALUE ...']]... [FLAG]...\n\n"
      "Reads a module from FILE or standard input, runs the passes in the "
      "order\n"
      "given, and prints the result. Flags take one dash or two.\n\nFlags:");
  tool_print_flags(tool, settings_flags(tool->arena));
  HolmNameList instruments = tool_provided_names(tool, "instrument");
  if (instruments.size) puts("\nInstruments, which watch the passes:");
  for (size_t i = 0; i < instruments.size; i++)
    print_instrument_help(tool, instruments.data[i]);
  puts("\nPasses:");
  HolmNameList flags = all_flags(tool);
  for (size_t i = 0; i < flags.size; i++) print_pass_help(tool, flags.data[i]);
}
