# The words of prlab/chapters/lab1.py.
title: Samples and their statistics
summary:
  plain: Means, covariances and scatter matrices are estimated from {n} samples per class.
  study: >-
    From $N = {n_few}$ to {n_many} the typical error of a sample mean falls by a factor of
    {gain:.1f}, where the law $1 slash sqrt(N)$ predicts {expected_gain:.1f}.
aim: >-
  To draw random samples from normally distributed classes, to compute the statistics on which
  classifiers are built, and to see how closely they approach the true parameters as the number
  of samples grows.
theory:
  density: >-
    A class $omega_i$ with mean $bold(mu)_i$ and covariance matrix $Sigma_i$ has, in $d$ dimensions,
    the density
  drawing: >-
    To draw from it, factor $Sigma_i = L L^top$ and set $bold(x) = bold(mu)_i + L bold(z)$, where
    the entries of $bold(z)$ are independent standard normal numbers.
  mean: From $N$ such samples come the *class mean* and the *class scatter matrix*,
  covariance: >-
    The *class covariance* has three estimates. In a simulation the true mean is known, and the
    samples can be centred on it, as the original report does:
  divisors: >-
    With real data only $bold(m)_i$ is at hand. Then $S_i slash N$ is the maximum-likelihood
    estimate, which on average falls short by the factor $(N - 1) slash N$, and
    $S_i slash (N - 1)$ is unbiased.
  scatter: >-
    Finally the *within-class scatter* tells how widely the classes spread, and the *between-class
    scatter* how far apart they lie:
task: >-
  Draw $N$ = {n} samples of each class and plot them. Tabulate the class means, the three estimates
  of the covariance, and the scatter matrices $S_i$, $S_w$ and $S_b$.
results:
  samples: The samples are plotted in {figure_samples}.
  means: >-
    {table_means} gives their means and scatter matrices. For $N$ = {n}, the sample mean of {first}
    misses the true one by {misses:.3f}.
  covariances: >-
    The three estimates of the covariance in {table_covariances} differ by terms of the order
    $1 slash N$, so the choice matters for small samples only.
  scatter: >-
    Scatter matrices are sums, and $S_i$ and $S_w$ grow in proportion to $N$. $S_b$ is made of means
    alone, and settles at its true value ({table_scatter}).
headings:
  study: How the estimates improve
study:
  unlike: The study's classes, priors or losses are not those of this lab.
  design: >-
    A single draw may be lucky. A separate study therefore repeats the draw {runs} times at
    each of several sizes from $N = {n_few}$ to {n_many}.
  shown: "{figure_estimation} shows the root-mean-square error (RMSE) of the estimates."
  bias: >-
    The study also measures the bias of the divisor $N$: at $N = {n}$, the first feature of
    {label} has the true variance {true}, while $S_i slash N$ averages {biased:.3f} and
    $S_i slash (N - 1)$ averages {unbiased:.3f} ± {se:.3f}.
closing: >-
  The sample mean and the unbiased covariance vary about the true parameters, and close in on them
  as $N$ grows. Means and scatter matrices are all that Fisher's classifier needs.
tables:
  means: Class means and class scatter matrices.
  covariances: Three estimates of the class covariance.
  scatter: Within-class and between-class scatter matrices.
columns:
  case: Case
  label: Class
  mean: Mean $bold(m)_i$
  true_mean: True mean $bold(mu)_i$
  scatter: Scatter $S_i$
  known: $C_i$, about the true mean
  likeliest: $S_i slash N$
  unbiased: $S_i slash (N - 1)$
  within: Within classes, $S_w$
  between: Between classes, $S_b$
  true_between: $S_b$ of the true means

estimates_improve:
  claim: The estimates improve as N grows.
  tests:
    rmse: Fall in the RMSE of a sample mean, from the least N to the greatest
  evidence: >-
    The RMSE of the first entry of the mean of {label} is {rmse_few:.3g} at $N = {n_few}$ and
    {rmse_many:.3g} at $N = {n_many}$. Their ratio is {gain:.1f}, and the law $1 slash sqrt(N)$
    predicts {expected_gain:.1f}: one more correct digit takes a hundred times the samples.
spread_shrinks:
  claim: The spread of the observations shrinks as N grows.
  tests:
    variance: Relative fall in the sample variance, from the least N to the greatest
  evidence: >-
    The unbiased sample variance averages {var_few:.3f} ± {se:.3f} at $N = {n_few}$ and {var_many:.3f} at
    $N = {n_many}$, for a true value of {true}.
  why: >-
    The spread of the observations belongs to the distribution. What more samples narrow is the
    spread of the **estimates**.
