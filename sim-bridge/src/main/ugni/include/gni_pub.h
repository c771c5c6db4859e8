/* Fauxbric's uGNI: the names and numbers that programs for Cray Gemini and Aries compile against. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GNI_MAJOR_REV 0x00
#define GNI_MINOR_REV 0x5d /* the first revision with chained posts */
#define GNI_CODE_REV 0x0000
#define GNI_VERSION_CHECK(major, minor, code) ((major) << 24 | (minor) << 16 | (code))
#define GNI_VERSION GNI_VERSION_CHECK(GNI_MAJOR_REV, GNI_MINOR_REV, GNI_CODE_REV)
#define GNI_GET_MAJOR(version) ((version) >> 24 & 0xff)
#define GNI_GET_MINOR(version) ((version) >> 16 & 0xff)
#define GNI_GET_REV(version) ((version)&0xffff)

typedef enum gni_return {
    GNI_RC_SUCCESS,
    GNI_RC_NOT_DONE,
    GNI_RC_INVALID_PARAM,
    GNI_RC_ERROR_RESOURCE,
    GNI_RC_TIMEOUT,
    GNI_RC_PERMISSION_ERROR,
    GNI_RC_DESCRIPTOR_ERROR,
    GNI_RC_ALIGNMENT_ERROR,
    GNI_RC_INVALID_STATE,
    GNI_RC_NO_MATCH,
    GNI_RC_SIZE_ERROR,
    GNI_RC_TRANSACTION_ERROR,
    GNI_RC_ILLEGAL_OP,
    GNI_RC_ERROR_NOMEM
} gni_return_t;

extern const char *gni_err_str[];

typedef struct gni_cdm *gni_cdm_handle_t;
typedef struct gni_nic *gni_nic_handle_t;
typedef struct gni_cq *gni_cq_handle_t;
typedef struct gni_ep *gni_ep_handle_t;

/* The device */

typedef enum gni_nic_device {
    GNI_DEVICE_GEMINI,
    GNI_DEVICE_ARIES,
    GNI_DEVICE_PISCES,
    GNI_DEVICE_LAST
} gni_nic_device_t;

typedef enum gni_dev_res {
    GNI_DEV_RES_FIRST,
    GNI_DEV_RES_MDD,
    GNI_DEV_RES_MRT,
    GNI_DEV_RES_CQ,
    GNI_DEV_RES_FMA,
    GNI_DEV_RES_CE,
    GNI_DEV_RES_DLA,
    GNI_DEV_RES_LAST
} gni_dev_res_t;

typedef enum gni_job_res {
    GNI_JOB_RES_FIRST,
    GNI_JOB_RES_MDD,
    GNI_JOB_RES_MRT,
    GNI_JOB_RES_IOMMU,
    GNI_JOB_RES_GART,
    GNI_JOB_RES_CQ,
    GNI_JOB_RES_FMA,
    GNI_JOB_RES_RDMA,
    GNI_JOB_RES_CE,
    GNI_JOB_RES_DLA,
    GNI_JOB_RES_SFMA,
    GNI_JOB_RES_LAST
} gni_job_res_t;

typedef struct gni_dev_res_desc {
    uint64_t available, reserved, held, total;
} gni_dev_res_desc_t;

typedef struct gni_job_res_desc {
    uint64_t used, limit;
} gni_job_res_desc_t;

typedef struct gni_version_info {
    uint32_t ugni_version, ugni_svn_revision;
    char ugni_build_string[80];
    uint32_t kgni_version, kgni_svn_revision;
    char kgni_build_string[80];
} gni_version_info_t;

typedef enum gni_statistic {
    GNI_STAT_SMSG_BUFF_CREDITS_STALL,
    GNI_STAT_SMSG_DLA_STALL,
    GNI_STAT_SMSG_MBOX_CREDITS_STALL,
    GNI_STAT_SMSG_REQ_STALL,
    GNI_STAT_SMSG_RETRANS_COUNT,
    GNI_NUM_STATS
} gni_statistic_t;

extern const char *gni_statistic_str[];
const char *gni_dev_res_to_str(gni_dev_res_t kind);
const char *gni_job_res_to_str(gni_job_res_t kind);

