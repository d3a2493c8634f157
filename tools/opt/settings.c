#include "tools/opt/settings.h"

#include "holm/strings.h"

#define FIELD(name) offsetof(Settings, name)

static const Flag FLAGS[] = {
    {"pass-pipeline", "TEXT", FLAG_SOLE_TEXT, FIELD(pipeline),
     "Run 'builtin.module(a,func.func(b{x=1}))'"},
    {"list-passes", NULL, FLAG_SWITCH, FIELD(list_passes),
     "List the passes and pipelines"},
    {"show-dialects", NULL, FLAG_SWITCH, FIELD(show_dialects),
     "List the dialects"},
    {"dump-pass-pipeline", NULL, FLAG_SWITCH, FIELD(dump_pipeline),
     "Print the passes to stderr before they run"},
    {"input-format", "NAME", FLAG_TEXT, FIELD(input_format),
     "Do not go by the input's name and content"},
    {"output-format", "NAME", FLAG_TEXT, FIELD(output_format),
     "Do not go by the output's name"},
    {"summarize", "table|json", FLAG_OPTIONAL_TEXT, FIELD(summary),
     "Write signatures, ops, weights and cost, not the model"},
    {"verify-each", NULL, FLAG_SWITCH, FIELD(verify_each),
     "With =false, verify only after the last pass"},
    {"verify-roundtrip", NULL, FLAG_SWITCH, FIELD(verify_roundtrip),
     "Check that the IR reads back from its text"},
    {"verify-generic-roundtrip", NULL, FLAG_SWITCH,
     FIELD(verify_generic_roundtrip),
     "The same for the generic form of the result"},
    {"mlir-print-ir-before", "PASS,...", FLAG_LIST, FIELD(print_before),
     "Print the IR to stderr before these passes"},
    {"mlir-print-ir-after", "PASS,...", FLAG_LIST, FIELD(print_after),
     "Print the IR to stderr after these passes"},
    {"mlir-print-ir-before-all", NULL, FLAG_SWITCH, FIELD(print_before_all),
     "Print the IR to stderr before each pass"},
    {"mlir-print-ir-after-all", NULL, FLAG_SWITCH, FIELD(print_after_all),
     "Print the IR to stderr after each pass"},
    {"mlir-print-ir-after-change", NULL, FLAG_SWITCH, FIELD(print_after_change),
     "Print after a pass only if it changed the IR"},
    {"mlir-print-ir-after-failure", NULL, FLAG_SWITCH,
     FIELD(print_after_failure), "Print after a pass only if it failed"},
    {"mlir-print-ir-module-scope", NULL, FLAG_SWITCH, FIELD(print_module_scope),
     "Print the whole module, not the pass's op"},
    {"mlir-print-ir-tree-dir", "DIR", FLAG_TEXT, FIELD(print_tree_dir),
     "Print to a tree of files, not to stderr"},
    {"mlir-timing", NULL, FLAG_SWITCH, FIELD(timing),
     "Print the time of each step to stderr"},
    {"mlir-pass-statistics", NULL, FLAG_SWITCH, FIELD(statistics),
     "Print what each pass counted to stderr"},
    {REPRODUCER_FLAG, "FILE", FLAG_TEXT, FIELD(reproducer),
     "If a pass fails or crashes, save the run in FILE"},
    {"run-reproducer", NULL, FLAG_SWITCH, FIELD(run_reproducer),
     "Run the passes that were saved with the input"},
};

FlagTable settings_flags(HolmArena *arena) {
  return job_flags(arena, (FlagTable){FLAGS, HOLM_COUNT(FLAGS)});
}

static HolmNameList split_at_commas(HolmArena *arena, HolmNameList values) {
  HolmNameList names = {0};
  for (size_t i = 0; i < values.size; i++) {
    for (HolmStr rest = holm_str(values.data[i]); rest.size;)
      HOLM_PUSH(arena, &names,
                holm_arena_copy(arena, holm_str_take_until(&rest, ',')));
  }
  return names;
}

static bool choose_summary(Tool *tool, Settings *settings) {
  if (!settings->summary) return true;
  bool is_json = strcmp(settings->summary, "json") == 0;
  if (!is_json && *settings->summary && strcmp(settings->summary, "table") != 0)
    return tool_usage_error(tool, "--summarize takes table or json, not '%s'",
                            settings->summary);
  if (settings->output_format)
    return tool_usage_error(tool,
                            "--summarize cannot stand beside --output-format");
  settings->output_format = is_json ? "summary-json" : "summary";
  return true;
}

bool settings_read(Tool *tool, char **argv, Settings *settings) {
  *settings = (Settings){.job = JOB_DEFAULTS, .verify_each = true};
  FlagTable flags = settings_flags(tool->arena);
  if (!tool_read_preset_flags(tool, flags, "HOLM_OPT_FLAGS", argv, settings,
                              &settings->job.arguments))
    return false;
  settings->print_before = split_at_commas(tool->arena, settings->print_before);
  settings->print_after = split_at_commas(tool->arena, settings->print_after);
  if (settings->print_tree_dir && !*settings->print_tree_dir)
    return tool_usage_error(tool, "--mlir-print-ir-tree-dir needs a directory");
  // By itself, a flag that says when or where to print is about every pass.
  if (!settings->print_after.size) {
    bool prints_before =
        settings->print_before_all || settings->print_before.size;
    settings->print_after_all |= settings->print_after_change ||
                                 settings->print_after_failure ||
                                 (settings->print_tree_dir && !prints_before);
  }
  if (settings->run_reproducer &&
      (settings->pipeline || settings->job.split_input)) {
    return tool_usage_error(
        tool, "--%s cannot stand beside --run-reproducer",
        settings->pipeline ? "pass-pipeline" : "split-input-file");
  }
  return choose_summary(tool, settings);
}
