# One class alone: Parzen and k-NN estimates of its density, as the samples grow.
experiments:
  densities:
    gaussian:
      classes: {normal: {mean: 0}}
    classifiers:
      narrow: {method: parzen, width: 0.25, narrowing: true}   # h = 0.25 / √N
      middle: {method: parzen, width: 1, narrowing: true}
      wide: {method: parzen, width: 4, narrowing: true}
      box: {method: parzen, width: 4, narrowing: true, window: box}
      knn: {}
    sweep:
      zip: {gaussian.train: [16, 256, 4096], classifiers.knn.k: [4, 16, 64]}
