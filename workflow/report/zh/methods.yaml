# The methods. One that has no `text` here is described by its docstring.
# METHOD.OPTION.VALUE or METHOD.OPTION.any is the sentence on an option; "" says nothing.
# METHOD.CASE holds what differs for one class alone (`density`) or for `categories`.
fisher:
  text: Fisher 线性判别把样本投影到这样一个方向上：相对于类内离散度，两类的均值分得最开。阈值取两个投影均值的中点：
  many:
    text: Fisher 线性判别把样本投影到这样几个方向上：相对于类内离散度，各类的均值分得最开。样本被判为投影均值离它最近的那一类：
bayes:
  text: 正态分布下的贝叶斯分类器用各类的训练样本估计正态密度，再乘以该类的先验概率 $P_i$。后验概率最大的类，其判别函数值最大：
  covariance:
    full: 各类有各自的协方差矩阵，因此决策面是二次曲面。
    shared: 各类共用一个协方差矩阵，因此决策面是超平面。
    diagonal: 各类的协方差矩阵取对角阵，即朴素贝叶斯。
    spherical: 每一类的所有特征共用一个方差。
    shared_diagonal: 各类共用一个对角协方差矩阵，因此决策面是超平面。
    shared_spherical: 各类的所有特征共用一个方差，因此决策面是超平面。
  unbiased:
    false: 参数采用最大似然估计。
    true: 协方差采用无偏估计。
  shrinkage:
    0.0: ""
    any: 协方差以系数 {value} 向数量矩阵收缩。
  pooling:
    0.0: ""
    any: 按 Friedman 的正则化方法，各类协方差以系数 {value} 向公共协方差靠拢。
  prior_mean:
    none: ""
    any: 各类均值取正态先验，先验均值 $bold(mu)_0$ = {text}。
  prior_cov:
    none: ""
    any: 先验协方差 $Sigma_0$ = {text}。决策使用预测密度 $N(bold(mu)_n, hat(Sigma) + Sigma_n)$，其中 $bold(mu)_n$ 和 $Sigma_n$ 是均值的后验均值和后验协方差。
  smoothing: {any: ""}
  categories:
    text: 朴素贝叶斯假定各特征在每一类内相互独立。连续特征用正态密度描述；对有 $V_j$ 个取值的离散特征，以 $N_(i j v)$ 表示 $omega_i$ 类中取值为 $v$ 的训练样本数：
    covariance: {any: ""}
    unbiased: {false: ""}
    smoothing:
      0.0: 这里 $alpha = 0$，即直接使用频率。
      1.0: 这里 $alpha = 1$，即拉普拉斯修正。
      any: 这里 $alpha$ = {value}。
  density:
    text: 用正态密度拟合样本：
    covariance: {full: "", shared: ""}
  one_feature:
    covariance:
      full: 各类有各自的方差。
      diagonal: 各类有各自的方差。
      shared: 各类共用一个方差。
optimal:
  text: 使用真实参数的贝叶斯决策不需要训练样本。任何决策规则的风险都不会比它更低，因此它是衡量其他规则的基准：
  density:
    text: 这是产生样本的真实密度：
nearest_mean:
  text: 最小距离法用代表点 $bold(m)_(i j)$ 表示各类，把样本判为最近的代表点所属的类：
  prototypes:
    1: 每类只有一个代表点，即类均值。
    any: 每类有 {value} 个代表点，由 $k$ 均值聚类得到。
