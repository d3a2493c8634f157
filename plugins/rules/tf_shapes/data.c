// Strings, sparse tensors and datasets.

#include "plugins/rules/tf_shapes/families.h"

// The op lists the shapes of its results.
static void listed(HolmInference *in) {
  HolmAttrList shapes = holm_attr_items(
      holm_infer_attr(in, in->variant ? "shapes" : "output_shapes"));
  for (size_t i = 0; shapes.size == in->num_results && i < shapes.size; i++)
    holm_infer_result(in, i, holm_shape_of_attr(in->arena, shapes.data[i]));
}

static void sparse_mat_mul(HolmInference *in) {
  HolmShape dense = holm_infer_ranked(in, 3, 2);
  holm_infer_result(in, 0,
                    HOLM_SHAPE(int_at(holm_infer_ints(in, 2),
                                      holm_infer_bool(in, "adjoint_a")),
                               dense.dims[!holm_infer_bool(in, "adjoint_b")]));
}

static const HolmInferRule RULES[] = {
    {"DecodeBase64 DecodeCompressed DecodeJSONExample EncodeBase64 "
     "RegexFullMatch RegexReplace StaticRegexFullMatch "
     "StaticRegexReplace StringLength StringLower StringStrip "
     "StringToHashBucket StringToHashBucketFast "
     "StringToHashBucketStrong StringToNumber StringUpper UnicodeScript "
     "UnicodeTranscode",
     .pattern = "S->S"},
    {"StringJoin Substr", .pattern = "B+->B"},
    {"StringFormat SerializeTensor", .pattern = "*->"},
    {"StringSplit StringSplitV2", .pattern = "_,->_2,_,2"},
    {"DecodeRaw DecodePaddedRaw", .pattern = "S->S_"},
    {"DecodeCSV", .pattern = "S->S+"},
    {"Fingerprint", .pattern = "bS,->b_"},
    {"UnicodeDecode", .pattern = "*->_,_"},
    {"UnicodeEncode", .pattern = "_,_->_"},

    {"SparseToDense", .pattern = "*,_->$1"},
    {"SparseTensorDenseAdd", .pattern = "n_,n,_,S->S"},
    {"SparseTensorDenseMatMul", .infer = sparse_mat_mul},
    {"SparseReorder", .pattern = "nr,n,r->nr,n"},
    {"SparseReshape", .pattern = "n_,_,r->nr,r"},
    {"SparseSoftmax", .pattern = "nr,n,r->n"},
    {"SparseDenseCwiseAdd SparseDenseCwiseDiv SparseDenseCwiseMul",
     .pattern = "nr,n,r->n"},
    {"SparseAdd SparseSlice", .pattern = "nr,n,r->_r,_,r"},
    {"SparseFillEmptyRows", .pattern = "nr,n,r,->_r,_,_,n"},
    {"SparseFillEmptyRowsGrad", .pattern = "n,_->n,"},
    {"RaggedRange", .pattern = "*->_,_"},

    {"AnonymousIterator AnonymousIteratorV3 BatchDataset BatchDatasetV2 "
     "CacheDataset CacheDatasetV2 ConcatenateDataset "
     "DatasetCardinality FilterDataset FinalizeDataset FlatMapDataset "
     "GeneratorDataset InterleaveDataset Iterator "
     "IteratorFromStringHandle IteratorFromStringHandleV2 "
     "IteratorGetNextAsOptional IteratorToStringHandle IteratorV2 "
     "MapAndBatchDataset MapDataset ModelDataset OneShotIterator "
     "OptimizeDatasetV2 OptionsDataset PaddedBatchDatasetV2 "
     "ParallelInterleaveDatasetV4 ParallelMapDataset ParallelMapDatasetV2 "
     "PrefetchDataset RangeDataset RepeatDataset "
     "ShardDataset ShuffleDataset ShuffleDatasetV2 ShuffleDatasetV3 "
     "SkipDataset TFRecordDataset TakeDataset "
     "TakeWhileDataset TensorDataset TensorSliceDataset TextLineDataset "
     "UnbatchDataset ZipDataset",
     .pattern = "*->"},
    {"DatasetToSingleElement IteratorGetNext IteratorGetNextSync "
     "MultiDeviceIteratorGetNextFromShard "
     "OptionalGetValue ReduceDataset",
     .infer = listed},
    {"InfeedDequeueTuple OutfeedDequeueTuple", .infer = listed, .variant = 1},
};

const HolmRows DATA_RULES = HOLM_ROWS(RULES);
