# Captions, and the sentences that may follow them.
samples:
  clouds: 样本分布及各类的 95% 协方差椭圆。
  any_shape: 样本分布及按各类均值和协方差拟合的椭圆。若该类服从正态分布，椭圆包含其 95% 的概率。
  histograms: 样本的直方图。
  plain: 各类样本的分布。
projection: 训练样本在 {classifier} 的投影方向 $w$ 上的投影。投影线上的每条短线对应一个样本，细线示出投影路径（每类至多 {rays:d} 条），两坐标轴比例相同。
projected: 训练样本沿 {classifier} 的投影方向 $w$ 的分布。阈值右侧判为第一类。
boundaries:
  plain: 各分类器的决策面与{split}。
  bayes: 各分类器的决策面与{split}，并与真实参数下的贝叶斯决策面对照。
  densities: 各分类器的决策面与{split}，并与真实概率密度下的贝叶斯决策面对照。
categories: 各离散特征的每个取值在各类{split}中出现的次数。
class_means: "{split}的总均值图像和各类均值图像。"
scree: 各主成分的方差贡献率及累计贡献率。
selection: 特征选择的依据。
directions:
  principal: 前几个主成分的图像。亮像素的权重为正，暗像素的权重为负。
  fisher: Fisher 方向对各像素的权重图像。亮像素的权重为正，暗像素的权重为负。
rebuilt: 用主成分重建的{split}，图像下方的数字为所用主成分的个数。
mistakes: 从各类中选取的错分样本。箭头由真实类别指向决策类别。
densities:
  curves:
    known: 概率密度的估计与真实概率密度。
    unknown: 概率密度的估计与样本的直方图。
  contours:
    known: 估计密度与真实密度的等高线。两者取相同的高度，真实密度的等高线分别包含 {shares} 的概率。
    unknown: 估计密度的等高线，分别包含图示范围内 {shares} 的概率。
posteriors:
  plain: 估计的类条件概率密度（衬以{split}的直方图）和后验概率。横轴上色带的颜色表示决策类别。
  risks: 估计的类条件概率密度（衬以{split}的直方图）、后验概率和判为各类的条件风险。横轴上色带的颜色表示决策类别。
regions: 决策域与{split}，各决策域以所属类别的颜色填充。
tree: "{classifier} 的决策树。叶结点给出决策类别，以及该结点的训练样本中属于该类的比例。"
training: 训练过程。
refusals: 后验概率阈值升高时，{split}中未拒识样本的错误率随拒识率的变化。标记处为所选阈值。
confusion: "{split}上的混淆矩阵。颜色越深，占该真实类别的比例越大。"
signals: 噪声 $n$、脉冲 $f$ 和信号 $s$：前 {shown:d} 个样本的波形，以及全部 {samples:d} 个样本的直方图。
roc:
  two: "{split}上的 ROC 曲线，以 {positive} 为正类。"
  many: "{split}上的 ROC 曲线，每一类对其余各类。"
variation: "{key} 的影响：信号前 {shown:d} 个样本的波形、全部样本的直方图、最小错误率判决门限和 ROC 曲线。"
threshold_error: 理论错误率随判决门限 $t$ 的变化，以及实测错误率。右图为局部放大，并标出 95% 置信区间。
sweep:
  curves: "{split}上的{measure}随 {keys} 的变化。"
  dots: "{keys} 取不同值时{split}上的{measure}。"
  families: "{split}上的{measure}随 {keys} 的变化。"
  maps: "{split}上的{measure}随 {keys} 变化的热力图。"
  effects: 改变 {keys} 时{split}上的{measure}。每幅子图改变一个参数，给出其余参数各种取值下的均值和范围。
  distribution: "{keys} 取 {count:d} 个不同值时，{split}上{measure}的分布。"
  estimators: 错误率的各种估计随 {keys} 的变化。
estimation: 各估计量的均方根误差随样本数的变化，对所有类别和分量取平均。灰色粗线按 $N^(-0.5)$ 下降。
spread: "{replicates:d} 次重复实验的错误率：均值及其 95% 置信区间，色条为均值两侧各一个标准差。"
notes:
  thinned: 每幅子图等间隔抽取约 {dots:d} 个样本绘制。
  plane: "{features:d} 维特征已投影到 Fisher 平面。"
  principal_plane: "{features:d} 维特征已投影到前两个主成分。"
  section: 图中为决策面与该平面的交线，因此看似越界的样本未必被错分。
  first_classifiers: 图中只给出前 {shown:d} 个分类器。
  unscored: "{unscored} 不输出得分，因此没有 ROC 曲线。"
  deviates: 正态概率坐标将左上角放大，取值为 0 或 1 的点画在边缘。
  bands: 色带为 95% 置信区间。
  bars: 竖线为 95% 置信区间。
  training:
    exact: 右图对比训练错误率与理论错误率。
    test: 右图对比训练错误率与测试错误率。
    cv: 右图对比训练错误率与交叉验证错误率。
    loo: 右图对比训练错误率与留一法错误率。
    b632: 右图对比训练错误率与 .632 自助法错误率。
    b632plus: 右图对比训练错误率与 .632+ 自助法错误率。
    mixed: 右图对比训练错误率与理论错误率，其中 {measured} 没有理论值，改用左图的实测值。
  replicates: 每个点是 {replicates:d} 次重复实验的均值。
  mean_curve: 检测率为前 {replicates:d} 次重复实验的均值。
  traced: "`roc.csv` 给出 {points:d} 种参数取值中 {traced:d} 种的曲线。"
  failed: 训练失败的重复实验未计入。
  vertices: 曲线按等间隔抽取的 {vertices:d} 个点绘制。
  zeros: 对数坐标无法显示为 0 的错误率以及下限为 0 的区间。
  zipped: "{followers} 与 {leader} 同步取值。"
  others: 图中 {others}。
  own_plane: "{own} 的坐标轴是预处理后留下的两个特征，因此图中是完整的决策规则。"
  spikes: 过高的尖峰已截去。
  no_estimate: 训练失败处的子图没有估计结果。
  first_replicate: 图中为第一次重复实验的估计。
  scores: 排序法保留得分最高的特征。
  rounds: 搜索法的曲线为每一轮最优特征子集的判据值。
  top_levels: 该树共 {levels:d} 层、{leaves:d} 个叶结点，图中只画出前 {depth:d} 层，虚线框以下还有分支。
  first_curves: 图中只给出前 {shown:d} 条曲线。
  first_classes: 图中只给出前 {shown:d} 类。
  first_categories: 图中只给出 {categories:d} 个离散特征中的前 {shown:d} 个。
  frequent_values: 每个特征至多给出最常见的 {values:d} 个取值。
  course:
    step: 感知器准则函数和错分样本数在每次修正后按全部训练样本计算。
    epoch: 每一轮遍历一次训练样本。
    iteration: EM 算法分别拟合各类的混合模型。
