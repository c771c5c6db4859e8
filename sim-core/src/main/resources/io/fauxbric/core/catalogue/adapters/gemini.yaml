like: aries
assumed:
  title: Cray Gemini
  protocol: gemini
  rate: 4xFDR
