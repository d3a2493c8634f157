// What some editors put at the start of a text in UTF-8.

#ifndef HOLM_PLUGINS_LIB_BASE_BYTE_ORDER_MARK_H_
#define HOLM_PLUGINS_LIB_BASE_BYTE_ORDER_MARK_H_

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

#endif  // HOLM_PLUGINS_LIB_BASE_BYTE_ORDER_MARK_H_
