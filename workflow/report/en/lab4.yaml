# The words of prlab/chapters/lab4.py.
title: Detecting pulses in noise
summary:
  base: >-
    At the Bayes threshold $t = {t:.4f}$ the measured error is {error:.3%}, and theory gives
    {exact:.3%}.
  auc: The area under the ROC curve is {auc:.5f}.
aim: >-
  To detect pulses in Gaussian noise by the minimum-error Bayes decision, to draw the receiver
  operating characteristic (ROC), and to learn how noise, priors and amplitude act on the threshold
  and on the error.
theory:
  model: >-
    Each received sample is $s = a f + n$. The pulse $f$ is 0 with probability $P_0$ and 1 with
    probability $P_1 = 1 - P_0$, and the noise is $n tilde N(mu, sigma^2)$. So $s$ is normal about
    $mu$ without a pulse, and about $mu + a$ with one. The Bayes rule decides 1 where that is the
    likelier, which comes down to a threshold:
  errors: >-
    A *false alarm* reports a pulse that is not there, and a *miss* overlooks one that is. With the
    standard normal distribution function $Phi$, their rates and the mean error at any threshold are
  roc: >-
    Lowering $t$ trades misses for false alarms. The *ROC curve* traces the detection rate
    $P_D = 1 - P_M$ against $P_F$ as $t$ runs through all values. It depends on $a slash sigma$ alone,
    and the area under it is
task:
  statistics: For each of $n$, $f$ and $s$, give the mean and the variance, a trace and a histogram.
  threshold: Find the Bayes threshold, and measure the false-alarm rate, the miss rate and the mean error.
  roc: Draw the ROC curve.
  fixed: Measure the error at the fixed thresholds $t$ = {ts}.
  variations: Repeat the experiment with other parameters.
  analysis: Compare the measured errors with the theoretical error as a function of $t$.
headings:
  signal: The signal
  threshold: The Bayes threshold and the ROC
  analysis: Error analysis
  variations: Changing the parameters
results:
  signals: >-
    {figure_signals} shows the noise, the pulses and their sum. Noise and pulses are independent, so
    the signal has the mean $mu + a P_1$ and the variance $sigma^2 + a^2 P_0 P_1$.
  threshold: The Bayes threshold is $t = {t:.4f}$.
  lower: It lies below the midpoint {halfway}, because a pulse is likelier than none.
  higher: It lies above the midpoint {halfway}, because a pulse is less likely than none.
  rates: >-
    The false-alarm rate is {alarms:.3%}, the miss rate {misses:.3%}, and the mean error
    {error:.3%}, with a standard error of {se:.3%}.
  agrees: Theory gives {exact:.3%}, which lies within the measurement's 95% interval.
  outside: >-
    Theory gives {exact:.3%}, which lies outside the measurement's 95% interval, as it does in about
    one draw of twenty.
  roc: >-
    The ROC curve in {figure_roc} has the area {auc:.6f}; for $a slash sigma = {ratio}$, theory
    gives {exact:.6f}.
  corner: On linear axes the curve of so good a detector hugs the corner, and only stretched axes show its shape.
  analysis: >-
    In {figure_threshold_error}, $P_e$ is drawn as a function of the threshold. To the left of its
    minimum the false alarms cost more than the fewer misses save, and to the right it is the other
    way round.
  fixed: "{table_fixed} sets the errors measured at fixed thresholds beside the exact ones."
  luckier: >-
    On this draw a fixed threshold happens to measure a lower error than the Bayes threshold, which is
    the best on average, not on every sample.
variations:
  table: "{table_cases} gathers the cases, and names for each what sets it apart."
  mean: >-
    *The noise's mean* moves both classes alike, and the threshold moves with them: for $mu$ = {values}
    it lies at {thresholds:.4f}. The ROC curve stays as it is.
  see_mean: See {figure_mean}.
  sd: >-
    *The noise's standard deviation* sets how far the classes overlap. For $sigma$ = {values} the exact
    errors are {errors:.4%}.
  see_sd: See {figure_sd}.
  prior: >-
    *The prior* leaves the two densities, and so the ROC curve, unchanged. It picks the operating point
    on that curve: for $P_0$ = {values} the thresholds are {thresholds:.4f}.
  see_prior: See {figure_prior}.
  amplitude: >-
    *The amplitude* pulls the classes apart, which has the same effect on the error as less noise. For
    $a$ = {values} the exact errors are {errors:.4%}.
  see_amplitude: See {figure_amplitude}.
mistakes: >-
  *Mistakes in the original report.* It calls $sigma$ the variance, though it uses it as the standard
  deviation. It leaves $mu$ out of the threshold, which is harmless only for $mu = 0$. And it draws the
  ROC from the decisions 0 and 1, which give a single corner: a curve needs the samples $s$ themselves,
  cut at every threshold. It also puts the noise's sample variance in place of $sigma^2$, so its
  thresholds scatter a little about $t$.
closing: >-
  For pulses in Gaussian noise the Bayes decision is a single threshold. The ratio $a slash sigma$ fixes
  the ROC curve, and the priors choose the point on it.
tables:
  fixed: Rates measured at fixed thresholds, and the exact mean error. The measured one has its standard error.
  cases: The Bayes threshold and the rates measured at it, the exact mean error, and the area under the measured ROC curve.
columns:
  case: Case
  t: Threshold $t$
  false_alarms: False alarms
  misses: Misses
  error: Mean error
  exact: Exact
  auc: AUC

bayes_threshold_is_best:
  claim: The Bayes threshold has the least error.
  tests:
    excess: Exact error at the Bayes threshold less that at the best fixed threshold
  evidence: >-
    Its exact error is {exact:.4%}. The best of the fixed thresholds, $t = {t}$, has
    {fixed_exact:.4%}.
noise_mean_raises_error:
  claim: A larger noise mean raises the error.
  tests:
    rise: Rise in the exact error, from the least μ to the greatest
  evidence: For $mu$ = {values} the exact errors are {errors:.3%}.
  why: >-
    The mean only shifts the threshold. The original saw the error rise because its threshold stayed
    behind.
noise_raises_error:
  claim: More noise raises the error.
  tests:
    rise: Rise in the exact error, from the least σ to the greatest
  evidence: For $sigma$ = {values} the exact errors are {errors:.4%}.
priors_move_threshold:
  claim: Noise barely moves the threshold, while the priors do move it.
  tests:
    noise: Range of the threshold over σ
    priors: Range of the threshold over P₀
  why: >-
    Both act through the one term $(sigma^2 slash a) ln(P_0 slash P_1)$. The more unequal the priors,
    the more the noise moves the threshold; with equal priors it has no effect.
  evidence: Here the values of $sigma$ move it by {sd_shift:.3f}, and those of $P_0$ by {prior_shift:.3f}.
amplitude_helps:
  claim: A larger amplitude raises the threshold and lowers the error.
  tests:
    threshold: Rise in the threshold, from the least a to the greatest
    error: Fall in the exact error, from the least a to the greatest
  evidence: >-
    For $a$ = {values} the thresholds are {thresholds:.4f}, and the exact errors
    {errors:.4%}.
