#ifndef PACBAYES_BOUNDS_VOTE_BOUNDS_H
#define PACBAYES_BOUNDS_VOTE_BOUNDS_H

namespace pacbayes {

// The least, over mu < threshold, of (T - 2 mu G + mu^2) / (threshold - mu)^2, capped at 1, for a
// Gibbs risk G in [gibbs_lower, gibbs_upper] and a tandem risk T <= tandem_upper. It bounds the
// chance that voters with at least `threshold` of the weight are wrong (Wu et al., NeurIPS 2021).
double cantelli_bound(double gibbs_lower, double gibbs_upper, double tandem_upper,
                      double threshold);

// The largest C-bound over the joint errors and disagreements within `budget`, in trinomial kl, of
// the empirical ones (Germain et al., JMLR 2015). Needs gibbs^2 <= tandem <= gibbs.
double c_bound(double gibbs, double tandem, double budget);

}  // namespace pacbayes

#endif
