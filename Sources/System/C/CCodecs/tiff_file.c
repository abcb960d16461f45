#include "CCodecs.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "tiff_file.h"

tiff_library libtiff;
static bool is_loaded;

static void load(void) {
    void *handle = dlopen("libtiff.so.6", RTLD_NOW);
    if (!handle) return;
#define LOAD(name)                       \
    libtiff.name = dlsym(handle, #name); \
    if (!libtiff.name) return;
    TIFF_FUNCTIONS(LOAD)
    // These would print over the screen.
    libtiff.TIFFSetErrorHandler(NULL);
    libtiff.TIFFSetWarningHandler(NULL);
    is_loaded = true;
}

static tmsize_t read_bytes(thandle_t handle, void *into, tmsize_t wanted) {
    tiff_file *file = handle;
    size_t left = file->position < file->count ? file->count - (size_t)file->position : 0;
    size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    if (count < (size_t)wanted) file->met_end_of_file = true;
    if (count > 0) memcpy(into, file->bytes + file->position, count);
    file->position += count;
    return (tmsize_t)count;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    tiff_file *file = handle;
    if (whence == SEEK_SET) file->position = 0;
    if (whence == SEEK_END) file->position = file->count;
    file->position += offset;
    return file->position;
}

static toff_t size_of(thandle_t handle) { return ((tiff_file *)handle)->count; }

static tmsize_t refuse_to_write(thandle_t handle, void *bytes, tmsize_t count) { return -1; }

static int close_nothing(thandle_t handle) { return 0; }

// The first error names the cause, and later ones only what followed from it.
static int on_error(TIFF *tiff, void *handle, const char *module, const char *format, va_list values) {
    codec_result *result = &((tiff_file *)handle)->result;
    if (result->message[0] == '\0') vsnprintf(result->message, sizeof result->message, format, values);
    return 1;
}

codec_status codec_tiff_open(tiff_file *file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!is_loaded) return CODEC_LACKS_LIBRARY;

    TIFFOpenOptions *options = libtiff.TIFFOpenOptionsAlloc();
    if (!options) return CODEC_OUT_OF_MEMORY;
    libtiff.TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    file->tiff = libtiff.TIFFClientOpenExt("TIFF", "r", file, read_bytes, refuse_to_write, seek, close_nothing, size_of,
                                           NULL, NULL, options);
    libtiff.TIFFOpenOptionsFree(options);
    return file->tiff ? CODEC_DONE : codec_tiff_failure(file);
}

codec_status codec_tiff_failure(const tiff_file *file) { return file->met_end_of_file ? CODEC_CUT_OFF : CODEC_DAMAGED; }

uint16_t codec_tiff_short(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    libtiff.TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

tiff_block codec_tiff_block(TIFF *tiff, const codec_header *header) {
    tiff_block block = {(uint32_t)header->width, 0};
    if (libtiff.TIFFIsTiled(tiff)) {
        libtiff.TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &block.width);
        libtiff.TIFFGetField(tiff, TIFFTAG_TILELENGTH, &block.height);
    } else {
        libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &block.height);
        if (block.height > (uint32_t)header->height) block.height = (uint32_t)header->height;
    }
    return block;
}
