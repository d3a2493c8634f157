#include "core/ir/handles.h"
#include "core/ir/node.h"
#include "core/ir/source.h"
#include "holm/strings.h"
#include "holm/symbol.h"

void holm_context_on_diagnostic(HolmContext *context,
                                HolmDiagnosticHandler handler, void *user) {
  context->handler = handler;
  context->handler_user = user;
}

const char *holm_severity_name(HolmSeverity severity) {
  static const char *const NAMES[] = {"error", "warning", "remark", "note"};
  return NAMES[severity];
}

static HolmPlace place_of(HolmContext *context, HolmLoc loc) {
  HolmLoc file = holm_loc_find(loc, HOLM_LOC_FILE);
  if (holm_loc_is_position(file))
    return holm_source_place(context, holm_loc_position(file));
  return (HolmPlace){holm_loc_range(context, file), holm_str("")};
}

// A node of a graph is located as fused["Type:", origins..., "name"].
static HolmStr label_of(HolmLoc loc) {
  HolmStr label = holm_loc_label(holm_loc_find(loc, HOLM_LOC_NAME));
  while (holm_str_ends_with(label, ":") &&
         holm_loc_kind(loc) != HOLM_LOC_NAME) {
    bool is_fused = holm_loc_kind(loc) == HOLM_LOC_FUSED;
    loc = holm_loc_child(loc, is_fused ? holm_loc_num_children(loc) - 1 : 0);
    HolmLoc name = holm_loc_find(loc, HOLM_LOC_NAME);
    if (!name.bits) break;
    label = holm_loc_label(name);
  }
  return label;
}

void holm_vreport(HolmContext *context, HolmSeverity severity, HolmLoc loc,
                  const char *subject, const char *format, va_list args) {
  HolmWorker *worker = holm_worker(context);
  if (worker->is_muted) {
    worker->num_muted++;
    return;
  }
  worker->num_errors += severity == HOLM_SEVERITY_ERROR;
  if (!context->handler) return;
  HolmHeldDiagnostics *held = worker->held;
  HolmArena *arena = held ? held->arena : holm_arena_create();
  const char *message = holm_arena_vformat(arena, format, args);
  if (subject) message = holm_arena_format(arena, "'%s' %s", subject, message);
  if (held) {
    HOLM_PUSH(arena, &held->list, (HolmHeldDiagnostic){severity, loc, message});
    return;
  }
  HolmPlace place = place_of(context, loc);
  HolmDiagnostic diagnostic = {
      .severity = severity,
      .message = message,
      .loc = loc,
      .file = place.range.file,
      .line = place.range.line,
      .column = place.range.column,
      .source_line = place.line_text,
      .label = label_of(loc),
  };
  context->handler(context->handler_user, &diagnostic);
  holm_arena_destroy(arena);
}

void holm_report(HolmContext *context, HolmSeverity severity, HolmLoc loc,
                 const char *format, ...) {
  va_list args;
  va_start(args, format);
  holm_vreport(context, severity, loc, NULL, format, args);
  va_end(args);
}

void holm_report_held(HolmContext *context, const HolmHeldDiagnostics *held) {
  for (size_t i = 0; i < held->list.size; i++) {
    const HolmHeldDiagnostic *one = &held->list.data[i];
    holm_report(context, one->severity, one->loc, "%s", one->message);
  }
}

bool holm_error(HolmContext *context, HolmLoc loc, const char *format, ...) {
  va_list args;
  va_start(args, format);
  holm_vreport(context, HOLM_SEVERITY_ERROR, loc, NULL, format, args);
  va_end(args);
  return false;
}

bool holm_file_error(HolmContext *context, const char *path, const char *format,
                     ...) {
  HolmLoc loc = holm_loc_file(context, (HolmFileRange){.file = holm_str(path)});
  va_list args;
  va_start(args, format);
  holm_vreport(context, HOLM_SEVERITY_ERROR, loc, NULL, format, args);
  va_end(args);
  return false;
}

// The nearest name in or around an op: that of a location, or of a symbol.
static HolmLoc nearest_name(const HolmOp *op) {
  for (; op; op = holm_op_parent(op)) {
    HolmContext *context = holm_heap_owner(op);
    HolmStr name = label_of(op->loc);
    const HolmAttr *symbol = holm_symbol_name(op);
    if (!name.size && symbol)
      name = holm_str(holm_arena_format(
          context->arena, "@%.*s", HOLM_STR_ARG(holm_attr_as_str(symbol))));
    if (name.size) return holm_loc_named(context, name, holm_loc_unknown());
  }
  return holm_loc_unknown();
}

HolmLoc holm_op_report_loc(const HolmOp *op) {
  if (holm_loc_find(op->loc, HOLM_LOC_FILE).bits) return op->loc;
  HOLM_LOCK_CONTEXT(holm_heap_owner(op));
  const HolmLoc *in_text = holm_table_op(holm_heap_owner(op)->text_locs, op);
  if (in_text->bits) return *in_text;
  return op->loc.bits ? op->loc : nearest_name(op);
}

void holm_op_inherit_report_loc(const HolmOp *copy, const HolmOp *op) {
  HolmTable *text_locs = holm_heap_owner(op)->text_locs;
  if (!text_locs->num_pages) return;
  HolmLoc in_text = *(HolmLoc *)holm_table_op(text_locs, op);
  *(HolmLoc *)holm_table_op(text_locs, copy) = in_text;
}

bool holm_op_error(const HolmOp *op, const char *format, ...) {
  HOLM_CHECK_HANDLE(op);
  va_list args;
  va_start(args, format);
  holm_vreport(holm_heap_owner(op), HOLM_SEVERITY_ERROR, holm_op_report_loc(op),
               HOLM_AT(op->info)->name.data, format, args);
  va_end(args);
  return false;
}
