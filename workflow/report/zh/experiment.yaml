# The chapter that any experiment gets.
headings:
  setting: 数据与实验设置
  estimates: 参数估计
  steps: 特征处理
  methods: 分类器设计
  refusals: 拒绝判别
  roc: ROC 分析
  predictions: 给定样本的分类
  results: 实验结果
  answers: 参考答案
  densities: 概率密度估计

same_file: {opening: 该文件, within: 该文件}
feature: $x_{j}$ 表示 {name}
replicates: 实验独立重复 {count} 次，每次重新抽样。
repeated_splits: 把数据随机划分 {count} 次，每次划分算作一次重复。
categories: 对需要数值特征的方法，离散特征的每个取值化为一个取 0 或 1 的特征（只有两个取值时只用第二个）。
refused: 拒识
later_replicate: 抽样从第 {number} 次重复开始。
prior: "{p}（“{name}”类）"
priors:
  shares: 先验概率取各类在训练样本中所占的比例。
  given: 先验概率为 {listed}。
  weighted: 总错误率是各类错误率按先验概率的加权平均。
validation:
  once: 错误率用分层 {folds} 折交叉验证估计（种子为 {seed}）。
  repeated: 错误率用分层 {folds} 折交叉验证估计，重复 {repeats} 次（种子为 {seed}）。
  loo: 错误率用留一法估计。
  bootstrap: 错误率用自助法估计，在每一类内部重抽样，共 {samples} 次（种子为 {seed}）。
standardize: 对于受特征尺度影响的方法，特征在每个训练集内部作标准化；方程仍按原始单位给出。
loss:
  none: 各种错误的损失相同。
  given: 损失矩阵的行对应真实类别，列对应决策，顺序均为 {classes}：
scatter: 总的类内离散度矩阵和类间离散度矩阵分别为
bounds: 贝叶斯错误率为 {bayes_error}，其 Bhattacharyya 上界为 {bhattacharyya}，Chernoff 上界为 {chernoff}（$s = {s:.3f}$）。训练样本按先验概率的比例无限增多时，最近邻法的错误率为 {nearest_neighbour_limit}。
failed: "*共有 {count} 次训练失败。*各分类器的数值只统计其训练成功的情形。"
failed_once: "*共有 {count} 次训练失败。*依赖于这些训练的数值空缺，其余数值照常给出。"
plain_error: 错误率
weighted_error: 先验加权错误率

here: 表中 {place}。
averaged: 各数值为多次重复的平均。
first_classes: 共 {count} 类，此处列出前 {shown} 类。
first_features: 此处列出前 {count} 个特征。
sweep:
  undrawn: 只为前 {shown} 组绘图。
  axis: "{key} 分别取 {values}。"
  range: "{key} 从 {first} 变化到 {last}，共取 {count} 个值。"
  some: 共 {count} 种参数取值，表中列出 {shown} 种，全部结果见 `{file}`。
  series: 实验分 {count} 组改变参数。
  set: "{key} 取 {values}。"
  zipped: "{keys} 同步变化。"
  crossed: 各种组合都作实验。
  seeds: 实验分别用 {count} 个随机种子进行。

splits: {train: 训练集, test: 测试集, cv: 交叉验证, loo: 留一法, b632: .632 自助法, b632plus: .632+ 自助法}
on: {train: 在训练集上, test: 在测试集上, cv: 在交叉验证中, loo: 在留一法中, b632plus: 在 .632+ 自助法中}
series: {noise: "噪声\_$n$", pulses: "脉冲\_$f$", signal: "信号\_$s$"}

finding:
  interval: （95% 置信区间 {low} 至 {high}）
  one_class: 样本只有一类，本实验估计其概率密度。
  only: "{names}{on}的{kind}为 {error}{limits}。"
  best: "{names}{on}的{kind}最低，为 {error}{limits}。"
  tied: "{names}{on}的{kind}并列最低，为 {error}{limits}。"
  accuracy: 相应的正确率为 {accuracy}。
  share: "{name}{on}错分了 {share} 的样本，正确率为 {accuracy}。"
  clear: 相对 {names} 的优势不大可能出于偶然（配对检验，$p$ {p}）。
  close: 根据配对检验，相对 {names} 的优势可能出于偶然。
  copies: 数据中有许多重复的样本。把相同的样本放在同一折时，{name} 的错误率为 {grouped_error}，而不是 {error}。
  incomplete: "{names} 有训练失败的情形。"
  best_of_many: 最低值是从 {count} 个结果中挑出的，因此略偏乐观。
  flattered: 训练集上的错误率往往偏于乐观。
  risk: "{names} 的风险最小，为 {risk:.3g}{limits}。"
  only_risk: 风险为 {risk:.3g}{limits}。
  bayes: 贝叶斯错误率为 {error}。
  bayes_simulated: 模拟得到的贝叶斯错误率为 {error}。
  estimates: 本实验估计 {classes} 类样本的均值和协方差。
  failed: 在这 {classes} 类样本上，所有分类器都未能训练成功。
  sweep: "{on}，{kind}最低为 {low}（{best}），最高为 {high}（{worst}）。"
  sweep_risk: 风险最小为 {risk:.3g}（{case}）。
  case:
    both: "{name}，{place}"
    alone: "{place}"
    named: "{name}"
  level: "{on}，各种情形的{kind}都是 {low}。"
  components:
    1: 第一主成分的方差贡献率为 {share:.1%}。
    2: 前两个主成分的累计方差贡献率为 {share:.1%}。
  accuracies: "{on}的正确率在 {low} 到 {high} 之间。"
  seeds: 在不同的随机种子下，{on}的{kind}在 {low} 到 {high} 之间。

