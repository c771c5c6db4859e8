nodes:
  gpu[1-8]: {adapters: [{count: 2}]}
fabrics:
  - {shape: fat-tree, oversubscription: 2, levels: 2, prefix: a-, ports: "gpu[1-8]/mlx5_0/1"}
  - {shape: torus, size: 2x2x2, prefix: b-}
