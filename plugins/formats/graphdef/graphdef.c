// TensorFlow's GraphDef, in wire format and in text format.
//
// It is a format for holm-opt, and two translations for holm-translate. All
// lose nothing, unless a translation is asked for what TensorFlow's tool gives.

#include "holm/interfaces/tf_signature.h"
#include "holm/source.h"
#include "plugins/formats/graphdef/export/export.h"
#include "plugins/formats/graphdef/flags.h"
#include "plugins/formats/graphdef/message/wire.h"
#include "plugins/formats/graphdef/weights.h"
#include "plugins/lib/proto/fields.h"

#define NOUN "a GraphDef"

// Takes the tag and the size of a field that holds bytes, if that is next.
static bool take_head(HolmStr *bytes, uint64_t number, uint64_t *size) {
  enum { TYPE_BITS = 3, TYPE_BYTES = 2 };
  HolmStr rest = *bytes;
  uint64_t tag = 0;
  if (!wire_take_varint(&rest, &tag) ||
      tag != (number << TYPE_BITS | TYPE_BYTES) ||
      !wire_take_varint(&rest, size))
    return false;
  *bytes = rest;
  return true;
}

// The nodes, the library or the versions come first. Two of their tags are a
// newline and a quote, so it takes a look inside to tell a graph from a text.
static bool recognizes(HolmStr bytes) {
  uint64_t size = 0;
  if (take_head(&bytes, GRAPH_LIBRARY, &size)) return true;
  if (take_head(&bytes, GRAPH_VERSIONS, &size))
    return !size || (uint8_t)bytes.data[0] < ' ';
  if (!take_head(&bytes, GRAPH_NODE, &size)) return false;
  if (take_head(&bytes, NODE_NAME, &size) && size < bytes.size)
    bytes = (HolmStr){bytes.data + size, bytes.size - size};
  return take_head(&bytes, NODE_OP, &size);
}

// Nothing at all is a valid graph, but more likely a file that was cut short.
static bool check_not_empty(const HolmSource *source, HolmStr graph) {
  return graph.size ||
         holm_file_error(holm_source_context(source), holm_source_name(source),
                         "expected " NOUN ", but the file holds nothing");
}

// With NULL, no flag is set.
static HolmOp *translate_graph(HolmSource *source, const HolmAttr *flags) {
  HolmArena *arena = holm_arena_create();
  Schema *schema = schema_of_graphs(holm_source_context(source), arena);
  ImportOptions options = {0};
  HolmStr graph;
  bool ok = (!flags || flags_read(arena, holm_source_context(source), schema,
                                  flags, &options)) &&
            schema_read(schema, "Graph", NOUN, source, &graph) &&
            (options.is_as_tensorflow || check_not_empty(source, graph));
  HolmOp *module = ok ? graphdef_import(source, graph, &options) : NULL;
  holm_arena_destroy(arena);
  return module;
}

static HolmOp *read_graph(HolmSource *source) {
  return translate_graph(source, NULL);
}

static bool to_text(HolmArena *arena, const HolmOp *module, HolmStr *graph) {
  const char *error =
      schema_to_text(schema_of_graphs(holm_op_context(module), arena), "Graph",
                     *graph, false, graph);
  return !error ||
         holm_op_error(module,
                       "cannot be written in text format, as %s; write a .pb",
                       error);
}

static bool check_filled_size(const HolmOp *module, uint64_t size) {
  return size <= INT32_MAX ||
         holm_op_error(module,
                       "would be a GraphDef of %.1f GB, but protobuf allows "
                       "only 2 GB; write a SavedModel with -o DIR/, which "
                       "keeps large weights in a checkpoint",
                       (double)size / (1 << 30));
}

static bool write_pieces(const HolmOp *module, const Lent *lent, Pieces pieces,
                         HolmSink sink) {
  uint64_t size = 0;
  for (size_t i = 0; i < pieces.size; i++)
    size += lent_size(lent, LENT_GRAPH, pieces.data[i]);
  bool ok = check_filled_size(module, size);
  for (size_t i = 0; ok && i < pieces.size; i++)
    ok = lent_write(lent, LENT_GRAPH, pieces.data[i], sink);
  return ok;
}

static bool write_graph(const HolmOp *module, ExportOptions options,
                        bool is_binary, HolmSink sink) {
  HolmArena *arena = holm_arena_create();
  HolmStr last = {0};
  Lent lent = {.arena = arena};
  Pieces pieces = {0};
  if (is_binary) {
    options.lent = &lent;
    options.pieces = &pieces;
  }
  bool ok = weights_check(module) &&
            graphdef_export(arena, module, options, &last) &&
            (is_binary || to_text(arena, module, &last));
  HOLM_PUSH(arena, &pieces, last);
  ok = ok && write_pieces(module, &lent, pieces, sink);
  holm_arena_destroy(arena);
  return ok;
}

static bool write_binary(const HolmOp *module, HolmSink sink) {
  return write_graph(module, (ExportOptions){0}, true, sink);
}

