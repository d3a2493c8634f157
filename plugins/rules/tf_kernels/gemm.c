#include "plugins/rules/tf_kernels/gemm.h"

#include <string.h>

// A tile of the result stays in registers, and a panel of `b` in the cache.
enum { TILE = 4, PANEL = 256 };

// The part of the product that a tile gets from `depth` rows of `b`.
typedef struct Tile {
  double *c;
  const double *a;
  const double *b;  // Of TILE columns.
  size_t depth;
} Tile;

static void add_tile(Tile tile, Matrix a, Matrix b, size_t rows,
                     size_t columns) {
  double sums[TILE][TILE] = {{0}};
  const double *from[TILE];
  for (size_t i = 0; i < TILE; i++) {
    from[i] = tile.a + (i < rows ? i : 0) * a.columns;
    if (i < rows)
      memcpy(sums[i], tile.c + i * b.columns, columns * sizeof(double));
  }
  for (size_t k = 0; k < tile.depth; k++) {
#pragma GCC unroll 4
    for (size_t i = 0; i < TILE; i++) {
#pragma GCC unroll 4
      for (size_t j = 0; j < TILE; j++)
        sums[i][j] += from[i][k] * tile.b[k * TILE + j];
    }
  }
  for (size_t i = 0; i < rows; i++)
    memcpy(tile.c + i * b.columns, sums[i], columns * sizeof(double));
}

static size_t at_most(size_t limit, size_t count) {
  return count < limit ? count : limit;
}

void multiply_matrices(double *c, Matrix a, Matrix b) {
  if (!a.rows || !b.columns) return;
  memset(c, 0, a.rows * b.columns * sizeof *c);
  double panel[PANEL * TILE] = {0};
  for (size_t k = 0; k < b.rows; k += PANEL) {
    size_t depth = at_most(PANEL, b.rows - k);
    for (size_t j = 0; j < b.columns; j += TILE) {
      size_t columns = at_most(TILE, b.columns - j);
      for (size_t i = 0; i < depth; i++)
        memcpy(&panel[i * TILE], &b.data[(k + i) * b.columns + j],
               columns * sizeof(double));
      for (size_t i = 0; i < a.rows; i += TILE)
        add_tile((Tile){&c[i * b.columns + j], &a.data[i * a.columns + k],
                        panel, depth},
                 a, b, at_most(TILE, a.rows - i), columns);
    }
  }
}
