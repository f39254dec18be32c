# Lab 2: Fisher's linear classifier. The words are in LANGUAGE/lab2.yaml.
needs:
  - source_key(lab.base.source) == "gaussian" and not lab.replicated
  - all(p.classes == lab.base.classes and fisher in p.named("fisher") for p in lab.points)
  - len(lab.base.classes) == 2
studies: [learning]

values:
  base: lab.base
  fisher: base.named("fisher")[0]
  fitted: base.named("bayes")
  first: base.classes[0]
  second: base.classes[1]
  sizes: lab.along("gaussian.train") or [base]
  n: '[p.size("train") for p in sizes]'
  n_base: base.size("train")
  trained: base.error(fisher, "train")
  train_error: trained.error
  wrong: trained.wrong
  count: trained.count
  exact: trained.exact
  bayes: trained.bayes
  bayes_first: base.theory("bayes_error", first)
  bayes_second: base.theory("bayes_error", second)
  bound: base.theory("bhattacharyya")
  limit: base.theory("fisher_limit")
  nearest_mean: base.theory("nearest_mean_limit")
  balanced: isinstance(n_base, int)
  curved: base.source.classes[first].cov != base.source.classes[second].cov
  w: base.rule(fisher, "weights")
  midpoint: base.rule(fisher, "midpoint")
  opposite: '[-x for x in midpoint]'
  # J of the unit vector along w, from the scatter matrices.
  scale: 1 / hypot(*w)
  unit: '[scale * x for x in w]'
  criterion: base.rule(fisher, "criterion")
  unit_criterion: form(base.estimate("sb"), unit) / form(base.estimate("sw"), unit)

  studied: learning.base.named("fisher")[0]
  curve: several([p for p in learning.along("gaussian.train") if p.trained(studied)])
  replicates: learning.base.settings.replicates
  n_few: curve[0].swept["gaussian.train"]
  n_many: curve[-1].swept["gaussian.train"]
  few: curve[0].error(studied, "train")
  many: curve[-1].error(studied, "train")
  train_few: few.error
  train_many: many.error
  exact_few: few.exact
  exact_many: many.exact

summary: [summary.measured, summary.exact]

outline:
  - section: aim
  - text: aim
  - section: theory
  - text: theory.criterion
  - formula: >-
      J(bold(w)) = (tilde(m)_1 - tilde(m)_2)^2 / (tilde(s)_1^2 + tilde(s)_2^2)
      = (bold(w)^top S_b bold(w)) / (bold(w)^top S_w bold(w))
  - text: theory.direction
  - formula: >-
      bold(w) = S_w^(-1) (bold(m)_1 - bold(m)_2), wide
      w_0 = -1/2 bold(w)^top (bold(m)_1 + bold(m)_2)
  - text: [theory.decision, theory.exact]
  - formula: >-
      e_1 = Phi(-(bold(w)^top bold(mu)_1 + w_0) / sqrt(bold(w)^top Sigma_1 bold(w))), wide
      e_2 = Phi((bold(w)^top bold(mu)_2 + w_0) / sqrt(bold(w)^top Sigma_2 bold(w)))
  - text: theory.bayes
  - formula: >-
      P^* = integral min(P_1 thin p(bold(x) | omega_1), thick P_2 thin p(bold(x) | omega_2)) dif bold(x)
  - section: task
  - text: task
  - part: source
  - section: results
  - text: [results.rule, results.projection, results.projected]
  - table: rule
    rows: p in lab.points
    columns:
      case: p
      direction: p.rule(fisher, "weights")
      unit: '[x / hypot(*p.rule(fisher, "weights")) for x in p.rule(fisher, "weights")] | .4f'
      criterion: p.rule(fisher, "criterion") | .4g
      bias: p.rule(fisher, "bias") | .4g
      midpoint: p.rule(fisher, "midpoint") | .4f
  - figures: [projection]
    points: all
  - figures: [projected]
    points: all
  - text:
      - results.errors
      - results.fitted
      - results.trained
      - results.flattered if train_error < exact
      - results.unlucky if train_error > exact
      - results.bayes
  - table: errors
    rows: p in lab.points for name in p.settings.classifiers
    stub: 2
    columns:
      case: p
      classifier: name
      first: p.error(name, "train", first).error | .2%
      second: p.error(name, "train", second).error | .2%
      mean: p.error(name, "train").error | .2%
      test: p.error(name, "test").error | .2%
      cv: p.error(name, "cv").error | .2%
      exact: p.error(name, "train").exact | .3%
      bayes: p.theory("bayes_error") | .3%
  - text:
      - results.boundaries
      - results.curved if curved and len(w) > 1
      - results.straight if not curved and len(w) > 1
      - results.limit if balanced
      - results.below_limit if balanced and curved and exact < limit
      - results.nearest if balanced
  - figures: [boundaries]
    points: all
  - part: predictions
  - note: [mistakes.direction, mistakes.here if len(w) <= 3, mistakes.bayes]
  - subsection: study
  - text:
      - study.design
      - study.unlike if not learning.base.is_like(base)
      - study.shown
  - table: learning
    rows: p in curve
    columns:
      n: p.swept["gaussian.train"]
      train: (p.error(studied, "train").error, p.error(studied, "train").se) | .3%
      test: (p.error(studied, "test").error, p.error(studied, "test").se) | .3%
      exact: (p.error(studied).exact, p.error(studied).exact_se) | .3%
      bayes: p.error(studied).bayes | .3%
  - figures: [sweep]
    of: learning
  - part: failures
    of: learning
  - section: conclusions
  - text: closing
  - part: conclusions

conclusions:
  fisher_errs_more:
    tests:
      training:
        effect: train_many - train_few
        se: paired_se(curve[0].replicates(studied, "train"), curve[-1].replicates(studied, "train"))
        above: 0
        format: .3%
      exact:
        effect: exact_many - exact_few
        se: >-
          paired_se(
          curve[0].replicates(studied, "train", "exact"), curve[-1].replicates(studied, "train", "exact"))
        above: 0
        format: .3%
    text:
      - fisher_errs_more.evidence
      - fisher_errs_more.why if verdict == "partly" and exact_many < exact_few
  scale_is_free:
    tests:
      criterion:
        effect: abs(change(criterion, unit_criterion))
        at_most: 0
    text: [scale_is_free.evidence, scale_is_free.why]
