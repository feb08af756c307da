// Memory that is freed all at once, so that no error path has anything of its own to release.
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/error.h"

typedef struct {
    struct PoolEntry *newest;
} Pool;

// Zeroed, or NULL without memory.
void *pool_alloc(Pool *pool, size_t count, size_t size);
// Like realloc: what it adds is not zeroed, and after a failure the old memory stays in the pool.
void *pool_resize(Pool *pool, void *data, size_t bytes);
char *pool_copy_text(Pool *pool, const char *text);
void pool_free(Pool *pool);

// These assign to `pointer`, or return from a function that has an `error`.
#define OBTAIN(pointer, allocation)                                                                \
    do {                                                                                           \
        if (!((pointer) = (allocation)))                                                           \
            return OUT_OF_MEMORY(error);                                                           \
    } while (0)
#define ALLOCATE(pointer, pool, count)                                                             \
    OBTAIN(pointer, pool_alloc(pool, count, sizeof(__typeof__(*(pointer)))))

#endif
