// Checks of invariants that stay on in optimised builds.

#ifndef HOLM_CORE_SUPPORT_CHECK_H_
#define HOLM_CORE_SUPPORT_CHECK_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// For a misuse of the API that would otherwise corrupt memory. No input can
// reach one; only a fault in Holm or in a plugin can.
#define HOLM_CHECK(condition, rule) \
  ((condition) ? (void)0 : holm_check_failed(__func__, (rule)))

__attribute__((noreturn, cold)) void holm_check_failed(const char *function,
                                                       const char *rule);

// Ends the process with a message and exit status 1.
__attribute__((noreturn, cold)) void holm_out_of_memory(void);

// Whether that is why the process ends, for a handler of exit.
bool holm_is_out_of_memory(void);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_CHECK_H_
