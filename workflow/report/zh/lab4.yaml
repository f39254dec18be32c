# The words of prlab/chapters/lab4.py.
title: 最小错误率贝叶斯决策及 ROC 曲线
summary:
  base: 判决门限为 $t = {t:.4f}$，实测平均错误率为 {error:.3%}，理论值为 {exact:.3%}。
  auc: ROC 曲线下面积为 {auc:.5f}。
aim: 用最小错误率贝叶斯决策检测高斯噪声中的脉冲，绘制接收机工作特性（ROC）曲线，并考察噪声、先验概率和脉冲幅度对判决门限及错误率的影响。
theory:
  model: 接收信号的每个样本为 $s = a f + n$。脉冲 $f$ 以概率 $P_0$ 取 0，以概率 $P_1 = 1 - P_0$ 取 1；噪声 $n tilde N(mu, sigma^2)$。因此 $s$ 服从正态分布，无脉冲时均值为 $mu$，有脉冲时均值为 $mu + a$。贝叶斯决策在有脉冲的后验概率更大时判为 1，这等价于与判决门限比较：
  errors: 没有脉冲而判为有，称为*虚警*；有脉冲而判为没有，称为*漏检*。记标准正态分布函数为 $Phi$，则任一门限下的虚警率、漏检率和平均错误率为
  roc: 降低 $t$ 可以减少漏检，代价是虚警增多。让 $t$ 取遍所有值，检测率 $P_D = 1 - P_M$ 随 $P_F$ 变化的轨迹就是 *ROC 曲线*。它只取决于 $a slash sigma$，曲线下面积为
task:
  statistics: 分别求 $n$、$f$ 和 $s$ 的均值与方差，画出波形和直方图。
  threshold: 求贝叶斯判决门限，统计虚警率、漏检率和平均错误率。
  roc: 绘制 ROC 曲线。
  fixed: 统计固定门限 $t$ = {ts} 下的错误率。
  variations: 改变参数，重复上述实验。
  analysis: 画出理论错误率随 $t$ 变化的曲线，与实测错误率比较。
headings:
  signal: 信号及其统计量
  threshold: 判决门限与 ROC 曲线
  analysis: 误差分析
  variations: 参数的影响
results:
  signals: 噪声、脉冲及两者叠加后的信号见{figure_signals}。噪声与脉冲相互独立，所以信号的均值为 $mu + a P_1$，方差为 $sigma^2 + a^2 P_0 P_1$。
  threshold: 贝叶斯判决门限为 $t = {t:.4f}$。
  lower: 由于有脉冲的先验概率较大，门限低于中点 {halfway}。
  higher: 由于有脉冲的先验概率较小，门限高于中点 {halfway}。
  rates: 实测虚警率为 {alarms:.3%}，漏检率为 {misses:.3%}，平均错误率为 {error:.3%}（标准误差 {se:.3%}）。
  agrees: 理论值为 {exact:.3%}，落在实测值的 95% 置信区间内。
  outside: 理论值为 {exact:.3%}，落在实测值的 95% 置信区间之外；大约每二十次抽样会出现一次这种情况。
  roc: "{figure_roc} 中 ROC 曲线下的面积为 {auc:.6f}；$a slash sigma = {ratio}$ 时的理论值为 {exact:.6f}。"
  corner: 检测性能这样好时，曲线在线性坐标下紧贴左上角，要把坐标轴拉伸才能看清它的形状。
  analysis: "{figure_threshold_error} 画出了 $P_e$ 随门限变化的曲线。在最低点左侧，多出的虚警超过了减少的漏检；在右侧则相反。"
  fixed: "{table_fixed} 对照了各固定门限下的实测错误率与精确值。"
  luckier: 本次抽样中，有固定门限的实测错误率碰巧低于贝叶斯门限：后者是平均意义上的最优，并非对每批样本都最优。
