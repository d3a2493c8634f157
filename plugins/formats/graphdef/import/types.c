#include "plugins/formats/graphdef/import/types.h"

#include "plugins/formats/graphdef/import/tensors.h"

// Before this version, a placeholder's empty shape meant any shape.
enum { FIRST_PRODUCER_WITH_SCALARS = 22 };

typedef enum Source {
  FIXED,        // `shape`.
  SHAPE_ATTR,   // The attribute `attr`, which has a shape for each output.
  CONSTANT,     // The tensor in `attr`.
  VARIABLE,     // A scalar handle to `dtype`, of the shape in `attr`.
  TABLE,        // A scalar handle to keys and values, of the shape in `attr`.
  TENSOR_LIST,  // A scalar variant of `element_dtype`.
  ARGUMENT,     // The attributes that an _Arg may have.
} Source;

static const int64_t PAIR[] = {2};
static const int64_t TRIPLE[] = {3};
static const int64_t DYNAMIC[] = {HOLM_DYNAMIC, HOLM_DYNAMIC};

struct ShapeRule {
  const char *types;
  Source source;
  const char *attr;
  HolmShape shape;
};

// Without shape inference, TensorFlow knows the shapes of the ops that have no
// inputs, and of a few more.
static const ShapeRule RULES[] = {
    {"Const ", CONSTANT, .attr = "value"},
    {"_Arg _DeviceArg ", ARGUMENT, .attr = OUTPUT_SHAPES},
    {"CollectiveBcastRecv FakeParam ImmutableConst InfeedDequeue "
     "OutfeedDequeue Placeholder PlaceholderV2 TemporaryVariable Variable "
     "VariableV2 XlaRecv XlaRecvFromHost _ParallelConcatStart "
     "_ScopedAllocator ",
     SHAPE_ATTR, .attr = "shape"},
    {"InfeedDequeueTuple OutfeedDequeueTuple ", SHAPE_ATTR, .attr = "shapes"},
    {"IteratorGetNext IteratorGetNextSync MultiDeviceIteratorGetNextFromShard "
     "StatelessWhile While ",
     SHAPE_ATTR, .attr = "output_shapes"},
    {"VarHandleOp _XlaAotOnlyVarHandleOp ", VARIABLE, .attr = "shape"},
    {"_VarHandlesOp ", VARIABLE, .attr = "shapes"},
    {"AnonymousMutableHashTable AnonymousMutableHashTableOfTensors "
     "MutableHashTableOfTensorsV2 MutableHashTableV2 ",
     TABLE, .attr = "value_shape"},
    {"EmptyTensorList TensorListReserve ", TENSOR_LIST, .attr = NULL},
    {"AnonymousHashTable AnonymousIterator AnonymousIteratorV2 "
     "AnonymousIteratorV3 AnonymousMemoryCache AnonymousMultiDeviceIterator "
     "AnonymousMultiDeviceIteratorV3 BoostedTreesEnsembleResourceHandleOp "
     "BoostedTreesQuantileStreamResourceHandleOp ComputeDedupDataSize "
     "ComputeDedupDataSizeV2 DeviceIndex DummyIterationCounter "
     "DummyMemoryCache DummySeedGenerator EmptyTensorMap "
     "ExperimentalStatsAggregatorHandle ExperimentalThreadPoolHandle "
     "FIFOQueueV2 FixedLengthRecordReaderV2 GetTpuTaskId GlobalIterId "
     "HashTableV2 IdentityReaderV2 IsTPUEmbeddingInitialized Iterator "
     "IteratorV2 MapIncompleteSize MapSize MultiDeviceIterator MutexV2 "
     "OneShotIterator OptionalNone OrderedMapIncompleteSize OrderedMapSize "
     "PaddingFIFOQueueV2 PriorityQueueV2 RandomShuffleQueueV2 "
     "ShutdownTPUSystem StageSize StatelessRandomGetAlg StatsAggregatorHandle "
     "StatsAggregatorHandleV2 SummaryWriter TFRecordReaderV2 "
     "TPUCompilationResult TPURoundRobin TextLineReaderV2 ThreadPoolHandle "
     "Timestamp WholeFileReaderV2 XlaRecvTPUEmbeddingDeduplicationData "
     "XlaRecvTPUEmbeddingDeduplicationDataV2 XlaReplicaId ",
     FIXED, .shape = {NULL, 0, false}},
    {"Barrier ConditionalAccumulator FIFOQueue FixedLengthRecordReader "
     "HashTable IdentityReader LMDBReader MutableHashTable "
     "MutableHashTableOfTensors PaddingFIFOQueue PriorityQueue "
     "RandomShuffleQueue ResourceConditionalAccumulator "
     "SparseConditionalAccumulator Stack TFRecordReader TextLineReader "
     "WholeFileReader ",
     FIXED, .shape = {PAIR, 1, false}},
    {"_XlaCompileMlirPlaceholderProgramKey ", FIXED,
     .shape = {TRIPLE, 1, false}},
    {"ConfigureAndInitializeGlobalTPU TPUOrdinalSelector ", FIXED,
     .shape = {DYNAMIC, 1, false}},
    {"ComputeDedupDataTupleMask ComputeDedupDataTupleMaskV2 "
     "RetrieveTPUEmbeddingADAMParameters "
     "RetrieveTPUEmbeddingAdadeltaParameters "
     "RetrieveTPUEmbeddingAdagradMomentumParameters "
     "RetrieveTPUEmbeddingAdagradParameters "
     "RetrieveTPUEmbeddingCenteredRMSPropParameters "
     "RetrieveTPUEmbeddingFTRLParameters "
     "RetrieveTPUEmbeddingFrequencyEstimatorParameters "
     "RetrieveTPUEmbeddingMDLAdagradLightParameters "
     "RetrieveTPUEmbeddingMomentumParameters "
     "RetrieveTPUEmbeddingProximalAdagradParameters "
     "RetrieveTPUEmbeddingProximalYogiParameters "
     "RetrieveTPUEmbeddingRMSPropParameters "
     "RetrieveTPUEmbeddingStochasticGradientDescentParameters ",
     FIXED, .shape = {DYNAMIC, 2, false}},
};

