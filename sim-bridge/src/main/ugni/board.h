/* Memory where the server leaves the answers to this process's next polls. Board.java holds the other side. */
#pragma once

#include "client.h"

enum polled_kind { POLLED_CQ, POLLED_MAILBOX, POLLED_DATAGRAMS };

/* Only the server offers an answer. This side moves it from READY to SEEN, and from either to TAKEN. */
enum stage { STAGE_ASK, STAGE_EMPTY, STAGE_READY, STAGE_SEEN, STAGE_TAKEN };

/* A slot as it was read. */
struct notice {
    enum stage stage;
    uint64_t value, tag;
    uint64_t state;
    struct slot *slot;
};

/* STAGE_ASK says that the poll has to be a call. STAGE_TAKEN is never returned. */
HIDDEN struct notice board_poll(const void *handle, enum polled_kind kind);

/* As board_poll, for what is not a poll: it neither lands requests nor gives up the CPU. */
HIDDEN struct notice board_read(const void *handle, enum polled_kind kind);

/* Fails if the slot has changed since it was read. */
HIDDEN bool board_advance(const struct notice *notice, enum stage stage);

/* Repeats a call while it answers `empty`, for that many milliseconds. The thread can be cancelled while it sleeps. */
HIDDEN gni_return_t ask_until(struct rpc *call, gni_return_t empty, uint64_t timeout);
