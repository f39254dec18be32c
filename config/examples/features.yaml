# Which two of a wine's 13 measurements tell its kind best, and how many are needed? Data by Forina.
experiments:
  two-features:
    files: &wine {train: "sklearn:wine", split: {test: 0.3}}
    classifiers:
      ranked: {method: fisher, steps: {select: {by: fisher, keep: 2}}}
      forward: {method: fisher, steps: {select: {by: forward, keep: 2}}}
      all-pairs: {method: fisher, steps: {select: {by: exhaustive, keep: 2}}}
      components: {method: fisher, steps: {standardize: {}, pca: {components: 2}}}
  first-features:
    files: *wine
    steps: {select: {by: first}, standardize: {}}
    classifiers: [fisher, knn]
    replicates: 10
    sweep: {steps.select.keep: {from: 1, to: 13}}
