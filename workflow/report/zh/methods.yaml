# The methods. One that has no `text` here is described by its docstring.
# METHOD.OPTION.VALUE or METHOD.OPTION.any is the sentence on an option; "" says nothing.
fisher:
  text: Fisher 线性判别把样本投影到这样一个方向上：相对于类内离散度，各类均值分得最开。两类时以两个投影均值的中点为阈值；多类时在这些方向张成的子空间中取最近的类均值。两类时有
bayes:
  text: 正态分布下的贝叶斯分类器用各类的训练样本估计正态密度，再乘以该类的先验概率 $P_i$。后验概率最大的类，其判别函数值最大：
  covariance:
    full: 各类有各自的协方差矩阵，因此决策面是二次曲面。
    shared: 各类共用一个协方差矩阵，因此决策面是超平面。
    diagonal: 各类的协方差矩阵取对角阵，即朴素贝叶斯。
    spherical: 每一类的所有特征共用一个方差。
  unbiased:
    false: 参数采用最大似然估计。
    true: 协方差采用无偏估计。
  shrinkage:
    0.0: ""
    any: 协方差以系数 {value} 向数量矩阵收缩。
optimal:
  text: 使用真实参数的贝叶斯决策不需要训练样本。任何决策规则的风险都不会比它更低，因此它是衡量其他规则的基准：
nearest_mean:
  text: 最小距离分类器用代表点 $bold(m)_(i j)$ 表示各类，把样本判为最近的代表点所属的类：
  prototypes:
    1: 每类只有一个代表点，即类均值。
    any: 每类有 {value} 个代表点，由 $k$ 均值聚类得到。
knn:
  text: 由欧氏距离最近的 $k$ 个训练样本投票，其中 $k_i$ 个属于 $omega_i$ 类。与第 $k$ 个近邻等距的样本都参加投票；票数相同时，判为拥有最近样本的那一类。得票比例即后验概率的估计：
  k:
    any: 这里 $k$ = {value}。
  vote:
    weighted: 每一票的权重为所属类的先验概率除以该类的训练样本数。
    plain: 每一票的权重相同，与先验概率无关。
parzen:
  text: Parzen 窗法在每个训练样本处放置宽度为 $h$ 的高斯窗，以此估计类条件概率密度，再作贝叶斯决策：
  width:
    any: 这里 $h$ = {value}。
threshold:
  text: 固定阈值规则在某一特征超过阈值时判为正类。
  at:
    any: 阈值为 {value}。
  feature:
    any: 所用特征为 {value}。
standardize:
  text: 把每个特征的方差化为 1。
  centre: {true: "", false: 不作中心化。}
pca:
  text: 主成分分析把中心化后的样本投影到训练样本方差最大的几个方向上。
  components: {none: "", any: "保留 {value} 个主成分。"}
  variance: {none: "", any: "保留累计方差贡献率达到 {value:.1%} 所需的最少主成分。"}

steps:
  shared: 特征依次经过以下步骤。各步骤只用训练样本拟合，交叉验证时在每一折内重新拟合；方程仍按原始特征给出。
  own: 该分类器另有自己的预处理步骤，同样只用训练样本拟合：
  none: 该分类器直接使用原始特征，不经过预处理。
  item: "{name}：{text}"
external: 该方法由类 `{name}` 实现。
as_before: 方法同 {name}。
option: 选项 `{name}` 取 `{value}`。
swept: 参数扫描改变 `{name}` 的取值。
tuned: 每个训练集按留一法错误率最低的原则，从 {values} 中选取 `{name}`。
chosen: 每个训练集按 5 折交叉验证错误率最低的原则，从 {values} 中选取 `{name}`。
chose:
  k: 由训练样本选得 $k = {value}$。
  width: 由训练样本选得 $h = {value}$。
  other: 由训练样本选得 `{name}` = {value}。
ignores:
  experiments: 其决策与实验设定的先验概率和损失无关。
  priors_loss: 该方法不考虑先验概率和损失。
  priors: 该方法不考虑先验概率。
  loss: 该方法不考虑损失。
least_risk: 决策时取条件风险最小的类。

at: 以 {place} 为例。
two: 当 $g > 0$ 时判为“{first}”类，否则判为“{second}”类：
flat: "{name} 的判别函数 $g_i (bold(x)) = bold(w)_i^top bold(x) + w_(i 0)$，函数值最大的类可能性最大。"
curved: "{name} 的判别函数 $g_i (bold(x)) = bold(x)^top A_i bold(x) + bold(w)_i^top bold(x) + w_(i 0)$，函数值最大的类可能性最大。"
weights: 训练所得的权向量 $bold(w)$。
in_full: 全部系数见 `{file}`。
left_out: 以下特征为常数或与其他特征重复，未被采用：{names}。
boundary:
  projected: 投影值 $bold(w)^top bold(x)$ 的阈值为 {value}。
  points: 分界点为 $x$ = {points}。
  none: 该规则处处给出相同的决策。
found:
  criterion: 准则函数值为 $J = {value}$。
  prototypes: 各类的代表点依次为 ${value}$ 的各行。
  other: 训练得到 ${name} = {value}$。
