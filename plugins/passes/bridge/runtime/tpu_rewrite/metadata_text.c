// Shows the metadata of a program to people.

#include <ctype.h>

#include "holm/sdk/dtypes.h"
#include "holm/sdk/text_buffer.h"
#include "plugins/passes/bridge/lib/metadata.h"
#include "plugins/passes/bridge/runtime/tpu_rewrite/program.h"

// A list of these ends with a zeroed one.
typedef struct Schema {
  uint32_t number;
  const char *name;
  const struct Schema *message;
  const char *values;  // The words for the numbers from 0, if it has any.
} Schema;

#define BOOLEAN .values = "false true"
#define MESSAGE(...)            \
  .message = (const Schema[]) { \
    __VA_ARGS__, { 0 }          \
  }

static const Schema SHARDING[] = {
    {1, "type", .values = "REPLICATED MAXIMAL TUPLE OTHER MANUAL"},
    {3, .name = "tile_assignment_dimensions"},
    {4, .name = "tile_assignment_devices"},
    {6, "replicate_on_last_tile_dim", BOOLEAN},
    {8, "last_tile_dims", .values = "REPLICATED MAXIMAL TUPLE OTHER MANUAL"},
    {9, .name = "iota_reshape_dims"},
    {10, .name = "iota_transpose_perm"},
    {0},
};

static const Schema ARG[] = {
    {ARG_DTYPE, .name = "dtype"},
    {ARG_SHAPE, "shape",
     MESSAGE({2, "dim", MESSAGE({1, .name = "size"})},
             {3, "unknown_rank", BOOLEAN})},
    {ARG_KIND, "kind", .values = "INVALID PARAMETER VARIABLE"},
    {ARG_SHARDING, "sharding", .message = SHARDING},
    {ARG_IS_SAME_DATA, "is_same_data_across_replicas", BOOLEAN},
    {ARG_IS_BOUNDED, "is_bounded_dynamic_dim", BOOLEAN},
    {0},
};

static const Schema METADATA[] = {
    {METADATA_ARGS, "args", .message = ARG},
    {METADATA_RESULTS, "retvals",
     MESSAGE({1, "sharding", .message = SHARDING})},
    {METADATA_NUM_REPLICAS, .name = "num_replicas"},
    {METADATA_NUM_CORES, .name = "num_cores_per_replica"},
    {METADATA_ASSIGNMENT, "device_assignment",
     MESSAGE({1, .name = "replica_count"}, {2, .name = "computation_count"},
             {3, "computation_devices",
              MESSAGE({1, .name = "replica_device_ids"})})},
    {METADATA_STEP_MARKER, "step_marker_location",
     .values = "STEP_MARK_AT_ENTRY STEP_MARK_AT_TOP_LEVEL_WHILE_LOOP "
               "STEP_MARK_NONE STEP_MARK_AT_SECOND_LEVEL_WHILE_LOOP"},
    {METADATA_USES_SPMD, "use_spmd_for_xla_partitioning", BOOLEAN},
    {0},
};

static void add_value(HolmTextBuffer *text, const Schema *field,
                      int64_t value) {
  if (field == &ARG[0]) {
    holm_text_add(text, "DT_");
    for (const char *c = holm_dtype_name((HolmDtype)value); *c; c++)
      holm_text_add_char(text, (char)toupper(*c));
    return;
  }
  HolmStr words = holm_str_or_empty(field->values);
  HolmStr word;
  for (int64_t i = 0; holm_str_take_word(&words, &word); i++) {
    if (i != value) continue;
    holm_text_add_bytes(text, word);
    return;
  }
  holm_text_add_format(text, "%lld", (long long)value);
}

static void add_message(HolmTextBuffer *text, HolmStr message,
                        const Schema *schema, int indent) {
  FOR_FIELDS (field, message) {
    const Schema *row = schema;
    while (row->number && row->number != field.number) row++;
    if (row->message) {
      holm_text_add_format(text, "%*s%s {\n", indent, "", row->name);
      add_message(text, field.bytes, row->message, indent + 2);
      holm_text_add_format(text, "%*s}\n", indent, "");
    } else if (row->number) {
      Ints values = {0};
      field_collect_ints(text->arena, &field, &values);
      for (size_t i = 0; i < values.size; i++) {
        holm_text_add_format(text, "%*s%s: ", indent, "", row->name);
        add_value(text, row, values.data[i]);
        holm_text_add_char(text, '\n');
      }
    }
  }
}

HolmStr metadata_text(HolmArena *arena, HolmStr metadata) {
  HolmTextBuffer text = {.arena = arena};
  add_message(&text, metadata, METADATA, 0);
  return holm_text_view(&text);
}
