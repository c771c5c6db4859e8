# Code that knows link speeds up to EDR takes an HDR port for one with no speed.
version: 1
nodes:
  node1:
    adapters:
      - {model: connectx-6, rate: 4xHDR}
      - {model: connectx-5, rate: 4xEDR}
