// Ops, regions and blocks.

#include "core/text/print.h"

#include "core/ir/handles.h"
#include "core/ir/parallel.h"
#include "core/ir/prefetch.h"
#include "core/text/kept_text.h"
#include "core/text/names.h"
#include "core/text/print_loc.h"
#include "core/text/print_parallel.h"
#include "holm/strings.h"

enum {
  INDENT_STEP = 2,
  FEWEST_KEPT_TEXTS = 16,
  MOST_KEPT_TEXTS = 1024,
  OPS_PER_KEPT_TEXT = 16,
};

static inline void put_operand_types(HolmPrinter *printer, const HolmOp *op,
                                     size_t begin, size_t end) {
  for (size_t i = begin; i < end; i++) {
    if (i > begin) holm_put(printer, ", ");
    const HolmValue *value = holm_op_operand_at(op, i);
    holm_put_type(printer, value ? HOLM_AT(value->type)
                                 : holm_type_none(printer->context));
  }
}

void holm_print_operand_types(HolmPrinter *printer, const HolmOp *op,
                              size_t begin, size_t end) {
  HOLM_CHECK_HANDLE(op);
  put_operand_types(printer, op, begin, end);
}

void holm_print_signature(HolmPrinter *printer, const HolmOp *op,
                          size_t first) {
  HOLM_CHECK_HANDLE(op);
  holm_put(printer, "(");
  put_operand_types(printer, op, first, op->num_operands);
  const HolmType *only =
      op->num_results == 1 ? HOLM_AT(holm_op_result_at(op, 0)->type) : NULL;
  if (only && holm_node_kind(&only->node) != HOLM_TYPE_FUNCTION) {
    holm_put(printer, ") -> ");
    holm_put_type(printer, only);
    return;
  }
  holm_put(printer, ") -> (");
  for (size_t i = 0; i < op->num_results; i++) {
    if (i) holm_put(printer, ", ");
    holm_put_type(printer, HOLM_AT(holm_op_result_at(op, i)->type));
  }
  holm_put(printer, ")");
}

static inline void print_indent(HolmPrinter *printer) {
  size_t size = printer->indent;
  char *out = holm_output_room(printer, size);
  printer->at = out + size;
  for (size_t done = 0; done < size; done += HOLM_TEXT_PADDING)
    memset(out + done, ' ', HOLM_TEXT_PADDING);
}

void holm_print_arg_decl(HolmPrinter *printer, const HolmValue *arg,
                         const HolmAttr *attrs) {
  HOLM_CHECK_HANDLE(arg);
  holm_print_value(printer, arg);
  holm_put(printer, ": ");
  holm_print_type(printer, HOLM_AT(arg->type));
  if (holm_dict_size(attrs)) {
    holm_put(printer, " ");
    holm_print_attr(printer, attrs);
  }
  if (holm_printer_has(printer, HOLM_PRINT_LOCATIONS))
    holm_print_arg_loc(printer, holm_value_loc(arg));
}

static void print_block_header(HolmPrinter *printer, const HolmBlock *block) {
  print_indent(printer);
  holm_print_successor(printer, block);
  for (size_t i = 0; i < block->num_args; i++) {
    holm_put(printer, i ? ", " : "(");
    holm_print_arg_decl(printer, holm_block_arg_at(block, i), NULL);
  }
  holm_put(printer, block->num_args ? "):" : ":");
  holm_print_predecessors(printer, block);
  holm_put(printer, "\n");
}

// Aliases are numbered in the order of their uses, and each location would have
// the threads take turns with the context.
static bool may_divide(const HolmPrinter *printer, const HolmBlock *block) {
  return holm_block_is_long(block) && !printer->aliases &&
         !holm_printer_has(printer, HOLM_PRINT_LOCATIONS);
}

static void print_ops(HolmPrinter *printer, const HolmBlock *block) {
  if (may_divide(printer, block) && holm_print_long_block(printer, block))
    return;
  for (const HolmOp *op = HOLM_AT(block->first); op && !printer->has_failed;
       op = HOLM_AT(op->next))
    holm_print_op(printer, op);
}

