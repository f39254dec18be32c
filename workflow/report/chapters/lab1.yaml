# Lab 1: samples and their statistics. The words are in LANGUAGE/lab1.yaml.
needs:
  - source_key(lab.base.source) == "gaussian" and not lab.replicated
  - all(p.size("train") for p in lab.points)
studies: [learning]

values:
  sizes: lab.along("gaussian.train") or [lab.base]
  n: '[p.size("train") for p in sizes]'
  first: lab.base.classes[0]
  # How far the first class's sample mean lies from the true one, at each size.
  misses: >-
    [hypot(*(m - mu for m, mu in zip(p.estimate("mean", first), p.source.classes[first].mean))) for p in sizes]

  # The study's smallest and largest samples, on the first feature of the first class.
  curve: several(learning.along("gaussian.train"))
  few: curve[0]
  many: curve[-1]
  n_few: few.swept["gaussian.train"]
  n_many: many.swept["gaussian.train"]
  studied: learning.base.classes[0]
  replicates: learning.base.settings.replicates
  mean_few: few.row("estimates", quantity="mean", label=studied)
  mean_many: many.row("estimates", quantity="mean", label=studied)
  rmse_few: mean_few.rmse
  rmse_many: mean_many.rmse
  # With NumPy's generator the few samples are the first of the many. The correlation of their
  # squared errors is then this share, and that of their variances the root of the next.
  nested: learning.base.settings.draw.stream.rng == "numpy"
  shared: n_few / n_many if nested else 0
  shared_freedom: (n_few - 1) / (n_many - 1) if nested else 0
  gain: rmse_few / rmse_many
  expected_gain: sqrt(n_many / n_few)
  spread_few: few.row("estimates", quantity="cov_unbiased", label=studied)
  spread_many: many.row("estimates", quantity="cov_unbiased", label=studied)
  var_few: spread_few.value
  var_se: spread_few.se
  var_many: spread_many.value
  var_true: spread_many.exact
  biased_few: few.row("estimates", quantity="cov", label=studied).value

summary: [summary.plain, summary.study]

outline:
  - section: aim
  - text: aim
  - section: theory
  - text: theory.density
  - formula: >-
      p(bold(x) | omega_i) = 1 / ((2 pi)^(d slash 2) abs(Sigma_i)^(1 slash 2))
      exp(-1/2 (bold(x) - bold(mu)_i)^top Sigma_i^(-1) (bold(x) - bold(mu)_i))
  - text: [theory.drawing, theory.mean]
  - formula: >-
      bold(m)_i = 1/N sum_(bold(x) in omega_i) bold(x), wide
      S_i = sum_(bold(x) in omega_i) (bold(x) - bold(m)_i) (bold(x) - bold(m)_i)^top
  - text: theory.covariance
  - formula: >-
      C_i = 1/N sum_(bold(x) in omega_i) (bold(x) - bold(mu)_i) (bold(x) - bold(mu)_i)^top
  - text: [theory.divisors, theory.scatter]
  - formula: >-
      S_w = sum_i S_i, wide
      S_b = sum_(i < j) (bold(m)_i - bold(m)_j) (bold(m)_i - bold(m)_j)^top
  - section: task
  - text: task
  - part: source
  - section: results
  - text: [results.samples, results.means]
  - figures: [samples]
    points: all
  - table: means
    rows: p in lab.points for c in p.classes
    stub: 2
    columns:
      case: p
      class: c
      mean: p.estimate("mean", c) | .4f
      true_mean: p.estimate("mean", c, "exact")
      scatter: p.estimate("scatter", c) | .4f
  - text: [results.covariances, results.scatter]
  - table: covariances
    rows: p in lab.points for c in p.classes
    stub: 2
    columns:
      case: p
      class: c
      known: p.estimate("cov_known_mean", c) | .4f
      likeliest: p.estimate("cov", c) | .4f
      unbiased: p.estimate("cov_unbiased", c) | .4f
  - table: scatter
    rows: p in lab.points
    columns:
      case: p
      within: p.estimate("sw") | .4f
      between: p.estimate("sb") | .4f
      true_between: p.estimate("sb", "", "exact")
  - part: errors
  - part: predictions
  - subsection: study
  - text:
      - study.design
      - study.unlike if not learning.base.is_like(lab.base)
      - study.shown
      - study.bias
  - figures: [estimation]
    of: learning
  - section: conclusions
  - text: closing
  - part: conclusions

conclusions:
  estimates_improve:
    tests:
      rmse:
        effect: rmse_few - rmse_many
        # The RMSE of R normal errors has the standard error RMSE/√(2R).
        se: >-
          correlated_se(
          rmse_few / sqrt(2 * mean_few.runs), rmse_many / sqrt(2 * mean_many.runs), shared)
        above: 0
    text: [estimates_improve.evidence]
  spread_shrinks:
    tests:
      variance:
        effect: (var_few - var_many) / var_true
        se: correlated_se(spread_few.se, spread_many.se, sqrt(shared_freedom)) / var_true
        above: 0.1
        format: .1%
    text:
      - spread_shrinks.evidence
      - spread_shrinks.why
