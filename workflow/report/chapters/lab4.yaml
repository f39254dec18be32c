# Lab 4: detecting pulses in noise, and the ROC. The words are in LANGUAGE/lab4.yaml.
needs:
  - source_key(lab.base.source) == "pulses" and not lab.replicated
  - all(optimal in p.named("optimal") and p.source.amplitude > 0 for p in lab.points)
  - not any(p.settings.priors or p.settings.loss or p.settings.positive == "0" for p in lab.points)

values:
  base: lab.base
  optimal: base.named("optimal")[0]
  t: base.rule(optimal, "threshold")
  measured: base.error(optimal)
  error: measured.error
  se: measured.se
  exact: measured.bayes
  false_alarms: base.error(optimal, label="0").error
  misses: base.error(optimal, label="1").error
  p0: base.source.p0
  halfway: base.source.noise_mean + base.source.amplitude / 2
  auc: base.row("auc", classifier=optimal).auc
  exact_auc: base.theory("bayes_auc")
  separation: base.source.amplitude / base.source.noise_sd

  # The fixed thresholds, and the cases that change the signal.
  at: '"classifiers.threshold.at"'
  fixed: lab.along(at)
  ts: '[p.swept[at] for p in fixed]'
  fixed_exact: min(p.error("threshold").exact for p in fixed)
  fixed_t: min((p.error("threshold").exact, p.swept[at]) for p in fixed)[1]
  luckier: min(p.error("threshold").error for p in fixed) < error
  cases: '[p for p in lab.points if p.swept.get(at) == base.swept.get(at)]'

  # For each variation: its points, values, thresholds and exact errors.
  by_mean: several(lab.along("pulses.noise_mean"))
  means: '[p.source.noise_mean for p in by_mean]'
  mean_ts: '[p.rule(optimal, "threshold") for p in by_mean]'
  mean_errors: '[p.theory("bayes_error") for p in by_mean]'
  by_sd: several(lab.along("pulses.noise_sd"))
  sds: '[p.source.noise_sd for p in by_sd]'
  sd_ts: '[p.rule(optimal, "threshold") for p in by_sd]'
  sd_errors: '[p.theory("bayes_error") for p in by_sd]'
  by_prior: several(lab.along("pulses.p0"))
  priors: '[p.source.p0 for p in by_prior]'
  prior_ts: '[p.rule(optimal, "threshold") for p in by_prior]'
  prior_errors: '[p.theory("bayes_error") for p in by_prior]'
  by_amplitude: several(lab.along("pulses.amplitude"))
  amplitudes: '[p.source.amplitude for p in by_amplitude]'
  amplitude_ts: '[p.rule(optimal, "threshold") for p in by_amplitude]'
  amplitude_errors: '[p.theory("bayes_error") for p in by_amplitude]'
  sd_shift: max(sd_ts) - min(sd_ts)
  prior_shift: max(prior_ts) - min(prior_ts)

summary: [summary.base, summary.auc]

outline:
  - section: aim
  - text: aim
  - section: theory
  - text: theory.model
  - formula: >-
      P_1 thin p(s | 1) > P_0 thin p(s | 0) quad <==> quad
      s > t = mu + a / 2 + sigma^2 / a ln P_0 / (1 - P_0)
  - text: theory.errors
  - formula: >-
      P_F = 1 - Phi((t - mu) / sigma), wide P_M = Phi((t - mu - a) / sigma), wide
      P_e = P_0 P_F + P_1 P_M
  - text: theory.roc
  - formula: '"AUC" = Phi(a / (sigma sqrt(2)))'
  - section: task
  - part: source
  - bullets:
      - task.statistics
      - task.threshold
      - task.roc
      - task.fixed
      - task.variations if len(cases) > 1
      - task.analysis
  - section: results
  - subsection: signal
  - text: results.signals
  - figures: [signals]
  - part: signal
  - subsection: threshold
  - text:
      - results.threshold
      - results.lower if p0 < 0.5
      - results.higher if p0 > 0.5
      - results.rates
      - results.agrees if measured.low <= exact <= measured.high
      - results.outside if not measured.low <= exact <= measured.high
  - text:
      - results.roc
      - results.corner if exact_auc > 0.99
  - figures: [roc]
  - part: operating_points
  - part: predictions
  - subsection: analysis
  - text: [results.analysis, results.fixed, results.luckier if luckier]
  - figures: [threshold_error]
  - table: fixed
    rows: p in fixed
    columns:
      t: p.swept[at] | .2f
      false_alarms: p.error("threshold", label="0").error | .3%
      misses: p.error("threshold", label="1").error | .3%
      error: (p.error("threshold").error, p.error("threshold").se) | .3%
      exact: p.error("threshold").exact | .3%
  - subsection: variations
  - text: variations.table
  - table: cases
    if: len(cases) > 1
    rows: p in cases
    columns:
      case: p
      t: p.rule(optimal, "threshold") | .4f
      false_alarms: p.error(optimal, label="0").error | .4%
      misses: p.error(optimal, label="1").error | .4%
      error: p.error(optimal).error | .4%
      exact: p.theory("bayes_error") | .4%
      auc: p.row("auc", classifier=optimal).auc | .6f
  - text: [variations.mean, variations.see_mean]
  - text: [variations.sd, variations.see_sd]
  - text: [variations.prior, variations.see_prior]
  - text: [variations.amplitude, variations.see_amplitude]
  - note: mistakes
  - figures: [variation]
    over: pulses.noise_mean
    name: mean
  - figures: [variation]
    over: pulses.noise_sd
    name: sd
  - figures: [variation]
    over: pulses.p0
    name: prior
  - figures: [variation]
    over: pulses.amplitude
    name: amplitude
  - section: conclusions
  - text: closing
  - part: conclusions

conclusions:
  bayes_threshold_is_best:
    tests:
      excess:
        effect: change(fixed_exact, exact)
        at_most: 0
        format: .4%
    text: [bayes_threshold_is_best.evidence]
  noise_mean_raises_error:
    tests:
      rise:
        effect: change(mean_errors[0], mean_errors[-1])
        above: 0
        format: .3%
    text:
      - noise_mean_raises_error.evidence
      - noise_mean_raises_error.why if verdict == "refuted"
  noise_raises_error:
    tests:
      rise:
        effect: change(sd_errors[0], sd_errors[-1])
        above: 0
        format: .3%
    text: [noise_raises_error.evidence]
  priors_move_threshold:
    tests:
      noise: {effect: sd_shift, format: .4f}
      priors: {effect: prior_shift, format: .4f}
    text: [priors_move_threshold.why, priors_move_threshold.evidence]
  amplitude_helps:
    tests:
      threshold:
        effect: change(amplitude_ts[0], amplitude_ts[-1])
        above: 0
        format: .4f
      error:
        effect: change(amplitude_errors[-1], amplitude_errors[0])
        above: 0
        format: .3%
    text: [amplitude_helps.evidence]
