experiments:
  data:  # its results go to results/data/
    files:
      train: $train
      $test
      $label  # a name, or a position from 1; default: the last column
      # classes: $classes  # keep only these; default: all
      # features: $features  # default: all the others
    classifiers:  # also: nearest_mean, parzen, threshold, sklearn.svm.SVC, …
      lda: {method: bayes, covariance: shared}
      fisher: {}
      knn: {k: [1, 3, 5]}  # a list is chosen from, on the training samples alone
    standardize: true
    # validation: {folds: 10, repeats: 20}  # or loo, for leave-one-out
    # positive: $positive  # the class that the ROC curve detects