where: 图中 {where}。
first_points: 共有 {points:d} 种参数取值。本章凡用到具体设置或样本之处只涉及前 {shown:d} 种，全部点的错误率和曲线下面积见结果表。
places: 左：{left}；右：{right}。
pair: 左：{left}右：{right}
on: {train: 训练样本, test: 测试样本, cv: 交叉验证样本, loo: 留一法样本, b632: .632 自助法样本, b632plus: .632+ 自助法样本}
measures: {error: 错误率, risk: 风险, auc: 曲线下面积（AUC）, case: 参数组}

# The words in the figures. They take no math.
splits: {train: 训练样本, test: 测试样本}
titles:
  train: 训练错误率
  test: 测试错误率
  cv: 交叉验证错误率
  training:
    exact: 训练错误率与真实错误率
    test: 训练错误率与测试错误率
    cv: 训练错误率与交叉验证错误率
    loo: 训练错误率与留一法错误率
    b632: 训练错误率与 .632 自助法错误率
    b632plus: 训练错误率与 .632+ 自助法错误率
  loo: 留一法错误率
  b632: .632 自助法错误率
  b632plus: .632+ 自助法错误率
  threshold: 阈值 {cuts}
  thresholds: 阈值 {cuts}
  mistakes: "{classifier}：{split}中错分 {count:d} 个，图示 {shown:d} 个"
  means: 类均值向量
  covariances: 类协方差矩阵
axes:
  density: 概率密度
  share: 频率
  first: 第一 Fisher 方向
  second: 第二 Fisher 方向
  first_component: 第一主成分
  second_component: 第二主成分
  across: 与之正交的最大方差方向
  projection: 沿 w 方向到阈值点的距离
  decision: 决策类别
  truth: 真实类别
  fpr: 虚警率
  tpr: 检测率
  time: 样本序号
  noise: 噪声 n
  pulses: 脉冲 f
  signal: 信号 s
  threshold: 判决门限 t
  error: 错误率
  risk: 风险（平均损失）
  auc: ROC 曲线下面积
  case: 参数组序号
  cumulative: 累积比例
  rmse: 均方根误差
  accuracy: 正确率
  count: 样本数
  posterior: 后验概率
  conditional_risk: 条件风险
  component: 主成分序号
  components: 主成分个数
  variance_share: 方差贡献率
  feature: 特征
  features: 特征个数
  added: 依次加入的特征
  score: 得分
  criterion: 散度矩阵判据
  step: 修正次数
  epoch: 训练轮数
  iteration: EM 迭代次数
  perceptron: 感知器准则函数
  wrong: 错分样本数
  loss: 训练损失
  likelihood: 平均对数似然
  refused: 拒识率
  decided_error: 未拒识样本的错误率
legend:
  fitted: 估计
  true: 真实
  density: 真实概率密度
  samples: 样本
  densities: 真实概率密度
  bayes_boundary: 贝叶斯决策面
  line: 投影线
  boundary: 决策面
  threshold_point: 阈值点
  threshold: 阈值
  bayes_threshold: 贝叶斯判决门限
  roc_exact: 理论曲线
  roc_least_risk: 最小风险点
  roc_neyman_pearson: Neyman–Pearson 点，α = {rate}
  exact_error: 理论错误率
  any: 任意 {key}
  exact_risk: 理论风险
  bayes_risk: 贝叶斯风险
  bayes_simulated_risk: 贝叶斯风险（模拟）
  exact_auc: 理论面积
  false_alarms: 虚警部分
  misses: 漏检部分
  measured: 实测：{classifier}
  training: 训练错误率
  bayes: 贝叶斯错误率
  bayes_simulated: 贝叶斯错误率（模拟）
  mean: 样本均值
  cov: S/N
  cov_unbiased: S/(N − 1)
  cov_known_mean: 以真实均值为中心
  root_law: 斜率 −1/2
  sd: ± 1 个标准差
  estimate: 估计
  histogram: 直方图
  refused: 拒识区间
  reject: "{classifier}，阈值 {threshold}"
  support: 支持向量
  kept: 保留的样本
  dropped: 未保留的样本
  component: 混合分量（95%）
  selected: 保留
  unselected: 舍弃
  all: 全部
  original: 原图
tree_words: {yes: 是, no: 否, count: "{count:d} 个样本"}
