# A virtual function's node GUID is zero until somebody sets it, so zero cannot mean "no device".
version: 1
nodes:
  node1:
    adapters:
      - {model: connectx-6-dx, node_guid: 0, port: {1: {mac: "02:00:00:00:00:01", addresses: 192.0.2.1/24}}}
  node2:
    adapters:
      - {model: connectx-6-dx, port: {1: {addresses: 192.0.2.2/24}}}
