// The alias analysis: which resources, such as variables and tables, a handle
// can name. A handle is a tensor of !tf_type.resource.

#ifndef HOLM_ANALYSES_ALIASES_H_
#define HOLM_ANALYSES_ALIASES_H_

#include "holm/plugin.h"

// The name of the analysis.
#define HOLM_ALIASES "aliases.v1"

// How a resource is known.
typedef enum HolmResourceKind {
  HOLM_RESOURCE_SHARED,    // By a name or a kind, the same in every function.
  HOLM_RESOURCE_FRESH,     // As what one op gives each time that it runs.
  HOLM_RESOURCE_ARGUMENT,  // As what an argument is given.
  HOLM_RESOURCE_STATE,     // By no handle, as a random generator is.
  HOLM_RESOURCE_CHANNEL,   // The same, and only sends or receives touch it.
} HolmResourceKind;

// Something that ops can read and write. Different ones do not overlap.
typedef struct HolmResource {
  HolmResourceKind kind;
  uint32_t number;  // Counts the resources of the module from 0.
  HolmStr name;     // For messages. It may be empty.
  HolmLoc loc;      // Where it was first met.
} HolmResource;

// The resources that a handle can name.
typedef struct HolmResourceSet {
  const HolmResource *const *data;
  size_t size;
  bool is_unknown;  // It can also name any other.
} HolmResourceSet;

// The result of the analysis. A value that it has not seen is unknown.
typedef struct HolmAliases {
  size_t size;
  // How many resources it has numbered.
  size_t num_resources;
  // What a handle can name, counting what loops and callers pass to arguments.
  HolmResourceSet (*resources)(const struct HolmAliases *aliases,
                               const HolmValue *handle);
  // Where a handle comes from. Here each argument of a function or a region
  // stands for itself, and so does each spelling of a variable's place.
  HolmResourceSet (*origins)(const struct HolmAliases *aliases,
                             const HolmValue *handle);
} HolmAliases;

// Returns the aliases in the module, or NULL after a diagnostic.
static inline const HolmAliases *holm_aliases_get(HolmAnalyses *analyses) {
  return (const HolmAliases *)holm_analyses_get(analyses, HOLM_ALIASES);
}

#endif  // HOLM_ANALYSES_ALIASES_H_
