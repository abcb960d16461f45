#include "CCodecs.h"

#include <dlfcn.h>
#include <libheif/heif.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Three planes, and the decoder's own copy of them. With more than eight bits, a sample takes two bytes.
    SAMPLES_PER_PIXEL = 6,
    // HEIF puts an offset before the EXIF block.
    EXIF_PREFIX_LENGTH = 4,
    // heif_error_Plugin_loading_error, which older headers lack.
    PLUGIN_ERROR = 11,
};

// Linking libheif would add half again to every start, so it is loaded when the first such picture is met.
#define FUNCTIONS(X)                                        \
    X(heif_context_alloc)                                   \
    X(heif_context_free)                                    \
    X(heif_context_read_from_memory_without_copy)           \
    X(heif_context_get_primary_image_handle)                \
    X(heif_image_handle_release)                            \
    X(heif_image_handle_get_width)                          \
    X(heif_image_handle_get_height)                         \
    X(heif_image_handle_get_luma_bits_per_pixel)            \
    X(heif_image_handle_has_alpha_channel)                  \
    X(heif_image_handle_get_raw_color_profile_size)         \
    X(heif_image_handle_get_raw_color_profile)              \
    X(heif_image_handle_get_nclx_color_profile)             \
    X(heif_nclx_color_profile_free)                         \
    X(heif_image_handle_get_list_of_metadata_block_IDs)     \
    X(heif_image_handle_get_metadata_size)                  \
    X(heif_image_handle_get_metadata)                       \
    X(heif_decode_image)                                    \
    X(heif_image_release)                                   \
    X(heif_image_get_width)                                 \
    X(heif_image_get_height)                                \
    X(heif_image_get_plane_readonly)

// A pointer to each of those functions, with the type that the header gives it.
#define DECLARE(name) __typeof__(name) *name;
static struct { FUNCTIONS(DECLARE) } library;
static bool is_loaded;