variations:
  table: "{table_cases} 汇总了各种情形，并注明每种情形所改变的参数。"
  mean: "*噪声均值*使两类同样地平移，门限也随之平移：$mu$ = {values} 时，门限分别为 {thresholds:.4f}。ROC 曲线保持不变。"
  see_mean: 见{figure_mean}。
  sd: "*噪声标准差*决定两类重叠的程度。$sigma$ = {values} 时，错误率的精确值分别为 {errors:.4%}。"
  see_sd: 见{figure_sd}。
  prior: "*先验概率*不改变两个类条件密度，因而不改变 ROC 曲线，只决定曲线上的工作点：$P_0$ = {values} 时，门限分别为 {thresholds:.4f}。"
  see_prior: 见{figure_prior}。
  amplitude: "*脉冲幅度*把两类拉开，对错误率的作用与减小噪声相同。$a$ = {values} 时，错误率的精确值分别为 {errors:.4%}。"
  see_amplitude: 见{figure_amplitude}。
mistakes: "*原报告的错误。*它把 $sigma$ 称为方差，实际却当作标准差使用。它的门限漏掉了 $mu$，只在 $mu = 0$ 时才不受影响。它用 0、1 判决结果画 ROC，只能得到一个折点；要得到曲线，必须让门限扫过样本 $s$ 的所有取值。此外，它用噪声的样本方差代替 $sigma^2$，所以其门限在 $t$ 附近略有波动。"
closing: 对高斯噪声中的脉冲，贝叶斯决策就是与一个门限比较。ROC 曲线由 $a slash sigma$ 决定，先验概率则决定曲线上的工作点。
tables:
  fixed: 各固定门限下的实测结果（平均错误率附标准误差）及平均错误率的精确值。
  cases: 各情形的贝叶斯判决门限、该门限下的实测结果、平均错误率的精确值，以及实测 ROC 曲线下的面积。
columns:
  case: 情形
  t: 门限 $t$
  false_alarms: 虚警率
  misses: 漏检率
  error: 平均错误率
  exact: 精确值
  auc: AUC

bayes_threshold_is_best:
  claim: 贝叶斯判决门限的错误率最低。
  tests:
    excess: 贝叶斯门限与最佳固定门限的精确错误率之差
  evidence: 其精确错误率为 {exact:.4%}；固定门限中最好的是 $t = {t}$，错误率为 {fixed_exact:.4%}。
noise_mean_raises_error:
  claim: 噪声均值越大，错误率越高。
  tests:
    rise: μ 从最小增至最大时，精确错误率的增量
  evidence: $mu$ = {values} 时，错误率的精确值分别为 {errors:.3%}。
  why: 噪声均值只使门限平移。原报告之所以看到错误率上升，是因为它的门限没有跟着移动。
noise_raises_error:
  claim: 噪声越强，错误率越高。
  tests:
    rise: σ 从最小增至最大时，精确错误率的增量
  evidence: $sigma$ = {values} 时，精确错误率为 {errors:.4%}。
priors_move_threshold:
  claim: 噪声对门限影响很小，先验概率则会改变门限。
  tests:
    noise: 门限随 σ 变化的范围
    priors: 门限随 P₀ 变化的范围
  why: 两者都通过同一项 $(sigma^2 slash a) ln(P_0 slash P_1)$ 起作用。先验概率相差越大，噪声对门限的影响越大；先验概率相等时则毫无影响。
  evidence: 本实验中，$sigma$ 的变化使门限移动 {sd_shift:.3f}，$P_0$ 的变化使门限移动 {prior_shift:.3f}。
amplitude_helps:
  claim: 脉冲幅度越大，门限越高，错误率越低。
  tests:
    threshold: a 从最小增至最大时，门限的增量
    error: a 从最小增至最大时，精确错误率的降幅
  evidence: $a$ = {values} 时，门限分别为 {thresholds:.4f}，错误率的精确值分别为 {errors:.4%}。
