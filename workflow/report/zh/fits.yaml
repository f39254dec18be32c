# What training found.
corrections:
  inseparable: 迭代 {steps} 步后，误差向量没有正分量而有负分量，这说明训练样本线性不可分。最终的权向量错分 {wrong} 个样本。
  undecided: 迭代 {steps} 步后，既未分开训练样本，也未能判定其线性不可分。最终的权向量错分 {wrong} 个样本。
  converged: 迭代 {steps} 步后收敛，全部训练样本都被正确分类。
  stopped: 迭代 {steps} 步仍未收敛（各类样本有重叠时算法不会收敛）。规则取迭代过程中最好的权向量，它的错分样本有 {wrong} 个。
separated: 有的类别可被超平面无错分地分开，因此似然函数没有最大值，权向量的大小没有意义；加入惩罚项后才有确定的解。
standardized: 这些数值均按标准化后的特征计算。
intercept: 截距
svm:
  count: 共有 {count} 个支持向量。
  gamma_used: 核参数 $gamma = {value}$。
  margin_width: 分类间隔为 $2 slash norm(bold(w)) = {value}$。
  stopped: 训练在收敛之前被终止，建议先对特征作标准化。
tree:
  size: 决策树有 {leaves} 个叶结点，深度为 {levels}。
  and: " 且 "
  rules: 每个叶结点对应一条规则：
  rest: 各结点见 `{file}`。
  rule: 若 {tests}，则判为“{label}”（{count} 个样本，错分 {wrong} 个）。
  root: 总是判为“{label}”（{count} 个样本，错分 {wrong} 个）。
  number: {left: "{feature} ≤ {cut:.6s}", right: "{feature} > {cut:.6s}"}
  category: {left: "{feature} ≠ {value}", right: "{feature} = {value}"}
  binary: {left: "{feature} = {other}", right: "{feature} = {value}"}
mlp:
  converged: 训练 {epochs} 轮后损失不再下降，为 {loss}。
  stopped: 训练 {epochs} 轮后损失为 {loss}，仍在下降。
  layers: 各层权矩阵的每一列对应一个结点，最后一行是偏置。
  one_output: 输出层只有一个结点，给出第二类的对数几率。
thinning:
  edited: 剪辑后剩下 {count} 个训练样本。
  kept: "{total} 个训练样本中最终保留 {count} 个（{share:.1%}）。"
captions:
  path: "{name} 每一步修正后的权向量、错分样本数和准则函数值。"
  coefficients: "{name} 的回归系数，对应“{second}”类相对“{first}”类的对数几率。"
  wald: "{name} 的回归系数，对应“{second}”类相对“{first}”类的对数几率，附 Wald 标准误差和检验。"
  support: "{name} 的支持向量（按原始特征给出）及其拉格朗日乘子。"
  bic: "{name} 在不同分量数 $M$ 下的 BIC，越小越好。短横表示该次拟合中有分量的样本过少。"
  mixture: "{name} 估计出的各个分量。"
  posterior: "{name} 中各类均值的后验分布。"
  probabilities: "{name} 估计出的各类中每个取值的概率。"
