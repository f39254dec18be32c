# Features that are words: naive Bayes, a tree and logistic regression. The journeys are synthetic.
# Run it from the project's root.
experiments:
  categories:
    files: {train: config/examples/travel.csv}
    classifiers:
      naive: {method: bayes, covariance: diagonal}
      tree: {depth: 3}
      logistic: {}
    validation: {folds: 10, repeats: 1}
    predict: [[rain, weekend, 4]]
