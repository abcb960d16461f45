#include <stdint.h>
#include <stdio.h>

typedef int (*FuzzerCheck)(const uint8_t *bytes, size_t count);

// Weak, so that ordinary builds link without libFuzzer.
__attribute__((weak)) int LLVMFuzzerRunDriver(int *count, char ***arguments, FuzzerCheck check);

static inline void fuzzer_run(int count, char **arguments, FuzzerCheck check) {
    if (!LLVMFuzzerRunDriver) {
        fputs("This was built without libFuzzer; use make fuzz.\n", stderr);
        return;
    }
    LLVMFuzzerRunDriver(&count, &arguments, check);
}
