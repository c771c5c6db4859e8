# One adapter's unreadable file must not hide the adapters after it.
version: 1
nodes:
  node1:
    adapters: {model: connectx-6, count: 3}
    files:
      /sys/class/infiniband/mlx5_1/ports/1/rate: {fails: EINVAL}
