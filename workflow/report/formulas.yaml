# Each method's formula, in Typst's math. The words around it are in LANGUAGE/methods.yaml.
fisher: >-
  J(bold(w)) = (bold(w)^top S_b bold(w)) / (bold(w)^top S_w bold(w)), wide
  bold(w) = S_w^(-1) (bold(m)_1 - bold(m)_2), wide
  w_0 = -1/2 bold(w)^top (bold(m)_1 + bold(m)_2)
bayes: >-
  g_i (bold(x)) = -1/2 (bold(x) - bold(m)_i)^top hat(Sigma)_i^(-1) (bold(x) - bold(m)_i)
  - 1/2 ln abs(hat(Sigma)_i) + ln P_i
optimal: >-
  g_i (bold(x)) = -1/2 (bold(x) - bold(mu)_i)^top Sigma_i^(-1) (bold(x) - bold(mu)_i)
  - 1/2 ln abs(Sigma_i) + ln P_i
optimal_in_general: g_i (bold(x)) = ln p(bold(x) | omega_i) + ln P_i
nearest_mean: g_i (bold(x)) = -1/2 min_j norm(bold(x) - bold(m)_(i j))^2
knn: hat(P)(omega_i | bold(x)) = k_i / (sum_j k_j)
parzen: >-
  hat(p)(bold(x) | omega_i) = 1/N_i sum_(j = 1)^(N_i) 1 / (h sqrt(2 pi))^d
  exp(-norm(bold(x) - bold(x)_(i j))^2 / (2 h^2))
