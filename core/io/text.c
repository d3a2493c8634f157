// Reading and writing text, with the verification that goes with each.

#include "holm/text.h"

#include "core/ir/context.h"
#include "core/ir/handles.h"
#include "core/text/parse.h"
#include "core/text/print.h"
#include "holm/format.h"
#include "holm/ir.h"
#include "holm/verify.h"

static HolmOp *parse(HolmSource *source, const void *unused) {
  (void)unused;
  return holm_parse_module(source);
}

HolmOp *holm_read_text(HolmSource *source) {
  HOLM_CHECK_HANDLE(source);
  return holm_read_with_fallbacks(source,
                                  (HolmReader){HOLM_FORMAT_TEXT, parse, NULL});
}

HolmOp *holm_reread_text(HolmSource *source) {
  HolmOp *module = holm_parse_module(source);
  if (!module || holm_verify(module)) return module;
  holm_op_erase(module);
  return NULL;
}

static bool verify_quietly(const HolmOp *op) {
  HolmWorker *worker = holm_worker(holm_op_context(op));
  HolmMuting muting = holm_worker_mute(worker);
  bool ok = holm_verify(op);
  holm_worker_unmute(worker, muting);
  return ok;
}

bool holm_write_text(const HolmOp *op, HolmPrintOptions options,
                     HolmSink sink) {
  HOLM_CHECK_HANDLE(op);
  // The hooks for custom forms may assume a valid op.
  if (!(options.flags & (HOLM_PRINT_VERIFIED | HOLM_PRINT_GENERIC)) &&
      !verify_quietly(op))
    options.flags |= HOLM_PRINT_GENERIC;
  return holm_print_top_level(op, options, sink);
}
