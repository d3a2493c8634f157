// The op that compiles a program holds its text, and a message that describes
// it.

#include "holm/sdk/dtypes.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/wire_writer.h"
#include "plugins/passes/bridge/lib/metadata.h"
#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/runtime/tpu_rewrite/program.h"

// Fields and values of the messages in the metadata.
enum {
  SHAPE_DIMS = 2,
  SHAPE_IS_UNRANKED = 3,
  DIM_SIZE = 1,
  RESULT_SHARDING = 1
};
enum {
  ASSIGNED_REPLICAS = 1,
  ASSIGNED_CORES = 2,
  ASSIGNED_LISTS = 3,
  LIST_IDS = 1
};
enum { KIND_PARAMETER = 1, KIND_VARIABLE = 2 };

// ## The text

static const HolmAttr *versions_around(const HolmOp *op) {
  const HolmOp *module = op;
  while ((op = op_around(op, HOLM_MODULE))) {
    module = op;
    if (holm_op_attr(op, "tf.versions")) break;
  }
  return required_attr(module, "tf.versions", HOLM_ATTR_DICT);
}

static void add_copy(HolmOp *module, const HolmOp *func, const HolmAttr *name,
                     const HolmAttr *visibility) {
  HolmOp *copy = holm_op_clone(func, NULL);
  holm_op_set_attr(copy, HOLM_SYMBOL_NAME, name);
  holm_op_set_attr(copy, HOLM_SYMBOL_VISIBILITY, visibility);
  holm_block_append(holm_op_body(module, 0), copy);
}

// A module with the program as @main, and all that it calls.
static const HolmAttr *program_text(const Program *self, HolmSymbols *symbols) {
  const HolmOp *cluster = self->cluster;
  const HolmAttr *versions = versions_around(cluster);
  if (!versions) return NULL;
  HolmOpList callees = {0};
  collect_callees(self->arena, symbols, self->func,
                  holm_map_create(self->arena), &callees);
  const HolmAttr *entry = text_attr(cluster, "main");
  for (size_t i = 0; i < callees.size; i++) {
    if (holm_symbol_name(callees.data[i]) != entry) continue;
    holm_op_error(cluster, "cannot be compiled, since it calls @main");
    return NULL;
  }
  HolmOp *module =
      holm_module_create(holm_op_context(cluster), holm_loc_unknown());
  holm_op_set_attr(module, "tf.versions", versions);
  add_copy(module, self->func, entry, NULL);
  for (size_t i = 0; i < callees.size; i++)
    add_copy(module, callees.data[i], holm_symbol_name(callees.data[i]),
             text_attr(cluster, "private"));
  return module_text(self->arena, module);
}

// ## The metadata

static void put_shape(HolmWireWriter *out, HolmShape shape) {
  size_t start = holm_wire_open(out, ARG_SHAPE);
  for (size_t i = 0; i < shape.rank; i++) {
    size_t dim = holm_wire_open(out, SHAPE_DIMS);
    holm_wire_put_nonzero(out, DIM_SIZE,
                          holm_is_known(shape.dims[i]) ? shape.dims[i] : -1);
    holm_wire_close(out, dim);
  }
  holm_wire_put_nonzero(out, SHAPE_IS_UNRANKED, shape.is_unranked);
  holm_wire_close(out, start);
}

static bool put_arg(const Program *self, HolmWireWriter *out, size_t index) {
  const HolmType *type = holm_op_operand_type(self->cluster, index);
  HolmDtype dtype = holm_dtype_of(holm_dtypes(holm_type_context(type)), type);
  if (!dtype)
    return holm_op_error(
        self->cluster,
        "takes %s as operand #%zu, which TensorFlow has no data "
        "type for",
        holm_type_text(type), index);
  size_t start = holm_wire_open(out, METADATA_ARGS);
  holm_wire_put_int(out, ARG_DTYPE, dtype);
  put_shape(out, holm_type_shape(type));
  holm_wire_put_int(out, ARG_KIND,
                    dtype == HOLM_DT_RESOURCE ? KIND_VARIABLE : KIND_PARAMETER);
  holm_wire_put_bytes(out, ARG_SHARDING, self->inputs[index].message);
  holm_wire_put_nonzero(
      out, ARG_IS_SAME_DATA,
      holm_attr_is_true(holm_func_arg_attr(self->func, index, SAME_DATA_ATTR)));
  holm_wire_put_bytes(out, ARG_IS_BOUNDED,
                      (HolmStr){self->is_bounded[index] ? "\1" : "", 1});
  holm_wire_close(out, start);
  return true;
}

