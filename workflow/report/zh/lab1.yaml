# The words of prlab/chapters/lab1.py.
title: 随机样本的产生及其统计量
summary:
  plain: 每类取 {n} 个样本，估计了均值、协方差和离散度矩阵。
  study: $N$ 由 {n_few} 增至 {n_many} 时，样本均值的均方根误差降为原来的 1/{gain:.1f}，按 $1 slash sqrt(N)$ 规律应为 1/{expected_gain:.1f}。
aim: 掌握正态分布随机样本的产生方法，计算设计分类器所需的各种统计量，并观察它们随样本数增加而接近真实参数的过程。
theory:
  density: 均值向量为 $bold(mu)_i$、协方差矩阵为 $Sigma_i$ 的 $d$ 维正态类 $omega_i$，其概率密度为
  drawing: 作分解 $Sigma_i = L L^top$，令 $bold(x) = bold(mu)_i + L bold(z)$，其中 $bold(z)$ 的各分量是相互独立的标准正态随机数，即得该类的一个样本。
  mean: 由 $N$ 个样本可求得*类均值向量*和*类内离散度矩阵*：
  covariance: "*类协方差矩阵*有三种估计。模拟实验中真实均值已知，可以像原报告那样以它为中心："
  divisors: 对实际数据则只能用 $bold(m)_i$。此时 $S_i slash N$ 是最大似然估计，其期望只有真值的 $(N - 1) slash N$；$S_i slash (N - 1)$ 则是无偏估计。
  scatter: 最后，*总的类内离散度矩阵*反映各类自身的分散程度，*类间离散度矩阵*反映各类相距的远近：
task: 每类产生 $N$ = {n} 个样本并绘图，列表给出类均值向量、协方差矩阵的三种估计，以及离散度矩阵 $S_i$、$S_w$ 和 $S_b$。
results:
  samples: 样本的分布见{figure_samples}。
  means: "{table_means} 给出了各类的均值向量和类内离散度矩阵。$N$ = {n} 时，{first} 的样本均值与真实均值的距离为 {misses:.3f}。"
  covariances: "{table_covariances} 中协方差的三种估计只相差 $1 slash N$ 量级的项，因此只有样本很少时才需要区分。"
  scatter: 离散度矩阵是求和而非平均，所以 $S_i$ 和 $S_w$ 与 $N$ 成比例地增大；$S_b$ 只由均值构成，逐渐稳定于真值（{table_scatter}）。
headings:
  study: 估计精度与样本数的关系
study:
  unlike: 重复实验所用的类分布、先验概率或损失与本实验不同。
  design: 单次抽样带有偶然性。为此在 $N = {n_few}$ 到 {n_many} 之间取若干个样本数，各重复抽样 {runs} 次。
  shown: "{figure_estimation} 给出了各估计量的均方根误差（RMSE）。"
  bias: 重复实验还能测出除以 $N$ 带来的偏差：{label} 第一个特征的真实方差为 {true}，$N = {n}$ 时 $S_i slash N$ 的平均值为 {biased:.3f}，而 $S_i slash (N - 1)$ 的平均值为 {unbiased:.3f} ± {se:.3f}。
closing: 样本均值和无偏协方差在真实参数附近波动，并随 $N$ 增大而趋近真值。由此得到的均值和离散度矩阵，正是设计 Fisher 分类器所需的全部信息。
tables:
  means: 类均值向量与类内离散度矩阵。
  covariances: 类协方差矩阵的三种估计。
  scatter: 总的类内离散度矩阵与类间离散度矩阵。
columns:
  case: 情形
  label: 类别
  mean: 均值 $bold(m)_i$
  true_mean: 真实均值 $bold(mu)_i$
  scatter: 类内离散度 $S_i$
  known: $C_i$（以真实均值为中心）
  likeliest: $S_i slash N$
  unbiased: $S_i slash (N - 1)$
  within: 总的类内离散度 $S_w$
  between: 类间离散度 $S_b$
  true_between: 真实均值的 $S_b$

estimates_improve:
  claim: 样本数 N 越大，估计越准确。
  tests:
    rmse: N 从最小增至最大时，样本均值 RMSE 的降幅
  evidence: "{label} 均值第一个分量的 RMSE 在 $N = {n_few}$ 时为 {rmse_few:.3g}，在 $N = {n_many}$ 时为 {rmse_many:.3g}，两者之比为 {gain:.1f}，按 $1 slash sqrt(N)$ 规律应为 {expected_gain:.1f}：精度每提高一位，需要一百倍的样本。"
spread_shrinks:
  claim: 样本数 N 越大，观测值越集中。
  tests:
    variance: N 从最小增至最大时，样本方差的相对降幅
  evidence: 无偏样本方差的平均值在 $N = {n_few}$ 时为 {var_few:.3f} ± {se:.3f}，在 $N = {n_many}$ 时为 {var_many:.3f}，真值为 {true}。
  why: 观测值的分散程度由分布本身决定；随样本增多而变得集中的是**估计量**。