// Export derives these shapes from the types, so a lossless import needs them
// there.
static const ShapeRule LOSSLESS_RULES[] = {
    {"Case If OptionalGetValue StatelessCase StatelessIf UncompressElement ",
     SHAPE_ATTR, .attr = "output_shapes"},
    {"PlaceholderWithDefault ", SHAPE_ATTR, .attr = "shape"},
};

static const ShapeRule NO_RULE = {"", FIXED, .shape = {.is_unranked = true}};

static const ShapeRule *find_rule(const Importer *importer, HolmStr type) {
  for (size_t i = 0; i < HOLM_COUNT(RULES); i++) {
    if (text_is_among(type, RULES[i].types)) return &RULES[i];
  }
  for (size_t i = 0; importer->is_lossless && i < HOLM_COUNT(LOSSLESS_RULES);
       i++) {
    if (text_is_among(type, LOSSLESS_RULES[i].types)) return &LOSSLESS_RULES[i];
  }
  return &NO_RULE;
}

// Goes through the shapes in a Value, which is one shape or a list.
static WireField shapes_in(HolmStr value) {
  WireField list = wire_find(value, VALUE_LIST);
  return (WireField){.rest = list.number ? list.bytes : value};
}

static HolmShape next_shape(HolmArena *arena, WireField *shapes,
                            HolmShape fallback) {
  return wire_advance(shapes, VALUE_SHAPE) ? import_shape(arena, shapes->bytes)
                                           : fallback;
}

// Appends a tensor type to `subtypes`, if `dtype` is known.
static void add_subtype(const Importer *importer, HolmAttrList *subtypes,
                        uint64_t dtype, HolmShape shape) {
  const HolmType *element =
      element_type_of(&importer->elements, (DataType)dtype);
  if (element) {
    HOLM_PUSH(importer->arena, subtypes,
              holm_attr_of_type(holm_type_tensor(element, shape)));
  }
}

static uint64_t dtype_attr(const Node *node, const char *name) {
  return (uint64_t)wire_int(node_attr(node, name), VALUE_TYPE);
}

static HolmStr dtypes_attr(const Node *node, const char *name) {
  return wire_bytes(wire_bytes(node_attr(node, name), VALUE_LIST), LIST_TYPE);
}

// The reading of one node's attributes, which goes from output to output.
typedef struct Reading {
  const Graph *graph;
  const Node *node;
  const ShapeRule *rule;
  WireField shapes;
  HolmStr dtypes;
} Reading;

