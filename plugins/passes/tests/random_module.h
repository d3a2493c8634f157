// Small random modules that give each pass something to do.

#ifndef HOLM_PLUGINS_PASSES_TESTS_RANDOM_MODULE_H_
#define HOLM_PLUGINS_PASSES_TESTS_RANDOM_MODULE_H_

#include <cstdint>
#include <string>

// Returns the text of a valid module, the same for one seed on every platform.
//
// It has nested loops, conditionals, launches and islands, and calls that may
// be recursive. Each "tf.Effect", which may do anything, and each access to a
// variable has an `id` of its own. An access names its variable in `var`.
std::string RandomModule(uint32_t seed);

#endif  // HOLM_PLUGINS_PASSES_TESTS_RANDOM_MODULE_H_