gni_return_t GNI_GetVersion(uint32_t *version);
gni_return_t GNI_GetVersionInformation(gni_version_info_t *info);
gni_return_t GNI_GetNumLocalDevices(int *count);
gni_return_t GNI_GetLocalDeviceIds(int capacity, int *devices);
gni_return_t GNI_GetDeviceType(gni_nic_device_t *type);
gni_return_t GNI_CdmGetNicAddress(uint32_t device, uint32_t *address, uint32_t *nearest_cpu);
gni_return_t GNI_GetDevResInfo(uint32_t device, gni_dev_res_t kind, gni_dev_res_desc_t *usage);
gni_return_t GNI_GetJobResInfo(uint32_t device, uint8_t ptag, gni_job_res_t kind, gni_job_res_desc_t *usage);
gni_return_t GNI_GetPtag(uint32_t device, uint32_t cookie, uint8_t *ptag);
gni_return_t GNI_GetNicStat(gni_nic_handle_t nic, gni_statistic_t statistic, uint32_t *value);

/* Communication domains: a ptag and a cookie name the job, and an instance id names one member on a node. */

enum { GNI_PTAG_USER_START = 3, GNI_PTAG_USER_END = 253, GNI_PTAG_MAX = 254, GNI_FIND_ALLOC_PTAG = 255 };
enum { GNI_PKEY_USER_START = 128, GNI_PKEY_USER_END = 65407 };

#define GNI_CDM_MODE_FORK_NOCOPY 0x1
#define GNI_CDM_MODE_FORK_FULLCOPY 0x2
#define GNI_CDM_MODE_FORK_PARTCOPY 0x4
#define GNI_CDM_MODE_ERR_NO_KILL 0x8
#define GNI_CDM_MODE_ERR_ALL_KILL 0x10
#define GNI_CDM_MODE_FAST_DATAGRAM_POLL 0x20
#define GNI_CDM_MODE_BTE_SINGLE_CHANNEL 0x40
#define GNI_CDM_MODE_USE_PCI_IOMMU 0x80
#define GNI_CDM_MODE_MDD_DEDICATED 0x100
#define GNI_CDM_MODE_MDD_SHARED 0x200
#define GNI_CDM_MODE_DUAL_EVENTS 0x1000
#define GNI_CDM_MODE_FMA_DEDICATED 0x10000
#define GNI_CDM_MODE_FMA_SHARED 0x20000
#define GNI_CDM_MODE_CACHED_AMO_ENABLED 0x40000
#define GNI_CDM_MODE_CQ_NIC_LOCAL_PLACEMENT 0x80000
#define GNI_CDM_MODE_FMA_SMALL_WINDOW 0x200000

gni_return_t GNI_CdmCreate(uint32_t instance, uint8_t ptag, uint32_t cookie, uint32_t modes, gni_cdm_handle_t *cdm);
gni_return_t GNI_CdmAttach(gni_cdm_handle_t cdm, uint32_t device, uint32_t *address, gni_nic_handle_t *nic);
gni_return_t GNI_CdmDestroy(gni_cdm_handle_t cdm);

/* Completion queues. Time-outs are in milliseconds, and -1 is for ever. */

typedef uint64_t gni_cq_entry_t;
typedef uint32_t gni_cq_mode_t;

#define GNI_CQ_NOBLOCK 0x0
#define GNI_CQ_BLOCKING 0x1
#define GNI_CQ_PHYS_PAGES 0x4

#define GNI_CQ_EVENT_TYPE_POST 0ULL
#define GNI_CQ_EVENT_TYPE_SMSG 1ULL
#define GNI_CQ_EVENT_TYPE_DMAPP 2ULL
#define GNI_CQ_EVENT_TYPE_MSGQ 3ULL

uint64_t gni_cq_get_data(gni_cq_entry_t entry);
uint64_t gni_cq_get_inst_id(gni_cq_entry_t entry);
uint64_t gni_cq_get_rem_inst_id(gni_cq_entry_t entry);
uint64_t gni_cq_get_msg_id(gni_cq_entry_t entry);
uint64_t gni_cq_get_tid(gni_cq_entry_t entry);
uint64_t gni_cq_get_type(gni_cq_entry_t entry);
uint64_t gni_cq_get_status(gni_cq_entry_t entry);
uint64_t gni_cq_overrun(gni_cq_entry_t entry);

#define GNI_CQ_GET_DATA gni_cq_get_data
#define GNI_CQ_GET_INST_ID gni_cq_get_inst_id
#define GNI_CQ_GET_REM_INST_ID gni_cq_get_rem_inst_id
#define GNI_CQ_GET_MSG_ID gni_cq_get_msg_id
#define GNI_CQ_GET_TID gni_cq_get_tid
#define GNI_CQ_GET_TYPE gni_cq_get_type
#define GNI_CQ_GET_STATUS gni_cq_get_status
#define GNI_CQ_OVERRUN gni_cq_overrun
#define GNI_CQ_STATUS_OK(entry) (!gni_cq_get_status(entry))

