#include "CCodecs.h"

#include <dlfcn.h>
#include <libheif/heif.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Linking libheif would add half again to every start, so it is loaded when the first such picture is met.
#define FUNCTIONS(X)                                        \
    X(heif_context_alloc)                                   \
    X(heif_context_free)                                    \
    X(heif_context_read_from_memory_without_copy)           \
    X(heif_context_get_primary_image_handle)                \
    X(heif_image_handle_release)                            \
    X(heif_image_handle_get_width)                          \
    X(heif_image_handle_get_height)                         \
    X(heif_image_handle_has_alpha_channel)                  \
    X(heif_image_handle_get_raw_color_profile_size)         \
    X(heif_image_handle_get_raw_color_profile)              \
    X(heif_image_handle_get_list_of_metadata_block_IDs)     \
    X(heif_image_handle_get_metadata_size)                  \
    X(heif_image_handle_get_metadata)                       \
    X(heif_decode_image)                                    \
    X(heif_image_release)                                   \
    X(heif_image_get_width)                                 \
    X(heif_image_get_height)                                \
    X(heif_image_get_plane_readonly)

#define DECLARE(name) __typeof__(name) *name;
static struct { FUNCTIONS(DECLARE) } library;
static bool is_loaded;

static void load(void) {
    void *handle = dlopen("libheif.so.1", RTLD_NOW);
    if (!handle) return;
#define LOAD(name) if (!(library.name = dlsym(handle, #name))) return;
    FUNCTIONS(LOAD)
    // Newer versions load their decoders here.
    struct heif_error (*initialise)(void *) = dlsym(handle, "heif_init");
    if (initialise) initialise(NULL);
    is_loaded = true;
}

typedef struct {
    struct heif_context *context;
    struct heif_image_handle *handle;
    struct heif_image *image;
    uint8_t *profile, *exif;
    codec_result result;
} session;

static bool failed(struct heif_error error, session *current) {
    if (error.code == heif_error_Ok) return false;
    current->result.status = error.subcode == heif_suberror_End_of_data ? CODEC_CUT_OFF : CODEC_DAMAGED;
    snprintf(current->result.message, sizeof current->result.message, "%s", error.message);
    return true;
}

static void read_metadata(session *current, codec_header *header) {
    size_t count = library.heif_image_handle_get_raw_color_profile_size(current->handle);
    if (count > 0 && (current->profile = calloc(1, count))) {
        library.heif_image_handle_get_raw_color_profile(current->handle, current->profile);
        header->profile = current->profile;
        header->profile_count = count;
    }
    heif_item_id item;
    if (library.heif_image_handle_get_list_of_metadata_block_IDs(current->handle, "Exif", &item, 1) != 1) return;
    count = library.heif_image_handle_get_metadata_size(current->handle, item);
    if (count <= 4 || !(current->exif = calloc(1, count))) return;
    library.heif_image_handle_get_metadata(current->handle, item, current->exif);
    header->exif = current->exif + 4;  // After the offset that HEIF puts first.
    header->exif_count = count - 4;
}

static void decode(const uint8_t *bytes, size_t count, const codec_sink *sink, session *current) {
    if (failed(library.heif_context_read_from_memory_without_copy(current->context, bytes, count, NULL), current) ||
        failed(library.heif_context_get_primary_image_handle(current->context, &current->handle), current)) {
        return;
    }
    codec_header header = {.width = library.heif_image_handle_get_width(current->handle),
                           .height = library.heif_image_handle_get_height(current->handle),
                           .has_alpha = library.heif_image_handle_has_alpha_channel(current->handle)};
    // The planes, the decoder's own copy of them, and the RGBA.
    header.working_memory = (size_t)header.width * (size_t)header.height * 10;
    read_metadata(current, &header);
    int width = 0, height = 0;
    if (!sink->header(sink->context, &header, &width, &height) ||
        failed(library.heif_decode_image(current->handle, &current->image, heif_colorspace_RGB,
                                         heif_chroma_interleaved_RGBA, NULL), current)) {
        return;
    }
    int stride = 0;
    const uint8_t *pixels = library.heif_image_get_plane_readonly(current->image, heif_channel_interleaved, &stride);
    width = library.heif_image_get_width(current->image, heif_channel_interleaved);
    height = library.heif_image_get_height(current->image, heif_channel_interleaved);
    if (!pixels || width <= 0 || height <= 0 || !sink->begin_rows(sink->context, width, height, 1)) return;
    for (int y = 0; y < height && sink->row(sink->context, pixels + (size_t)y * (size_t)stride); y++) continue;
}

codec_result codec_decode_heif(const uint8_t *bytes, size_t count, const codec_sink *sink) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!is_loaded) return (codec_result){.status = CODEC_UNAVAILABLE};
    session current = {.context = library.heif_context_alloc()};
    decode(bytes, count, sink, &current);
    if (current.image) library.heif_image_release(current.image);
    if (current.handle) library.heif_image_handle_release(current.handle);
    library.heif_context_free(current.context);
    free(current.profile);
    free(current.exif);
    return current.result;
}
