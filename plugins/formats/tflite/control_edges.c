// The bytes are varints: a version, the number of subgraphs, and for each the
// number of its edges and their ends. An end is signed, so it is doubled.

#include "plugins/formats/tflite/control_edges.h"

#include "plugins/formats/tflite/varint.h"

#define SUBJECT "the control edges in model_control_dependencies "

enum { VERSION = 1 };

static bool take(const Input *input, HolmStr *rest, uint32_t *number) {
  uint64_t value = 0;
  bool ok = varint_take(rest, &value) && value <= UINT32_MAX;
  *number = (uint32_t)value;
  return ok || INPUT_ERROR(input, SUBJECT "are truncated or damaged");
}

static long long end_of(uint32_t zigzag) {
  return zigzag % 2 ? -(long long)(zigzag / 2) - 1 : zigzag / 2;
}

static bool take_edges(const Input *input, HolmStr *rest, size_t subgraph,
                       size_t num_operators, ControlEdges *edges) {
  uint32_t count = 0;
  if (!take(input, rest, &count)) return false;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t ends[2];
    if (!take(input, rest, &ends[0]) || !take(input, rest, &ends[1]))
      return false;
    long long from = end_of(ends[0]);
    long long to = end_of(ends[1]);
    if (from < 0 || from >= to || to >= (long long)num_operators) {
      return INPUT_ERROR(input,
                         SUBJECT
                         "must lead forwards among the %zu operators of "
                         "subgraph %zu, but one leads from %lld to %lld",
                         num_operators, subgraph, from, to);
    }
    HOLM_PUSH(input->arena, edges, (ControlEdge){(uint32_t)from, (uint32_t)to});
  }
  return true;
}

static bool take_all(const Input *input, HolmStr rest, Records subgraphs,
                     ControlEdges *edges) {
  uint32_t version = 0;
  uint32_t count = 0;
  if (!take(input, &rest, &version)) return false;
  if (version != VERSION)
    return INPUT_ERROR(input, SUBJECT "have version %u, not %d", version,
                       VERSION);
  if (!take(input, &rest, &count)) return false;
  if (count != subgraphs.size) {
    return INPUT_ERROR(input, SUBJECT "are for %u subgraphs, but there are %zu",
                       count, subgraphs.size);
  }
  for (size_t i = 0; i < count; i++) {
    if (!take_edges(input, &rest, i,
                    record_count(subgraphs.data[i], SUB_GRAPH_OPERATORS),
                    &edges[i]))
      return false;
  }
  return !rest.size ||
         INPUT_ERROR(input, SUBJECT "are followed by %zu more bytes",
                     rest.size);
}

bool control_edges_are_newer(HolmStr bytes) {
  uint64_t version = 0;
  return varint_take(&bytes, &version) && version > VERSION;
}

ControlEdges *control_edges_decode(const Input *input, HolmStr bytes,
                                   Records subgraphs) {
  ControlEdges *edges = HOLM_NEW(input->arena, ControlEdges, subgraphs.size);
  return take_all(input, bytes, subgraphs, edges) ? edges : NULL;
}

HolmStr control_edges_encode(HolmArena *arena, const ControlEdges *edges,
                             size_t num_subgraphs) {
  HolmWireWriter bytes = {.arena = arena};
  holm_wire_put_varint(&bytes, VERSION);
  holm_wire_put_varint(&bytes, num_subgraphs);
  for (size_t i = 0; i < num_subgraphs; i++) {
    holm_wire_put_varint(&bytes, edges[i].size);
    for (size_t j = 0; j < edges[i].size; j++) {
      holm_wire_put_varint(&bytes, (uint64_t)edges[i].data[j].from * 2);
      holm_wire_put_varint(&bytes, (uint64_t)edges[i].data[j].to * 2);
    }
  }
  return holm_wire_written(&bytes);
}
