// Embeds Holm step by step: read, run a pipeline, write, and hear of errors.
// The exit status says whether all went as it should.

#include <stdio.h>

#include "holm/holm.h"

static const char MODEL[] =
    "func.func @f(%text: tensor<!tf_type.string>) {\n"
    "  \"tf.PrintV2\"(%text) : (tensor<!tf_type.string>) -> ()\n"
    "  return\n"
    "}\n";

static void note_line(void *line, const HolmDiagnostic *diagnostic) {
  holm_diagnostic_print(stderr, diagnostic);
  *(uint32_t *)line = diagnostic->line;
}

static bool pins_the_print(HolmContext *context) {
  HolmPipeline *pipeline = holm_pipeline_create(context);
  HolmOp *module = holm_read_text(
      holm_source_from_memory(context, "model", holm_str(MODEL), 1));
  char *text = NULL;
  if (module &&
      holm_pipeline_parse(pipeline,
                          holm_str("tfl-pin-ops-with-side-effects")) &&
      holm_pipeline_run(pipeline, module))
    text = holm_write_to_memory(module, HOLM_FORMAT_TEXT, (HolmPrintOptions){0},
                                NULL);
  bool ok = text && strstr(text, "tfl.control_node controls \"tf.PrintV2\"");
  holm_free(text);
  holm_pipeline_destroy(pipeline);
  return ok;
}

int main(void) {
  uint32_t error_line = 0;
  HolmContext *context = holm_context_create();
  holm_context_on_diagnostic(context, note_line, &error_line);
  bool ok =
      holm_context_add_default_plugins(context) && pins_the_print(context) &&
      !holm_transform(context, "cut", MODEL, strlen(MODEL) - 3, "", NULL) &&
      error_line == 3;
  holm_context_destroy(context);
  return !ok;
}
