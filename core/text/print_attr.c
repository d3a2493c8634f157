#include "core/ir/handles.h"
#include "core/support/decimal.h"
#include "core/text/output.h"
#include "core/text/print_loc.h"
#include "holm/strings.h"

enum { USUAL_TEXT_SIZE = 256 };

HolmStr holm_node_text(const HolmNode *node,
                       void (*print)(HolmPrinter *printer, const void *node)) {
  const HolmText *known = holm_node_known_text(node);
  if (known) return holm_text_str(known);
  HolmPrinter printer = {.context = holm_node_context(node),
                         .arena = holm_arena_create()};
  holm_output_open(&printer, USUAL_TEXT_SIZE);
  print(&printer, node);
  const HolmText *text =
      holm_text_pad(holm_worker(holm_node_context(node))->node_arena,
                    holm_str_between(printer.begin, printer.at));
  holm_arena_destroy(printer.arena);
  // The text is a cache, not part of the node's value.
  __atomic_store_n(&((HolmNode *)node)->text.offset, holm_heap_offset(text),
                   __ATOMIC_RELEASE);
  return holm_text_str(text);
}

bool holm_print_number(HolmPrinter *printer, const HolmType *type,
                       uint64_t bits) {
  const HolmFloatFormat *format = holm_type_float_format(type);
  if (format) {
    char *start = holm_output_room(printer, HOLM_NUMBER_TEXT_SIZE);
    printer->at = holm_write_float(start, format, bits);
    return start[1] == 'x';
  }
  int64_t value = holm_extend_integer(type, bits);
  if (holm_type_is_integer(type, 1)) {
    holm_put(printer, value ? "true" : "false");
  } else if (holm_type_sign(type) == HOLM_UNSIGNED) {
    holm_put_unsigned(printer, (uint64_t)value);
  } else {
    holm_print_int(printer, value);
  }
  return false;
}

// The form is `dialect.mnemonic<...>` if what the hook prints is in brackets or
// empty, and otherwise `dialect<mnemonic...>`.
void holm_print_extension(HolmPrinter *printer, char sigil,
                          const HolmNode *node) {
  HolmStr name = holm_attr_as_str(holm_node_second(node));
  const HolmDialect *dialect = holm_dialect_get(printer->context, name);
  printer->num_holds++;
  holm_put_bytes(printer, (HolmStr){&sigil, 1});
  uint64_t dot = holm_output_position(printer) + dialect->key.size;
  holm_put_bytes(printer, name);
  uint64_t rest = holm_output_position(printer);

  if (sigil == '!' && dialect->def->print_type)
    dialect->def->print_type(printer, (const HolmType *)node);
  if (sigil == '#' && dialect->def->print_attr)
    dialect->def->print_attr(printer, (const HolmAttr *)node);
  if (holm_output_position(printer) > rest &&
      *holm_output_at(printer, rest) != '<') {
    *holm_output_at(printer, dot) = '<';
    holm_put(printer, ">");
  }
  printer->num_holds--;
}

void holm_print_entry(HolmPrinter *printer, HolmNamedAttr entry) {
  holm_put_name(printer, holm_attr_as_str(entry.name));
  if (holm_attr_kind(entry.value) == HOLM_ATTR_UNIT) return;
  holm_put(printer, " = ");
  holm_print_attr(printer, entry.value);
}

static void print_dict(HolmPrinter *printer, const HolmAttr *dict) {
  holm_put(printer, "{");
  for (size_t i = 0; i < holm_dict_size(dict); i++) {
    if (i) holm_put(printer, ", ");
    holm_print_entry(printer, holm_dict_entry(dict, i));
  }
  holm_put(printer, "}");
}

static void print_array(HolmPrinter *printer, HolmAttrList items) {
  holm_put(printer, "[");
  for (size_t i = 0; i < items.size; i++) {
    if (i) holm_put(printer, ", ");
    holm_print_brief_attr(printer, items.data[i]);
  }
  holm_put(printer, "]");
}

static void print_symbol(HolmPrinter *printer, HolmAttrList path) {
  for (size_t i = 0; i < path.size; i++) {
    if (i) holm_put(printer, "::");
    holm_print_symbol_name(printer, holm_attr_as_str(path.data[i]));
  }
}

// Prints an attribute up to its colon, and returns the type that must follow,
// or NULL. If `is_brief`, a number's type may be implied.
static const HolmType *print_value(HolmPrinter *printer, const HolmAttr *attr,
                                   bool is_brief) {
  const HolmType *type = holm_attr_type(attr);
  switch (holm_attr_kind(attr)) {
    case HOLM_ATTR_ABSENT:
      holm_put(printer, "nothing");
      return NULL;
    case HOLM_ATTR_UNIT:
      holm_put(printer, "unit");
      return NULL;
    case HOLM_ATTR_INTEGER:
    case HOLM_ATTR_FLOAT: {
      bool is_hex = holm_print_number(printer, type, holm_attr_bits(attr));
      bool is_default = holm_type_is_integer(type, 64) ||
                        holm_type_float_format(type) == holm_float_format_f64();
      bool is_implied = is_brief && is_default && !is_hex;
      return is_implied || holm_type_is_integer(type, 1) ? NULL : type;
    }
    case HOLM_ATTR_STRING:
      holm_print_quoted(printer, holm_attr_as_str(attr));
      return type;
    case HOLM_ATTR_TYPE:
      holm_print_type(printer, type);
      return NULL;
    case HOLM_ATTR_ARRAY:
      print_array(printer, holm_attr_items(attr));
      return NULL;
    case HOLM_ATTR_DICT:
      print_dict(printer, attr);
      return NULL;
    case HOLM_ATTR_SYMBOL:
      print_symbol(printer, holm_attr_items(attr));
      return NULL;
    case HOLM_ATTR_DENSE_ARRAY:
      holm_print_elements(printer, attr);
      return NULL;
    case HOLM_ATTR_DENSE:
    case HOLM_ATTR_DENSE_STRINGS:
    case HOLM_ATTR_DENSE_RESOURCE:
    case HOLM_ATTR_SPARSE:
      holm_print_elements(printer, attr);
      return type;
    case HOLM_ATTR_LOCATION:
      holm_print_loc_attr(printer, attr);
      return NULL;
    case HOLM_ATTR_DIALECT:
      holm_print_extension(printer, '#', &attr->node);
      return type;
    case HOLM_ATTR_OPAQUE:
      holm_print_bytes(printer, holm_node_bytes(&attr->node));
      return type;
  }
  return NULL;
}

static void print_colon_type(HolmPrinter *printer, const HolmType *type) {
  if (!type) return;
  holm_put(printer, " : ");
  holm_print_type(printer, type);
}

void holm_print_attr(HolmPrinter *printer, const HolmAttr *attr) {
  HOLM_CHECK_HANDLE(attr);
  print_colon_type(printer, print_value(printer, attr, false));
}

void holm_print_brief_attr(HolmPrinter *printer, const HolmAttr *attr) {
  print_colon_type(printer, print_value(printer, attr, true));
}

static void print_node(HolmPrinter *printer, const void *node) {
  holm_print_attr(printer, node);
}

const char *holm_attr_text(const HolmAttr *attr) {
  HOLM_CHECK_HANDLE(attr);
  return attr ? holm_node_text(&attr->node, print_node).data : "nothing";
}
