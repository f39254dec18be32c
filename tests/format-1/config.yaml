# The folder that prlab 0.1.0 built from this config. Later versions must open it and lose nothing.
report: {formats: [docx]}
claims: claims.csv
experiments:
  fish:
    files: {train: fish.csv}
    classifiers: [fisher]
    validation: loo
  study:
    gaussian:
      classes: {a: {mean: 0}, b: {mean: 2}}
      train: 5
      test: 5
    classifiers: [fisher]
    replicates: 10
