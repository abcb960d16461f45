// SQLite is loaded here, so that a run that does not use it does not pay for it.
#include <dlfcn.h>
#include <sqlite3.h>
#include <stdbool.h>

#define SQLITE_FUNCTIONS(X) \
    X(open_v2)              \
    X(close)                \
    X(errmsg)               \
    X(limit)                \
    X(set_authorizer)       \
    X(progress_handler)     \
    X(create_module)        \
    X(declare_vtab)         \
    X(prepare_v2)           \
    X(exec)                 \
    X(bind_int64)           \
    X(step)                 \
    X(column_int64)         \
    X(changes)              \
    X(reset)                \
    X(finalize)             \
    X(result_int64)         \
    X(result_double)        \
    X(result_text)

#define SQLITE_DECLARE(name) __typeof__(sqlite3_##name) *_Nonnull name;
typedef struct {
    SQLITE_FUNCTIONS(SQLITE_DECLARE)
} sqlite_functions;

// Null if it is not installed.
static inline const sqlite_functions *_Nullable sqlite_load(void) {
    static sqlite_functions functions;
    void *library = dlopen("libsqlite3.so.0", RTLD_NOW);
    if (!library) return 0;
#define SQLITE_LOAD(name)                              \
    functions.name = dlsym(library, "sqlite3_" #name); \
    if (!functions.name) return 0;
    SQLITE_FUNCTIONS(SQLITE_LOAD)
    return &functions;
}
