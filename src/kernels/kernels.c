#include "kernels/kernels.h"

#include "base/system.h"
#include "base/text.h"

extern const Kernels kernels_baseline, kernels_avx2, kernels_avx512;

void supported_kernels(const Kernels *sets[4]) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        *sets++ = &kernels_avx512;
    if (__builtin_cpu_supports("avx2"))
        *sets++ = &kernels_avx2;
#endif
    sets[0] = &kernels_baseline;
    sets[1] = NULL;
}

Status choose_kernels(const Kernels **kernels, Error *error) {
    const Kernels *sets[4];
    supported_kernels(sets);
    char wanted[PATH_BYTES], names[64] = "";
    bool chosen = read_environment("RLREACH_ISA", wanted);
    for (size_t i = 0; sets[i]; i++) {
        *kernels = sets[i];
        if (!chosen || same_name(wanted, sets[i]->name))
            return RLREACH_OK;
        APPEND(names, " %s", sets[i]->name);
    }
    return REFUSE(error, NOWHERE, "RLREACH_ISA is `%.80s`, but this processor runs only:%s", wanted,
                  names);
}
