# Ten points typed into the config: the perceptron step by step, least squares and the widest margin.
experiments:
  linear-rules:
    files:
      train:
        first: [[2, 2], [3, 1], [3, 3], [1, 4], [4, 2]]
        second: [[0, 1], [1, 0], [-1, 2], [0, -1], [2, -1]]
    classifiers:
      single: {method: perceptron}
      batch: {method: perceptron, mode: batch}
      least_squares: {}
      svm: {kernel: linear, C: 1000}
    validation: loo
