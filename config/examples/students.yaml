# A variant for each student: the seed is the student's number on the class list.
# Hand out results/students/export/seed-17/ to student 17. The key is results/students/answers.csv.
# To mark the answers, add `claims: FILE`, a table with a row for each student: see docs/teachers.md.
report: {title: Answer key}
experiments:
  students:
    gaussian:
      classes:
        ω1: {mean: [-1, -1], cov: [[1, 0], [0, 1]]}
        ω2: {mean: [1, 1], cov: [[1, 0], [0, 4]]}
      train: 50
      test: 100
    rng: matlab  # the samples that rng(seed) and mvnrnd give, training classes first
    classifiers:
      fisher: {}
      knn: {k: 5}
    sweep:
      seed: {from: 1, to: 40}
    export: [csv, xlsx, mat]
    answers:
      mean: "estimates: quantity=mean; class=ω1; row=1"
      Fisher error: "errors: classifier=fisher; split=test"
      5-NN error: "errors: classifier=knn; split=test"
