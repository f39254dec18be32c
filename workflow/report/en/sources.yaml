# Where generated samples come from.
features: {one: a single feature, many: "{d} features"}
gaussian:
  one: The samples come from one normally distributed class with {features}.
  many: The samples come from {count} normally distributed classes with {features}.
mixtures:
  one: >-
    The samples come from one class with {features}. Its density is a mixture of normal components,
    $p(bold(x)) = sum_k w_k N(bold(x); bold(mu)_k, Sigma_k)$.
  many: >-
    The samples come from {count} classes with {features}. Each class's density is a mixture of one
    or more normal components, $p(bold(x) | omega_i) = sum_k w_k N(bold(x); bold(mu)_k, Sigma_k)$.
distributions:
  one: The samples come from one class with {features}, whose distribution is given below.
  many: The samples come from {count} classes with {features}, whose distributions are given below.
  independent: A distribution of one variable gives each feature independently of the others.
  dirichlet: The shares of a Dirichlet distribution add up to 1, so the last is left out.
generated:
  one: The samples of one class come from the generator `{name}`, in dimension {d}.
  many: The samples of {count} classes come from the generator `{name}`, in dimension {d}.
pulses: >-
  The signal is $s = a f + n$, over {count} samples. The pulse $f$ is 0 with probability
  $P_0 = {p0}$ and otherwise 1, its amplitude is $a = {amplitude}$, and the noise $n$ is normal with
  mean $mu = {noise_mean}$ and standard deviation $sigma = {noise_sd}$.
total:
  train: the {count} training samples
  test: the {count} test samples
  drawn: >-
    The classes of {totals} are drawn at random, with the probabilities {priors}. So the classes'
    sizes vary from draw to draw.
rng:
  numpy: The random numbers are NumPy's, from the seed {seed}.
  matlab: The random numbers are those of MATLAB's default stream, from the seed {seed}.
  skips: Its first numbers are skipped, as the config sets out.
first_parts: The first {shown} of {count} rows are shown.

captions:
  sizes: The classes and their numbers of samples.
  classes: The classes, their numbers of samples and their true parameters.
  mixtures: The components of each class.
  distributions: The distribution of each class, under the names of `scipy.stats`.
columns:
  mean: Mean $bold(mu)_i$
  cov: Covariance $Sigma_i$
  expected_train: Training, expected
  expected_test: Test, expected
  weight: Weight $w_k$
  part_mean: Mean $bold(mu)_k$
  part_cov: Covariance $Sigma_k$
  distribution: Distribution
  parameters: Parameters

# The keys of a sweep that move together.
file:
  origin: The samples come from {files}.
  shipped: The samples are the data set “{name}”, which comes with scikit-learn.
  split_first: The first {count} of each class are for training, and the others for testing.
  split_random: Of each class, {percent}% are drawn at random for testing, and the others are for training.
  train: training samples
  test: test samples
  count: "{count} “{name}”"
  equal: "{total} {of} ({each} of each class)"
  listed: "{total} {of} ({listed})"
  total: "{total} {of}"
  classes:
    one: There are {sizes}, all of one class.
    named: The classes are {names}. There are {sizes}.
    many: There are {count} classes, with {sizes}.