captions:
  components: 训练样本各主成分的方差及其贡献率。
  estimates:
    cov: 参数的最大似然估计。
    cov_unbiased: 参数的无偏估计（协方差除以 $N - 1$）。
    used: 决策规则所用的各类参数估计值。
  spreads:
    cov: 各类的样本均值，括号内为标准差（除以 $N$）。
    cov_unbiased: 各类的样本均值，括号内为标准差。
    used: 各类的样本均值，括号内为决策规则所用的标准差。
  misses: 各估计值与真实参数之差的欧氏范数。
  frequencies: 各类训练样本中，离散特征每个取值出现的次数。
  distances: 按最大似然估计的正态密度算出的类间距离。马氏距离使用两类的合并协方差；上界是只考虑这两类时贝叶斯错误率的上界。
  point_distances: 给定样本到各类均值的距离。有协方差矩阵的分类器用它计算马氏距离，其余用欧氏距离。
  directions: 训练样本在前几个判别方向上的准则函数值 $J$，共保留 {count} 个方向。
  ranking: 在训练样本上排名最前的特征。
  metrics:
    positive: "{on}的灵敏度、特异度、查准率和 $F_1$。正类为“{name}”。"
    each: "{on}的灵敏度、特异度、查准率和 $F_1$，每一类对其余各类。"
    mean: "{on}的灵敏度、特异度、查准率和 $F_1$，取各类的平均。"
  refusals: 各分类器{on}的拒识率，以及其余样本的错误率。本章其他各处的错误率都按不拒识计算。
  times: 各分类器的训练用时，以及对末列所示数量的样本作分类的用时。
  error_estimators: 各种错误率估计与同一训练集所得规则的真实错误率的比较：多次重复的平均值、偏差（附标准误差）和均方根误差（RMSE）。
  density_errors: 各密度估计与真实密度之差的均方根，在另外抽取的 2,000 个样本上计算。
  signal: 均值与方差（除以 $N - 1$），附标准误差，并与真值对照。
  estimators: 各估计量在多次重复中的偏差与均方根误差（RMSE），以“{name}”类的第一个特征为例：均值 $m$，以及分别除以 $N$ 和 $N - 1$ 的方差。
  errors: 错误率及其 95% 置信区间。
  sweep: 各种参数取值下的错误率，“±”后为标准误差。
  risk: "{on}的风险（平均损失）。"
  confusion: "{on}的混淆矩阵及各类的错误率。"
  confusions: "{on}最常见的错分。"
  paired_errors: 分类器{on}的错误率之差，按每次重复配对计算，附标准误差。
  failures: 训练失败的原因，按次数从多到少排列。
  areas: "{on}的 ROC 曲线下面积（AUC）。"
  many_areas: 各分类器{on}的 ROC 曲线下面积（AUC），每一类对其余各类。各类的数值及置信区间见 `{file}`。
  mcnemar: 两个分类器{on}的错误率之差的 McNemar 配对检验，附标准误差。
  paired_risks: 两个分类器{on}的风险之差的配对检验，附标准误差。
  paired_areas:
    delong: 两个 AUC 之差的 DeLong 配对检验，附标准误差。
    dependent: 交叉验证中两个 AUC 之差的配对检验，附标准误差。检验已考虑各折之间的相关性。
    monte_carlo: AUC 之差，按每次重复配对计算，附标准误差。
  points: 各分类器{on}的 ROC 曲线的两个工作点：最小风险点，以及虚警率不超过 {rate} 时检测率最高的 Neyman-Pearson（NP）点。$P_F$ 为虚警率，$P_D$ 为检测率。
  cut: $c$ 为分类器得分的阈值（贝叶斯决策的得分是后验概率比的对数）。
  predictions: 给定样本的分类结果；方法能给出后验概率时一并列出。
