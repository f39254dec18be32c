# The words of prlab/chapters/lab3.py.
title: 最近邻与 k 近邻分类器
summary:
  measured: $k$ = {ks} 时，测试错误率为 {errors:.1%}。
  study: 重复抽样 {runs} 次，平均错误率在 $k = {k}$ 时最低，为 {error:.2%}。
aim: 不对各类的分布作任何假设，直接根据最近的训练样本进行分类，并考察错误率随近邻数 $k$ 的变化。
theory:
  nearest: 记 $omega_i$ 类的第 $j$ 个训练样本为 $bold(x)_(i j)$。*最近邻法*把 $bold(x)$ 判为与它欧氏距离最小的样本所属的类：
  vote: "*$k$ 近邻法*由最近的 $k$ 个样本投票。若其中有 $k_i$ 个属于 $omega_i$，则 $k_i slash k$ 是后验概率 $P(omega_i | bold(x))$ 的估计，得票最多的类即为决策结果。"
  ties: 平局的处理与样本的顺序无关：与第 $k$ 个近邻等距的样本都参加投票；票数相同时，判为拥有最近样本的那一类。
  bound: 对于两类问题，Cover 和 Hart 证明了：样本无限多时，最近邻法的错误率 $P_oo$ 至多约为贝叶斯错误率 $P^*$ 的两倍，即
task: 每类产生 {n_train} 个训练样本和 {n_test} 个测试样本并绘图；取 $k$ = {ks} 对测试样本分类，给出平均错误率。
results:
  samples: 训练样本和测试样本见{figure_samples}。
  boundaries: 由训练样本确定的决策面见{figure_boundaries}。
  errors: $k$ = {ks} 时，{count} 个测试样本中错分的个数为 {wrongs}（{table_errors}）。
  chance: McNemar 配对检验给出 $p = {least_p:.2f}$，单凭这一个测试集无法分出优劣。
  simulated: 用同一训练集对大量独立样本分类，错误率为 {truths:.2%}。
  reversed: 这与它们在测试样本上的高低顺序恰好相反。
  limit: 训练样本无限多时，最近邻法的错误率为 {limit:.3%}，介于贝叶斯错误率 {bayes:.3%} 与 Cover-Hart 上界 {bound:.3%} 之间。
mistakes: "*原报告的两处错误。*其一，对 $omega_2$ 的测试样本，它把票数相同算作判对。分类器并不知道真实类别，处理平局时不能利用它，否则错误率会偏低。其二，它在原理部分取距离最大的类，而应当取距离最小的类。"
headings:
  study: 错误率与 $k$ 的关系
study:
  unlike: 重复实验所用的类分布、先验概率或损失与本实验不同。
  design: 另做重复实验 {runs} 次，每次重新抽取 {total} 个训练样本，用同一批样本比较各个 $k$ 值。
  shown: 平均错误率见{figure_sweep} 和{table_neighbours}。
  best: 在所试的取值中，$k = {k}$ 的错误率最低，为 {error:.3%}。
  valley: 近邻太少，决策容易受个别离群样本左右；近邻太多，参加投票的样本又离待分类的点太远。
  own: 计算训练错误率时，每个样本的最近邻就是它自己。
closing: 近邻法不需要对各类的分布建模，代价是必须保存全部训练样本，并选择合适的 $k$。
tables:
  errors: 测试样本上的错误率。模拟值是同一分类器在大量独立样本上的错误率，附标准误差。
  neighbours: 多次重复的平均错误率（附标准误差），以及单次抽样的测试错误率的标准差。
columns:
  case: 情形
  classifier: 分类器
  k: $k$
  wrong: 错分数
  error: 测试错误率
  interval: 95% 置信区间
  exact: 精确值
  simulated: 模拟值
  bayes: 贝叶斯错误率
  train: 训练错误率
  sd: 单次抽样的标准差

ten_beat_one:
  claim: 最近邻法的错误率高于 10 近邻法。
  tests:
    difference: 最近邻法与 10 近邻法的平均测试错误率之差
  evidence: 两者的平均错误率分别为 {one:.3%} 和 {ten:.3%}。
  luck: 这一差距小于各次抽样之间的波动，所以单次实验完全可能得到相反的结果。
size_matters_little:
  claim: 样本数 N 对最近邻法影响不大。
  tests:
    excess: 最近邻法的错误率高出其极限值的部分
  evidence: $N$ = {n} 时最近邻法的平均错误率为 {error:.2%}，样本无限多时为 {limit:.2%}。
  few: $N = {n}$ 时则为 {error:.2%}。
more_neighbours_cost_more:
  claim: k 近邻法的计算量大于最近邻法。
  remark: 只是略大。两者需要计算同样多的距离，这是主要的开销；$k$ 近邻法只是还要保留最小的 $k$ 个距离并计票。
error_keeps_falling:
  claim: k 越接近样本总数，错误率越低。
  tests:
    fall: 从较小 k 中的最优者到最大的 k，错误率的降幅
  evidence: 平均错误率在 $k = {best_k}$ 时最低，为 {best_error:.2%}。训练样本共 {total} 个，$k = {last_k}$ 时错误率为 {last_error:.2%}。
  why: 几乎所有样本都参加投票时，结果便与待分类的点在哪里关系不大了。理论上 $k$ 应随 $N$ 增大，但要慢到使 $k slash N -> 0$。
