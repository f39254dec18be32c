# Handwritten digits of 8 × 8 pixels: their components, k-NN's distances, fewer samples to keep, and
# some mistakes. Data by Alpaydin and Kaynak.
experiments:
  digits:
    files: {train: "sklearn:digits", split: {first: 100}, image: [8, 8]}
    steps: {pca: {components: 30}}
    classifiers:
      euclidean: {method: knn}
      manhattan: {method: knn, distance: manhattan}
      cosine: {method: knn, distance: cosine}
      condensed: {method: knn, edit: 3, condense: true}
      on-fisher: {method: knn, steps: {pca: {components: 40}, fisher: {}}}