/* A handler is not supported: anything but NULL gives GNI_RC_ILLEGAL_OP. */
gni_return_t GNI_CqCreate(gni_nic_handle_t nic, uint32_t entries, uint32_t delay, gni_cq_mode_t mode,
                          void (*handler)(gni_cq_entry_t *, void *), void *context, gni_cq_handle_t *cq);
gni_return_t GNI_CqDestroy(gni_cq_handle_t cq);
gni_return_t GNI_CqGetEvent(gni_cq_handle_t cq, gni_cq_entry_t *entry);
gni_return_t GNI_CqTestEvent(gni_cq_handle_t cq);
gni_return_t GNI_CqWaitEvent(gni_cq_handle_t cq, uint64_t timeout, gni_cq_entry_t *entry);
gni_return_t GNI_CqVectorMonitor(gni_cq_handle_t *cqs, uint32_t count, uint64_t timeout, uint32_t *which);
gni_return_t GNI_CqErrorStr(gni_cq_entry_t entry, void *text, uint32_t capacity);
gni_return_t GNI_CqErrorRecoverable(gni_cq_entry_t entry, uint32_t *recoverable);

/* Memory */

typedef struct gni_mem_handle {
    uint64_t qword1, qword2;
} gni_mem_handle_t;

typedef enum gni_mem_handle_attr { GNI_MEMHNDL_ATTR_READONLY = 1, GNI_MEMHNDL_ATTR_VMDH } gni_mem_handle_attr_t;

#define GNI_MEM_READWRITE 0x0
#define GNI_MEM_READ_ONLY 0x1
#define GNI_MEM_USE_VMDH 0x2
#define GNI_MEM_STRICT_PI_ORDERING 0x20
#define GNI_MEM_PI_FLUSH 0x40
#define GNI_MEM_RELAXED_PI_ORDERING 0x100
#define GNI_MEM_RESERVE_REGION 0x200
#define GNI_MEM_UPDATE_REGION 0x400

gni_return_t GNI_MemRegister(gni_nic_handle_t nic, uint64_t address, uint64_t bytes, gni_cq_handle_t arrivals,
                             uint32_t flags, uint32_t vmdh_index, gni_mem_handle_t *handle);
gni_return_t GNI_MemDeregister(gni_nic_handle_t nic, gni_mem_handle_t *handle);
gni_return_t GNI_SetMddResources(gni_nic_handle_t nic, uint32_t entries);

/* Endpoints, and the datagrams that two of them swap */

#define GNI_DATAGRAM_MAXSIZE 128

typedef enum gni_post_state {
    GNI_POST_PENDING,
    GNI_POST_COMPLETED,
    GNI_POST_ERROR,
    GNI_POST_TIMEOUT,
    GNI_POST_TERMINATED,
    GNI_POST_REMOTE_DATA
} gni_post_state_t;

gni_return_t GNI_EpCreate(gni_nic_handle_t nic, gni_cq_handle_t completions, gni_ep_handle_t *ep);
gni_return_t GNI_EpBind(gni_ep_handle_t ep, uint32_t address, uint32_t instance);
gni_return_t GNI_EpSetEventData(gni_ep_handle_t ep, uint32_t local, uint32_t remote);
gni_return_t GNI_EpUnbind(gni_ep_handle_t ep);
gni_return_t GNI_EpDestroy(gni_ep_handle_t ep);

gni_return_t GNI_EpPostDataWId(gni_ep_handle_t ep, void *sent, uint16_t bytes, void *received, uint16_t capacity,
                               uint64_t id);
gni_return_t GNI_EpPostDataTestById(gni_ep_handle_t ep, uint64_t id, gni_post_state_t *state, uint32_t *address,
                                    uint32_t *instance);
gni_return_t GNI_EpPostDataWaitById(gni_ep_handle_t ep, uint64_t id, uint32_t timeout, gni_post_state_t *state,
                                    uint32_t *address, uint32_t *instance);
gni_return_t GNI_EpPostDataCancel(gni_ep_handle_t ep);
gni_return_t GNI_EpPostDataCancelById(gni_ep_handle_t ep, uint64_t id);
gni_return_t GNI_PostDataProbeById(gni_nic_handle_t nic, uint64_t *id);
gni_return_t GNI_PostdataProbeWaitById(gni_nic_handle_t nic, uint32_t timeout, uint64_t *id);

