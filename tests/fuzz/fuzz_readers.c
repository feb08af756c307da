// libFuzzer target for both readers. An input is a config, then a NUL and a table's bytes, which
// the config finds as t.csv. Small plans are swept too.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/sweeps.h"

#define MOST_CELLS_SWEPT 2000

static void write_table(const uint8_t *bytes, size_t size) {
    FILE *file = fopen(scratch_path("t.csv"), "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = strndup((const char *)bytes, size);
    size_t used = strlen(text) + (strlen(text) < size);
    write_table(bytes + used, size - used);
    // Without a slash, however it is spelt, a table's path stays in the scratch folder.
    if (!strpbrk(text, "/\\")) {
        Swept swept;
        Status status = plan_text(&swept, text);
        if (status == RLREACH_OK && rlreach_plan_cells(swept.plan) <= MOST_CELLS_SWEPT &&
            swept.config->model != MODEL_FLOWN)
            sweep_planned(&swept, 1);
        if (status != RLREACH_OK && (status != RLREACH_BAD_INPUT || !*swept.error.message))
            abort();
        swept_free(&swept);
    }
    free(text);
    return 0;
}
