// All of Holm, for a program that embeds it.

#ifndef HOLM_HOLM_H_
#define HOLM_HOLM_H_

#include "holm/loader.h"
#include "holm/plugin.h"

#endif  // HOLM_HOLM_H_