static void put_assignment(HolmWireWriter *out, const Placement *placement) {
  size_t start = holm_wire_open(out, METADATA_ASSIGNMENT);
  holm_wire_put_int(out, ASSIGNED_REPLICAS, (int64_t)placement->num_replicas);
  holm_wire_put_int(out, ASSIGNED_CORES, (int64_t)placement->num_cores);
  for (size_t core = 0; core < placement->num_cores; core++) {
    size_t list = holm_wire_open(out, ASSIGNED_LISTS);
    size_t ids = holm_wire_open(out, LIST_IDS);
    for (size_t i = 0; i < placement->num_replicas; i++)
      holm_wire_put_varint(
          out, (uint64_t)placement->cores[i * placement->num_cores + core].id);
    holm_wire_close(out, ids);
    holm_wire_close(out, list);
  }
  holm_wire_close(out, start);
}

static bool put_step_marker(HolmWireWriter *out, const HolmOp *cluster) {
  static const char *const PLACES[] = {
      "STEP_MARK_AT_ENTRY", "STEP_MARK_AT_TOP_LEVEL_WHILE_LOOP",
      "STEP_MARK_NONE", "STEP_MARK_AT_SECOND_LEVEL_WHILE_LOOP"};
  const HolmAttr *attr =
      required_attr(cluster, "step_marker_location", HOLM_ATTR_STRING);
  if (!attr) return false;
  HolmStr place = holm_attr_as_str(attr);
  for (size_t i = 0; i < HOLM_COUNT(PLACES); i++) {
    if (place.size && !holm_str_is(place, PLACES[i])) continue;
    holm_wire_put_nonzero(out, METADATA_STEP_MARKER, (int64_t)i);
    return true;
  }
  return holm_op_error(cluster, "has the unknown 'step_marker_location' %s",
                       holm_attr_text(attr));
}

static bool put_metadata(const Program *self, HolmWireWriter *out,
                         HolmStr text) {
  const HolmOp *cluster = self->cluster;
  for (size_t i = 0; i < holm_op_num_operands(cluster); i++) {
    if (!put_arg(self, out, i)) return false;
  }
  for (size_t i = 0; i < holm_op_num_results(cluster); i++) {
    size_t start = holm_wire_open(out, METADATA_RESULTS);
    holm_wire_put_bytes(out, RESULT_SHARDING, self->outputs[i].message);
    holm_wire_close(out, start);
  }
  holm_wire_put_int(out, METADATA_NUM_REPLICAS,
                    (int64_t)self->placement.num_replicas);
  holm_wire_put_int(out, METADATA_NUM_CORES,
                    (int64_t)self->placement.num_cores);
  if (self->placement.has_topology) put_assignment(out, &self->placement);
  if (!put_step_marker(out, cluster)) return false;
  holm_wire_put_nonzero(out, METADATA_USES_SPMD, has_flag(cluster, SPMD_ATTR));
  // The runtime caches compiled programs under this.
  holm_wire_put_int(
      out, METADATA_FINGERPRINT,
      (int64_t)holm_hash_add_bytes(text.size, text.data, text.size));
  const HolmAttr *options =
      holm_tf_string_attr(cluster, "tpu_compile_options_proto");
  if (options)
    holm_wire_put_bytes(out, METADATA_OPTIONS, holm_attr_as_str(options));
  return true;
}

// ## The op

static HolmValueList make_shapes(const Program *self, HolmOp *anchor) {
  const HolmType *type =
      holm_type_tensor(int_type(anchor, 64), HOLM_SHAPE(HOLM_DYNAMIC));
  HolmValueList shapes = {0};
  for (size_t i = 0; i < holm_op_num_operands(self->cluster); i++) {
    HolmValue *input = holm_op_operand(self->cluster, i);
    if (!holm_shape_is_static(holm_value_shape(input)))
      HOLM_PUSH(self->arena, &shapes,
                make_value(anchor, "tf.Shape", HOLM_VALUES(input), type, NULL));
  }
  return shapes;
}

HolmOp *make_compile(const Program *program, HolmSymbols *symbols,
                     HolmOp *anchor, bool as_text) {
  HolmArena *arena = program->arena;
  HolmWireWriter out = {.arena = arena};
  const HolmAttr *text = program_text(program, symbols);
  if (!text || !put_metadata(program, &out, holm_attr_as_str(text)))
    return NULL;
  HolmStr metadata = holm_wire_written(&out);
  if (as_text) metadata = metadata_text(arena, metadata);
  HolmTypeList types = repeat_type(arena, program_key_type(anchor),
                                   1 + program->placement.num_cores);
  types.data[0] = tensor_of(anchor, HOLM_TF_TYPE_STRING, HOLM_SCALAR);
  HolmOp *compile = make_op(
      anchor, HOLM_TF_TPU_COMPILE, make_shapes(program, anchor), types,
      ATTRS(anchor, {"mlir_module", text},
            {"metadata", holm_attr_string(holm_op_context(anchor), metadata)}));
  holm_op_set_loc(compile, holm_op_loc(program->cluster));
  return compile;
}