/* Short messages */

#define GNI_SMSG_ANY_TAG 0xff
#define GNI_SMSG_MAX_SIZE 65535

typedef enum gni_smsg_type {
    GNI_SMSG_TYPE_INVALID,
    GNI_SMSG_TYPE_MBOX,
    GNI_SMSG_TYPE_MBOX_AUTO_RETRANSMIT
} gni_smsg_type_t;

typedef struct gni_smsg_attr {
    gni_smsg_type_t msg_type;
    void *msg_buffer;
    uint32_t buff_size;
    gni_mem_handle_t mem_hndl;
    uint32_t mbox_offset;
    uint16_t mbox_maxcredit;
    uint32_t msg_maxsize;
} gni_smsg_attr_t;

gni_return_t GNI_SmsgBufferSizeNeeded(gni_smsg_attr_t *mailbox, unsigned int *bytes);
gni_return_t GNI_SmsgInit(gni_ep_handle_t ep, gni_smsg_attr_t *local, gni_smsg_attr_t *remote);
gni_return_t GNI_SmsgSetMaxRetrans(gni_nic_handle_t nic, uint16_t limit);
gni_return_t GNI_SmsgSendWTag(gni_ep_handle_t ep, void *header, uint32_t header_bytes, void *data, uint32_t data_bytes,
                              uint32_t id, uint8_t tag);
gni_return_t GNI_SmsgGetNextWTag(gni_ep_handle_t ep, void **message, uint8_t *tag);
gni_return_t GNI_SmsgRelease(gni_ep_handle_t ep);

/* Posts */

typedef enum gni_post_type {
    GNI_POST_RDMA_PUT = 1,
    GNI_POST_RDMA_GET,
    GNI_POST_FMA_PUT,
    GNI_POST_FMA_PUT_W_SYNCFLAG,
    GNI_POST_FMA_GET,
    GNI_POST_AMO,
    GNI_POST_CQWRITE,
    GNI_POST_CE,
    GNI_POST_FMA_GET_W_FLAG,
    GNI_POST_AMO_W_FLAG
} gni_post_type_t;

#define GNI_CQMODE_SILENT 0x0
#define GNI_CQMODE_LOCAL_EVENT 0x1
#define GNI_CQMODE_GLOBAL_EVENT 0x2
#define GNI_CQMODE_DUAL_EVENTS 0x3
#define GNI_CQMODE_REMOTE_EVENT 0x4

#define GNI_DLVMODE_PERFORMANCE 0x0
#define GNI_DLVMODE_NO_ADAPT 0x1
#define GNI_DLVMODE_NO_HASH 0x2
#define GNI_DLVMODE_IN_ORDER 0x3
#define GNI_DLVMODE_NO_RADAPT 0x4

#define GNI_RDMAMODE_FENCE 0x2

/* A leading F fetches the old value; _S works on 32 bits; C goes through the NIC's cache. ATOMIC2 needs Aries. */
#define GNI_FORMS_1_(name, code) GNI_FMA_ATOMIC_##name = (code), GNI_FMA_ATOMIC_##name##_C = (code) + 0x10
#define GNI_FORMS_2_(name, code)                                                                                       \
    GNI_FMA_ATOMIC2_##name = (code), GNI_FMA_ATOMIC2_##name##_C = (code) + 0x20,                                       \
    GNI_FMA_ATOMIC2_##name##_S = (code) + 0x1ff, GNI_FMA_ATOMIC2_##name##_SC = (code) + 0x21f
#define GNI_ATOMIC_1_(name, code) GNI_FORMS_1_(F##name, code), GNI_FORMS_1_(name, (code) + 0x100)
#define GNI_ATOMIC_2_(name, code) GNI_FORMS_2_(F##name, code), GNI_FORMS_2_(name, (code) + 0x100)

