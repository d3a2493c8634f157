// Tensor constants, and the resource section.

#include "core/ir/lazy_dense.h"
#include "core/text/output.h"
#include "holm/computed.h"

// A constant with more elements is printed in hexadecimal.
enum { MOST_DECIMAL_ELEMENTS = 100 };

// The printing of the elements of one constant.
typedef struct Elements {
  HolmPrinter *printer;
  HolmShape shape;
  const HolmType *number;  // Of an element or its parts. NULL for strings.
  size_t number_size;
  size_t step;  // From one number to the next.
  bool is_complex;
  const char *next_number;
  const HolmAttr **next_string;
} Elements;

static Elements elements_of(HolmPrinter *printer, const HolmAttr *attr) {
  const HolmType *element = holm_type_element(holm_attr_type(attr));
  Elements elements = {.printer = printer,
                       .shape = holm_type_shape(holm_attr_type(attr)),
                       .next_number = holm_attr_bytes(attr).data,
                       .next_string = holm_attr_items(attr).data};
  if (holm_attr_kind(attr) == HOLM_ATTR_DENSE_STRINGS) return elements;
  elements.is_complex = holm_type_kind(element) == HOLM_TYPE_COMPLEX;
  elements.number =
      elements.is_complex ? holm_type_complex_part(element) : element;
  elements.step = elements.number_size = holm_element_size(elements.number);
  return elements;
}

static void print_number(Elements *elements) {
  uint64_t bits = holm_load_bits(elements->next_number, elements->number_size);
  elements->next_number += elements->step;
  // Unlike a lone integer, an element of one bit is a word whatever its sign.
  if (holm_type_width(elements->number) == 1) {
    holm_put(elements->printer, bits ? "true" : "false");
  } else {
    holm_print_number(elements->printer, elements->number, bits);
  }
}

static void print_element(Elements *elements) {
  HolmPrinter *printer = elements->printer;
  if (!elements->number) {
    holm_print_quoted(printer, holm_attr_as_str(*elements->next_string++));
  } else if (elements->is_complex) {
    holm_put(printer, "(");
    print_number(elements);
    holm_put(printer, ",");
    print_number(elements);
    holm_put(printer, ")");
  } else {
    print_number(elements);
  }
}

static void print_dimension(Elements *elements, size_t axis) {
  if (axis == elements->shape.rank) {
    print_element(elements);
    return;
  }
  holm_put(elements->printer, "[");
  for (int64_t i = 0; i < elements->shape.dims[axis]; i++) {
    if (i) holm_put(elements->printer, ", ");
    print_dimension(elements, axis + 1);
  }
  holm_put(elements->printer, "]");
}

// Text holds i1 elements as eight to a byte.
static void print_packed_bits(HolmPrinter *printer, HolmStr bits) {
  holm_put(printer, "\"0x");
  for (size_t first = 0; first < bits.size; first += 8) {
    unsigned byte = 0;
    for (size_t i = first; i < first + 8 && i < bits.size; i++)
      byte |= (bits.data[i] & 1U) << (i - first);
    holm_put_hex(printer, (HolmStr){&(char){(char)byte}, 1});
  }
  holm_put(printer, "\"");
}

static bool put_piece(void *printer, HolmStr bytes) {
  holm_put_hex(printer, bytes);
  return !((const HolmPrinter *)printer)->has_failed;
}

static void print_lazy(HolmPrinter *printer, const HolmAttr *attr) {
  holm_put(printer, "\"0x");
  HolmStr digits = holm_lazy_dense_digits(attr);
  if (digits.size) {
    holm_put_source(printer, digits);
  } else {
    holm_attr_write_bytes(attr, (HolmSink){put_piece, printer});
  }
  holm_put(printer, "\"");
}

static void print_literal(HolmPrinter *printer, const HolmAttr *attr) {
  if (holm_attr_is_lazy(attr)) {
    print_lazy(printer, attr);
    return;
  }
  Elements elements = elements_of(printer, attr);
  size_t count = holm_attr_num_elements(attr);
  if (holm_dense_is_splat(attr)) {
    print_element(&elements);
  } else if (elements.number && count > MOST_DECIMAL_ELEMENTS) {
    bool is_bits =
        !elements.is_complex && holm_type_width(elements.number) == 1;
    (is_bits ? print_packed_bits : holm_print_hex)(printer,
                                                   holm_attr_bytes(attr));
  } else if (count) {
    print_dimension(&elements, 0);
  }
}

static void print_dense_array(HolmPrinter *printer, const HolmAttr *attr) {
  Elements elements = elements_of(printer, attr);
  holm_put(printer, "array<");
  holm_print_type(printer, holm_attr_type(attr));
  for (size_t i = 0, count = holm_attr_num_elements(attr); i < count; i++) {
    holm_put(printer, i ? ", " : ": ");
    print_element(&elements);
  }
}

static void print_dense_resource(HolmPrinter *printer, const HolmBlob *blob) {
  holm_put(printer, "dense_resource<");
  holm_put_name(printer, holm_attr_as_str(blob->name));
  if (!printer->seen_blobs || !blob->content ||
      holm_map_get(printer->seen_blobs, blob))
    return;
  holm_map_set(printer->seen_blobs, blob, printer);
  HOLM_PUSH(printer->arena, &printer->blobs, blob);
}

// The rows tell a reader how many values follow, so one number may stand only
// for a single row.
static void print_indices(HolmPrinter *printer, const HolmAttr *indices) {
  Elements elements = elements_of(printer, indices);
  if (holm_dense_is_splat(indices)) {
    elements.step = 0;
    if (elements.shape.dims[0] == 1) elements.shape.rank = 0;
  }
  print_dimension(&elements, 0);
}

static void print_sparse(HolmPrinter *printer, HolmAttrList parts) {
  holm_put(printer, "sparse<");
  if (!parts.size) return;
  print_indices(printer, parts.data[0]);
  holm_put(printer, ", ");
  print_literal(printer, parts.data[1]);
}

static bool is_elided(const HolmPrinter *printer, const HolmAttr *attr) {
  return holm_printer_has(printer, HOLM_PRINT_ELIDE) &&
         holm_attr_num_elements(attr) > printer->options.elide_above &&
         !holm_dense_is_splat(attr);
}

void holm_print_elements(HolmPrinter *printer, const HolmAttr *attr) {
  HolmAttrKind kind = holm_attr_kind(attr);
  if (kind == HOLM_ATTR_DENSE_ARRAY) {
    print_dense_array(printer, attr);
  } else if (kind == HOLM_ATTR_DENSE_RESOURCE) {
    print_dense_resource(printer, holm_attr_blob(attr));
  } else if (is_elided(printer, attr)) {
    holm_put(printer, "dense_resource<__elided__");
  } else if (kind == HOLM_ATTR_SPARSE) {
    print_sparse(printer, holm_attr_items(attr));
  } else {
    holm_put(printer, "dense<");
    print_literal(printer, attr);
  }
  holm_put(printer, ">");
}

void holm_print_resources(HolmPrinter *printer) {
  if (!printer->blobs.size) return;
  holm_put(printer, "\n{-#\n  dialect_resources: {\n    builtin: {\n");
  for (size_t i = 0; i < printer->blobs.size; i++) {
    const HolmBlob *blob = printer->blobs.data[i];
    holm_put(printer, i ? ",\n      " : "      ");
    holm_put_name(printer, holm_attr_as_str(blob->name));
    holm_put(printer, ": ");
    holm_print_hex(printer, holm_attr_as_str(blob->content));
  }
  holm_put(printer, "\n    }\n  }\n#-}\n");
}