knn:
  text: $k$ 近邻法由距离最近的 $k$ 个训练样本投票，其中 $k_i$ 个属于 $omega_i$ 类。与第 $k$ 个近邻等距的样本都参加投票；票数相同时，判为拥有最近样本的那一类。得票比例即后验概率的估计：
  k:
    any: 这里 $k$ = {value}。
  vote:
    weighted: 每一票的权重为所属类的先验概率除以该类的训练样本数。
    plain: 每一票的权重相同，与先验概率无关。
  distance:
    euclidean: 采用欧氏距离。
    manhattan: 采用曼哈顿距离，即各特征之差的绝对值之和。
    chebyshev: 采用切比雪夫距离，即各特征之差的绝对值的最大值。
    cosine: 采用余弦距离，即 1 减去两个样本夹角的余弦。
  edit:
    0: ""
    any: 先作剪辑：去掉被其 {value} 个近邻错分的训练样本（Wilson 法）。
  condense:
    false: ""
    true: 对训练样本作压缩：只保留足以使最近邻法正确分类其余样本的那一部分（Hart 法）。
  density:
    text: 以 $bold(x)$ 为中心作球，使它恰好包含 $N$ 个样本中的 $k$ 个，由球的体积 $V_k$ 估计密度：
    vote: {any: ""}
  nearest:
    text: $k$ 近邻法取 $k = 1$，即把样本判为离它最近的训练样本 $bold(x)_(i j)$ 所属的类：
    k:
      any: ""
    vote:
      any: ""
  no_priors:
    vote:
      any: ""
parzen:
  text: Parzen 窗法在每个训练样本处放置宽度为 $h$ 的窗函数 $phi$，以此估计类条件概率密度，再作贝叶斯决策：
  width:
    any: 窗宽为 {value}。
  window:
    gaussian: 窗函数取标准正态密度（高斯窗）。
    box: 窗函数取方窗：在以原点为中心的单位立方体内为 1，其外为 0。
  narrowing:
    false: ""
    true: 样本数为 $N$ 时，$h$ 取该窗宽除以 $sqrt(N)$。
  density:
    text: Parzen 窗法在每个样本处放置宽度为 $h$ 的窗函数 $phi$，以此估计概率密度：
mixture:
  text: 各类的密度取 $M_i$ 个正态分量的混合，用 EM 算法估计参数，再作贝叶斯决策：
  components:
    none: 分量数在 1 至 5 之间，按贝叶斯信息准则（BIC）最小的原则选取。
    any: 分量数为 {value}。
    list: 分量数从 {value} 中按贝叶斯信息准则（BIC）最小的原则选取。
  covariance:
    full: 各分量有各自的协方差矩阵。
    shared: 同一类的各分量共用一个协方差矩阵。
    diagonal: 各分量的协方差矩阵取对角阵。
    spherical: 每个分量的所有特征共用一个方差。
  restarts:
    1: EM 算法以 $k$ 均值聚类的结果为初值。
    any: EM 算法以 $k$ 均值聚类的结果为初值运行 {value} 次，取似然最大的一次。
  density:
    text: 密度取 $M$ 个正态分量的混合，用 EM 算法估计参数：
perceptron:
  text: 感知器把权向量和偏置合为增广权向量 $bold(a)$，把样本写成 $bold(y) = (bold(x), 1)$，第二类样本再取负号。算法不断修正 $bold(a)$，直到满足 $bold(a)^top bold(y) <= b$ 的错分样本集 $Y$ 为空：
  mode:
    single: 采用单样本修正：按类别顺序循环检查样本，每步加上下一个错分样本。
    batch: 采用批量修正：每步加上全部错分样本的平均。
    batch_sum: 采用批量修正：每步加上全部错分样本之和。
  rate: {any: "步长 $eta$ = {value}。"}
  margin: {any: "余量 $b$ = {value}。"}
  start: {none: 初始权向量为零。, any: "初始权向量 $bold(a)$ = {text}。"}
  max_steps: {any: "最多迭代 {value} 步。"}
  many:
    text: 感知器为每一类设一个增广权向量 $bold(a)_i$，把样本写成 $bold(y) = (bold(x), 1)$。若 $omega_i$ 类样本的判别函数值领先最强的另一类 $omega_j$ 不超过 $b$，它就属于错分样本集 $Y$，两类的权向量都要修正：
least_squares:
  text: 最小平方误差法用线性函数 $g$ 拟合目标值 $t_j$，第一类样本的目标值为 $+1$，第二类为 $-1$：
  penalty: {0.0: 这里 $lambda = 0$。, any: "岭惩罚系数 $lambda$ = {value}。"}
  many:
    text: 最小平方误差法用线性函数 $g_i$ 拟合目标值 $t_(i j)$，$omega_i$ 类样本的目标值为 1，其余为 0：
