#include "base/pool.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/c_locale.h"

struct PoolEntry {
    struct PoolEntry *older;
    max_align_t data[];
};

void *pool_alloc(Pool *pool, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return NULL;
    struct PoolEntry *entry = calloc(1, sizeof *entry + bytes);
    if (!entry)
        return NULL;
    entry->older = pool->newest;
    pool->newest = entry;
    return entry->data;
}

void *pool_resize(Pool *pool, void *data, size_t bytes) {
    struct PoolEntry **link = &pool->newest;
    while ((void *)(*link)->data != data)
        link = &(*link)->older;
    struct PoolEntry *entry = realloc(*link, sizeof *entry + bytes);
    if (!entry)
        return NULL;
    *link = entry;
    return entry->data;
}

char *pool_copy_text(Pool *pool, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = pool_alloc(pool, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

char *pool_append(Pool *pool, char *text, const char *format, ...) {
    if (!text)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    size_t used = strlen(text), room = (size_t)c_vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    text = pool_resize(pool, text, used + room);
    va_start(arguments, format);
    if (text)
        (void)c_vsnprintf(text + used, room, format, arguments);
    va_end(arguments);
    return text;
}

void pool_free(Pool *pool) {
    while (pool->newest) {
        struct PoolEntry *entry = pool->newest;
        pool->newest = entry->older;
        free(entry);
    }
}
