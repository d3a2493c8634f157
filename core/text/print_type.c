// Types. Each keeps its text, because a few of them make up most of any output.

#include "core/ir/handles.h"
#include "core/text/output.h"

static void print_uncached(HolmPrinter *printer, const void *node);

// The printer must meet each blob, to write its data at the end.
static bool can_use_text(const HolmPrinter *printer, const HolmType *type) {
  return !type->node.has_blobs || !printer->seen_blobs;
}

// Keeping the text of every inner type too could take quadratic memory.
static void print_inner(HolmPrinter *printer, const HolmType *type) {
  const HolmText *text = holm_node_known_text(&type->node);
  if (text && can_use_text(printer, type)) {
    holm_print_bytes(printer, holm_text_str(text));
  } else {
    print_uncached(printer, type);
  }
}

static void print_list(HolmPrinter *printer, HolmTypeList types) {
  for (size_t i = 0; i < types.size; i++) {
    if (i) holm_put(printer, ", ");
    print_inner(printer, types.data[i]);
  }
}

static void print_function(HolmPrinter *printer, const HolmType *type) {
  HolmTypeList results = holm_type_results(type);
  bool is_bare = results.size == 1 &&
                 holm_type_kind(results.data[0]) != HOLM_TYPE_FUNCTION;
  holm_put(printer, "(");
  print_list(printer, holm_type_inputs(type));
  holm_put(printer, is_bare ? ") -> " : ") -> (");
  print_list(printer, results);
  holm_put(printer, is_bare ? "" : ")");
}

void holm_print_shape(HolmPrinter *printer, HolmShape shape) {
  if (shape.is_unranked) holm_put(printer, "*");
  for (size_t i = 0; i < shape.rank; i++) {
    if (i) holm_put(printer, "x");
    if (shape.dims[i] == HOLM_DYNAMIC) {
      holm_put(printer, "?");
    } else {
      holm_print_int(printer, shape.dims[i]);
    }
  }
}

static void print_shaped(HolmPrinter *printer, const char *opening,
                         const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  holm_put(printer, opening);
  holm_print_shape(printer, shape);
  if (shape.is_unranked || shape.rank) holm_put(printer, "x");
  print_inner(printer, holm_type_element(type));
  HolmAttrList trailer = holm_attr_items(holm_type_trailer(type));
  for (size_t i = 0; i < trailer.size; i++) {
    holm_put(printer, ", ");
    if (holm_type_is_tensor(type)) {
      holm_print_attr(printer, trailer.data[i]);
    } else {
      holm_print_brief_attr(printer, trailer.data[i]);
    }
  }
  holm_put(printer, ">");
}

static void print_uncached(HolmPrinter *printer, const void *node) {
  static const char *const INTEGER_PREFIXES[] = {
      [HOLM_SIGNLESS] = "i", [HOLM_SIGNED] = "si", [HOLM_UNSIGNED] = "ui"};
  const HolmType *type = node;
  switch (holm_type_kind(type)) {
    case HOLM_TYPE_NONE:
      holm_put(printer, "none");
      break;
    case HOLM_TYPE_INDEX:
      holm_put(printer, "index");
      break;
    case HOLM_TYPE_INTEGER:
      holm_put(printer, INTEGER_PREFIXES[holm_type_sign(type)]);
      holm_put_unsigned(printer, holm_type_width(type));
      break;
    case HOLM_TYPE_FLOAT:
      holm_put(printer, holm_type_float_format(type)->name);
      break;
    case HOLM_TYPE_COMPLEX:
      holm_put(printer, "complex<");
      print_inner(printer, holm_type_complex_part(type));
      holm_put(printer, ">");
      break;
    case HOLM_TYPE_TENSOR:
      print_shaped(printer, "tensor<", type);
      break;
    case HOLM_TYPE_VECTOR:
      print_shaped(printer, "vector<", type);
      break;
    case HOLM_TYPE_MEMREF:
      print_shaped(printer, "memref<", type);
      break;
    case HOLM_TYPE_TUPLE:
      holm_put(printer, "tuple<");
      print_list(printer, holm_type_inputs(type));
      holm_put(printer, ">");
      break;
    case HOLM_TYPE_FUNCTION:
      print_function(printer, type);
      break;
    case HOLM_TYPE_DIALECT:
      holm_print_extension(printer, '!', &type->node);
      break;
    case HOLM_TYPE_OPAQUE:
      holm_print_bytes(printer, holm_node_bytes(&type->node));
      break;
  }
}

const char *holm_type_text(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  return holm_node_text(&type->node, print_uncached).data;
}

void holm_print_type(HolmPrinter *printer, const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  if (!printer->arena || !can_use_text(printer, type)) {
    print_inner(printer, type);
  } else {
    holm_put_padded(printer, holm_node_text(&type->node, print_uncached));
  }
}