static void print_region(HolmPrinter *printer, const HolmRegion *region,
                         bool with_entry_header) {
  if (printer->is_helper && HOLM_AT(region->first) &&
      holm_block_is_long(HOLM_AT(region->first))) {
    printer->has_failed = true;
    return;
  }
  holm_names_enter(printer->names, region);
  const char *outer_dialect = printer->default_dialect;
  printer->default_dialect =
      HOLM_AT(HOLM_AT(region->op)->info)->hooks.default_dialect;
  holm_put(printer, "{\n");
  HOLM_FOR_CHAIN (block, region->first) {
    if (block != HOLM_AT(region->first) ||
        (with_entry_header && (block->num_args || !HOLM_AT(block->first))))
      print_block_header(printer, block);
    printer->indent += INDENT_STEP;
    print_ops(printer, block);
    printer->indent -= INDENT_STEP;
  }
  print_indent(printer);
  holm_put(printer, "}");
  printer->default_dialect = outer_dialect;
  holm_names_leave(printer->names);
}

void holm_print_region(HolmPrinter *printer, const HolmRegion *region) {
  HOLM_CHECK_HANDLE(region);
  print_region(printer, region, false);
}

void holm_print_generic_form(HolmPrinter *printer, const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  holm_put(printer, "(");
  holm_print_operands(printer, op, 0, op->num_operands);
  holm_put(printer, ")");
  if (op->has_successors) {
    for (size_t i = 0; i < holm_op_num_successors(op); i++) {
      holm_put(printer, i ? ", " : "[");
      holm_print_successor(printer, holm_op_successor(op, i));
    }
    holm_put(printer, "]");
  }
  bool has_attrs = HOLM_AT(op->attrs) != printer->context->empty_dict;
  if (has_attrs) holm_print_attr_part(printer, op, true);
  for (size_t i = 0; i < op->num_regions; i++) {
    holm_put(printer, i ? ", " : " (");
    print_region(printer, holm_op_regions(op)[i], true);
  }
  if (op->num_regions) holm_put(printer, ")");
  if (has_attrs) holm_print_attr_part(printer, op, false);
  holm_put(printer, " : ");
  holm_print_signature(printer, op, 0);
}

void holm_print_typed_operands(HolmPrinter *printer, const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  if (!op->num_operands) return;
  holm_put(printer, " ");
  holm_print_operands(printer, op, 0, op->num_operands);
  holm_put(printer, " : ");
  holm_print_operand_types(printer, op, 0, op->num_operands);
}

void holm_print_return_form(HolmPrinter *printer, const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  holm_print_op_attrs(printer, op, " ", NULL);
  holm_print_typed_operands(printer, op);
}

static void print_generic_op(HolmPrinter *printer, const HolmOp *op) {
  if (!holm_put_kept(printer, HOLM_AT(op->info), NULL)) {
    uint64_t start = holm_output_position(printer);
    holm_print_quoted(printer, HOLM_AT(op->info)->name);
    holm_keep_text(printer, HOLM_AT(op->info), NULL, start);
  }
  holm_print_generic_form(printer, op);
}

static bool has_same_loc(const HolmOp *a, const HolmOp *b) {
  return a->loc.bits == b->loc.bits ||
         holm_loc_equal(holm_heap_owner(a), a->loc, b->loc);
}

HolmOp *holm_op_wrapped_op(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  HolmContext *context = holm_heap_owner(op);
  const HolmBlock *body = holm_op_body(op, 0);
  HolmOp *wrapped = HOLM_AT(body->first);
  const HolmOp *terminator = HOLM_AT(body->last);
  if (!terminator || HOLM_AT(wrapped->next) != terminator ||
      HOLM_AT(op->attrs) != context->empty_dict ||
      HOLM_AT(terminator->attrs) != context->empty_dict ||
      terminator->num_operands != wrapped->num_results ||
      !has_same_loc(op, wrapped) || !has_same_loc(op, terminator))
    return NULL;
  for (size_t i = 0; i < wrapped->num_results; i++) {
    if (holm_op_operand_at(terminator, i) != holm_op_result_at(wrapped, i))
      return NULL;
  }
  return wrapped;
}

void holm_print_wrapped_op(HolmPrinter *printer, const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  if (!op->num_regions) {
    print_generic_op(printer, op);
    return;
  }
  // Its results are not printed, but the names in its regions come after them.
  holm_names_enter(printer->names, HOLM_AT(HOLM_AT(op->block)->region));
  print_generic_op(printer, op);
  holm_names_leave(printer->names);
}

