#include "tools/opt/side_outputs.h"

#include "tools/lib/model_parts.h"
#include "tools/lib/paths.h"
#include "tools/lib/suffixes.h"

typedef struct SideOutput {
  const char *flag;
  const char *path;
} SideOutput;

typedef HOLM_LIST(SideOutput) SideOutputList;

static bool takes_file(Tool *tool, const char *flag) {
  const HolmManifest *provider = holm_context_provider(
      tool->context, holm_arena_format(tool->arena, "instrument:%s", flag));
  const HolmPlugin *plugin =
      provider ? holm_context_open_plugin(tool->context, provider) : NULL;
  for (size_t i = 0; plugin && i < plugin->instruments.count; i++) {
    const HolmInstrumentDef *def =
        (const HolmInstrumentDef *)plugin->instruments.rows + i;
    if (strcmp(def->name, flag) == 0)
      return def->value_name && strcmp(def->value_name, "FILE") == 0;
  }
  return false;
}

static SideOutputList find_side_outputs(Tool *tool, const Settings *settings) {
  SideOutputList outputs = {0};
  if (settings->reproducer) {
    HOLM_PUSH(tool->arena, &outputs,
              (SideOutput){REPRODUCER_FLAG, settings->reproducer});
  }
  const Arguments *arguments = &settings->job.arguments;
  for (size_t i = 0; i < arguments->other_flags.size; i++) {
    OtherFlag flag = arguments->other_flags.data[i];
    SideOutput output = {holm_arena_copy(tool->arena, flag.name),
                         holm_arena_copy(tool->arena, flag.value)};
    if (*output.path && takes_file(tool, output.flag))
      HOLM_PUSH(tool->arena, &outputs, output);
  }
  return outputs;
}

static bool refuse(Tool *tool, SideOutput output, const char *victim) {
  return holm_file_error(tool->context, output.path,
                         "--%s would write over %s; name another file",
                         output.flag, victim);
}

static bool check_suffix(Tool *tool, SideOutput output) {
  return !suffix_names_model(tool->context, output.path) ||
         holm_file_error(tool->context, output.path,
                         "this is the name of a model, which --%s does not "
                         "write; choose another suffix",
                         output.flag);
}

static bool check_spares_models(Tool *tool, SideOutput output,
                                const char *input) {
  return path_is_input(output.path, input) ? refuse(tool, output, "the input")
                                           : check_suffix(tool, output);
}

bool side_outputs_check(Tool *tool, const Settings *settings, const char *input,
                        const char *directory_format) {
  HolmArena *arena = tool->arena;
  const char *main_output = settings->job.output;
  SideOutput summary = {"summarize", main_output};
  if (settings->summary && strcmp(main_output, "-") != 0 &&
      !check_spares_models(tool, summary, input))
    return false;
  SideOutputList outputs = find_side_outputs(tool, settings);
  for (size_t i = 0; i < outputs.size; i++) {
    SideOutput output = outputs.data[i];
    if (path_is_input(output.path, input))
      return refuse(tool, output, "the input");
    if (path_outputs_clash(arena, output.path, main_output) ||
        (directory_format &&
         model_claims(tool->context, arena, directory_format, main_output,
                      output.path)))
      return refuse(tool, output, "the output");
    if (!job_check_file(tool, input, output.path)) return false;
    if (!check_suffix(tool, output)) return false;
    for (size_t j = 0; j < i; j++) {
      if (path_outputs_clash(arena, output.path, outputs.data[j].path)) {
        return refuse(
            tool, output,
            holm_arena_format(arena, "the file of --%s", outputs.data[j].flag));
      }
    }
  }
  return !settings->reproducer ||
         suffix_check_text(tool->context, arena, settings->reproducer);
}
