// The flags of --graphdef-to-mlir and --mlir-to-graphdef.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_FLAGS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_FLAGS_H_

#include "plugins/formats/graphdef/import/import.h"
#include "plugins/formats/graphdef/message/schema.h"

#define FLAG_AS_TENSORFLOW "tensorflow-text"

#define FLAG_INPUTS "tf-input-arrays"
#define FLAG_INPUT_TYPES "tf-input-data-types"
#define FLAG_INPUT_SHAPES "tf-input-shapes"
#define FLAG_OUTPUTS "tf-output-arrays"
#define FLAG_CONTROL_OUTPUTS "tf-control-output-arrays"
#define FLAG_DECLARE "declare-functions"
#define FLAG_PRUNE "tf-prune-unused-nodes"
#define FLAG_AS_FUNCTION "tf-graph-as-function"
#define FLAG_FED_INPUTS "tf-convert-legacy-fed-inputs"
#define FLAG_DEBUG_INFO "tf-debug-info"
#define FLAG_DEVICE_TYPE "tf-xla-compile-device-type"
#define FLAG_SOFT_PLACEMENT "tf-enable-soft-placement-on-import"
#define FLAG_OUTPUT_SHAPES \
  "tf-enable-unconditionally-use-set-output-shapes-on-import"
#define FLAG_NOTE_NAMES "tf-set-original-tf-func-name-on-import"
#define FLAG_INFER_SHAPES "tf-enable-shape-inference-on-import"
#define FLAG_UPGRADE "tf-upgrade-legacy"

#define FLAG_BINARY "binary"
#define FLAG_MAIN_TO_LIBRARY "tf-export-entry-func-to-flib"
#define FLAG_ORIGINAL_NAMES "tf-export-original-func-name"

static inline bool flag_is_on(const HolmAttr *flags, const char *name) {
  return holm_attr_is_true(holm_dict_get(flags, holm_str(name)));
}

// Returns false after an error, also for what Holm does not do.
bool flags_read(HolmArena *arena, HolmContext *context, Schema *schema,
                const HolmAttr *flags, ImportOptions *options);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_FLAGS_H_
