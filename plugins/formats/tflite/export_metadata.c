// The entries of metadata. Those that describe the operators are kept true.

#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/exporter.h"
#include "plugins/formats/tflite/model.h"
#include "plugins/formats/tflite/references.h"
#include "plugins/formats/tflite/schedule.h"
#include "plugins/formats/tflite/versions.h"
#include "plugins/passes/lite/lib/interpreter.h"

enum { RUNTIME_SIZE = 16 };

typedef struct Metadata {
  Exporter *exporter;
  Records entries;
  bool drops_edges;
  int64_t schedule;
} Metadata;

static Cell cell_of_text(HolmStr text) { return cell_of(text.data, text.size); }

// `name` is NULL for an entry without one.
static void add_entry(Metadata *metadata, const HolmAttr *name, Cell bytes,
                      int64_t rank) {
  Exporter *exporter = metadata->exporter;
  Record *entry = record_of(exporter->scope.arena, TABLE_METADATA);
  if (name) record_set_bytes(entry, METADATA_NAME, holm_attr_as_str(name));
  export_refer_to_buffer(exporter, entry, METADATA_BUFFER,
                         export_buffer(exporter, bytes, rank, true));
  export_plan(exporter, entry, WHOLE_RECORD);
  HOLM_PUSH(exporter->scope.arena, &metadata->entries, entry);
}

static void add_own_entry(Metadata *metadata, Name name, HolmStr bytes) {
  add_entry(metadata,
            holm_attr_string(metadata->exporter->scope.context, holm_str(name)),
            cell_of_text(bytes), UNRANKED);
}

static bool has_entry(const Metadata *metadata, Name name) {
  for (size_t i = 0; i < metadata->entries.size; i++) {
    if (holm_str_is(record_bytes(metadata->entries.data[i], METADATA_NAME),
                    name))
      return true;
  }
  return false;
}

static HolmStr encode_edges(const Exporter *exporter) {
  return control_edges_encode(exporter->scope.arena, exporter->edges,
                              exporter->subgraphs.size);
}

static bool has_edges(const Exporter *exporter) {
  for (size_t i = 0; i < exporter->subgraphs.size; i++) {
    if (exporter->edges[i].size) return true;
  }
  return false;
}

// Edges name operators by index. The interpreter does not renumber them once
// the Flex delegate has replaced some, so the next delegate, such as the
// default one, follows wrong edges.
static bool must_drop_edges(const Exporter *exporter) {
  bool has_flex = false;
  for (size_t i = 0; i < exporter->opcodes.size; i++)
    has_flex |= opcode_is_flex(exporter->opcodes.data[i]);
  return has_flex && has_edges(exporter) &&
         !exporter->options->is_as_tensorflow &&
         !interpreter_needs_edges(exporter->scope.arena, exporter->module);
}

static HolmStr runtime_needed(const Exporter *exporter) {
  const char *release = "";
  for (size_t i = 0; i < exporter->opcodes.size; i++) {
    const Record *opcode = exporter->opcodes.data[i];
    release = versions_later_release(release, opcode_builtin(opcode),
                                     record_int(opcode, OPERATOR_CODE_VERSION));
  }
  char *padded = HOLM_NEW(exporter->scope.arena, char, RUNTIME_SIZE);
  strncpy(padded, release, RUNTIME_SIZE - 1);
  return (HolmStr){padded, RUNTIME_SIZE};
}

bool export_read_kept_buffer(const Exporter *exporter, const HolmAttr *dict,
                             Cell *bytes, int64_t *rank) {
  *bytes = (Cell){0};
  *rank = UNRANKED;
  Record *checked = record_of(exporter->scope.arena, TABLE_METADATA);
  return kept_apply(&exporter->scope, exporter->module, dict,
                    KEY_DATA " " KEY_SCHEDULE, checked) &&
         kept_get_bytes(exporter->module, dict, KEY_DATA, bytes) &&
         kept_get_int(exporter->module, dict, "buffer", rank);
}

