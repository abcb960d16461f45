// Swift cannot call variadic functions, so each type of option gets a wrapper.
#include <curl/curl.h>
#include <netinet/in.h>
#include <unistd.h>

typedef size_t (*easy_bytes_callback)(const char *bytes, size_t size, size_t count, void *context);
typedef int (*easy_lookup_callback)(void *resolver, void *reserved, void *context);
typedef int (*easy_socket_callback)(void *context, curl_socket_t socket, curlsocktype purpose);

static inline void easy_set_number(CURL *easy, CURLoption option, long value) { curl_easy_setopt(easy, option, value); }

static inline void easy_set_text(CURL *easy, CURLoption option, const char *value) {
    curl_easy_setopt(easy, option, value);
}

static inline void easy_set_pointer(CURL *easy, CURLoption option, void *value) {
    curl_easy_setopt(easy, option, value);
}

static inline void easy_set_callbacks(CURL *easy, void *context, easy_bytes_callback header, easy_bytes_callback body,
                                      easy_lookup_callback lookup, easy_socket_callback socket,
                                      curl_prereq_callback request) {
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, context);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, context);
    curl_easy_setopt(easy, CURLOPT_RESOLVER_START_FUNCTION, lookup);
    curl_easy_setopt(easy, CURLOPT_RESOLVER_START_DATA, context);
    curl_easy_setopt(easy, CURLOPT_SOCKOPTFUNCTION, socket);
    curl_easy_setopt(easy, CURLOPT_SOCKOPTDATA, context);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, request);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, context);
}

static inline void easy_set_closer(CURL *easy, void *context, curl_closesocket_callback closer) {
    curl_easy_setopt(easy, CURLOPT_CLOSESOCKETFUNCTION, closer);
    curl_easy_setopt(easy, CURLOPT_CLOSESOCKETDATA, context);
}

// The caller frees the list.
static inline struct curl_slist *easy_cookies(CURL *easy) {
    struct curl_slist *list = NULL;
    curl_easy_getinfo(easy, CURLINFO_COOKIELIST, &list);
    return list;
}

// 0 for a socket that has none yet.
static inline int socket_local_port(curl_socket_t socket) {
    union {
        struct sockaddr any;
        struct sockaddr_in version4;
        struct sockaddr_in6 version6;
    } address;
    socklen_t size = sizeof address;
    if (getsockname(socket, &address.any, &size) != 0) return 0;
    return ntohs(address.any.sa_family == AF_INET6 ? address.version6.sin6_port : address.version4.sin_port);
}

static inline void easy_allow_only_http(CURL *easy) {
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
}

static inline long easy_system_error(CURL *easy) {
    long code = 0;
    curl_easy_getinfo(easy, CURLINFO_OS_ERRNO, &code);
    return code;
}

static inline void multi_set_number(CURLM *multi, CURLMoption option, long value) {
    curl_multi_setopt(multi, option, value);
}

static inline void global_init(void) { curl_global_init(CURL_GLOBAL_DEFAULT); }