ho_kashyap:
  text: Ho-Kashyap 算法同时调整增广权向量 $bold(a)$ 和余量 $bold(b)$，使 $norm(Y bold(a) - bold(b))^2$ 减小；$bold(b)$ 的各分量从 1 开始，只增不减。$Y$ 的各行是增广样本 $(bold(x), 1)$，第二类样本取负号：
  rate: {any: "步长 $eta$ = {value}。"}
  max_steps: {any: "最多迭代 {value} 步。"}
mahalanobis:
  text: 最小马氏距离分类器把样本判为均值与它的马氏距离最小的那一类：
  covariance:
    full: 各类用各自的协方差矩阵计算距离。
    shared: 各类用同一个协方差矩阵计算距离。
  unbiased:
    false: 参数采用最大似然估计。
    true: 协方差采用无偏估计。
logistic:
  text: 逻辑回归假定各类的对数几率是特征的线性函数：
  penalty:
    0.0: 权向量采用最大似然估计。
    any: 权向量使对数似然减去 $lambda norm(bold(w))^2 slash 2$ 后最大，$lambda$ = {value}。
svm:
  text: 支持向量机在核函数 $K$ 所定义的空间中，以最大间隔分开 $y_j = plus.minus 1$ 两类，$alpha_j > 0$ 的样本即支持向量：
  kernel:
    linear: 采用线性核。
    rbf: 采用高斯核 $K = exp(-gamma norm(bold(x)_j - bold(x))^2)$。
    poly: 采用多项式核 $K = (gamma bold(x)_j^top bold(x) + 1)^({degree})$。
  C: {any: "惩罚系数 $C$ = {value}。"}
  gamma: {none: "", any: "这里 $gamma$ = {value}。"}
  degree: {any: ""}
  many:
    text: 支持向量机在核函数 $K$ 所定义的空间中，以最大间隔分开 $y_j = plus.minus 1$ 两类，$alpha_j > 0$ 的样本即支持向量。每两类训练一个支持向量机，再由它们投票：
tree:
  text: 决策树在每个结点 $t$ 上选取使不纯度 $i$ 下降最多的特征和问题，把样本一分为二；叶结点按其中各类训练样本的比例作决策：
  impurity:
    entropy: 不纯度取信息熵，$Delta i$ 即信息增益。
    gini: 不纯度取基尼指数。
  depth: {none: "", any: "深度不超过 {value}。"}
  leaf: {1: "", any: "每个叶结点至少含 {value} 个样本。"}
  pruning: {0.0: "", any: "按代价复杂度剪枝，$alpha$ = {value}。"}
mlp:
  text: 神经网络采用多层感知器：把标准化后的特征 $bold(z)$ 送入隐层，以交叉熵为损失，用反向传播算法训练。对一个隐层，有
  hidden: {any: "隐层有 {value} 个结点。", list: "各隐层分别有 {value} 个结点。"}
  activation:
    tanh: 激活函数 $f$ 取双曲正切函数。
    sigmoid: 激活函数 $f$ 取 Sigmoid 函数。
    relu: 激活函数取 $f(u) = max(u, 0)$。
  solver:
    sgd: 用梯度下降法训练，动量系数为 {momentum}。
    adam: 用 Adam 算法训练。
  rate: {none: "", any: "学习率为 {value}。"}
  momentum: {any: ""}
  batch: {any: "每步最多使用 {value} 个样本。"}
  epochs: {any: "损失不再下降或达到 {value} 轮时停止训练。"}
  penalty: {0.0: "", any: "权值衰减系数为 {value}。"}
threshold:
  text: 固定门限规则在某一特征超过门限时判为正类。
  at:
    any: 门限为 {value}。
  feature:
    any: 所用特征为 {value}。
standardize_step:
  text: 把每个特征的方差化为 1。
  centre: {true: "", false: 不作中心化。}
pca_step:
  text: 主成分分析把中心化后的样本投影到训练样本方差最大的几个方向上。
  components: {none: "", any: "保留 {value} 个主成分。"}
  variance: {none: "", any: "保留累计方差贡献率达到 {value:.1%} 所需的最少主成分。"}
fisher_step:
  text: 把样本投影到 Fisher 判别方向上，即 $S_b bold(w) = J S_w bold(w)$ 中 $J$ 最大的几个解；这里的 $S_b$ 按各类样本数加权。
  components: {none: "", any: "保留 {value} 个方向。"}
