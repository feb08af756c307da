#include "hdf5/seal.h"

#include <errno.h>
#include <inttypes.h>
#include <isa-l/crc64.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plan/variables.h"

#define OPENING "\nrlreach part 1 " // The number is the seal's own version.
#define SEAL_FIELDS 4               // A checksum of the line follows them.
#define SEAL_BYTES (sizeof OPENING - 1 + (size_t)17 * (SEAL_FIELDS + 1))
#define READ_BYTES ((size_t)1 << 18)
#define BYTES_BETWEEN_REPORTS ((uint64_t)32 << 20)

static uint64_t mix(uint64_t checksum, const void *bytes, size_t size) {
    return crc64_ecma_refl(checksum, bytes, size);
}

uint64_t rlreach_plan_fingerprint(const Plan *plan) {
    uint64_t print = 0;
    for (size_t i = 0; i <= plan->variable_count; i++) {
        const Variable *variable = &plan->variables[i];
        if (variable->values)
            print = mix(print, variable->values,
                        product_over(plan->problem.lengths, variable->axes) * sizeof(double));
        for (const Attribute *attribute = variable->attributes; attribute->name; attribute++)
            print = mix(print, attribute->value,
                        attribute->length ? attribute->length : strlen(attribute->value) + 1);
    }
    for (size_t i = 0; i < plan->pass_count; i++)
        print = mix(print, plan->passes[i]->tile, sizeof plan->passes[i]->tile);
    return print;
}

static void format_seal(const Seal *seal, char line[SEAL_BYTES + 1]) {
    uint64_t fields[SEAL_FIELDS] = {(uint64_t)seal->shard, (uint64_t)seal->shards, seal->sweep,
                                    seal->checksum};
    memcpy(line, OPENING, sizeof OPENING);
    for (int i = 0; i < SEAL_FIELDS; i++)
        append(line, SEAL_BYTES + 1, "%016" PRIx64 " ", fields[i]);
    append(line, SEAL_BYTES + 1, "%016" PRIx64 "\n", mix(0, line, strlen(line)));
}

typedef struct {
    const char *path;
    uint64_t size; // the most bytes to read
    StagedFile *copy;
    const Run *run;
    double share_done;
} Scan;

static Status scan_open_file(const Scan *scan, FILE *file, char *buffer, uint64_t *checksum,
                             Error *error) {
    for (uint64_t done = 0; done < scan->size; done += READ_BYTES) {
        size_t size =
            fread(buffer, 1, scan->size - done < READ_BYTES ? scan->size - done : READ_BYTES, file);
        if (ferror(file))
            return FAIL(error, "cannot read %s: %s", scan->path, strerror(errno));
        if (size == 0)
            break;
        *checksum = mix(*checksum, buffer, size);
        if (scan->copy)
            TRY(staged_append(scan->copy, buffer, size, error));
        if (done % BYTES_BETWEEN_REPORTS == 0)
            TRY(report_progress(scan->run, scan->share_done, error));
    }
    return RLREACH_OK;
}

static Status scan_file(const Scan *scan, uint64_t *checksum, Error *error) {
    *checksum = 0;
    FILE *file = open_to_read(scan->path);
    if (!file)
        return FAIL(error, "cannot read %s: %s", scan->path, strerror(errno));
    char *buffer = malloc(READ_BYTES);
    Status status =
        buffer ? scan_open_file(scan, file, buffer, checksum, error) : OUT_OF_MEMORY(error);
    free(buffer);
    (void)fclose(file);
    return status;
}

Status seal_append(StagedFile *file, Seal seal, const Run *run, Error *error) {
    TRY(scan_file(&(Scan){file->staging, UINT64_MAX, NULL, run, 1}, &seal.checksum, error));
    char line[SEAL_BYTES + 1];
    format_seal(&seal, line);
    return staged_append(file, line, SEAL_BYTES, error);
}

Status seal_read(const char *path, Seal *seal, Error *error) {
    Origin origin = {path, 0};
    FILE *file = open_to_read(path);
    if (!file)
        return REFUSE(error, origin, "cannot open the part: %s", strerror(errno));
    char line[SEAL_BYTES + 1] = "", expected[SEAL_BYTES + 1];
    off_t size = fseeko(file, -(off_t)SEAL_BYTES, SEEK_END) == 0 ? ftello(file) : -1;
    bool found = size > 0 && fread(line, 1, SEAL_BYTES, file) == SEAL_BYTES;
    (void)fclose(file);

    uint64_t fields[SEAL_FIELDS];
    char *rest = line + strlen(OPENING);
    for (int i = 0; i < SEAL_FIELDS; i++)
        fields[i] = strtoull(rest, &rest, 16);
    *seal = (Seal){(int)fields[0], (int)fields[1], fields[2], fields[3], (uint64_t)size};
    format_seal(seal, expected);
    if (!found || strcmp(line, expected) != 0 || seal->shard < 1 || seal->shard > seal->shards)
        return REFUSE(error, origin,
                      "this is not a part from `--shard`, or it is damaged or cut short");
    return RLREACH_OK;
}

Status seal_verify(const char *path, const Seal *seal, StagedFile *copy, const Run *run,
                   double share_done, Error *error) {
    uint64_t checksum;
    TRY(scan_file(&(Scan){path, seal->size, copy, run, share_done}, &checksum, error));
    if (checksum != seal->checksum)
        return REFUSE(error, ((Origin){path, 0}),
                      "part %d of %d is damaged; compute it again with --force", seal->shard,
                      seal->shards);
    return RLREACH_OK;
}