// Updates the `bytes` of an entry that describes the operators. Even without
// edges, their entry tells the interpreter not to assume any.
static bool update(const Metadata *metadata, const HolmAttr *dict,
                   Cell *bytes) {
  const Exporter *exporter = metadata->exporter;
  HolmStr name = holm_attr_as_str(dict_get(dict, "name"));
  const HolmAttr *schedule = dict_get(dict, KEY_SCHEDULE);
  bool is_current =
      schedule && holm_attr_as_int(schedule) == metadata->schedule;
  if (holm_str_is(name, METADATA_MEMORY_PLAN))
    return is_current ||
           schedule_mend_plan(exporter->scope.arena, exporter->module,
                              exporter->encoding.root, bytes);
  if (!holm_str_is(name, METADATA_CONTROL_EDGES)) return true;
  if (!schedule) {
    *bytes = cell_of_text(encode_edges(exporter));
    return true;
  }
  return (is_current && !has_edges(exporter)) ||
         holm_op_error(exporter->module,
                       "has changed, but its " METADATA_CONTROL_EDGES
                       " are of a version that Holm cannot update");
}

static bool add_kept_entries(Metadata *metadata) {
  const Exporter *exporter = metadata->exporter;
  HolmAttrList dicts = {0};
  if (!kept_get_dicts(exporter->module, exporter->kept, "metadata", &dicts))
    return false;
  for (size_t i = 0; i < dicts.size; i++) {
    const HolmAttr *name = dict_get(dicts.data[i], "name");
    Cell bytes;
    int64_t rank = 0;
    if (!export_read_kept_buffer(exporter, dicts.data[i], &bytes, &rank))
      return false;
    if (!update(metadata, dicts.data[i], &bytes)) return false;
    if (!metadata->drops_edges ||
        !holm_str_is(holm_attr_as_str(name), METADATA_CONTROL_EDGES))
      add_entry(metadata, name, bytes, rank);
  }
  return true;
}

// As in TensorFlow, the runtime goes to the first entry with its name, and one
// more such entry is added in any case.
static bool add_given_entries(Metadata *metadata) {
  const Exporter *exporter = metadata->exporter;
  const HolmAttr *dict = holm_op_attr(exporter->module, HOLM_TFL_METADATA_ATTR);
  HolmStr runtime = runtime_needed(exporter);
  for (size_t i = 0; i < holm_dict_size(dict); i++) {
    HolmNamedAttr entry = holm_dict_entry(dict, i);
    HolmStr name = holm_attr_as_str(entry.name);
    HolmStr bytes = holm_attr_as_str(entry.value);
    if (holm_attr_kind(entry.value) != HOLM_ATTR_STRING ||
        holm_str_is(name, METADATA_CONTROL_EDGES)) {
      return holm_op_error(exporter->module,
                           "cannot have '%.*s' in '" HOLM_TFL_METADATA_ATTR
                           "', which takes strings, and no control edges",
                           HOLM_STR_ARG(name));
    }
    if (!exporter->kept && runtime.data[0] &&
        holm_str_is(name, METADATA_RUNTIME)) {
      bytes = runtime;
      runtime.data = HOLM_NEW(exporter->scope.arena, char, RUNTIME_SIZE);
    }
    add_entry(metadata, entry.name, cell_of_text(bytes), UNRANKED);
  }
  if (!exporter->kept) add_own_entry(metadata, METADATA_RUNTIME, runtime);
  return true;
}

bool export_metadata(Exporter *exporter) {
  Metadata metadata = {.exporter = exporter,
                       .drops_edges = must_drop_edges(exporter),
                       .schedule = schedule_fingerprint(exporter->subgraphs)};
  if (!add_kept_entries(&metadata) || !add_given_entries(&metadata))
    return false;
  bool had_offsets = dict_get(exporter->kept, KEY_USES_OFFSETS);
  if (exporter->encoding.layout == LAYOUT_OFFSETS && !had_offsets &&
      !has_entry(&metadata, METADATA_BUFFER_LOCATION))
    add_own_entry(&metadata, METADATA_BUFFER_LOCATION,
                  holm_str("outside flatbuffers"));
  if (has_edges(exporter) && !metadata.drops_edges &&
      !has_entry(&metadata, METADATA_CONTROL_EDGES))
    add_own_entry(&metadata, METADATA_CONTROL_EDGES, encode_edges(exporter));
  if (exporter->locations)
    add_own_entry(&metadata, METADATA_LOCATIONS,
                  locations_encode(exporter->locations));
  RECORD_SET_LIST(exporter->encoding.root, MODEL_METADATA, metadata.entries);
  export_plan(exporter, exporter->encoding.root, MODEL_METADATA);
  return true;
}