static void print_bare_name(HolmPrinter *printer, const HolmOpInfo *info) {
  const char *dialect =
      printer->default_dialect ? printer->default_dialect : "";
  if (holm_put_kept(printer, info, dialect)) return;
  uint64_t start = holm_output_position(printer);
  HolmStr short_name = holm_str_skip(info->name, info->dialect.size + 1);
  bool is_short = holm_str_is(info->dialect, dialect) &&
                  !memchr(short_name.data, '.', short_name.size);
  holm_put_bytes(printer, is_short ? short_name : info->name);
  holm_keep_text(printer, info, dialect, start);
}

static void print_custom_op(HolmPrinter *printer, const HolmOp *op) {
  print_bare_name(printer, HOLM_AT(op->info));
  if (op->num_regions) holm_names_preview_args(printer->names, op);
  HOLM_AT(op->info)->hooks.print(printer, op);
}

void holm_print_op(HolmPrinter *printer, const HolmOp *op) {
  const HolmOpHooks *hooks = &HOLM_AT(op->info)->hooks;
  bool with_loc = holm_printer_has(printer, HOLM_PRINT_LOCATIONS);
  holm_op_prefetch_in_walk(op);
  if (with_loc) holm_collect_op_loc(printer, op->loc);
  print_indent(printer);
  holm_print_result_names(printer, op);
  if (hooks->print && !holm_printer_has(printer, HOLM_PRINT_GENERIC) &&
      (!hooks->fits_custom_form || hooks->fits_custom_form(op))) {
    print_custom_op(printer, op);
  } else {
    print_generic_op(printer, op);
  }
  if (with_loc) holm_print_op_loc(printer, op->loc);
  holm_put(printer, "\n");
}

// Zeroing many would show in the time of a small run.
static size_t count_kept_texts(const HolmOp *op) {
  size_t num_ops =
      __atomic_load_n(&holm_heap_owner(op)->num_op_ids, __ATOMIC_RELAXED);
  size_t wanted = HOLM_AT(op->block) ? 0 : num_ops / OPS_PER_KEPT_TEXT;
  size_t count = FEWEST_KEPT_TEXTS;
  while (count < wanted && count < MOST_KEPT_TEXTS) count *= 2;
  return count;
}

void holm_printer_init(HolmPrinter *printer, HolmArena *arena,
                       const HolmOp *root, HolmPrintOptions options,
                       HolmSink sink) {
  *printer = (HolmPrinter){
      .sink = sink,
      .context = holm_heap_owner(root),
      .options = options,
      .arena = arena,
      .root = root,
      .kept_texts = HOLM_NEW(arena, HolmKeptText, count_kept_texts(root)),
      .num_kept_texts = count_kept_texts(root),
      .seen_blobs =
          options.flags & HOLM_PRINT_LOCAL ? NULL : holm_map_create(arena),
      .default_dialect = "builtin",
  };
}

static bool run_printer(const HolmOp *op, HolmPrintOptions options,
                        HolmSink sink, HolmLocAliases *aliases) {
  HolmArena *arena = holm_arena_create();
  HolmPrinter printer;
  holm_printer_init(&printer, arena, op, options, sink);
  holm_output_open(&printer, HOLM_OUTPUT_BUFFER);
  printer.names =
      holm_names_create(arena, op, options.flags & HOLM_PRINT_GENERIC);
  printer.aliases = aliases;
  holm_print_aliases(&printer, true);
  holm_print_op(&printer, op);
  holm_print_aliases(&printer, false);
  holm_print_resources(&printer);
  bool ok = holm_output_close(&printer);
  holm_arena_destroy(arena);
  return ok;
}

static bool discard(void *user, HolmStr bytes) {
  (void)user;
  (void)bytes;
  return true;
}

bool holm_print_top_level(const HolmOp *op, HolmPrintOptions options,
                          HolmSink sink) {
  bool has_locs = options.flags & HOLM_PRINT_LOCATIONS ||
                  __atomic_load_n(&holm_heap_owner(op)->has_location_attrs,
                                  __ATOMIC_RELAXED);
  if (!has_locs || options.flags & HOLM_PRINT_LOCAL)
    return run_printer(op, options, sink, NULL);

  HolmArena *arena = holm_arena_create();
  HolmLocAliases *aliases = holm_loc_aliases_create(arena);
  run_printer(op, options, (HolmSink){discard, NULL}, aliases);
  holm_loc_aliases_number(aliases);
  bool ok = run_printer(op, options, sink, aliases);
  holm_arena_destroy(arena);
  return ok;
}