legend:
  exact: “精确值”是用解析方法求得的该规则的真实错误率。
  exact_mean: “精确值”是用解析方法求得的真实错误率在多次重复中的平均。
  simulated: “模拟值”是用大量独立样本估计的真实错误率。
  bayes: “贝叶斯”是任何规则所能达到的最低错误率。
  bayes_simulated: 此处的贝叶斯错误率没有精确值，由模拟得到。
  sd_replicates: 错误率为多次重复的平均，标准差反映各次之间的波动。
  sd_repeats: 标准差反映各次交叉验证之间的波动。
  dependent: 交叉验证的置信区间已考虑各折之间的相关性。
  repeated_splits: 各次划分使用同一批样本，置信区间和检验已考虑这种相关性。
  bootstrap: 单个训练集上的自助法估计不给出置信区间。
  accuracy: 正确率是{on}被正确分类的样本所占的比例。
  dependent_test: 检验已考虑各折之间的相关性。
  within_folds: AUC 在每一折内分别计算，再取平均。
  own_folds: 单个样本无法计算 AUC，因此这里用分层交叉验证代替留一法。
  all_folds: 各比率由同一阈值在全部各折、各次重复上统计得到。
  grouped: “重复样本同折”是把相同的样本放在同一折时的错误率。
  mean_counts: 样本数为多次重复的平均。
  positive: 正类为“{name}”。
  rest: 每一类对其余各类。
  delong: 标准误差按 DeLong 方法计算。
  monte_carlo: 各数值为多次重复的平均，附标准误差和置信区间。
  clear: "{count} 项比较中有 {clear} 项 $p < {level}$（未作多重比较校正）。"
  clearest: 此处列出最显著的几项，全部结果见 `{file}`。
  first_rows: 此处只列出前几行，全部结果见 `{file}`。
  weighted: 总错误率按先验概率加权。

columns:
  component: 主成分
  variance_share: 方差贡献率
  total_share: 累计贡献率
  class: 类别
  prior: 先验概率
  train: 训练样本
  test: 测试样本
  count: 样本数
  mean: 均值
  series: 序列
  signal_mean: 均值
  signal_mean_exact: 均值真值
  signal_var: 方差
  signal_var_exact: 方差真值
  mean_bias: $m$ 的偏差
  mean_rmse: $m$ 的 RMSE
  cov_bias: 偏差（$N$）
  cov_rmse: RMSE（$N$）
  cov_unbiased_bias: 偏差（$N - 1$）
  cov_unbiased_rmse: RMSE（$N - 1$）
  feature: 特征
  classifier: 分类器
  split: 样本
  error: 错误率
  weighted_error: 先验加权错误率
  accuracy: 正确率
  grouped_error: 重复样本同折
  train_error: 训练集错误率
  test_error: 测试集错误率
  cv_error: 交叉验证
  loo_error: 留一法
  b632_error: ".632"
  b632plus_error: ".632+"
  interval: 95% 置信区间
  sd: 标准差
  se: 标准误差
  exact: 精确值
  simulated: 模拟值
  bayes: 贝叶斯
  bayes_simulated: 贝叶斯（模拟）
  risk: 风险
  exact_risk: 精确风险
  bayes_simulated_risk: 贝叶斯风险（模拟）
  bayes_risk: 贝叶斯风险
  true_class: 真实类别
  decision: 决策
  auc: AUC
  mean_auc: 平均 AUC
  lowest: 最低（类别）
  highest: 最高（类别）
  pair: 分类器
  difference: 差值
  z: $z$
  p: $p$
  least_risk_fpr: 最小风险 $P_F$
  least_risk_tpr: $P_D$
  least_risk_cut: $c$
  neyman_pearson_fpr: NP $P_F$
  neyman_pearson_tpr: $P_D$
  neyman_pearson_cut: $c$
  sample: 样本
  share: 所占重复比例
  posterior: 后验概率
  failed: 失败次数
  cause: 原因
  classes: 类别对
  euclidean: 欧氏距离
  mahalanobis: 马氏距离
  bhattacharyya_distance: Bhattacharyya 距离
  divergence: 散度
  bhattacharyya: Bhattacharyya 上界
  chernoff: Chernoff 上界
  value: 取值
  direction: 方向
  rank: 名次
  score: 得分
  step: 步数
  wrong: 错分样本数
  term: 项
  coefficient: 系数
  chosen: 选定
  mixture_component: 分量
  weight: 权重
  posterior_mean: 后验均值 $bold(mu)_n$
  posterior_cov: 后验协方差 $Sigma_n$
  sensitivity: 灵敏度
  specificity: 特异度
  precision: 查准率
  f1: $F_1$
  least_posterior: 阈值
  rejected: 拒识率
  decided_error: 其余样本的错误率
  forced_error: 不拒识时的错误率
  train_time: 训练用时（毫秒）
  classify_time: 分类用时（毫秒）
  estimator: 估计方法
  mean_estimate: 平均值
  true_error: 真实错误率
  bias: 偏差
  rmse: RMSE
  mean_miss: 均值
  cov_miss: 协方差（$N$）
  cov_unbiased_miss: 协方差（$N - 1$）
  component_variance: 方差
  variance:
    plain: 方差
    of: 方差（{name}）
  covariance:
    plain: 协方差矩阵
    of: 协方差矩阵（{name}）
  decided: 判为 {name}
features:
  one: 每个样本只有一个特征。
  many: 每个样本有 {count} 个特征，记为 $x_1$ 至 $x_{count}$。
  single: 所用的特征只有 {names}。
  named: 所用的特征为 {names}。
  symbols: 公式中 {named}。
  image: 每个样本是一幅 {height} × {width} 像素的图像，各像素的值构成 {count} 维特征向量。
  two: 每个样本有两个特征，记为 $x_1$ 和 $x_2$。
scatter_at: 取 {place}，总的类内离散度矩阵和类间离散度矩阵分别为
