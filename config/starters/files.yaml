experiments:
  data:  # its results go to results/data/
    files:
      train: $train
      $test
      $label  # a name, or a position from 1; default: the last column
      $classes  # keep only these; default: all
      # features: $features  # default: all the others
      $categories  # columns of numbers that are categories; words always are
    classifiers:  # also: fisher, logistic, svm, tree, parzen, sklearn.svm.SVC, …
$methods
    $validation  # or loo, for leave-one-out
    # positive: $positive  # the class that the ROC curve detects
