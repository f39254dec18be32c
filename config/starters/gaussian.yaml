experiments:
  example:  # its results go to results/example/
    gaussian:
      classes:
        a: {mean: [0, 0], cov: [[1, 0], [0, 1]]}
        b: {mean: [2, 2], cov: [[2, 0.8], [0.8, 1]]}
      train: 50  # per class, or {a: 50, b: 200}
      test: 500
    classifiers:  # also: optimal, nearest_mean, parzen, threshold, sklearn.svm.SVC, …
      fisher: {}
      bayes: {}
      knn: {k: 5}
    # priors: {a: 0.7, b: 0.3}
    # loss: [[0, 1], [5, 0]]  # row: the true class; column: the decision
    # predict: [[1, 1]]  # points to classify
    # replicates: 1000  # repeat everything on fresh samples
    # sweep:  # repeat everything for each of these values
    #   gaussian.train: [10, 50, 250]
