// The hooks for the attributes of the tfl dialect.

#ifndef HOLM_PLUGINS_DIALECTS_TFL_ATTRS_H_
#define HOLM_PLUGINS_DIALECTS_TFL_ATTRS_H_

#include "holm/dialects/tfl.h"

const HolmAttr *tfl_parse_attr(HolmParser *parser, HolmStr mnemonic);
void tfl_print_attr(HolmPrinter *printer, const HolmAttr *attr);

#endif  // HOLM_PLUGINS_DIALECTS_TFL_ATTRS_H_
