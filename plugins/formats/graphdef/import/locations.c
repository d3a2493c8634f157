#include "plugins/formats/graphdef/import/locations.h"

// Call sites nest, and text may nest only so deep.
enum { MAX_FRAMES = 100 };

typedef HOLM_LIST(HolmLoc) Locations;

typedef struct Trace {
  HolmLoc innermost;
  HolmLoc callers;
  bool has_callers;
} Trace;

// The tables of one DebugInfo message.
typedef struct Tables {
  Importer *importer;
  Words files;
  HolmMap *frames;  // Of HolmLoc, by id.
  HolmMap *traces;  // By id.
} Tables;

static const HolmAttr *id_key(const Tables *tables, uint64_t id) {
  return holm_attr_i64(tables->importer->context, (int64_t)id);
}

static HolmLoc read_frame(const Tables *tables, HolmStr frame) {
  uint64_t file = (uint64_t)wire_int(frame, FRAME_FILE_INDEX);
  uint32_t line = (uint32_t)wire_int(frame, FRAME_LINE);
  HolmStr name = file < tables->files.size ? tables->files.data[file]
                                           : holm_str("<UNKNOWN_FILE_NAME>");
  return holm_loc_file(tables->importer->context,
                       (HolmFileRange){name, line, 1, line, 1});
}

// Returns NULL for a trace without frames.
static Trace *read_trace(const Tables *tables, HolmStr message) {
  HolmLoc frames[MAX_FRAMES];
  size_t count = 0;
  HolmStr ids = wire_bytes(message, TRACE_FRAME_ID);
  WIRE_FOR_EACH (frame, message, TRACE_FILE_LINE_COLS) {
    if (!ids.size && count < MAX_FRAMES)
      frames[count++] = read_frame(tables, frame.bytes);
  }
  for (uint64_t id = 0; ids.size >= sizeof id && count < MAX_FRAMES;
       ids = text_after(ids, sizeof id)) {
    memcpy(&id, ids.data, sizeof id);
    const HolmLoc *frame = holm_map_get(tables->frames, id_key(tables, id));
    if (frame) frames[count++] = *frame;
  }
  if (!count) return NULL;
  Trace *trace = HOLM_NEW(tables->importer->arena, Trace, 1);
  *trace = (Trace){frames[0], frames[count - 1], count > 1};
  for (size_t i = count - 1; i-- > 1;) {
    trace->callers = holm_loc_call_site(tables->importer->context, frames[i],
                                        trace->callers);
  }
  return trace;
}

static void name_trace(Importer *importer, HolmStr entry, Trace *trace) {
  HolmStr name = wire_bytes(entry, HOLM_WIRE_ENTRY_KEY);
  if (name.size && name.data[name.size - 1] == '@') name.size--;
  if (!importer->traces) importer->traces = holm_map_create(importer->arena);
  holm_map_set(importer->traces, importer_string(importer, name), trace);
}

void locations_add_traces(Importer *importer, HolmStr debug_info) {
  HolmArena *arena = importer->arena;
  Tables tables = {.importer = importer,
                   .frames = holm_map_create(arena),
                   .traces = holm_map_create(arena)};
  WIRE_FOR_EACH (file, debug_info, DEBUG_INFO_FILES)
    HOLM_PUSH(arena, &tables.files, file.bytes);
  WIRE_FOR_EACH (entry, debug_info, DEBUG_INFO_FRAMES_BY_ID) {
    HolmLoc *frame = HOLM_NEW(arena, HolmLoc, 1);
    *frame =
        read_frame(&tables, wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE));
    holm_map_set(
        tables.frames,
        id_key(&tables, wire_find(entry.bytes, HOLM_WIRE_ENTRY_KEY).value),
        frame);
  }
  WIRE_FOR_EACH (entry, debug_info, DEBUG_INFO_TRACES_BY_ID) {
    holm_map_set(
        tables.traces,
        id_key(&tables, wire_find(entry.bytes, HOLM_WIRE_ENTRY_KEY).value),
        read_trace(&tables, wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE)));
  }
  WIRE_FOR_EACH (entry, debug_info, DEBUG_INFO_TRACES) {
    name_trace(
        importer, entry.bytes,
        read_trace(&tables, wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE)));
  }
  WIRE_FOR_EACH (entry, debug_info, DEBUG_INFO_NAME_TO_TRACE_ID) {
    uint64_t id = wire_find(entry.bytes, HOLM_WIRE_ENTRY_VALUE).value;
    name_trace(importer, entry.bytes,
               holm_map_get(tables.traces, id_key(&tables, id)));
  }
}

static HolmStr qualify(HolmArena *arena, HolmStr name, HolmStr function) {
  return function.size ? text_join(arena, name, "@", function) : name;
}

HolmStr qualified_name(const Graph *graph, const Node *node) {
  return qualify(graph->arena, node->name,
                 graph->function ? graph->function->name : holm_str(""));
}

static HolmLoc named_location(const Importer *importer, HolmStr name) {
  HolmContext *context = importer->context;
  const Trace *trace =
      importer->traces
          ? holm_map_get(importer->traces, importer_string(importer, name))
          : NULL;
  if (!trace) return holm_loc_named(context, name, holm_loc_unknown());
  HolmLoc loc = holm_loc_named(context, name, trace->innermost);
  return trace->has_callers ? holm_loc_call_site(context, loc, trace->callers)
                            : loc;
}

HolmLoc location_of(const Graph *graph, const Node *node, HolmStr qualified) {
  const Importer *importer = graph->importer;
  HolmArena *arena = graph->arena;
  HolmLoc own = named_location(importer, qualified);
  if (!node->mold->has_origin || holm_str_is(node->kind->name, "NextIteration"))
    return holm_loc_fused(importer->context, (HolmLoc[]){node->kind->loc, own},
                          2, NULL);

  HolmStr origin = wire_bytes(node->message, NODE_EXPERIMENTAL_DEBUG_INFO);
  Locations parts = {0};
  HOLM_PUSH(arena, &parts, node->kind->loc);
  WireField functions = {.rest = origin};
  WIRE_FOR_EACH (name, origin, ORIGIN_ORIGINAL_NODE_NAMES) {
    HolmStr function = wire_advance(&functions, ORIGIN_ORIGINAL_FUNC_NAMES)
                           ? functions.bytes
                           : holm_str("");
    HOLM_PUSH(arena, &parts,
              named_location(importer, qualify(arena, name.bytes, function)));
  }
  HOLM_PUSH(arena, &parts, own);
  return holm_loc_fused(importer->context, parts.data, parts.size, NULL);
}
