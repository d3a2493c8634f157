// A first-fit allocator of blocks.

#include "core/support/heap.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "core/support/check.h"

#define HEAP_SIZE ((size_t)HOLM_HEAP_WORD << 32)

enum {
  HUGE_PAGE = 2 << 20,
  BLOCKS_PER_PAGE = HUGE_PAGE / HOLM_HEAP_BLOCK,
  NUM_BLOCKS = HOLM_HEAP_NUM_BLOCKS,
  NUM_PAGES = HEAP_SIZE / HUGE_PAGE,
  PAGES_PER_MAPPING = 4,
  MOST_IDLE_PAGES = 4,  // The others go back to the system.
  NUM_SMALL_SIZES = 8,
};

_Static_assert(NUM_BLOCKS == HEAP_SIZE / HOLM_HEAP_BLOCK,
               "links reach each block");

typedef struct Page {
  uint8_t num_used_blocks;
  bool is_idle;  // It has been used, and is now empty.
} Page;

char *holm_heap_base;
HolmContext *holm_heap_owners[HOLM_HEAP_NUM_BLOCKS];

static struct {
  pthread_mutex_t mutex;
  bool is_reserved;
  size_t num_mapped_pages;
  size_t num_idle_pages;
  // No run of 1, 2, ... free blocks starts before these.
  size_t first_fit[NUM_SMALL_SIZES];
  Page pages[NUM_PAGES];
  bool is_used[NUM_BLOCKS];
} heap;

static size_t round_up(size_t size, size_t unit) {
  return (size + unit - 1) / unit * unit;
}

static void lock(void) { pthread_mutex_lock(&heap.mutex); }
static void unlock(void) { pthread_mutex_unlock(&heap.mutex); }

static char *map(void *at, size_t size, int access, int flags) {
  char *memory =
      mmap(at, size, access, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

// A reservation would count against a limit on the address space. But under a
// limit, nothing else gets far below the latest mapping.
static void choose_range(void) {
  struct rlimit limit;
  char *start = NULL;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY)
    start = map(NULL, HEAP_SIZE + HUGE_PAGE, PROT_NONE, MAP_NORESERVE);
  heap.is_reserved = start != NULL;
  if (!start) {
    start = map(NULL, 1, PROT_NONE, 0);
    if (!start) holm_out_of_memory();
    size_t distance = 32 * HEAP_SIZE;
    while (distance > (uintptr_t)start / 2) distance /= 2;
    start = (char *)((uintptr_t)start - distance);
  }
  holm_heap_base = (char *)round_up((uintptr_t)start, HUGE_PAGE);
  heap.is_used[0] = true;
  heap.pages[0].num_used_blocks = 1;
  pthread_atfork(lock, unlock, unlock);
}

// The first mapping is made of small pages. Most runs need little of it, and a
// huge page that a virtual machine has to fetch can take longer than they do.
static bool map_pages(size_t count) {
  count = round_up(count, PAGES_PER_MAPPING);
  char *start = holm_heap_base + heap.num_mapped_pages * HUGE_PAGE;
  char *end = holm_heap_base + count * HUGE_PAGE;
  if (map(start, (size_t)(end - start), PROT_READ | PROT_WRITE,
          heap.is_reserved ? MAP_FIXED : MAP_FIXED_NOREPLACE) != start)
    return false;
  if (start == holm_heap_base) start += (size_t)PAGES_PER_MAPPING * HUGE_PAGE;
  madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
  heap.num_mapped_pages = count;
  return true;
}

// Returns NUM_BLOCKS if there is no such run.
static size_t find_free_run(size_t count) {
  size_t size_class = count < NUM_SMALL_SIZES ? count : NUM_SMALL_SIZES;
  size_t *hint = &heap.first_fit[size_class - 1];
  const bool *end = heap.is_used + NUM_BLOCKS;
  for (const bool *at = heap.is_used + *hint;;) {
    at = memchr(at, false, (size_t)(end - at));
    if (!at || count > (size_t)(end - at)) return NUM_BLOCKS;
    const bool *used = memchr(at, true, count);
    if (count == size_class) *hint = (size_t)(at - heap.is_used);
    if (!used) return (size_t)(at - heap.is_used);
    at = used;
  }
}

static void *take_blocks(size_t count, HolmContext *owner) {
  size_t first = find_free_run(count);
  if (first == NUM_BLOCKS) return NULL;
  size_t num_pages = (first + count - 1) / BLOCKS_PER_PAGE + 1;
  if (num_pages > heap.num_mapped_pages && !map_pages(num_pages)) return NULL;
  for (size_t i = first; i < first + count; i++) {
    Page *page = &heap.pages[i / BLOCKS_PER_PAGE];
    heap.is_used[i] = true;
    holm_heap_owners[i] = owner;
    heap.num_idle_pages -= page->is_idle;
    *page = (Page){.num_used_blocks = (uint8_t)(page->num_used_blocks + 1)};
  }
  return holm_heap_base + first * HOLM_HEAP_BLOCK;
}

void *holm_heap_alloc(size_t size, HolmContext *owner) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, choose_range);
  lock();
  void *memory = take_blocks(size / HOLM_HEAP_BLOCK, owner);
  unlock();
  if (!memory) holm_out_of_memory();
  return memory;
}

// From the end, as the first are used again first.
static void release_idle_pages(void) {
  for (size_t i = heap.num_mapped_pages;
       heap.num_idle_pages > MOST_IDLE_PAGES;) {
    if (!heap.pages[--i].is_idle) continue;
    madvise(holm_heap_base + i * HUGE_PAGE, HUGE_PAGE, MADV_DONTNEED);
    heap.pages[i].is_idle = false;
    heap.num_idle_pages--;
  }
}

void holm_heap_free(void *memory, size_t size) {
  size_t first = (size_t)((char *)memory - holm_heap_base) / HOLM_HEAP_BLOCK;
  lock();
  for (size_t i = first; i < first + size / HOLM_HEAP_BLOCK; i++) {
    Page *page = &heap.pages[i / BLOCKS_PER_PAGE];
    heap.is_used[i] = false;
    page->is_idle = --page->num_used_blocks == 0;
    heap.num_idle_pages += page->is_idle;
  }
  // A run may start in the free blocks before these.
  for (size_t i = 0; i < NUM_SMALL_SIZES; i++) {
    if (heap.first_fit[i] + i > first)
      heap.first_fit[i] = first > i ? first - i : 0;
  }
  release_idle_pages();
  unlock();
}
