#ifndef PACBAYES_BOUNDS_BINOMIAL_H
#define PACBAYES_BOUNDS_BINOMIAL_H

namespace pacbayes {

// Counts are whole doubles, since they outgrow an int.

// ln Bin(k; n, k / n), for 0 <= k <= n. Any other binomial probability follows without
// cancellation, as ln Bin(k; n, r) = log_binomial_peak(k, n) - n kl(k / n, r).
double log_binomial_peak(double k, double n);

// ln of xi(n), the sum of Bin(k; n, k / n) over k, rounded up.
double log_xi(double n);

}  // namespace pacbayes

#endif
