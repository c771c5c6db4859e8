version: 1
defaults:
  machine: {packages: 1, numa_per_package: 2, cores_per_numa: 3, threads_per_core: 1, memory_per_numa: 4GiB}
  memlock: 64KiB
  adapters:
    - {model: connectx-6, max_qp: 64}
  files:
    /proc/sys/vm/nr_hugepages: 010
nodes:
  login: {adapters: []}
  cn[09-10]:
  gpu:
    machine: {packages: 2}
    memlock: unlimited
    adapters:
      - {model: connectx-6, count: 2, numa: 3}
  store:
    address: 192.0.2.7/24
    adapters:
      - name: ibp130s0
        numa: none
        pci: ["0000:80:02.0", "0000:82:00.0"]
        node_guid: f452:1403:00a1:b2c0
        sys_image_guid: 0xf452140300a1b2c3
        description: store HCA
        ports: 2
        port:
          1: {rate: 4xEDR, guid: 0xf452140300a1b2c1, lid: 932, lmc: 2, sm_lid: 7, pkeys: [0xffff, 0x8001], netdev: none}
          2:
            link_layer: ethernet
            cabled: false
            netdev: ens1
            mac: 0c:42:a1:00:00:01
            mtu: 9000
            addresses: [198.51.100.1/24]
    files:
      /sys/class/infiniband/ibp130s0/board_id: {content: no newline}
      /sys/class/infiniband/ibp130s0/device/local_cpus: {missing: true}
      /sys/class/infiniband/ibp130s0/ports/1/rate: {fails: EINVAL}
switches:
  leaf[1-2]:
  spine: {ports: 8, link_layer: infiniband, rate: 4xFDR, guid: 0x1234, lid: 7}
cables:
  - cn[09-10]/mlx5_0/1 leaf1/[1-2]
  - gpu/mlx5_[0-1]/1 leaf2/[1-2]
  - store/ibp130s0/1 -- spine/8
  - leaf[1-2]/36 spine/[1-2]
events:
  - link down gpu/mlx5_1/1
  - at 2s link flap spine/1 for 3s
