/* udreg without its cache, which would need the kernel's word of each munmap. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <udreg_pub.h>

struct udreg_cache {
    udreg_cache_attr_t attributes;
    struct udreg_cache *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct udreg_cache *newest;

udreg_return_t UDREG_CacheCreate(udreg_cache_attr_t *attributes) {
    if (!attributes || !attributes->device_reg_func || !attributes->device_dereg_func)
        return UDREG_RC_INVALID_PARAM;
    struct udreg_cache *cache = malloc(sizeof *cache);
    if (!cache)
        return UDREG_RC_NO_SPACE;
    pthread_mutex_lock(&lock);
    *cache = (struct udreg_cache){*attributes, newest};
    newest = cache;
    pthread_mutex_unlock(&lock);
    return UDREG_RC_SUCCESS;
}

udreg_return_t UDREG_CacheAccess(const char *name, udreg_cache_handle_t *cache) {
    pthread_mutex_lock(&lock);
    *cache = newest;
    while (*cache && strncmp((*cache)->attributes.cache_name, name, UDREG_MAX_CACHENAME_LEN))
        *cache = (*cache)->next;
    pthread_mutex_unlock(&lock);
    return *cache ? UDREG_RC_SUCCESS : UDREG_RC_NO_MATCH;
}

udreg_return_t UDREG_CacheRelease(udreg_cache_handle_t cache) {
    return cache ? UDREG_RC_SUCCESS : UDREG_RC_INVALID_PARAM;
}

udreg_return_t UDREG_CacheDestroy(udreg_cache_handle_t cache) {
    pthread_mutex_lock(&lock);
    struct udreg_cache **link = &newest;
    while (*link && *link != cache)
        link = &(*link)->next;
    struct udreg_cache *found = *link;
    if (found)
        *link = found->next;
    pthread_mutex_unlock(&lock);
    if (!found)
        return UDREG_RC_INVALID_PARAM;
    if (found->attributes.destructor_callback)
        found->attributes.destructor_callback(found->attributes.destructor_context);
    free(found);
    return UDREG_RC_SUCCESS;
}

udreg_return_t UDREG_Register(udreg_cache_handle_t cache, void *address, uint64_t bytes, udreg_entry_t **entry) {
    udreg_entry_t *made = malloc(sizeof *made);
    if (!made)
        return UDREG_RC_NO_SPACE;
    made->device_data = cache->attributes.device_reg_func(address, bytes, cache->attributes.reg_context);
    if (!made->device_data) {
        free(made);
        return UDREG_RC_DEVICE_REG_FAILED;
    }
    *entry = made;
    return UDREG_RC_SUCCESS;
}

udreg_return_t UDREG_Unregister(udreg_cache_handle_t cache, udreg_entry_t *entry) {
    uint32_t failed = cache->attributes.device_dereg_func(entry->device_data, cache->attributes.dreg_context);
    free(entry);
    return failed ? UDREG_RC_ERROR_RESOURCE : UDREG_RC_SUCCESS;
}
