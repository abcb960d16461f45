#include <dlfcn.h>
#include <md4c.h>

typedef __typeof__(md_parse) *markdown_parse_function;

// md4c's one function, or null if it is not installed. It is loaded here so that other runs do not pay for it.
static inline markdown_parse_function markdown_load(void) {
    void *library = dlopen("libmd4c.so.0", RTLD_NOW);
    return library ? (markdown_parse_function)dlsym(library, "md_parse") : 0;
}
