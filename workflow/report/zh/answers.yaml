# The answer key.
students: 每位学生的样本由各自的随机种子决定，对应的答案见{table}。未经舍入的数值保存在 `{file}` 中。
other: 各题的答案见{table}。未经舍入的数值保存在 `{file}` 中。
first: 表中只列出前 {count} 组答案。
caption: 各题的参考答案。
errors:
  train: 各分类器在训练集上的错误率。
  test: 各分类器在测试集上的错误率。
  cv: 各分类器的交叉验证错误率。
  loo: 各分类器的留一法错误率。
  b632: 用 .632 自助法估计的各分类器错误率。
  b632plus: 用 .632+ 自助法估计的各分类器错误率。
