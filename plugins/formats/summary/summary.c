// Formats that tell about a model: a summary for people or for programs, and a
// listing for holm-diff.

#include "plugins/formats/summary/summary.h"

static bool write_with(const HolmOp *module, HolmSink sink,
                       void (*lay_out)(const Summary *, HolmTextBuffer *)) {
  HolmTextBuffer text = {.arena = holm_arena_create()};
  Summary summary = {0};
  bool ok = lay_out ? summary_make(text.arena, module, &summary)
                    : listing_write(module, &text);
  if (ok && lay_out) lay_out(&summary, &text);
  ok = ok && sink.write(sink.user, holm_text_view(&text));
  holm_arena_destroy(text.arena);
  return ok;
}

static bool write_table(const HolmOp *module, HolmSink sink) {
  return write_with(module, sink, summary_write_table);
}

static bool write_json(const HolmOp *module, HolmSink sink) {
  return write_with(module, sink, summary_write_json);
}

static bool write_listing(const HolmOp *module, HolmSink sink) {
  return write_with(module, sink, NULL);
}

static const HolmFormatDef FORMATS[] = {
    {.name = "summary",
     .summary = "Signatures, ops, weights and cost, as a table",
     .write = write_table},
    {.name = "summary-json",
     .summary = "The same as JSON",
     .write = write_json},
    {.name = "listing",
     .summary = "A line for each node, as holm-diff compares them",
     .write = write_listing},
};

HOLM_PLUGIN(.name = "summary", .summary = "Summaries and listings of models",
            .needs = "dialect:tf_type", .formats = HOLM_ROWS(FORMATS));
