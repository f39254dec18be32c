# Your own classifier, step and generator, in the files beside this one, against scikit-learn's.
report: {title: Methods of my own}
experiments:
  xor:
    title: Exclusive or
    generator: {method: "xor.py:Xor", spread: 0.6, train: 60, test: 200}
    classifiers:
      optimal: {}
      fisher: {}
      product: {method: fisher, steps: {product: {method: "product.py:Product"}}}
      median: {method: "nearest_median.py:NearestMedian", power: 2}
      svm: {method: sklearn.svm.SVC, choose: {C: [0.1, 1, 10]}}
  components:
    title: How many principal components
    files: {train: config/examples/fish.csv}
    validation: {folds: 5, repeats: 2}
    steps:
      standardize: {}
      pca: {components: 2}
    classifiers:
      bayes: {}
      knn: {choose: {k: [5, 15], steps.pca.components: [1, 2, 3]}}
      logistic: {method: sklearn.linear_model.LogisticRegression}
