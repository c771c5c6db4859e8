# What rdma-core's rxe provider does in user space, before any device sees a request. Soft-RoCE and the bridge share it.
#
#   when           patterns, one of which must be found in the case's name or in the sequence's set-up and operation
#                  (with none, the facts alone decide)
#   given          a pattern to be found in the expected facts; if it has a group, only that QP's facts change
#   instead        what each expected fact that matches becomes; at least one must match
#   unpredictable  facts that are left out of the comparison, in this step only
#   diverges       the device's state now differs from the model's, so the case or sequence ends

- name: unaligned-atomic-refused
  reason: An unaligned atomic is refused when it is posted. On hardware the responder rejects it.
  source: validate_send_wr in providers/rxe/rxe.c; unit test FetchAddUnaligned
  when: "an atomic must be aligned"
  instead:
    'a send#1 REMOTE_INVALID_REQUEST': refused EINVAL
    '. is ERROR|b raises QP_REQ_ERR': []
  diverges: true
