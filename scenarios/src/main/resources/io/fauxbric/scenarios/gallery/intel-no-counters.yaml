# A port may have hw_counters and no counters; that must not cost the other adapters their metrics.
version: 1
nodes:
  node1:
    adapters:
      - {model: irdma, hw_counters: ip4InOctets ip4OutOctets InRdmaWrites OutRdmaWrites}
      - connectx-6