static bool write_text(const HolmOp *module, HolmSink sink) {
  return write_graph(module, (ExportOptions){0}, false, sink);
}

static bool translate_module(const HolmOp *module, const HolmAttr *flags,
                             HolmSink sink) {
  ExportOptions options = {
      .is_as_tensorflow = flag_is_on(flags, FLAG_AS_TENSORFLOW),
      .puts_main_in_library = flag_is_on(flags, FLAG_MAIN_TO_LIBRARY),
      .uses_original_names = flag_is_on(flags, FLAG_ORIGINAL_NAMES)};
  return write_graph(module, options, flag_is_on(flags, FLAG_BINARY), sink);
}

static const HolmFormatDef FORMATS[] = {
    {.name = "graphdef",
     .summary = "A TensorFlow GraphDef",
     .suffixes = ".pb .graphdef",
     .recognizes = recognizes,
     .read = read_graph,
     .write = write_binary},
    {.name = "graphdef-text",
     .summary = "A TensorFlow GraphDef in text format",
     .suffixes = ".pbtxt .txtpb",
     .read = read_graph,
     .write = write_text},
};

static const HolmOptionDef IMPORT_FLAGS[] = {
    {FLAG_AS_TENSORFLOW, HOLM_OPTION_BOOL, NULL, NULL},
    {FLAG_INPUTS, HOLM_OPTION_STRING, NULL,
     "Tensors that become arguments, as in a,b:1"},
    {FLAG_INPUT_TYPES, HOLM_OPTION_STRING, NULL,
     "Their types, as in DT_FLOAT,DT_INT32"},
    {FLAG_INPUT_SHAPES, HOLM_OPTION_STRING, NULL, "Their shapes, as in 2,?:*"},
    {FLAG_OUTPUTS, HOLM_OPTION_STRING, NULL, "Tensors that become results"},
    {FLAG_CONTROL_OUTPUTS, HOLM_OPTION_STRING, NULL, "Nodes that must run"},
    {FLAG_PRUNE, HOLM_OPTION_BOOL, NULL,
     "Leave out the nodes that those do not need"},
    {FLAG_DECLARE, HOLM_OPTION_BOOL, NULL,
     "Only declare the functions, and keep them as they are"},
    {FLAG_AS_FUNCTION, HOLM_OPTION_BOOL, NULL,
     "Make arguments and results of the _Arg and _Retval nodes"},
    {FLAG_DEVICE_TYPE, HOLM_OPTION_STRING, NULL,
     "With that, the type of device to compile for"},
    {FLAG_SOFT_PLACEMENT, HOLM_OPTION_BOOL, NULL,
     "With that, allow soft placement"},
    {FLAG_FED_INPUTS, HOLM_OPTION_BOOL, NULL,
     "Read each LegacyFedInput that is fed as a Placeholder"},
    {FLAG_OUTPUT_SHAPES, HOLM_OPTION_BOOL, NULL,
     "Take types from each node's _output_shapes"},
    {FLAG_NOTE_NAMES, HOLM_OPTION_BOOL, NULL,
     "Note the name that each function has in the library"},
    {FLAG_DEBUG_INFO, HOLM_OPTION_STRING, NULL,
     "A GraphDebugInfo file, for locations"},
    {FLAG_INFER_SHAPES, HOLM_OPTION_BOOL, NULL,
     "Refused: Holm does not infer shapes"},
    {FLAG_UPGRADE, HOLM_OPTION_BOOL, NULL,
     "Refused: Holm keeps Switch and Merge"},
};

static const HolmOptionDef EXPORT_FLAGS[] = {
    {FLAG_AS_TENSORFLOW, HOLM_OPTION_BOOL, NULL, NULL},
    {FLAG_BINARY, HOLM_OPTION_BOOL, NULL, "Write wire format, not text format"},
    {FLAG_MAIN_TO_LIBRARY, HOLM_OPTION_BOOL, NULL,
     "Put @main in the library, and leave the graph empty"},
    {FLAG_ORIGINAL_NAMES, HOLM_OPTION_BOOL, NULL,
     "Name functions by their tf._original_func_name"},
};

static const HolmTranslationDef TRANSLATIONS[] = {
    {.name = "graphdef-to-mlir",
     .summary = "Import a GraphDef, binary or text",
     .options = HOLM_ROWS(IMPORT_FLAGS),
     .read = translate_graph},
    {.name = "mlir-to-graphdef",
     .summary = "Export a GraphDef",
     .options = HOLM_ROWS(EXPORT_FLAGS),
     .write = translate_module},
};

HOLM_PLUGIN(.summary = "Reads and writes TensorFlow GraphDefs",
            .needs =
                "dialect:func dialect:tf dialect:tf_executor dialect:tf_type "
                "interface:" HOLM_TF_SIGNATURE "/tf " CODEC_CAPABILITY,
            .formats = HOLM_ROWS(FORMATS),
            .translations = HOLM_ROWS(TRANSLATIONS));
