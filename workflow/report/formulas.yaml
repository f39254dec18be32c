# Each method's formula, in Typst's math. METHOD_CASE is for a case that needs another.
# The words around it are in LANGUAGE/methods.yaml.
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
  hat(p)(bold(x) | omega_i) = 1/N_i sum_(j = 1)^(N_i) 1 / h^d
  phi((bold(x) - bold(x)_(i j)) / h)
mixture: >-
  hat(p)(bold(x) | omega_i) = sum_(j = 1)^(M_i) pi_(i j) N(bold(x); bold(mu)_(i j), Sigma_(i j))
perceptron: >-
  J_p (bold(a)) = sum_(bold(y) in Y) (b - bold(a)^top bold(y)), wide
  bold(a) <- bold(a) + eta bold(y)
least_squares: J_s = sum_j (g(bold(x)_j) - t_j)^2 + lambda norm(bold(w))^2
least_squares_many: >-
  J_s = sum_j (g_i (bold(x)_j) - t_(i j))^2 + lambda norm(bold(w)_i)^2
ho_kashyap: >-
  bold(a) = Y^dagger bold(b), wide bold(e) = Y bold(a) - bold(b), wide
  bold(b) <- bold(b) + eta (bold(e) + abs(bold(e)))
mahalanobis: g_i (bold(x)) = -1/2 (bold(x) - bold(m)_i)^top hat(Sigma)_i^(-1) (bold(x) - bold(m)_i)
logistic: >-
  hat(P)(omega_i | bold(x)) = exp(bold(w)_i^top bold(x) + w_(i 0))
  / (sum_k exp(bold(w)_k^top bold(x) + w_(k 0)))
svm: >-
  g(bold(x)) = sum_j alpha_j y_j K(bold(x)_j, bold(x)) + w_0, wide 0 <= alpha_j <= C
tree: Delta i = i(t) - p_L i(t_L) - p_R i(t_R)
mlp: >-
  h_j = f(bold(v)_j^top bold(z) + v_(j 0)), wide
  hat(P)(omega_i | bold(x)) = exp(bold(w)_i^top bold(h) + w_(i 0))
  / (sum_k exp(bold(w)_k^top bold(h) + w_(k 0)))
bayes_categories: >-
  g_i (bold(x)) = ln P_i + sum_j ln hat(P)(x_j | omega_i), wide
  hat(P)(x_j = v | omega_i) = (N_(i j v) + alpha) / (N_i + alpha V_j)
bayes_density: hat(p)(bold(x)) = N(bold(x); bold(m), hat(Sigma))
optimal_density: p(bold(x))
knn_density: hat(p)(bold(x)) = k / (N V_k (bold(x)))
parzen_density: hat(p)(bold(x)) = 1/N sum_(j = 1)^N 1 / h^d phi((bold(x) - bold(x)_j) / h)
mixture_density: hat(p)(bold(x)) = sum_(j = 1)^M pi_j N(bold(x); bold(mu)_j, Sigma_j)
fisher_many: S_b bold(w) = J S_w bold(w)
knn_nearest: g_i (bold(x)) = -min_j d(bold(x), bold(x)_(i j))
perceptron_many: bold(a)_i <- bold(a)_i + eta bold(y), wide bold(a)_j <- bold(a)_j - eta bold(y)
bayes_one_feature: g_i (x) = -(x - m_i)^2 / (2 hat(sigma)_i^2) - ln hat(sigma)_i + ln P_i
optimal_one_feature: g_i (x) = -(x - mu_i)^2 / (2 sigma_i^2) - ln sigma_i + ln P_i
