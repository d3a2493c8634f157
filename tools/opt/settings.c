#include "tools/opt/settings.h"

#include "core/support/strings.h"

#define FIELD(name) offsetof(Settings, name)

static const Flag FLAGS[] = {
    {"o", "FILE", FLAG_TEXT, FIELD(output), "Write FILE, whole or not at all"},
    {"pass-pipeline", "TEXT", FLAG_TEXT, FIELD(pipeline),
     "Run 'builtin.module(a,func.func(b{x=1}))'"},
    {"load-pass", "PLUGIN", FLAG_LIST, FIELD(plugins),
     "Load a .so, a manifest or a plugin by name"},
    {"load-pass-plugin", "PLUGIN", FLAG_LIST, FIELD(plugins), NULL},
    {"plugin-dir", "DIR", FLAG_LIST, FIELD(plugin_dirs),
     "Look for plugins in DIR first"},
    {"no-default-plugins", NULL, FLAG_SWITCH, FIELD(no_default_plugins),
     "Skip HOLM_PLUGIN_PATH and the installation"},
    {"list-passes", NULL, FLAG_SWITCH, FIELD(list_passes),
     "List the passes and pipelines"},
    {"input-format", "NAME", FLAG_TEXT, FIELD(input_format),
     "Do not go by the input's name and content"},
    {"output-format", "NAME", FLAG_TEXT, FIELD(output_format),
     "Do not go by the output's name"},
    {"split-input-file", NULL, FLAG_SWITCH, FIELD(split_input),
     "Handle the parts between '// -----' apart"},
    {"verify-diagnostics", NULL, FLAG_SWITCH, FIELD(verify_diagnostics),
     "Check against expected-error comments"},
    {"allow-unregistered-dialect", NULL, FLAG_SWITCH,
     FIELD(allow_unknown_dialects), "Accept unknown dialects unchecked"},
    {"verify-each", NULL, FLAG_SWITCH, FIELD(verify_each),
     "With =false, verify only after the last pass"},
    {"mlir-disable-threading", NULL, FLAG_SWITCH, FIELD(ignored),
     "Use one thread, as Holm does anyway"},
    {"mlir-print-op-generic", NULL, FLAG_SWITCH, FIELD(print_generic),
     "Print every op in the generic form"},
    {"mlir-print-debuginfo", NULL, FLAG_SWITCH, FIELD(print_locations),
     "Print locations"},
    {"mlir-print-local-scope", NULL, FLAG_SWITCH, FIELD(print_local),
     "Print no aliases and no resource section"},
    {"mlir-elide-elementsattrs-if-larger", "N", FLAG_NUMBER, FIELD(elide_above),
     "Leave out constants of more than N elements"},
    {"mlir-print-ir-before", "PASS,...", FLAG_LIST, FIELD(print_before),
     "Print the IR to stderr before these passes"},
    {"mlir-print-ir-after", "PASS,...", FLAG_LIST, FIELD(print_after),
     "Print the IR to stderr after these passes"},
    {"mlir-print-ir-before-all", NULL, FLAG_SWITCH, FIELD(print_before_all),
     "Print the IR to stderr before each pass"},
    {"mlir-print-ir-after-all", NULL, FLAG_SWITCH, FIELD(print_after_all),
     "Print the IR to stderr after each pass"},
    {"mlir-timing", NULL, FLAG_SWITCH, FIELD(timing),
     "Print the time of each step to stderr"},
    {"mlir-pass-statistics", NULL, FLAG_SWITCH, FIELD(statistics),
     "Print what each pass counted to stderr"},
    // What these two turn off in MLIR, Holm never does.
    {"mlir-print-assume-verified", NULL, FLAG_SWITCH, FIELD(ignored), NULL},
    {"mlir-print-op-on-diagnostic", NULL, FLAG_SWITCH, FIELD(ignored), NULL},
    {"version", NULL, FLAG_SWITCH, FIELD(version), "Print the version"},
    {"help", NULL, FLAG_SWITCH, FIELD(help), "Print this help"},
    {"h", NULL, FLAG_SWITCH, FIELD(help), NULL},
};

FlagTable settings_flags(void) { return (FlagTable){FLAGS, HOLM_COUNT(FLAGS)}; }

static HolmNameList split_at_commas(HolmArena *arena, HolmNameList values) {
  HolmNameList names = {0};
  for (size_t i = 0; i < values.size; i++) {
    for (HolmStr rest = holm_str(values.data[i]); rest.size;)
      HOLM_PUSH(arena, &names,
                holm_arena_copy(arena, holm_str_take_until(&rest, ',')));
  }
  return names;
}

bool settings_read(Tool *tool, char **argv, Settings *settings) {
  *settings = (Settings){.output = "-", .verify_each = true, .elide_above = -1};
  if (!tool_read_flags(tool, settings_flags(), argv, settings,
                       &settings->arguments))
    return false;
  settings->print_before = split_at_commas(tool->arena, settings->print_before);
  settings->print_after = split_at_commas(tool->arena, settings->print_after);
  HolmNameList inputs = settings->arguments.positional;
  settings->input = inputs.size ? inputs.data[0] : "-";
  return true;
}

HolmPrintOptions settings_print_options(const Settings *settings) {
  HolmPrintOptions options = {.elide_above = (uint64_t)settings->elide_above};
  if (settings->print_generic) options.flags |= HOLM_PRINT_GENERIC;
  if (settings->print_locations) options.flags |= HOLM_PRINT_LOCATIONS;
  if (settings->print_local) options.flags |= HOLM_PRINT_LOCAL;
  if (settings->elide_above >= 0) options.flags |= HOLM_PRINT_ELIDE;
  return options;
}
