// A summary as a table, and as JSON.

#include <inttypes.h>

#include "holm/sdk/describe.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/model_size.h"
#include "holm/strings.h"
#include "plugins/formats/summary/summary.h"

// A graph for training has hundreds of nodes that nothing uses.
enum { MAX_PORTS_SHOWN = 20, MAX_COLUMN = 48 };

static const char *element_text(const HolmType *type) {
  const HolmDtypes *dtypes = holm_dtypes(holm_type_context(type));
  HolmDtype dtype = dtypes ? holm_dtype_of(dtypes, type) : HOLM_DT_INVALID;
  static const char *const FLOATS[HOLM_NUM_DTYPES] = {
      [HOLM_DT_HALF] = "float16",
      [HOLM_DT_FLOAT] = "float32",
      [HOLM_DT_DOUBLE] = "float64"};
  if (FLOATS[dtype]) return FLOATS[dtype];
  return dtype ? holm_dtype_name(dtype)
               : holm_type_text(holm_type_element(type));
}

static void add_shape(HolmTextBuffer *text, HolmShape shape,
                      const char *unknown) {
  holm_text_add(text, shape.is_unranked ? unknown : "[");
  for (size_t i = 0; i < shape.rank; i++) {
    holm_text_add(text, i ? ", " : "");
    if (shape.dims[i] == HOLM_DYNAMIC) {
      holm_text_add(text, unknown);
    } else {
      holm_text_add_format(text, "%" PRId64, shape.dims[i]);
    }
  }
  holm_text_add(text, shape.is_unranked ? "" : "]");
}

// ## The table

static const char *grouped(HolmArena *arena, uint64_t number) {
  const char *digits = holm_arena_format(arena, "%" PRIu64, number);
  HolmTextBuffer text = {.arena = arena};
  for (size_t left = strlen(digits); left--; digits++) {
    holm_text_add_char(&text, *digits);
    if (left && left % 3 == 0) holm_text_add_char(&text, ',');
  }
  return holm_arena_copy(arena, holm_text_view(&text));
}

static void add_column(HolmTextBuffer *text, HolmStr name, size_t width) {
  holm_text_add_legibly(text, name);
  holm_text_add_format(
      text, "%*s", (int)(name.size < width ? width - name.size : 0) + 2, "");
}

static size_t widest(Ports ports, size_t width) {
  for (size_t i = 0; i < ports.size && i < MAX_PORTS_SHOWN; i++) {
    if (ports.data[i].name.size > width &&
        ports.data[i].name.size <= MAX_COLUMN)
      width = ports.data[i].name.size;
  }
  return width;
}

static void add_ports(HolmTextBuffer *text, const char *side, Ports ports,
                      size_t width) {
  for (size_t i = 0; i < ports.size && i < MAX_PORTS_SHOWN; i++) {
    Port port = ports.data[i];
    holm_text_add_format(text, "  %-8s", side);
    add_column(text, port.name, width);
    holm_text_add(text, port.type ? element_text(port.type) : "?");
    holm_text_add_char(text, ' ');
    if (port.type) add_shape(text, holm_type_shape(port.type), "?");
    if (port.tensor.size) holm_text_add(text, "  as ");
    holm_text_add_legibly(text, port.tensor);
    holm_text_add_char(text, '\n');
  }
  if (ports.size > MAX_PORTS_SHOWN)
    holm_text_add_format(text, "  %-8sand %zu more\n", side,
                         ports.size - MAX_PORTS_SHOWN);
}

static void add_counts(HolmTextBuffer *text, const char *title, Counts counts) {
  if (counts.size) holm_text_add_format(text, "\n%s\n", title);
  for (size_t i = 0; i < counts.size; i++) {
    holm_text_add_format(text, "  %7s  ",
                         grouped(text->arena, counts.data[i].count));
    holm_text_add_legibly(text, counts.data[i].name);
    holm_text_add_char(text, '\n');
  }
}

static void add_total(HolmTextBuffer *text, const char *title, Total total) {
  if (!total.num_tensors) return;
  holm_text_add_format(text, "%-16s%s, with %s parameter%s in %s\n", title,
                       grouped(text->arena, total.num_tensors),
                       grouped(text->arena, total.num_elements),
                       holm_plural(total.num_elements),
                       holm_bytes_text(text->arena, total.num_bytes));
}

static void add_fact(HolmTextBuffer *text, const char *title, HolmStr fact) {
  if (!fact.size) return;
  holm_text_add_format(text, "%-16s", title);
  holm_text_add_legibly(text, fact);
  holm_text_add_char(text, '\n');
}

