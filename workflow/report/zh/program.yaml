# The comments of program.py.
about: 由样本重新计算实验“{name}”的主要结果。
folder: 文件路径从 results/ 所在的文件夹算起。
measures: 由混淆矩阵（行为真实类别）计算各项指标，错误率按先验概率加权。
evaluate: 训练一个分类器，并在各组样本上评价它。
estimates: 最大似然估计；协方差的无偏估计取 bias=False。
averaged: 最大似然估计在各次重复实验中的平均。
large: 不打印大矩阵
