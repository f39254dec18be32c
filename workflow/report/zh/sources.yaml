# Where generated samples come from.
features: {one: 一维, many: "{d} 维"}
gaussian:
  one: 样本只有一类，服从 {features}正态分布。
  many: 样本分为 {count} 类，各服从 {features}正态分布。
mixtures:
  one: 样本只有一类，服从 {features}高斯混合分布 $p(bold(x)) = sum_k w_k N(bold(x); bold(mu)_k, Sigma_k)$。
  many: 样本分为 {count} 类，各服从由一个或多个分量组成的 {features}高斯混合分布 $p(bold(x) | omega_i) = sum_k w_k N(bold(x); bold(mu)_k, Sigma_k)$。
distributions:
  one: 样本只有一类，特征为 {features}，其分布见下表。
  many: 样本分为 {count} 类，特征为 {features}，各类的分布见下表。
  independent: 一元分布独立地产生每个特征。
  dirichlet: Dirichlet 分布的各分量之和为 1，故略去最后一个分量。
generated:
  one: 样本只有一类，维数为 {d}，由生成器 `{name}` 产生。
  many: 样本分为 {count} 类，维数为 {d}，由生成器 `{name}` 产生。
pulses: 接收信号为 $s = a f + n$，共 {count} 个样本。脉冲 $f$ 以概率 $P_0 = {p0}$ 取 0，否则取 1，幅度为 $a = {amplitude}$；噪声 $n$ 服从正态分布，均值 $mu = {noise_mean}$，标准差 $sigma = {noise_sd}$。
total:
  train: "{count} 个训练样本"
  test: "{count} 个测试样本"
  drawn: "{totals}的类别按概率 {priors} 随机抽取，因此各类的样本数随每次抽样而变。"
rng:
  numpy: 随机数由 NumPy 产生，种子为 {seed}。
  matlab: 随机数取自 MATLAB 的默认随机数流，种子为 {seed}。
  skips: 按配置跳过了开头的一段随机数。
first_parts: 共 {count} 行，此处列出前 {shown} 行。

captions:
  sizes: 各类的样本数。
  classes: 各类的样本数与真实参数。
  mixtures: 各类的混合分量。
  distributions: 各类的分布，名称与参数均按 `scipy.stats` 的写法。
columns:
  mean: 均值 $bold(mu)_i$
  cov: 协方差 $Sigma_i$
  expected_train: 训练样本（期望）
  expected_test: 测试样本（期望）
  weight: 权重 $w_k$
  part_mean: 均值 $bold(mu)_k$
  part_cov: 协方差 $Sigma_k$
  distribution: 分布
  parameters: 参数

# The keys of a sweep that move together.
file:
  origin: 样本取自 {files}。
  shipped: 样本取自 scikit-learn 自带的“{name}”数据集。
  split_first: 每类的前 {count} 个用于训练，其余用于测试。
  split_random: 每类随机抽取 {percent}% 用于测试，其余用于训练。
  train: 训练样本
  test: 测试样本
  count: “{name}”类 {count} 个
  equal: "{of} {total} 个（每类 {each} 个）"
  listed: "{of} {total} 个（{listed}）"
  total: "{of} {total} 个"
  classes:
    one: 样本只有一类，共有{sizes}。
    named: 样本分为{names}，共有{sizes}。
    many: 样本分为 {count} 类，有{sizes}。
