replayed: 重放同一次抽样得到 {regenerated:.5s}。
outside: 99.9% 的抽样结果落在 {low:.5s} 至 {high:.5s} 之间，该数值不在此范围内。
other_split: 即使数据文件的划分不同，结果也应在 {low:.5s} 至 {high:.5s} 之间，该数值不在此范围内。
misnamed: 该数值并非所称的量，正确的值为 {meant}。
missing: 实验设置已更改，不再给出该数值。
other_problem: 实验设置已更改，已不是该数值所针对的问题。
other_draw: 实验设置已更改，不再重放产生该数值的那次抽样。
failed: 该分类器训练失败，本次运行没有得到该数值。
blank: 未填写数值。
no_spread: 无法确定该数值的波动范围。请为其给出 sd；若它出自同一批样本，请标为 replay。
unreadable: 所填内容不是一个数值。
missing_student: 表中没有该学生的记录。
unknown_student: 没有与该学生对应的样本。
