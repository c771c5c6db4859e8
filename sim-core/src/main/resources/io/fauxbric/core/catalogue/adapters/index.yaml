# Each model, with the PCI ids of the functions that it stands for: its own, then virtual functions and variants.
infinihost: 15b3:5a44
infinihost-3-ex-compat: 15b3:6278
infinihost-3-ex: 15b3:6282
infinihost-3-lx: 15b3:6274 15b3:5e8c
connectx-sdr: 15b3:6340
connectx-ddr: 15b3:634a 15b3:6732
connectx: 15b3:673c
connectx-2: 15b3:673c
connectx-3: 15b3:1003 15b3:1004
connectx-3-pro: 15b3:1007
connect-ib: 15b3:1011 15b3:1012
connectx-4: 15b3:1013 15b3:1014
connectx-4-lx: 15b3:1015 15b3:1016
connectx-5: 15b3:1017 15b3:1018 15b3:1019 15b3:101a
connectx-6: 15b3:101b 15b3:101c
connectx-6-dx: 15b3:101d 15b3:101e
connectx-7: 15b3:1021
connectx-8: 15b3:1023
bluefield-3: 15b3:a2dc
ipath: 1077:7220 1fc1:000d 1fc1:0010
qib: 1077:7322
hfi1: 8086:24f0 8086:24f1
ehca: 1014:0000
cxgb3: 1425:0031
cxgb4: 1425:6408
i40iw: 8086:37d2 8086:37d0 8086:37d1 8086:37d3
irdma: 8086:1592 8086:1591 8086:1593 8086:159b
bnxt_re: 14e4:16d7
qedr: 1077:8070
efa: 1d0f:efa0 1d0f:efa1 1d0f:efa2
usnic: 1137:0043 1137:00cf
