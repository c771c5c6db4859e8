/* The device, domains and memory. */
#include "client.h"

#define RC(name) [GNI_RC_##name] = "GNI_RC_" #name
const char *gni_err_str[] = {RC(SUCCESS),       RC(NOT_DONE),         RC(INVALID_PARAM),    RC(ERROR_RESOURCE),
                             RC(TIMEOUT),       RC(PERMISSION_ERROR), RC(DESCRIPTOR_ERROR), RC(ALIGNMENT_ERROR),
                             RC(INVALID_STATE), RC(NO_MATCH),         RC(SIZE_ERROR),       RC(TRANSACTION_ERROR),
                             RC(ILLEGAL_OP),    RC(ERROR_NOMEM)};

const char *gni_statistic_str[] = {"SMSG_BUFF_CREDITS_STALL", "SMSG_DLA_STALL", "SMSG_MBOX_CREDITS_STALL",
                                   "SMSG_REQ_STALL", "SMSG_RETRANS_COUNT"};

const char *gni_dev_res_to_str(gni_dev_res_t kind) {
    static const char *const names[] = {"INVALID", "MDD", "MRT", "CQ", "FMA", "CE", "DLA"};
    return names[kind < GNI_DEV_RES_LAST ? kind : 0];
}

const char *gni_job_res_to_str(gni_job_res_t kind) {
    static const char *const names[] = {"INVALID", "MDD",  "MRT", "IOMMU", "GART", "CQ",
                                        "FMA",     "RDMA", "CE",  "DLA",   "SFMA"};
    return names[kind < GNI_JOB_RES_LAST ? kind : 0];
}

gni_return_t GNI_GetVersion(uint32_t *version) {
    REQUIRE(version);
    *version = GNI_VERSION;
    return GNI_RC_SUCCESS;
}

gni_return_t GNI_GetVersionInformation(gni_version_info_t *info) {
    REQUIRE(info);
    *info = (gni_version_info_t){GNI_VERSION, 0, "fauxbric", GNI_VERSION, 0, "fauxbric"};
    return GNI_RC_SUCCESS;
}

gni_return_t GNI_GetNumLocalDevices(int *count) {
    REQUIRE(count);
    gni_return_t result = ASK(OP_DEVICE, 0);
    *count = result == GNI_RC_SUCCESS;
    return result;
}

gni_return_t GNI_GetLocalDeviceIds(int capacity, int *devices) {
    REQUIRE(devices && capacity > 0);
    devices[0] = 0;
    return ASK(OP_DEVICE, 0);
}

gni_return_t GNI_GetDeviceType(gni_nic_device_t *type) {
    REQUIRE(type);
    struct rpc call = {.op = OP_DEVICE};
    gni_return_t result = ask(&call);
    if (!result)
        *type = (gni_nic_device_t)call.args[2];
    return result;
}

gni_return_t GNI_CdmGetNicAddress(uint32_t device, uint32_t *address, uint32_t *nearest_cpu) {
    REQUIRE(address && nearest_cpu);
    struct rpc call = {.op = OP_DEVICE, .args = {device}};
    gni_return_t result = ask(&call);
    if (!result) {
        *address = (uint32_t)call.args[0];
        *nearest_cpu = (uint32_t)call.args[1];
    }
    return result;
}

gni_return_t GNI_GetDevResInfo(uint32_t device, gni_dev_res_t kind, gni_dev_res_desc_t *usage) {
    REQUIRE(usage);
    return ask(
        &(struct rpc){.op = OP_DEVICE_USAGE, .args = {device, kind}, .out = usage, .out_capacity = sizeof *usage});
}

gni_return_t GNI_GetJobResInfo(uint32_t device, uint8_t ptag, gni_job_res_t kind, gni_job_res_desc_t *usage) {
    REQUIRE(usage);
    return ask(
        &(struct rpc){.op = OP_JOB_USAGE, .args = {device, kind, ptag}, .out = usage, .out_capacity = sizeof *usage});
}

gni_return_t GNI_GetPtag(uint32_t device, uint32_t cookie, uint8_t *ptag) {
    return ASK_FOR(ptag, OP_PTAG, device, cookie);
}

gni_return_t GNI_GetNicStat(gni_nic_handle_t nic, gni_statistic_t statistic, uint32_t *value) {
    return ASK_FOR(value, OP_STATISTIC, WORD(nic), statistic);
}

gni_return_t GNI_CdmCreate(uint32_t instance, uint8_t ptag, uint32_t cookie, uint32_t modes, gni_cdm_handle_t *cdm) {
    return ASK_FOR(cdm, OP_CDM_CREATE, instance, ptag, cookie, modes);
}

gni_return_t GNI_CdmAttach(gni_cdm_handle_t cdm, uint32_t device, uint32_t *address, gni_nic_handle_t *nic) {
    REQUIRE(address && nic);
    struct rpc call = {.op = OP_CDM_ATTACH, .args = {WORD(cdm), device}};
    gni_return_t result = ask(&call);
    if (!result) {
        *address = (uint32_t)call.args[0];
        *nic = POINTER(call.args[1]);
    }
    return result;
}

gni_return_t GNI_CdmDestroy(gni_cdm_handle_t cdm) {
    return ASK(OP_CDM_DESTROY, WORD(cdm));
}

gni_return_t GNI_MemRegister(gni_nic_handle_t nic, uint64_t address, uint64_t bytes, gni_cq_handle_t arrivals,
                             uint32_t flags, uint32_t vmdh_index, gni_mem_handle_t *handle) {
    return ASK_FOR(handle, OP_MEM_REGISTER, WORD(nic), address, bytes, WORD(arrivals), flags, vmdh_index);
}

gni_return_t GNI_MemDeregister(gni_nic_handle_t nic, gni_mem_handle_t *handle) {
    REQUIRE(handle);
    return ASK(OP_MEM_DEREGISTER, WORD(nic), handle->qword1, handle->qword2);
}

gni_return_t GNI_SetMddResources(gni_nic_handle_t nic, uint32_t entries) {
    return ASK(OP_MEM_RESERVE, WORD(nic), entries);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

gni_return_t GNI_MsgqInit(gni_nic_handle_t nic, gni_msgq_rcv_cb_func *receive, void *context, gni_cq_handle_t sends,
                          gni_msgq_attr_t *attributes, gni_msgq_handle_t *queue) {
    return GNI_RC_ILLEGAL_OP;
}

gni_return_t GNI_CeCreate(gni_nic_handle_t nic, gni_ce_handle_t *engine) {
    return GNI_RC_ILLEGAL_OP;
}
