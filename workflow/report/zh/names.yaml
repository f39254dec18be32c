# The course's names for methods and settings. en/names.yaml explains the keys.
labels:
  fisher: Fisher 判别
  bayes: 贝叶斯分类器
  optimal: 最优决策
  nearest_mean: 最小距离法
  mahalanobis: 马氏距离法
  knn: k 近邻法
  parzen: Parzen 窗法
  mixture: 高斯混合模型
  perceptron: 感知器
  least_squares: 最小平方误差法
  ho_kashyap: Ho-Kashyap 算法
  logistic: 逻辑回归
  svm: 支持向量机
  tree: 决策树
  mlp: 神经网络
  threshold: 固定门限
  lda: LDA
  qda: QDA
  naive_bayes: 朴素贝叶斯
  standardize_step: 标准化
  pca_step: 主成分分析
  fisher_step: Fisher 投影
  select_step: 特征选择
phrases:
  fisher: Fisher 判别
  bayes: 贝叶斯分类器
  optimal: 最优决策
  nearest_mean: 最小距离法
  mahalanobis: 马氏距离法
  knn: k 近邻法
  parzen: Parzen 窗法
  mixture: 高斯混合模型
  perceptron: 感知器
  least_squares: 最小平方误差法
  ho_kashyap: Ho-Kashyap 算法
  logistic: 逻辑回归
  svm: 支持向量机
  tree: 决策树
  mlp: 神经网络
  threshold: 固定门限
  naive_bayes: 朴素贝叶斯
quoted: “{name}”
of: "{setting}（{owner}）"
comma: ，
and: "+"
made: {pca: "第 {j} 主成分", fisher: "第 {j} 判别方向", other: "{name} {j}"}

keys:
  seed: 随机种子
  replicate: 重复实验的序号
  replicates: 重复次数
  priors: 先验概率
  loss: 损失矩阵
  positive: 正类
  false_alarm: 虚警率
  standardize: 标准化
  one_prior: “{name}”类的先验概率|P({name})
  classes: {mean: "“{name}”类的均值", cov: "“{name}”类的协方差"}
  validation: {folds: 折数, repeats: 交叉验证次数, bootstrap: 自助抽样次数}
  generated:
    train: 每类训练样本数|N
    test: 每类测试样本数
    train_total: 训练样本总数|N
    test_total: 测试样本总数
    features: 特征维数|d
    classes: 类别
    priors: 先验概率
  files:
    features: 特征
    classes: 类别
    train: 训练文件
    test: 测试文件
    split: {test: 测试样本的比例, first: 每类训练样本数|N}
  pulses:
    amplitude: 脉冲幅度|a
    p0: 无脉冲的先验概率|P₀
    noise_mean: 噪声均值|μ
    noise_sd: 噪声标准差|σ
    samples: 样本数|N
options:
  method: 方法
  k: 近邻数|k
  width: 窗宽|h
  at: 判决门限|t
  C: 惩罚系数|C
  gamma: 核参数|γ
  penalty: 正则化系数|λ
  rate: 学习率|η
  margin: 余量|b
  smoothing: 平滑系数|α
  pruning: 剪枝系数|α
  covariance: 协方差的形式
  unbiased: 无偏估计
  shrinkage: 收缩系数
  pooling: 合并系数
  prior_mean: 先验均值
  prior_cov: 先验协方差
  components: 分量数|M
  restarts: EM 运行次数
  distance: 距离
  vote: 投票方式
  edit: 剪辑所用的近邻数
  condense: 压缩
  window: 窗函数
  narrowing: 窗宽随样本数缩小
  impurity: 不纯度
  depth: 最大深度
  leaf: 叶结点的最少样本数
  hidden: 隐层结点数
  activation: 激活函数
  solver: 训练算法
  momentum: 动量系数
  batch: 批量大小
  epochs: 训练轮数
  prototypes: 代表点个数
  mode: 修正方式
  max_steps: 最大迭代步数
  start: 初始权向量
  kernel: 核函数
  degree: 多项式次数
  feature: 特征
  reject: 拒识阈值
  pca_step: {components: 主成分个数|m, variance: 累计方差贡献率}
  fisher_step: {components: 判别方向个数}
  select_step: {keep: 保留的特征个数|d, by: 选择方法, criterion: 判据}
values:
  true: 是
  false: 否
  linear: 线性
  rbf: 高斯
  gaussian: 高斯
  poly: 多项式
  box: 方窗
  full: 各类不同
  shared: 各类相同
  diagonal: 对角阵
  spherical: 数量阵
  shared_diagonal: 相同的对角阵
  shared_spherical: 相同的数量阵
  euclidean: 欧氏距离
  manhattan: 曼哈顿距离
  chebyshev: 切比雪夫距离
  cosine: 余弦距离
  weighted: 加权
  plain: 等权
  entropy: 信息熵
  gini: 基尼指数
  sgd: 梯度下降
  adam: Adam
  relu: ReLU
  sigmoid: Sigmoid
  single: 单样本
  batch: 批量平均
  batch_sum: 批量求和
  first: 依次选取
  fisher: Fisher
  information: 互信息
  forward: 顺序前进
  backward: 顺序后退
  exhaustive: 穷举
  scatter: 离散度
  knn: k 近邻
  lda: LDA
