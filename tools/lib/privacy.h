// Keeping what is made of a private model private.

#ifndef HOLM_TOOLS_LIB_PRIVACY_H_
#define HOLM_TOOLS_LIB_PRIVACY_H_

#include <sys/stat.h>

// The permission bits of those who may not read a file, or enter a directory.
mode_t privacy_shut_out(const struct stat *status);

// Closes every file that this process makes from now on, in a plugin too, to
// those who may not read `input`. "-" is standard input.
void privacy_inherit(const char *input);

#endif  // HOLM_TOOLS_LIB_PRIVACY_H_
