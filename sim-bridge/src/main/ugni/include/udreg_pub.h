/* The calls of Cray's registration cache. Nothing is cached: each goes straight to the owner's callbacks. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UDREG_MAX_CACHENAME_LEN 128

#define UDREG_CC_MODE_USE_KERNEL_CACHE 0x1
#define UDREG_CC_MODE_USE_LAZY_DEREG 0x2
#define UDREG_CC_MODE_USE_LARGE_PAGES 0x4

typedef enum udreg_return {
    UDREG_RC_SUCCESS,
    UDREG_RC_INVALID_PARAM,
    UDREG_RC_ERROR_RESOURCE,
    UDREG_RC_NO_MATCH,
    UDREG_RC_NO_SPACE,
    UDREG_RC_ERROR_NO_DEVICE,
    UDREG_RC_DEVICE_REG_FAILED
} udreg_return_t;

typedef struct udreg_cache *udreg_cache_handle_t;

typedef struct udreg_cache_attr {
    char cache_name[UDREG_MAX_CACHENAME_LEN];
    uint32_t max_entries, modes, debug_mode, debug_rank;
    void *reg_context, *dreg_context, *destructor_context;
    void *(*device_reg_func)(void *address, uint64_t bytes, void *context);
    uint32_t (*device_dereg_func)(void *device_data, void *context);
    void (*destructor_callback)(void *context);
} udreg_cache_attr_t;

typedef struct udreg_entry {
    void *device_data;
} udreg_entry_t;

udreg_return_t UDREG_CacheCreate(udreg_cache_attr_t *attributes);
udreg_return_t UDREG_CacheAccess(const char *name, udreg_cache_handle_t *cache);
udreg_return_t UDREG_CacheRelease(udreg_cache_handle_t cache);
udreg_return_t UDREG_CacheDestroy(udreg_cache_handle_t cache);
udreg_return_t UDREG_Register(udreg_cache_handle_t cache, void *address, uint64_t bytes, udreg_entry_t **entry);
udreg_return_t UDREG_Unregister(udreg_cache_handle_t cache, udreg_entry_t *entry);

#ifdef __cplusplus
}
#endif
