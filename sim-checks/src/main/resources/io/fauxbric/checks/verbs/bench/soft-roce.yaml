# Where Soft-RoCE in Linux 6.1 departs from the specification or from ConnectX, or uses a freedom differently.
# The fields are described in rxe-provider.yaml. Functions are in Linux's drivers/infiniband/sw/rxe, unless said.
# "IBA" clauses are as Linux's comments quote them. A "unit test" is one of google/rdma-unit-test, run on ConnectX.

- name: no-responder-events
  reason: A responder that fails raises no asynchronous event.
  source: ibv_get_async_event(3); rxe_responder raises none
  when: "^RC"
  instead:
    '. raises QP_(ACCESS|REQ)_ERR': []

- name: no-last-wqe-event
  reason: A QP on an SRQ enters the error state with no event.
  source: ibv_get_async_event(3); rxe_qp_error raises none
  when: "SRQ"
  instead:
    '. raises QP_LAST_WQE_REACHED': []

- name: no-established-event
  reason: The first packet in ready-to-receive raises no event.
  source: ibv_get_async_event(3), and rvt_comm_est in sw/rdmavt
  when: "^[RU]C"
  instead:
    '. raises COMM_EST': []

- name: drained-event-unasked
  reason: The drained event comes whether or not en_sqd_async_notify asked for it.
  source: ibv_modify_qp(3); req_next_wqe
  when: "to=SQD"
  instead:
    '(.) is SQD': ['$1 is SQD', '$1 raises SQ_DRAINED']

- name: bad-local-key-status
  reason: A send whose L_Key is stale or of another domain fails as an operation error, not a protection error.
  source: unit test SendInvalidLkey; copy_data returns EINVAL, and rxe_requester tests for EFAULT
  when: ['a send from (STALE|FOREIGN)', 'opcode=(SEND|RDMA_WRITE)\w*, local=(STALE|FOREIGN)']
  instead:
    '(. send#\d+) LOCAL_PROTECTION_ERROR': $1 LOCAL_QP_OPERATION_ERROR

- name: bad-receive-status
  reason: A receive that cannot be written fails as an operation error, not a protection error.
  source: unit test BadRecvLkey; send_data_in
  when: ['a receive into', 'Receive\[side=., key=(?!GOOD)']
  instead:
    '(. recv#\d+) LOCAL_PROTECTION_ERROR': $1 LOCAL_QP_OPERATION_ERROR

- name: short-receive-status
  reason: A receive that is too small is reported, on both sides, as one that cannot be written.
  source: unit test SendWithTooSmallRecv; copy_data returns EINVAL, and send_data_in tests for ENOSPC
  given: '. recv#\d+ LOCAL_LENGTH_ERROR'
  instead:
    '(. recv#\d+) LOCAL_LENGTH_ERROR': $1 LOCAL_QP_OPERATION_ERROR
    '(. send#\d+) REMOTE_INVALID_REQUEST': $1 REMOTE_OPERATION_ERROR

- name: denied-immediate-status
  reason: The receive that a denied write with immediate data uses up gets the requester's status.
  source: unit test WriteImmDataInvalidRKey; do_class_ac_error
  when: ['denied write with an immediate', 'RDMA_WRITE_WITH_IMMEDIATE']
  instead:
    '(. recv#\d+) LOCAL_ACCESS_ERROR': $1 REMOTE_ACCESS_ERROR

- name: bad-invalidate-status
  reason: A local invalidate that fails is an operation error, not a bind error.
  source: unit test CrossQpInvalidate; rxe_do_local_ops
  when: "cannot be invalidated"
  instead:
    '(. send#\d+) MW_BIND_ERROR': $1 LOCAL_QP_OPERATION_ERROR

- name: failure-not-solicited
  reason: A failed request, other than a flushed receive, does not notify a CQ that is armed for solicited completions.
  source: ibv_req_notify_cq(3); do_complete in rxe_comp.c and rxe_resp.c
  given: '(.) (?:send#\d+ FLUSHED|\w+#\d+ \w+_(?:ERROR|EXCEEDED|REQUEST))'
  instead:
    '. is solicited': []
  diverges: true

- name: no-send-queue-error-state
  reason: A local error on UC or UD fails the whole QP, and so flushes its receives; there is no SQE state.
  source: IBA C10-96, and ib_rvt_state_ops in sw/rdmavt; rxe_completer
  when: "^U[CD]"
  instead:
    '(.) is SQE': $1 is ERROR
  unpredictable: '. recv#\d+ FLUSHED|. is (notified|solicited)'
  diverges: true

- name: oversized-datagram-succeeds
  reason: >-
    A datagram longer than the MTU is dropped and succeeds. Here Soft-RoCE follows the specification, and the model follows
    ConnectX, which is stricter.
  source: IBA C10-93.1.1; unit test SendLargerThanMtu
  when: ['may fill the MTU', OVERSIZED]
  instead:
    '(. send#\d+) LOCAL_LENGTH_ERROR': $1 SEND
    '. is (SQE|solicited)': []
  diverges: true

- name: long-datagram-fails-receiver
  reason: A datagram that is too long for its receive fails the receiving QP, where it should be dropped.
  source: unit test LoopbackUdQpTest.SendWithTooSmallRecv; copy_data returns EINVAL, and send_data_in tests for ENOSPC
  when: ['too long for its receive', '^UD.* completes Receive\[[^\]]*lengths=\[(\d\d?(, )?)*\]']
  unpredictable: '. recv#\d+ (LOCAL_QP_OPERATION_ERROR|FLUSHED)|. is (ERROR|notified|solicited)'
  diverges: true