select_step:
  text: 先作特征选择。
  keep:
    any: 保留 {value} 个特征。
  by:
    first: 直接取排在最前面的特征。
    fisher: 按 Fisher 比（单个特征的类间离散度与类内离散度之比）从大到小选取。
    information: 按特征与类别的互信息（比特）从大到小选取。
    forward: 采用顺序前进法，每次加入使判据提高最多的特征。
    backward: 采用顺序后退法，每次去掉使判据降低最少的特征。
    exhaustive: 采用穷举法，比较所有特征组合。
  criterion:
    none: ""
    scatter: 判据为 $J = "tr"(S_w^(-1) S_b)$。
    knn: 判据为最近邻法的留一法正确率。
    lda: 判据为线性贝叶斯决策的留一法正确率。
selected: 由训练样本选出的特征为 {names}。
merit:
  scatter: 相应的判据值为 $J = "tr"(S_w^(-1) S_b) = {value}$。
  accuracy: 相应的正确率为 {value:.2%}；特征正是按它选出的，因此该值偏于乐观。

external: 该方法由类 `{name}` 实现。
as_before: 方法与 {name} 相同。
option: 选项 `{name}` 取 `{value}`。
tuned: 每个训练集按留一法错误率最低的原则，从 {values} 中选取{name}。
chosen: 每个训练集按 5 折交叉验证错误率最低的原则，从 {values} 中选取{name}。
chose: 由训练样本选得的{name} 为 {value}。
ignores:
  priors_loss: 该方法不考虑先验概率和损失。
  priors: 该方法不考虑先验概率。
  loss: 该方法不考虑损失。
reject: 各类的后验概率都达不到 {value} 时拒绝判别。
on_average:
  steps: 训练平均需要 {value} 步。
  converged: 在 {value:.1%} 的重复中训练收敛。
  separated: 在 {value:.1%} 的重复中训练样本线性可分，似然函数没有最大值。
  support_vectors: 平均有 {value} 个支持向量。
  leaves: 平均有 {value} 个叶结点。
  kept: 平均保留 {value} 个训练样本。
  chosen: 由训练样本选得的{name} 平均为 {value}。
least_risk: 决策时取条件风险最小的类。

at: 以下是 {place} 时的结果。
two: 所得规则在 $g > 0$ 时判为“{first}”，否则判为“{second}”：
flat: "{name} 的判别函数 $g_i (bold(x)) = bold(w)_i^top bold(x) + w_(i 0)$，函数值最大的类可能性最大。"
curved: "{name} 的判别函数 $g_i (bold(x)) = bold(x)^top A_i bold(x) + bold(w)_i^top bold(x) + w_(i 0)$，函数值最大的类可能性最大。"
weights: 训练所得的权向量 $bold(w)$。
in_full: 所得规则的全部系数见 `{file}`。
left_out: 以下特征为常数或与其他特征重复，未被采用：{names}。
boundary:
  projected: 投影值 $bold(w)^top bold(x)$ 的阈值为 {value}。
  points: 分界点为 $x$ = {points}。
  none: 该规则处处给出相同的决策。
  near: 在样本的取值范围内，分界点为 $x$ = {points}。
found:
  criterion: 准则函数值为 $J = {value}$。
  prototypes: 各类的代表点依次为 ${value}$ 的各行。
  other: 训练得到 ${name} = {value}$。
steps:
  fitted: 这一变换只由训练样本确定。
  in_folds: 这一变换只由训练样本确定，交叉验证时在每一折内重新计算。
  standardized: 训练前先对特征作标准化。
  none: 该分类器直接使用原始特征。
  several: 特征依次经过 {count} 步处理。
rejects: 各类的后验概率都达不到阈值时拒绝判别。
two_at: 取 {place}，所得规则在 $g > 0$ 时判为“{first}”，否则判为“{second}”：
many_left_out: 有 {count} 个特征为常数或与其他特征重复，未被采用。
too_long: 所得规则是二次判别函数，系数较多，见 `{file}`。
see_weights: 各权向量见{table}。
