# Lab 3: nearest neighbours. The words are in LANGUAGE/lab3.yaml.
needs:
  - source_key(lab.base.source) == "gaussian" and not lab.replicated
  - all(p.size("test") for p in lab.points) and len(ks) > 0
studies: [learning, neighbours]

values:
  base: lab.base
  n_train: base.size("train")
  n_test: base.size("test")
  rules: '[name for name in base.named("knn") if isinstance(base.option(name, "k"), int)]'
  ks: '[base.option(name, "k") for name in rules]'
  errors: '[base.error(name).error for name in rules]'
  wrongs: '[base.error(name).wrong for name in rules]'
  truths: '[base.error(name).simulated for name in rules]'
  count: base.error(rules[0]).count
  least_p: min(row.p for row in base.rows("differences", quantity="error", split="test"))
  reversed_order: len(rules) == 2 and (errors[0] - errors[1]) * (truths[0] - truths[1]) < 0
  # The limit of 1-NN is for samples in the priors' proportions.
  plain: isinstance(n_train, int) and not (base.settings.priors or base.settings.loss)
  bayes: base.theory("bayes_error")
  limit: base.theory("nearest_neighbour_limit")
  cover_hart: 2 * bayes * (1 - bayes)

  # The study over k.
  knn: neighbours.base.named("knn")[0]
  key: '[key for key in neighbours.swept_keys if key == f"classifiers.{knn}.k"][0]'
  by_k: >-
    {p.swept[key]: p.error(knn, "test") for p in neighbours.along(key) if p.trained(knn)}
  replicates: neighbours.base.settings.replicates
  total: sum(neighbours.base.design.train)
  best_k: min((row.error, k) for k, row in by_k.items())[1]
  best_error: by_k[best_k].error
  last_k: max(by_k)
  last_error: by_k[last_k].error
  earlier_k: min((row.error, k) for k, row in by_k.items() if k < last_k)[1]
  earlier: by_k[earlier_k]
  at_k: '{p.swept[key]: p for p in neighbours.along(key)}'
  one: by_k[1].error
  ten: by_k[10].error

  # 1-NN in the study over N, at the lab's size and at the largest.
  nearest: >-
    [name for name in learning.base.named("knn") if learning.base.option(name, "k") == 1][0]
  by_n: '{p.swept["gaussian.train"]: p.error(nearest, "test") for p in learning.along("gaussian.train")}'
  n_own: learning.base.size("train")
  at_own: learning.base.error(nearest, "test")
  error_own: at_own.error
  n_few: min(by_n)
  error_few: by_n[n_few].error
  studied_limit: learning.base.theory("nearest_neighbour_limit")

summary:
  - summary.measured
  - summary.study if neighbours.base.is_like(base) and len(by_k) > 1

outline:
  - section: aim
  - text: aim
  - section: theory
  - text: theory.nearest
  - formula: >-
      g_i (bold(x)) = min_j norm(bold(x) - bold(x)_(i j)), wide
      bold(x) in omega_c quad <==> quad g_c (bold(x)) = min_i g_i (bold(x))
  - text: [theory.vote, theory.ties]
  - text: theory.bound
  - formula: P^* <= P_oo <= 2 P^* (1 - P^*)
  - section: task
  - text: task
  - part: source
  - section: results
  - text: [results.samples, results.boundaries]
  - figures: [samples]
  - figures: [boundaries]
  - text:
      - results.errors
      - results.chance if least_p >= 0.05
      - results.simulated
      - results.reversed if reversed_order
      - results.limit if plain
  - table: errors
    rows: p in lab.points for name in p.settings.classifiers
    stub: 2
    columns:
      case: p
      classifier: name
      k: p.option(name, "k") if isinstance(p.option(name, "k"), int) else p.rule(name, "k")
      wrong: p.error(name).wrong
      error: p.error(name).error | .2%
      interval: (p.error(name).low, p.error(name).high) | .2% range
      exact: p.error(name).exact | .2%
      simulated: (p.error(name).simulated, p.error(name).simulated_se) | .2%
      bayes: p.error(name).bayes | .2%
  - part: predictions
  - subsection: study
  - text:
      - study.design
      - study.unlike if not neighbours.base.is_like(base)
      - study.shown
      - study.best if len(by_k) > 1
      - study.valley if min(by_k) < best_k < last_k
      - study.own if by_k
  - figures: [sweep]
    of: neighbours
  - table: neighbours
    if: len(by_k) <= 36
    rows: p in neighbours.along(key)
    columns:
      k: p.swept[key]
      train: (p.error(knn, "train").error, p.error(knn, "train").se) | .3%
      error: (p.error(knn, "test").error, p.error(knn, "test").se) | .3%
      sd: p.error(knn, "test").sd | .3%
  - part: failures
    of: neighbours
  - section: conclusions
  - text: closing
  - note: mistakes
  - part: conclusions

conclusions:
  ten_beat_one:
    tests:
      difference:
        effect: one - ten
        se: paired_se(at_k[1].replicates(knn, "test"), at_k[10].replicates(knn, "test"))
        above: 0
        format: .3%
    text:
      - ten_beat_one.evidence
      - ten_beat_one.luck if 0 < one - ten < by_k[1].sd
  size_matters_little:
    tests:
      excess:
        if: not (learning.base.settings.priors or learning.base.settings.loss)
        effect: error_own - studied_limit
        se: at_own.se
        format: .3%
    text:
      - size_matters_little.evidence
      - size_matters_little.few if n_few < n_own
      - study.unlike if not learning.base.is_like(base)
  more_neighbours_cost_more:
    text: [more_neighbours_cost_more.remark]
  error_keeps_falling:
    tests:
      fall:
        if: last_k >= total / 2
        effect: earlier.error - last_error
        se: paired_se(at_k[earlier_k].replicates(knn, "test"), at_k[last_k].replicates(knn, "test"))
        above: 0
        format: .3%
    text:
      - error_keeps_falling.evidence
      - error_keeps_falling.why if verdict == "refuted"
