nodes:
  cn1: {adapters: [{node_guid: 0xa1}, {model: connectx-6-dx, port: {1: {netdev: ens1}}}]}
  cn2:
    machine: {packages: 1, cores_per_numa: 2}
    adapters: {node_guid: 0xa2, port: {1: {lid: 9, state: init, counters: {symbol_error: 12}}}}
switches:
  leaf: {guid: 0xb1, lid: 7, routes: {1: [1], 2: [8-9]}, counters: {2: {symbol_error: 3}}}
  tor: {link_layer: ethernet}
cables: [cn1/mlx5_0/1 leaf/1, cn2/mlx5_0/1 leaf/2 4xEDR, cn1/mlx5_1/1 tor/1]
