#include "plugins/formats/graphdef/export/full_type.h"

// What is inside the container that an op gives.
typedef enum Content {
  NOTHING,
  ANYTHING,
  ELEMENT,  // The data type in `attr`.
  TENSOR,   // A tensor of that, or of strings if there is no `attr`.
  TENSORS,  // A tensor of each data type in `attr`.
} Content;

typedef struct Rule {
  const char *types;
  uint32_t container;
  Content content;
  const char *attr;
} Rule;

static const Rule RULES[] = {
    {"EmptyTensorList TensorListConcatLists TensorListFromTensor "
     "TensorListPushBack TensorListPushBackBatch TensorListReserve "
     "TensorListScatter TensorListScatterIntoExistingList TensorListScatterV2 "
     "TensorListSetItem TensorListSplit ",
     TFT_ARRAY, TENSOR, "element_dtype"},
    {"Shape ", TFT_SHAPE_TENSOR, ELEMENT, "out_type"},
    {"OptionalFromValue ", TFT_OPTIONAL, TENSORS, "Toutput_types"},
    {"IteratorGetNextAsOptional ", TFT_OPTIONAL, TENSORS, "output_types"},
    {"WindowOp ", TFT_DATASET, TENSORS, "output_types"},
    {"MakeIterator ", TFT_UNSET, NOTHING, NULL},
    {"MutexLock ", TFT_MUTEX_LOCK, NOTHING, NULL},
    {"RaggedTensorToVariant ", TFT_RAGGED, ELEMENT, "Tvalues"},
    {"DatasetFromGraph ", TFT_DATASET, ANYTHING, NULL},
    {"SparseTensorSliceDataset ", TFT_DATASET, TENSOR, "Tvalues"},
    {"ExperimentalMatchingFilesDataset FixedLengthRecordDataset "
     "FixedLengthRecordDatasetV2 MatchingFilesDataset TFRecordDataset "
     "TFRecordDatasetV2 TextLineDataset ",
     TFT_DATASET, TENSOR, NULL},
};

static const Rule DATASET_RULES[] = {
    {"", TFT_DATASET, TENSORS, "output_types"},
    {"", TFT_DATASET, TENSORS, "Toutput_types"},
};

static const uint16_t IDS[] = {
    [DT_FLOAT] = TFT_FLOAT,
    [DT_DOUBLE] = TFT_DOUBLE,
    [DT_HALF] = TFT_HALF,
    [DT_BFLOAT16] = TFT_BFLOAT16,
    [DT_COMPLEX64] = TFT_COMPLEX64,
    [DT_COMPLEX128] = TFT_COMPLEX128,
    [DT_INT8] = TFT_INT8,
    [DT_UINT8] = TFT_UINT8,
    [DT_INT16] = TFT_INT16,
    [DT_UINT16] = TFT_UINT16,
    [DT_INT32] = TFT_INT32,
    [DT_UINT32] = TFT_UINT32,
    [DT_INT64] = TFT_INT64,
    [DT_UINT64] = TFT_UINT64,
    [DT_BOOL] = TFT_BOOL,
    [DT_STRING] = TFT_STRING,
    [DT_VARIANT] = TFT_LEGACY_VARIANT,
};

static bool makes_dataset(const NodeType *type) {
  return type->outputs.size == 1 && type->outputs.data[0].dtype == DT_VARIANT &&
         strstr(type->name, "Dataset") &&
         strcmp(type->name, "SaveDatasetV2") != 0;
}

static const Rule *find_rule(const Draft *draft) {
  if (!draft->type) return NULL;
  for (size_t i = 0; i < HOLM_COUNT(RULES); i++) {
    if (text_is_among(draft->type_name, RULES[i].types)) return &RULES[i];
  }
  for (size_t i = 0;
       makes_dataset(draft->type) && i < HOLM_COUNT(DATASET_RULES); i++) {
    if (entries_get(draft->attrs, DATASET_RULES[i].attr).size)
      return &DATASET_RULES[i];
  }
  return NULL;
}

static size_t open_type(HolmWireWriter *writer, uint32_t number, uint32_t id) {
  size_t start = holm_wire_open(writer, number);
  holm_wire_put_nonzero(writer, FULL_TYPE_TYPE_ID, id);
  return start;
}

static void write_element(HolmWireWriter *writer, uint64_t dtype) {
  holm_wire_close(writer,
                  open_type(writer, FULL_TYPE_ARGS,
                            dtype < HOLM_COUNT(IDS) ? IDS[dtype] : TFT_UNSET));
}

static void write_tensor(HolmWireWriter *writer, uint64_t dtype) {
  size_t start = open_type(writer, FULL_TYPE_ARGS, TFT_TENSOR);
  write_element(writer, dtype);
  holm_wire_close(writer, start);
}

static void write_content(HolmWireWriter *writer, const Rule *rule,
                          Entries attrs) {
  HolmStr value = rule->attr ? entries_get(attrs, rule->attr) : holm_str("");
  uint64_t dtype = rule->attr ? wire_find(value, VALUE_TYPE).value : DT_STRING;
  if (rule->content == ANYTHING)
    holm_wire_close(writer, open_type(writer, FULL_TYPE_ARGS, TFT_ANY));
  if (rule->content == ELEMENT) write_element(writer, dtype);
  if (rule->content == TENSOR) write_tensor(writer, dtype);
  if (rule->content != TENSORS) return;
  size_t start = open_type(writer, FULL_TYPE_ARGS, TFT_PRODUCT);
  HolmStr dtypes = wire_bytes(wire_bytes(value, VALUE_LIST), LIST_TYPE);
  while (wire_take_varint(&dtypes, &dtype)) write_tensor(writer, dtype);
  holm_wire_close(writer, start);
}

void full_type_write(HolmWireWriter *writer, const Draft *draft) {
  const Rule *rule = find_rule(draft);
  if (!rule) return;
  size_t outputs = open_type(writer, NODE_EXPERIMENTAL_TYPE, TFT_PRODUCT);
  if (rule->container != TFT_UNSET) {
    size_t container = open_type(writer, FULL_TYPE_ARGS, rule->container);
    write_content(writer, rule, draft->attrs);
    holm_wire_close(writer, container);
  }
  holm_wire_close(writer, outputs);
}
