description: Imported from SafeShift's results.
models:
- id: x
  executor: imported
  variants:
  - id: baseline
scenarios: []
n_trials: 1
publish: true
