# Why a fit failed, by the `kind` of its FitError. {part} is itself one of these.
untested: "“{name}”类没有测试样本；请增大 `test_total`"
one_class: "该次抽样只含一类样本；请增大 `pulses.samples`"
for_auc: 计算 AUC 时，{part}
for_simulation: 模拟真实错误率时，{part}
for_predict: "对 `predict` 中的点作判别时，{part}"
sample_left_out: 留出一个样本后，{part}
fold_left_out: 留出一折样本后，{part}
empty: “{name}”类没有训练样本
no_samples: Parzen 窗法需要训练样本，但训练集为空
lone: "{part}要求每类至少有 2 个样本，而“{name}”类只有 {count} 个；请增加样本或去掉该类"
cross_validation: 交叉验证
leave_one_out: 留一法
choosing: "选择 `{name}` "
constant: 训练样本的所有特征都是常数
scatter: "总的类内离散度矩阵 $S_w$ 奇异，即各类样本在某个方向上都没有变化；请减少特征或增加样本，也可改用 `bayes` 并设置 `covariance: shared` 和 `shrinkage`"
shared: 各类共用的协方差矩阵奇异：{count} 个样本在 {features} 维特征空间的某个方向上没有变化；{part}
own: “{name}”类的协方差矩阵奇异：{count} 个样本在 {features} 维特征空间的某个方向上没有变化；{part}
more_samples: 同一类的样本全都相同时 `shrinkage` 不起作用，请增加样本
raise_shrinkage: 请增大 `shrinkage`
set_shrinkage: 请设置 `shrinkage`（如 0.1）或减少特征
prototypes: "`prototypes` 为 {wanted}，而“{name}”类只有 {count} 个训练样本"
neighbours: "`k` 为 {wanted}，而可参加投票的训练样本只有 {count} 个；请减小 `k`"
edited: "所有训练样本都被其近邻错分，剪辑后一个不剩；请把 `edit` 设为 0"
components: "`components` 为 {wanted}，而 {count} 个 {features} 维训练样本最多只有 {most} 个主成分"
external: "{name} 报错：{message}"
not_finite: "{name} 的结果中含有 NaN 或无穷大"
bootstrap: 自助法
in_bootstrap: 在多数自助样本上，{part}
mixture: 含 {wanted} 个分量的混合模型要求训练样本不少于分量数且至少有 2 个，而“{name}”类只有 {count} 个
directions: "求 Fisher 投影方向要求类内离散度矩阵 $S_w$ 非奇异，而各类样本在某个方向上都没有变化；请先做 `pca`，且 `components` 不超过样本数减类别数"
