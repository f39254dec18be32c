# The words of prlab/chapters/lab2.py.
title: Fisher 线性分类器
summary:
  measured: $N$ = {n} 时，Fisher 分类器在训练样本上的错误率为 {error:.2%}。
  exact: 其真实错误率为 {exact:.3%}，贝叶斯错误率为 {bayes:.3%}。
aim: 用 Fisher 准则设计线性分类器，理解“先投影到直线上，再与阈值比较”的决策过程，并与任何规则所能达到的最好结果相比较。
theory:
  criterion: 投影 $y = bold(w)^top bold(x)$ 把每个样本变成一个数。好的投影应使两类的投影均值 $tilde(m)_i$ 相距尽量远，而投影后的类内离散度 $tilde(s)_i^2$ 尽量小。记类均值向量为 $bold(m)_i$，总的类内离散度矩阵为 $S_w$，类间离散度矩阵为 $S_b$，则 Fisher 准则函数为
  direction: 它取极大值时 $S_b bold(w) = J S_w bold(w)$。由于 $S_b bold(w)$ 总是沿 $bold(m)_1 - bold(m)_2$ 的方向，最佳投影方向以及取在两类均值中点的阈值权为
  decision: 当 $bold(w)^top bold(x) + w_0 > 0$ 时判为 $omega_1$，否则判为 $omega_2$。
  exact: 正态分布投影后仍是正态分布，所以不用测试样本就能求出该规则的真实错误率。记标准正态分布函数为 $Phi$，则
  bayes: 总错误率为 $P_1 e_1 + P_2 e_2$。*最小错误率贝叶斯决策*取 $P_i thin p(bold(x) | omega_i)$ 较大的类，其错误率是一切决策规则所能达到的下限：
task: 每类取 $N$ = {n} 个训练样本，求 $bold(w)$、$J$ 和 $w_0$；画出样本、投影直线、各样本的投影点和阈值点；给出训练样本上各类的错误率和平均错误率，并与贝叶斯错误率比较。
results:
  rule: 训练得到的分类器见{table_rule}。
  projection: "{figure_projection} 的两个坐标轴比例相同，可以看出样本垂直地投影到直线上。"
  projected: 两类沿 $bold(w)$ 方向的重叠程度见{figure_projected}。
  errors: 错误率见{table_errors}。
  fitted: 表中的 {fitted} 是用同一批样本估计正态分布参数后得到的贝叶斯分类器。
  trained: $N$ = {n} 时，Fisher 分类器在 {count} 个训练样本中错分 {wrong} 个，其真实错误率为 {exact:.3%}。
  flattered: 训练错误率偏于乐观，用设计分类器的样本来检验它时通常如此。
  unlucky: 训练错误率反而更高，这是本次抽样的偶然结果。
  bayes: 贝叶斯决策对 {first} 的错误率为 {bayes_first:.3%}，对 {second} 为 {bayes_second:.3%}，总错误率为 {bayes:.3%}，其 Bhattacharyya 上界为 {bound:.3%}。
  boundaries: "{figure_boundaries} 把各决策面与贝叶斯决策面画在一起。"
  curved: 两类的协方差矩阵不同，所以贝叶斯决策面是二次的。
  straight: 两类的协方差矩阵相同，所以贝叶斯决策面也是线性的。
  limit: 样本无限多时，Fisher 分类器的错误率为 {limit:.3%}。
  below_limit: 协方差不等时中点并非最佳阈值，所以单次抽样可能像本例一样低于这一极限。
  nearest: 若去掉 $S_w^(-1)$，即按最近的类均值分类，则极限为 {limit:.3%}。
mistakes:
  direction: "*原报告的两处错误。*其一，它把 $-(bold(m)_1 + bold(m)_2) slash 2$ 当作最佳投影方向，并把阈值取在该点。这个向量只是两类均值的中点反号，与方向无关。"
  here: 本实验中它等于 ${opposite:.4f}$，而 $bold(w) = {w}$。
  bayes: 其二，它的“贝叶斯错误率”只是把 Fisher 分类器的训练错误率又算了一遍。贝叶斯错误率由分布决定，与样本无关。
headings:
  study: 训练错误率与真实错误率
study:
  unlike: 重复实验所用的类分布、先验概率或损失与本实验不同。
  design: 为了排除随机波动、看清趋势，对每个样本数重复训练 {runs} 次，并算出每个分类器的真实错误率（{table_learning}）。
  shown: 学习曲线见{figure_sweep}。
closing: Fisher 准则不需要假设概率密度，只用类均值和离散度矩阵就能得到线性分类器。样本少时，训练错误率不能可靠地反映真实错误率。
tables:
  rule: 最佳投影方向、准则函数值、阈值权和两类均值的中点。
  errors: 训练样本上各类的错误率和平均错误率，以及用解析方法求得的真实错误率和贝叶斯错误率。
  learning: Fisher 分类器在多次重复中的平均错误率，附标准误差。
columns:
  case: 情形
  direction: 投影方向 $bold(w)$
  unit: $bold(w) slash norm(bold(w))$
  criterion: 准则函数 $J$
  bias: $w_0$
  midpoint: 中点
  classifier: 分类器
  first: "{first}"
  second: "{second}"
  mean: 平均
  n: $N$
  train: 训练错误率
  test: 测试错误率
  cv: 交叉验证
  exact: 真实错误率
  bayes: 贝叶斯错误率

fisher_errs_more:
  claim: 样本数 N 越大，Fisher 分类器的错误率越高。
  tests:
    training: N 从最小增至最大时，训练错误率的增量
    exact: N 从最小增至最大时，真实错误率的增量
  evidence: 从 $N = {n_few}$ 到 {n_many}，平均训练错误率由 {train_few:.3%} 变为 {train_many:.3%}，平均真实错误率由 {exact_few:.3%} 变为 {exact_many:.3%}。
  why: 这一结论只对训练样本成立。样本少时分类器过分迁就这些样本；样本增多后分类器其实更好，只是训练错误率不再虚低。
scale_is_free:
  claim: w 的比例因子不影响分类结果。
  tests:
    criterion: 把 w 化为单位向量后 J 的变化
  evidence: $bold(w)$ 的准则函数值为 {criterion:.6g}，单位向量 ${scale} thin bold(w)$ 的准则函数值为 {unit_criterion:.6g}。
  why: 正的比例因子在 $J$ 中被约去，而 $w_0$ 也随之同比例变化，所以任何决策都不改变。
