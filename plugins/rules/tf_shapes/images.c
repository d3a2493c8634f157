// Resizing, colours, boxes and codecs.

#include "plugins/rules/tf_shapes/families.h"

// Gives result 0 the two sizes in `operand`, between `count` and `channels`.
static void give_images(HolmInference *in, int64_t count, size_t operand,
                        int64_t channels) {
  holm_infer_same_size(in, holm_infer_ranked(in, operand, 1).dims[0], 2);
  HolmInts size = holm_infer_ints(in, operand);
  holm_infer_result(
      in, 0, HOLM_SHAPE(count, int_at(size, 0), int_at(size, 1), channels));
}

// The variant is the operand with the new size.
static void resize(HolmInference *in) {
  HolmShape images = holm_infer_ranked(in, 0, 4);
  give_images(in, images.dims[0], (size_t)in->variant, images.dims[3]);
}

static void crop_and_resize(HolmInference *in) {
  holm_infer_pattern(in, "____,n4,n");
  give_images(in, holm_shape_dim(holm_infer_shape(in, 1), 0), 3,
              holm_shape_dim(holm_infer_shape(in, 0), 3));
}

// With 0 channels, the file decides.
static void decode(HolmInference *in) {
  int64_t channels = holm_infer_int(in, "channels");
  holm_infer_ranked(in, 0, 0);
  holm_infer_result(in, 0,
                    HOLM_SHAPE(HOLM_DYNAMIC, HOLM_DYNAMIC,
                               channels ? channels : HOLM_DYNAMIC));
}

static const HolmInferRule RULES[] = {
    {"ExtractGlimpse ExtractGlimpseV2 ResizeArea ResizeBicubic ResizeBilinear "
     "ResizeNearestNeighbor "
     "ResizeNearestNeighborGrad ScaleAndTranslate",
     .infer = resize, .variant = 1},
    {"ImageProjectiveTransformV2 ImageProjectiveTransformV3", .infer = resize,
     .variant = 2},
    {"ResizeBicubicGrad ResizeBilinearGrad ScaleAndTranslateGrad",
     .pattern = "____,nhwc->nhwc"},
    {"CropAndResize", .infer = crop_and_resize},
    {"CropAndResizeGradBoxes", .pattern = "*,*,n4->n4"},
    {"CropAndResizeGradImage", .pattern = "*,*,*,4->$3"},
    {"AdjustContrastv2 AdjustHue AdjustSaturation", .pattern = "Shwc,->Shwc"},
    {"HSVToRGB RGBToHSV", .pattern = "S3->S3"},
    {"DrawBoundingBoxes DrawBoundingBoxesV2", .pattern = "nhwc,n_4->nhwc"},
    {"NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3",
     .pattern = "n4,n,->_"},
    {"NonMaxSuppressionV4", .pattern = "n4,n,->_,"},
    {"NonMaxSuppressionV5", .pattern = "n4,n,->_,_,"},
    {"NonMaxSuppressionWithOverlaps", .pattern = "nn,n,->_"},
    {"CombinedNonMaxSuppression", .pattern = "bn_4,bn_->b_4,b_,b_,b"},
    {"SampleDistortedBoundingBox SampleDistortedBoundingBoxV2 "
     "StatelessSampleDistortedBoundingBox",
     .pattern = "3->3,3,114"},
    {"DecodeAndCropJpeg DecodeBmp DecodeJpeg DecodePng", .infer = decode},
    {"DecodeGif", .pattern = "->___3"},
    {"EncodeJpeg EncodeJpegVariableQuality", .pattern = "___->"},
    {"EncodePng", .pattern = "S___->S"},
    {"ExtractJpegShape", .pattern = "->3"},
    {"DecodeWav", .pattern = "->{desired_samples}{desired_channels},"},
    {"EncodeWav", .pattern = "__,->"},
    {"AudioSpectrogram", .pattern = "_c->c__"},
    {"Mfcc", .pattern = "ct_,->ct{dct_coefficient_count}"},
};

const HolmRows IMAGE_RULES = HOLM_ROWS(RULES);