static HolmShape read_argument(Reading *reading, HolmAttrList *subtypes) {
  const Importer *importer = reading->graph->importer;
  const Node *node = reading->node;
  if (node->mold->gives.dtypes.data[0] != DT_RESOURCE) {
    return wire_count(reading->shapes.rest, VALUE_SHAPE) == 1
               ? next_shape(importer->arena, &reading->shapes, NO_RULE.shape)
               : NO_RULE.shape;
  }
  HolmStr dtypes = dtypes_attr(node, HANDLE_DTYPES);
  WireField shapes = shapes_in(node_attr(node, HANDLE_SHAPES));
  uint64_t dtype = DT_INVALID;
  if (wire_take_varint(&dtypes, &dtype) && wire_advance(&shapes, VALUE_SHAPE))
    add_subtype(importer, subtypes, dtype,
                import_shape(importer->arena, shapes.bytes));
  return NO_RULE.shape;
}

static bool takes_scalar_for_any(const Graph *graph, const Node *node) {
  return holm_str_is(node->kind->name, "Variable") ||
         (holm_str_is(node->kind->name, "Placeholder") && !graph->function &&
          graph->importer->producer < FIRST_PRODUCER_WITH_SCALARS);
}

static HolmShape read_output(Reading *reading, HolmAttrList *subtypes) {
  const Importer *importer = reading->graph->importer;
  HolmArena *arena = importer->arena;
  const Node *node = reading->node;
  const HolmShape scalar = {0};
  const HolmShape unranked = NO_RULE.shape;
  switch (reading->rule->source) {
    case SHAPE_ATTR: {
      HolmShape shape = next_shape(arena, &reading->shapes, unranked);
      return !shape.rank && takes_scalar_for_any(reading->graph, node)
                 ? unranked
                 : shape;
    }
    case CONSTANT:
      return import_shape(
          arena, wire_bytes(wire_bytes(reading->shapes.rest, VALUE_TENSOR),
                            TENSOR_TENSOR_SHAPE));
    case VARIABLE: {
      uint64_t dtype = dtype_attr(node, "dtype");
      wire_take_varint(&reading->dtypes, &dtype);
      add_subtype(importer, subtypes, dtype,
                  next_shape(arena, &reading->shapes, unranked));
      return scalar;
    }
    case TABLE:
      add_subtype(importer, subtypes, dtype_attr(node, "key_dtype"), scalar);
      add_subtype(importer, subtypes, dtype_attr(node, "value_dtype"),
                  next_shape(arena, &reading->shapes, scalar));
      return scalar;
    case TENSOR_LIST:
      add_subtype(importer, subtypes, dtype_attr(node, "element_dtype"),
                  unranked);
      return scalar;
    case ARGUMENT:
      return read_argument(reading, subtypes);
    default:
      return reading->rule->shape;
  }
}

// Whether `_output_shapes` may override what a rule gives.
static bool yields_to_output_shapes(const Node *node, const ShapeRule *rule) {
  if (rule->source == ARGUMENT)
    return node->mold->gives.dtypes.data[0] != DT_RESOURCE;
  if (node->kind->role == ROLE_WHILE)
    return !shapes_in(node_attr(node, rule->attr)).rest.size;
  return rule == &NO_RULE ||
         (!node->inputs.size &&
          !holm_str_starts_with(node->kind->name, "InfeedDequeue"));
}

static HolmTypeList read_types(const Graph *graph, const Node *node) {
  const Importer *importer = graph->importer;
  Kind *kind = node->kind;
  if (!kind->shape_rule) kind->shape_rule = find_rule(importer, kind->name);
  Reading reading = {.graph = graph, .node = node, .rule = kind->shape_rule};
  if (reading.rule->attr) {
    reading.shapes = shapes_in(node_attr(node, reading.rule->attr));
    reading.dtypes = dtypes_attr(node, "dtypes");
  }
  WireField given = {0};
  if (importer->options->trusts_output_shapes &&
      yields_to_output_shapes(node, reading.rule))
    given = shapes_in(node_attr(node, OUTPUT_SHAPES));

  size_t count = node->mold->gives.dtypes.size;
  HolmTypeList types = {HOLM_NEW(importer->arena, const HolmType *, count),
                        count, count};
  for (size_t i = 0; i < count; i++) {
    HolmAttrList subtypes = {0};
    HolmShape shape = read_output(&reading, &subtypes);
    const HolmType *element =
        importer->elements.of[node->mold->gives.dtypes.data[i]];
    if (subtypes.size) {
      element = holm_type_dialect(importer->context, holm_type_name(element),
                                  subtypes);
    }
    types.data[i] =
        holm_type_tensor(element, next_shape(importer->arena, &given, shape));
  }
  return types;
}

HolmTypeList output_types(const Graph *graph, const Node *node) {
  HolmTypeList *types = &node->mold->result_types;
  if (!types->data) *types = read_types(graph, node);
  return *types;
}