void summary_write_table(const Summary *summary, HolmTextBuffer *text) {
  for (size_t i = 0; i < summary->entries.size; i++) {
    const Entry *entry = &summary->entries.data[i];
    size_t width = widest(entry->outputs, widest(entry->inputs, 0));
    holm_text_add(text, "Signature ");
    holm_text_add_legibly(text, entry->name);
    holm_text_add_char(text, '\n');
    add_ports(text, "input", entry->inputs, width);
    add_ports(text, "output", entry->outputs, width);
    holm_text_add_format(text, "  cost    %s multiply-adds\n\n",
                         grouped(text->arena, entry->multiply_adds));
  }
  holm_text_add_format(text, "%-16s%s, in %zu function%s\n", "Nodes",
                       grouped(text->arena, summary->num_nodes),
                       summary->num_functions,
                       holm_plural(summary->num_functions));
  add_total(text, "Variables", summary->variables);
  add_total(text, "Constants", summary->constants);
  add_fact(text, "Written by", summary->written_by);
  add_fact(text, "Oldest runtime", summary->oldest_runtime);
  add_counts(text, "Custom ops", summary->custom_ops);
  add_counts(text, "Flex ops", summary->flex_ops);
  add_counts(text, "Ops", summary->ops);
}

// ## JSON

// An empty one is null.
static void add_string(HolmTextBuffer *text, HolmStr string) {
  HolmTextBuffer legible = {.arena = text->arena};
  holm_text_add_legibly(&legible, string);
  holm_text_add(text, string.size ? "\"" : "null");
  for (size_t i = 0; i < legible.bytes.size; i++) {
    if (strchr("\"\\", legible.bytes.data[i])) holm_text_add_char(text, '\\');
    holm_text_add_char(text, legible.bytes.data[i]);
  }
  holm_text_add(text, string.size ? "\"" : "");
}

static void add_json_ports(HolmTextBuffer *text, const char *key, Ports ports) {
  holm_text_add_format(text, ",\n      \"%s\": [", key);
  for (size_t i = 0; i < ports.size; i++) {
    Port port = ports.data[i];
    holm_text_add_format(text, "%s\n        {\"name\": ", i ? "," : "");
    add_string(text, port.name);
    holm_text_add(text, ", \"tensor\": ");
    add_string(text, port.tensor.size ? port.tensor : port.name);
    holm_text_add(text, ", \"dtype\": ");
    add_string(text, holm_str(port.type ? element_text(port.type) : ""));
    holm_text_add(text, ", \"shape\": ");
    add_shape(
        text,
        port.type ? holm_type_shape(port.type) : (HolmShape){NULL, 0, true},
        "null");
    holm_text_add_char(text, '}');
  }
  holm_text_add(text, ports.size ? "\n      ]" : "]");
}

static void add_json_counts(HolmTextBuffer *text, const char *key,
                            Counts counts) {
  holm_text_add_format(text, ",\n  \"%s\": {", key);
  for (size_t i = 0; i < counts.size; i++) {
    holm_text_add(text, i ? ",\n    " : "\n    ");
    add_string(text,
               counts.data[i].name.size ? counts.data[i].name : holm_str("?"));
    holm_text_add_format(text, ": %zu", counts.data[i].count);
  }
  holm_text_add(text, counts.size ? "\n  }" : "}");
}

static void add_json_total(HolmTextBuffer *text, const char *key, Total total) {
  holm_text_add_format(text,
                       ",\n  \"%s\": {\"tensors\": %" PRIu64
                       ", \"parameters\": %" PRIu64 ", \"bytes\": %" PRIu64 "}",
                       key, total.num_tensors, total.num_elements,
                       total.num_bytes);
}

void summary_write_json(const Summary *summary, HolmTextBuffer *text) {
  holm_text_add(text, "{\n  \"signatures\": [");
  for (size_t i = 0; i < summary->entries.size; i++) {
    const Entry *entry = &summary->entries.data[i];
    holm_text_add_format(text, "%s\n    {\n      \"name\": ", i ? "," : "");
    add_string(text, entry->name);
    add_json_ports(text, "inputs", entry->inputs);
    add_json_ports(text, "outputs", entry->outputs);
    holm_text_add_format(text, ",\n      \"multiply_adds\": %" PRIu64 "\n    }",
                         entry->multiply_adds);
  }
  holm_text_add_format(text, "\n  ],\n  \"nodes\": %zu,\n  \"functions\": %zu",
                       summary->num_nodes, summary->num_functions);
  add_json_total(text, "variables", summary->variables);
  add_json_total(text, "constants", summary->constants);
  holm_text_add(text, ",\n  \"written_by\": ");
  add_string(text, summary->written_by);
  holm_text_add(text, ",\n  \"oldest_runtime\": ");
  add_string(text, summary->oldest_runtime);
  add_json_counts(text, "custom_ops", summary->custom_ops);
  add_json_counts(text, "flex_ops", summary->flex_ops);
  add_json_counts(text, "ops", summary->ops);
  holm_text_add(text, "\n}\n");
}
