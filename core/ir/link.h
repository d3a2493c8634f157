// A link is a pointer in 32 bits. Most of the IR is links, and time beyond the
// caches goes to fetching it. What they point to must be in a linked arena.

#ifndef HOLM_CORE_IR_LINK_H_
#define HOLM_CORE_IR_LINK_H_

#include "core/support/heap.h"

HOLM_BEGIN_DECLS

// Defines a kind of link, of which zero is NULL.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define HOLM_DEFINE_LINK(Link, Target, noun)                         \
  typedef struct Link {                                              \
    uint32_t offset;                                                 \
  } Link;                                                            \
  static inline Link holm_link_##noun(const Target *target) {        \
    Link link = {target ? holm_heap_offset(target) : 0};             \
    return link;                                                     \
  }                                                                  \
  static inline Target *holm_follow_##noun(Link link) {              \
    return link.offset ? (Target *)holm_heap_at(link.offset) : NULL; \
  }

// Defines a kind of link that is never NULL, to something that does not change.
#define HOLM_DEFINE_SURE_LINK(Link, Target, noun)             \
  typedef struct Link {                                       \
    uint32_t offset;                                          \
  } Link;                                                     \
  static inline Link holm_link_##noun(const Target *target) { \
    Link link = {holm_heap_offset(target)};                   \
    return link;                                              \
  }                                                           \
  static inline const Target *holm_follow_##noun(Link link) { \
    return (const Target *)holm_heap_at(link.offset);         \
  }
// NOLINTEND(bugprone-macro-parentheses)

struct HolmNode;
struct HolmOpInfo;
struct HolmText;

HOLM_DEFINE_LINK(HolmNodeLink, struct HolmNode, node)
HOLM_DEFINE_LINK(HolmTextLink, struct HolmText, text)
HOLM_DEFINE_LINK(HolmOpLink, HolmOp, op)
HOLM_DEFINE_LINK(HolmBlockLink, HolmBlock, block)
HOLM_DEFINE_LINK(HolmRegionLink, HolmRegion, region)
HOLM_DEFINE_LINK(HolmValueLink, HolmValue, value)
HOLM_DEFINE_LINK(HolmUseLink, HolmUse, use)
HOLM_DEFINE_LINK(HolmBackLink, HolmUseLink, back)
HOLM_DEFINE_LINK(HolmArgsLink, HolmValueLink, args)

HOLM_DEFINE_SURE_LINK(HolmTypeLink, HolmType, type)
HOLM_DEFINE_SURE_LINK(HolmAttrLink, HolmAttr, attr)
HOLM_DEFINE_SURE_LINK(HolmInfoLink, struct HolmOpInfo, info)

// clang-format off
// The pointer that a link of any kind stands for.
#define HOLM_AT(link)                   \
  _Generic((link),                      \
    HolmNodeLink: holm_follow_node,     \
    HolmOpLink: holm_follow_op,         \
    HolmRegionLink: holm_follow_region, \
    HolmArgsLink: holm_follow_args,     \
    HolmBlockLink: holm_follow_block,   \
    HolmValueLink: holm_follow_value,   \
    HolmUseLink: holm_follow_use,       \
    HolmBackLink: holm_follow_back,     \
    HolmAttrLink: holm_follow_attr,     \
    HolmInfoLink: holm_follow_info,     \
    HolmTypeLink: holm_follow_type)(link)

// Makes a link of any kind stand for `target`.
#define HOLM_SET(link, target)          \
  ((link) = _Generic((link),            \
    HolmNodeLink: holm_link_node,       \
    HolmOpLink: holm_link_op,           \
    HolmRegionLink: holm_link_region,   \
    HolmArgsLink: holm_link_args,       \
    HolmBlockLink: holm_link_block,     \
    HolmValueLink: holm_link_value,     \
    HolmUseLink: holm_link_use,         \
    HolmBackLink: holm_link_back,       \
    HolmAttrLink: holm_link_attr,       \
    HolmInfoLink: holm_link_info,       \
    HolmTypeLink: holm_link_type)(target))
// clang-format on

// Visits what the link `first` leads to, and then each `next`.
#define HOLM_FOR_CHAIN(item, first) \
  for (__auto_type item = HOLM_AT(first); item; item = HOLM_AT(item->next))

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_LINK_H_
