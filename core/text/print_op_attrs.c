// The attributes of an op, which mostly repeat those of a recent one.

#include "core/ir/handles.h"
#include "core/ir/prefetch.h"
#include "core/text/kept_text.h"
#include "holm/strings.h"

static void print_entry(HolmPrinter *printer, HolmNamedAttr entry) {
  if (holm_put_kept(printer, entry.name, entry.value)) return;
  uint64_t start = holm_output_position(printer);
  holm_print_entry(printer, entry);
  holm_keep_text(printer, entry.name, entry.value, start);
}

void holm_print_op_attrs(HolmPrinter *printer, const HolmOp *op,
                         const char *lead, const char *omit) {
  HOLM_CHECK_HANDLE(op);
  if (op->num_regions) holm_op_prefetch_later_attrs(op);
  bool is_open = false;
  for (size_t i = 0; i < holm_dict_size(HOLM_AT(op->attrs)); i++) {
    HolmNamedAttr entry = holm_dict_entry(HOLM_AT(op->attrs), i);
    if (holm_words_contain(holm_str_or_empty(omit),
                           holm_attr_as_str(entry.name)))
      continue;
    holm_put(printer, is_open ? ", " : lead);
    holm_put(printer, is_open ? "" : "{");
    is_open = true;
    print_entry(printer, entry);
  }
  if (is_open) holm_put(printer, "}");
}

static void print_new_attrs(HolmPrinter *printer, const HolmOp *op,
                            bool properties) {
  bool is_open = false;
  for (size_t i = 0, size = holm_dict_size(HOLM_AT(op->attrs)); i < size; i++) {
    HolmNamedAttr entry = holm_dict_entries(HOLM_AT(op->attrs))[i];
    bool is_inherent =
        holm_dict_find(HOLM_AT(op->info)->inherent, entry.name) != NULL;
    if (is_inherent != properties) continue;
    if (is_open) {
      holm_put(printer, ", ");
    } else {
      holm_put(printer, properties ? " <{" : " {");
    }
    is_open = true;
    print_entry(printer, entry);
  }
  if (is_open) holm_put(printer, properties ? "}>" : "}");
}

void holm_print_attr_part(HolmPrinter *printer, const HolmOp *op,
                          bool properties) {
  const HolmAttr *inherent = HOLM_AT(op->info)->inherent;
  if (properties && inherent == printer->context->empty_dict) return;
  // The lowest bit of an address is free to tell the two parts apart.
  const void *part = (const char *)inherent + properties;
  if (holm_put_kept(printer, HOLM_AT(op->attrs), part)) return;
  uint64_t start = holm_output_position(printer);
  holm_op_prefetch_later_attrs(op);
  print_new_attrs(printer, op, properties);
  holm_keep_text(printer, HOLM_AT(op->attrs), part, start);
}