typedef enum gni_fma_cmd_type {
    GNI_ATOMIC_1_(ADD, 0x08),
    GNI_ATOMIC_1_(AND, 0x09),
    GNI_ATOMIC_1_(OR, 0x0a),
    GNI_ATOMIC_1_(XOR, 0x0b),
    GNI_ATOMIC_1_(AX, 0x0c),
    GNI_FORMS_1_(CSWAP, 0x0d),
    GNI_ATOMIC_2_(AND, 0x41),
    GNI_ATOMIC_2_(OR, 0x43),
    GNI_ATOMIC_2_(XOR, 0x45),
    GNI_ATOMIC_2_(SWAP, 0x47),
    GNI_ATOMIC_2_(AX, 0x49),
    GNI_ATOMIC_2_(CSWAP, 0x4b),
    GNI_ATOMIC_2_(IMIN, 0x51),
    GNI_ATOMIC_2_(IMAX, 0x53),
    GNI_ATOMIC_2_(IADD, 0x55),
    GNI_ATOMIC_2_(FPMIN, 0x59),
    GNI_ATOMIC_2_(FPMAX, 0x5b),
    GNI_ATOMIC_2_(FPADD, 0x5d),
} gni_fma_cmd_type_t;

typedef struct gni_post_descriptor {
    void *next_descr, *prev_descr;
    uint64_t post_id, status;
    uint16_t cq_mode_complete;
    gni_post_type_t type;
    uint16_t cq_mode, dlvr_mode;
    uint64_t local_addr;
    gni_mem_handle_t local_mem_hndl;
    uint64_t remote_addr;
    gni_mem_handle_t remote_mem_hndl;
    uint64_t length;
    uint16_t rdma_mode;
    gni_cq_handle_t src_cq_hndl;
    uint64_t sync_flag_value, sync_flag_addr;
    gni_fma_cmd_type_t amo_cmd;
    uint64_t first_operand, second_operand, cqwrite_value;
    uint32_t ce_cmd, ce_mode;
    uint64_t ce_red_id;
} gni_post_descriptor_t;

/* The links of a chained post, which hang from the first descriptor's next_descr. */
#define GNI_LINK_FIELDS_                                                                                               \
    void *next_descr;                                                                                                  \
    gni_ep_handle_t ep_hndl;                                                                                           \
    uint64_t length, remote_addr;                                                                                      \
    gni_mem_handle_t remote_mem_hndl;                                                                                  \
    uint64_t local_addr

typedef struct gni_ct_put_post_descriptor {
    GNI_LINK_FIELDS_;
} gni_ct_put_post_descriptor_t;

typedef struct gni_ct_get_post_descriptor {
    GNI_LINK_FIELDS_;
    gni_mem_handle_t local_mem_hndl;
} gni_ct_get_post_descriptor_t;

typedef struct gni_ct_amo_post_descriptor {
    GNI_LINK_FIELDS_;
    gni_mem_handle_t local_mem_hndl;
    gni_fma_cmd_type_t amo_cmd;
    uint64_t first_operand, second_operand;
} gni_ct_amo_post_descriptor_t;

typedef struct gni_ct_cqw_post_descriptor {
    void *next_descr;
    gni_ep_handle_t ep_hndl;
    gni_mem_handle_t remote_mem_hndl;
    uint64_t cqwrite_value;
} gni_ct_cqw_post_descriptor_t;

gni_return_t GNI_PostFma(gni_ep_handle_t ep, gni_post_descriptor_t *post);
gni_return_t GNI_PostRdma(gni_ep_handle_t ep, gni_post_descriptor_t *post);
gni_return_t GNI_PostCqWrite(gni_ep_handle_t ep, gni_post_descriptor_t *post);
gni_return_t GNI_CtPostFma(gni_ep_handle_t ep, gni_post_descriptor_t *post);
gni_return_t GNI_GetCompleted(gni_cq_handle_t cq, gni_cq_entry_t entry, gni_post_descriptor_t **post);

/* Message queues and the collective engine are not modelled: making either gives GNI_RC_ILLEGAL_OP. */

typedef struct gni_msgq *gni_msgq_handle_t;
typedef struct gni_ce *gni_ce_handle_t;
typedef int gni_msgq_rcv_cb_func(uint32_t instance, uint32_t address, void *message, uint8_t tag, void *context);

typedef struct gni_msgq_attr {
    uint32_t max_msg_sz, smsg_q_sz, rcv_pool_sz, num_msgq_eps, nloc_insts;
    uint8_t modes;
    uint32_t rcv_cq_sz;
} gni_msgq_attr_t;

gni_return_t GNI_MsgqInit(gni_nic_handle_t nic, gni_msgq_rcv_cb_func *receive, void *context, gni_cq_handle_t sends,
                          gni_msgq_attr_t *attributes, gni_msgq_handle_t *queue);
gni_return_t GNI_CeCreate(gni_nic_handle_t nic, gni_ce_handle_t *engine);

#ifdef __cplusplus
}
#endif
