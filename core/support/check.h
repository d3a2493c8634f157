// Checks of invariants that stay on in optimised builds.

#ifndef HOLM_CORE_SUPPORT_CHECK_H_
#define HOLM_CORE_SUPPORT_CHECK_H_

#include "holm/arena.h"

HOLM_BEGIN_DECLS

// For a misuse of the API that would otherwise corrupt memory. No input can
// reach one; only a fault in Holm or in a plugin can.
#define HOLM_CHECK(condition, rule) HOLM_CHECK_IN(__func__, condition, rule)

// The same on behalf of the public `function`.
#define HOLM_CHECK_IN(function, condition, rule) \
  ((condition) ? (void)0 : holm_check_failed((function), (rule)))

__attribute__((noreturn, cold)) void holm_check_failed(const char *function,
                                                       const char *rule);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_CHECK_H_
