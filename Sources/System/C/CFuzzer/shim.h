#include <stdint.h>
#include <stdio.h>

// Weak, so that ordinary builds link without libFuzzer.
__attribute__((weak)) int LLVMFuzzerRunDriver(int *count, char ***arguments, int (*check)(const uint8_t *, size_t));

static inline void fuzzer_run(int count, char **arguments, int (*check)(const uint8_t *, size_t)) {
    if (LLVMFuzzerRunDriver) LLVMFuzzerRunDriver(&count, &arguments, check);
    else fputs("This was built without libFuzzer; use make fuzz.\n", stderr);
}
