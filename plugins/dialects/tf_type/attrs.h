// The hooks for the attributes of the tf_type dialect.

#ifndef HOLM_PLUGINS_DIALECTS_TF_TYPE_ATTRS_H_
#define HOLM_PLUGINS_DIALECTS_TF_TYPE_ATTRS_H_

#include "holm/dialects/tf_type.h"

const HolmAttr *tf_type_parse_attr(HolmParser *parser, HolmStr mnemonic);
void tf_type_print_attr(HolmPrinter *printer, const HolmAttr *attr);

#endif  // HOLM_PLUGINS_DIALECTS_TF_TYPE_ATTRS_H_
