# The first page, the parts that written chapters share, the audit and the appendix.
title:
  labs: 模式识别实验报告
  other: 模式识别实验报告
findings: 主要结果
originals: 本报告重做了两份用 MATLAB 完成的课程报告（下称“原报告”）中的实验，并把实测结果与精确的理论值相对照。
finding: "{title}*：*{text}"
more: 另有 {count} 个实验，其结果见各章。
sections: {aim: 实验目的, theory: 实验原理, task: 实验内容, results: 实验结果与分析, conclusions: 实验结论}
clauses: {between: "，", last: "，"}
base_case: 基本情形

conclusions:
  summary: "*结论的检验：*各章共考察了原报告的 {count} 条结论，其中 {counts}。"
  counts:
    supported: "{count} 条成立"
    partly: "{count} 条部分成立"
    refuted: "{count} 条不成立"
    undecided: "{count} 条尚无法判定"
    measured: "{count} 条因表述含糊而不作判定"
    remark: "{count} 条只需说明"
    untested: "{count} 条未检验"
  refuted: 不成立的是：{claims}
  quoted: “{claim}”
  opening: 原报告得出了以下结论。
  see: 各条的判定依据{table} 中的检验。
  item: "*{number}.* “{claim}”*{verdict}*"
  verdicts:
    supported: 成立。
    partly: 部分成立。
    refuted: 不成立。
    undecided: 检验的功效不足，尚无法判定。
    measured: 表述含糊，不作判定。
    remark: 只需说明。
    untested: 本次运行缺少所需的结果，未作检验。
  outcomes: {supported: 满足, refuted: 不满足, undecided: 无法判定, measured: 只给出数值}
  caption: 结论的检验。距界限至少 {errors} 个标准误差时才作判定，未附误差的是精确值。

audit:
  title: 报告数值的核查
  opening: 待核查的每个数值都对应结果表中的一个单元格。在计入舍入误差后，按统一的规则判定：
  meanings:
    identical: "*一致：*重放了产生该数值的那次抽样，每一位数字都相同。"
    consistent: "*相容：*原来的抽样未知，该数值落在重新抽样并重新训练所得结果居中的 99.9% 范围内。数据取自文件时，允许划分不同。"
    differs: "*不符：*重放得到的数字不同，或偏差超出了抽样误差所能解释的范围。"
    unchecked: "*未核查：*数值未填写、实验已被修改，或无法确定其波动范围。"
  tally: 共有 {count} 个数值，其中 {counts}。
  counts:
    identical: "{count} 个逐位一致"
    consistent: "{count} 个与抽样误差相容"
    differs: "{count} 个不符"
    unchecked: "{count} 个未核查"
  flagged: 有 {count} 个数值虽能复现，却并非所称的量。
  verdicts: {identical: 一致, consistent: 相容, differs: 不符, unchecked: 未核查}
  differences: 不符的数值
  misnamed: 名实不符的数值
  flag: "*{quantity}*（{title}）：报告值为 {printed}，可以复现。{note}"
  unchecked: 未核查的数值
  others: 另外 {count} 项
  remarks: 其他说明
  remark: "{quantities}（{title}）：{note}"
  all: 全部数值
  replayed: "*{quantity}*（{title}）：报告值为 {printed}。{note}"
  sampled: "*{quantity}*（{title}）：报告值为 {printed}，本次结果为 {regenerated}。{note}"
  edited: 核查以当前的实验配置为准。若实验在写出报告之后有过改动，出现差异是正常的，所附的原因也未必适用。
  columns: 下列各表对照了报告值与本次运行的结果；所估计的量在理论上有精确值时，一并列出。
  caption: “{title}”的报告值。
  study: 本次结果取自重复实验 `{name}`。
  none_checked: “{title}”的数值均未核查。
  dagger: 标有 † 的数值并非所称的量。
  first: 以上是前 {count} 个数值，全部结果见 `results/audit.csv`。
  students:
    title: 学生答案的核查
    opening: 每个答案都与用该学生自己的样本算出的结果比对。按所填的位数四舍五入后相同，即为正确；不足两位小数的答案，相对误差还不得超过 5%。
    consistent: 有些结果与交叉验证的划分或随机初值有关，这类答案只要落在随机波动的范围内，也算正确。
    tally: 共核查 {count} 份答案，其中 {right} 份全部正确。
    missing: 以下编号的学生未交答案：{students}。
    unknown: 以下记录找不到对应的样本，未予核查：{students}。
    repeated: 以下学生有多条记录，已分别核查：{students}。
    files: 汇总结果保存在 `results/students.csv` 中，逐题的判定见 `results/audit.csv`。
    caption: 各学生的答题情况。
    first: 表中只列出前 {count} 名学生。
    differing: "*{quantity}*：应为 {regenerated}，实填 {printed}。"
    blank: "*{quantity}*：未填写。"
    unchecked: "*{quantity}*：所填的“{printed}”无法核查。"
    columns: {student: 编号, name: 姓名, right: 正确, differing: 不符, blank: 未填, unchecked: 未核查, which: 说明}

appendix:
  reproduction: 复现本报告
  seeds: 随机种子与软件版本
  same: 使用相同的配置、数据和软件可以得到相同的结果。所用软件为 {versions}。
  caption: 各实验的随机种子。
  rng: {numpy: NumPy, matlab: MATLAB 随机数流}
  config: 配置
  cut: 配置共 {count} 行，此处只列出开头部分。
  code: 源程序
  files: 数据文件的读取
  versions: 软件版本

columns:
  number: 序号
  tested: 检验量
  effect: 数值
  bound: 条件
  outcome: 结果
  experiment: 实验
  quantity: 项目
  printed: 报告值
  regenerated: 本次结果
  exact: 精确值
  verdict: 判定
  generator: 随机数发生器
  seed: 种子
  points: 参数取值数
  replicates: 重复次数
