# Rules that bend, on two classes of two clusters each, with their times.
experiments:
  nonlinear:
    gaussian:
      classes:
        a: {mixture: [{mean: [1, 1]}, {mean: [-1, -1]}], cov: 0.4}
        b: {mixture: [{mean: [1, -1]}, {mean: [-1, 1]}], cov: 0.4}
      train: 80
      test: 500
    times: true
    classifiers:
      svm: {choose: {C: [0.1, 1, 10]}}
      mlp: {hidden: 6}
      tree: {leaf: 8}
      knn: {}
      edited: {method: knn, edit: 3}
      condensed: {method: knn, edit: 3, condense: true}
