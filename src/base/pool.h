// Memory that is freed all at once, so that no error path has anything of its own to release.
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/error.h"

typedef struct {
    struct PoolEntry *newest;
} Pool;

// An array of zeros, or NULL without memory.
void *pool_alloc(Pool *pool, size_t count, size_t size);
// Like realloc: what it adds is not zeroed, and after a failure the old memory stays in the pool.
void *pool_resize(Pool *pool, void *data, size_t bytes);
// A copy of the text, or NULL without memory.
char *pool_copy_text(Pool *pool, const char *text);
// Lengthens a text of this pool as printf would, and returns its new place. The result is NULL
// without memory or for a NULL text, so a chain of calls needs only one check.
__attribute__((format(printf, 3, 4))) char *pool_append(Pool *pool, char *text, const char *format,
                                                        ...);
// A new text as printf would write it, or NULL without memory.
#define pool_format(pool, ...) pool_append(pool, pool_copy_text(pool, ""), __VA_ARGS__)
// Frees all that the pool gave out, and leaves it empty and usable.
void pool_free(Pool *pool);

// These assign to `pointer`. Without memory they describe the calling function's `error`, and
// return.
#define OBTAIN(pointer, allocation)                                                                \
    do {                                                                                           \
        if (!((pointer) = (allocation)))                                                           \
            return OUT_OF_MEMORY(error);                                                           \
    } while (0)
#define ALLOCATE(pointer, pool, count)                                                             \
    OBTAIN(pointer, pool_alloc(pool, count, sizeof(__typeof__(*(pointer)))))

#endif