- name: any-qp-invalidates
  reason: A type 2 window can be invalidated through a QP that it is not bound to.
  source: unit test CrossQpInvalidate; rxe_check_invalidate_mw
  when: ['another QP cannot invalidate', ': Invalidate\[']
  given: '. send#\d+ MW_BIND_ERROR'
  instead:
    '(. send#\d+) MW_BIND_ERROR': $1 LOCAL_INVALIDATE
    '. is ERROR|. recv#\d+ FLUSHED': []
  diverges: true

- name: failed-invalidate-acknowledged
  reason: A send whose key cannot be invalidated is acknowledged, and its receive fails as an invalid request.
  source: unit test SendWithInvalidateBadRkey, which quotes IBA 9.9.6.3; rxe_responder
  when: "cannot invalidate its key"
  instead:
    'b recv#2 MW_BIND_ERROR': [b recv#2 REMOTE_INVALID_REQUEST, a send#3 SEND]
  diverges: true

- name: window-bounds-unchecked
  reason: An access through a window is checked against the region's bounds, not the window's.
  source: ibv_alloc_mw(3), unit test BufferMwTest.WriteExceedRear; check_rkey
  when: ['ends at its own bounds', PAST_WINDOW]
  unpredictable: '.*'
  diverges: true

- name: unsignalled-slots-freed
  reason: A send's slot is free as soon as it is done, so a program that never signals does not fill the queue.
  source: mlx5_parse_cqe in rdma-core's providers/mlx5/cq.c; do_complete in rxe_comp.c
  when: "unsignalled requests keep their slots"
  instead:
    refused ENOMEM: []

- name: late-receive-not-flushed
  reason: A receive that is posted in the error state is not flushed, since posting it makes no system call.
  source: unit test PostRecvErr, and ib_rvt_state_ops in sw/rdmavt; rxe_post_recv in rdma-core's providers/rxe
  when: ['what is posted later', ': Receive\[']
  instead:
    '. recv#\d+ FLUSHED|. is (notified|solicited)': []
  diverges: true

- name: own-qkey-not-used
  reason: A Q_Key with its top bit set goes out as it is.
  source: IBA 10.2.5, as hw/hfi1/ud.c quotes it; init_req_packet
  when: "top bit set"
  instead:
    'b recv#1 .*': []
  diverges: true

- name: pkey-index-unchecked
  reason: Any P_Key index is taken.
  source: mlx5_ib_modify_qp in hw/mlx5/qp.c; rxe_qp_chk_attr
  when: "P_Key index past the table"
  instead:
    refused EINVAL: a is INIT

- name: held-sends-not-resumed
  reason: Sends that were posted while the queue was drained wait for the next post, and not only for ready-to-send.
  source: ib_rvt_state_ops in sw/rdmavt; rxe_qp_from_attr starts no task
  when: "holds sends"
  given: a is RTS
  instead:
    'a send#4 SEND': memory differs
    'b recv#3 .*': []
  diverges: true

- name: multicast-not-looped-back
  reason: A multicast does not reach the sender's own port, since only packets for the port's own MAC address are looped back.
  source: ibv_attach_mcast(3); rxe_prepare
  when: "a multicast reaches"
  instead:
    '[bc] recv#\d RECEIVE .*': []
  diverges: true

- name: overrun-spares-qp
  reason: A send completion that overruns its CQ is lost, and the QP goes on.
  source: ibv_poll_cq(3), and class G in rxe_responder; do_complete in rxe_comp.c ignores the failure
  when: "an overrun CQ"
  instead:
    'c is ERROR|c raises QP_FATAL': []

- name: invalidate-flag-misnumbered
  reason: The flag that tells of an invalidated key has the kernel's value, 4, and not libibverbs' 8.
  source: ibv_poll_cq(3); do_complete in rxe_resp.c
  instead:
    '(.*) invalidated the window': $1

- name: no-invalidate-on-uc
  reason: A UC QP has no local invalidate.
  source: the table in ibv_post_send(3); rxe_wr_opcode_info
  when: ['^UC: a local invalidate', '^UC.*: Invalidate\[']
  given: '(.) send#\d+ LOCAL_INVALIDATE'
  instead:
    '(.) (send#\d+) LOCAL_INVALIDATE': [$1 $2 LOCAL_QP_OPERATION_ERROR, $1 is ERROR]
  unpredictable: '. recv#\d+ FLUSHED|. is (notified|solicited)'
  diverges: true

- name: uc-stuck-after-drop
  reason: After it has dropped the last packet of a write, a UC responder drops the messages that follow too.
  source: the comment on class D1 in do_class_d1e_error, which says that the new message may be valid
  when: "goes on after a write"
  instead:
    'b recv#\d RECEIVE .*': memory differs
  diverges: true

- name: fenced-fetch-not-retried
  reason: A fenced read or atomic that is lost waits for itself when it is retried, and never times out.
  source: IBA 10.8.3.3; rxe_wqe_is_fenced counts the request's own resource
  when: 'short timers.* completes Transfer\[side=., opcode=(RDMA_READ|COMPARE_SWAP|FETCH_ADD),[^\]]*\][^\]]*FENCED'
  given: '(.) send#\d+ RETRY_EXCEEDED'
  instead:
    '.*': []
  diverges: true

- name: no-reset-while-draining
  reason: A QP whose send queue is still draining cannot be reset.
  source: qp_state_table in core/verbs.c; rxe_qp_chk_attr
  when: "still draining"
  instead:
    a is RESET: refused EINVAL
  diverges: true