static void load(void) {
    void *handle = dlopen("libheif.so.1", RTLD_NOW);
    if (!handle) return;
#define LOAD(name)                       \
    library.name = dlsym(handle, #name); \
    if (!library.name) return;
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
    uint8_t *profile;
    uint8_t *exif;
    codec_result result;
} session;

static codec_status status_of(struct heif_error error) {
    if (error.subcode == heif_suberror_End_of_data) return CODEC_CUT_OFF;
    if (error.code == PLUGIN_ERROR || error.subcode == heif_suberror_Unsupported_codec) return CODEC_LACKS_PLUGIN;
    // libheif files its own limits under memory.
    if (error.subcode == heif_suberror_Security_limit_exceeded) return CODEC_REFUSED;
    if (error.code == heif_error_Memory_allocation_error) return CODEC_OUT_OF_MEMORY;
    return CODEC_DAMAGED;
}

static void record_failure(session *current, struct heif_error error) {
    current->result.status = status_of(error);
    // A message has its headings first, then the particulars: for a limit, its value.
    const char *particulars = strrchr(error.message, ':');
    if (current->result.status == CODEC_REFUSED && particulars) {
        snprintf(current->result.message, sizeof current->result.message, "over a limit of libheif%s", particulars);
    } else {
        snprintf(current->result.message, sizeof current->result.message, "%s", error.message);
    }
}

static struct heif_error open_primary_image(session *current, const uint8_t *bytes, size_t count) {
    struct heif_error error = library.heif_context_read_from_memory_without_copy(current->context, bytes, count, NULL);
    if (error.code != heif_error_Ok) return error;
    return library.heif_context_get_primary_image_handle(current->context, &current->handle);
}

static void read_profile(session *current, codec_header *header) {
    size_t count = library.heif_image_handle_get_raw_color_profile_size(current->handle);
    if (count == 0) return;
    current->profile = calloc(1, count);
    if (!current->profile) return;
    library.heif_image_handle_get_raw_color_profile(current->handle, current->profile);
    header->profile = current->profile;
    header->profile_count = count;
}

static void read_colour_tags(session *current, codec_header *header) {
    struct heif_color_profile_nclx *tags = NULL;
    struct heif_error error = library.heif_image_handle_get_nclx_color_profile(current->handle, &tags);
    if (error.code != heif_error_Ok || !tags) return;
    header->colour_tags.primaries = (int)tags->color_primaries;
    header->colour_tags.transfer = (int)tags->transfer_characteristics;
    library.heif_nclx_color_profile_free(tags);
}

static void read_exif(session *current, codec_header *header) {
    heif_item_id item;
    int found = library.heif_image_handle_get_list_of_metadata_block_IDs(current->handle, "Exif", &item, 1);
    if (found != 1) return;
    size_t count = library.heif_image_handle_get_metadata_size(current->handle, item);
    if (count <= EXIF_PREFIX_LENGTH) return;
    current->exif = calloc(1, count);
    if (!current->exif) return;
    library.heif_image_handle_get_metadata(current->handle, item, current->exif);
    header->exif = current->exif + EXIF_PREFIX_LENGTH;
    header->exif_count = count - EXIF_PREFIX_LENGTH;
}

static codec_header read_header(session *current) {
    codec_header header = {.width = library.heif_image_handle_get_width(current->handle),
                           .height = library.heif_image_handle_get_height(current->handle),
                           .has_alpha = library.heif_image_handle_has_alpha_channel(current->handle)};
    size_t area = (size_t)header.width * (size_t)header.height;
    size_t sample_size = library.heif_image_handle_get_luma_bits_per_pixel(current->handle) > CHAR_BIT ? 2 : 1;
    header.memory_freed_before_rows = area * SAMPLES_PER_PIXEL * sample_size;
    header.working_memory = header.memory_freed_before_rows + area * CODEC_BYTES_PER_PIXEL;
    read_profile(current, &header);
    read_colour_tags(current, &header);
    read_exif(current, &header);
    return header;
}

static void send_rows(const struct heif_image *image, const codec_sink *sink) {
    int stride = 0;
    const uint8_t *pixels = library.heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    int width = library.heif_image_get_width(image, heif_channel_interleaved);
    int height = library.heif_image_get_height(image, heif_channel_interleaved);
    if (!pixels || width <= 0 || height <= 0) return;
    if (!sink->begin_rows(sink->context, width, height, 1)) return;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = pixels + (size_t)y * (size_t)stride;
        if (!sink->row(sink->context, row)) return;
    }
}

static struct heif_error decode(const uint8_t *bytes, size_t count, const codec_sink *sink, session *current) {
    struct heif_error error = open_primary_image(current, bytes, count);
    if (error.code != heif_error_Ok) return error;

    codec_header header = read_header(current);
    // libheif cannot scale as it decodes, so the answer goes unused.
    codec_wanted wanted;
    if (!sink->header(sink->context, &header, &wanted)) {
        current->result.status = CODEC_STOPPED;
        return error;
    }

    error = library.heif_decode_image(current->handle, &current->image, heif_colorspace_RGB,
                                      heif_chroma_interleaved_RGBA, NULL);
    if (error.code == heif_error_Ok) send_rows(current->image, sink);
    return error;
}

codec_result codec_decode_heif(const uint8_t *bytes, size_t count, const codec_sink *sink) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!is_loaded) return (codec_result){.status = CODEC_LACKS_LIBRARY};

    session current = {.context = library.heif_context_alloc()};
    struct heif_error error = decode(bytes, count, sink, &current);
    if (error.code != heif_error_Ok) record_failure(&current, error);

    if (current.image) library.heif_image_release(current.image);
    if (current.handle) library.heif_image_handle_release(current.handle);
    library.heif_context_free(current.context);
    free(current.profile);
    free(current.exif);
    return current.result;
}
