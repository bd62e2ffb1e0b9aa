#include "bounds/proof_steps.h"

#include <cmath>
#include <cstddef>
#include <unordered_map>

#include "bounds/moment.h"

namespace pacbayes {

std::vector<double> log_moments(const std::vector<double>& true_risk, double n,
                                const Comparator& comparator, Theorem theorem, Monitor& monitor) {
  BinomialMoment moment(n, comparator, theorem);
  std::unordered_map<double, double> known;
  std::vector<double> logs(true_risk.size());
  for (std::size_t i = 0; i < logs.size(); ++i) {
    const auto [entry, is_new] = known.try_emplace(true_risk[i]);
    if (is_new) entry->second = moment.log_at(Rate::of(true_risk[i]), 1e-9).value;
    logs[i] = entry->second;
    monitor.tick(static_cast<double>(i) / static_cast<double>(logs.size()));
  }
  return logs;
}

std::vector<double> proof_budgets(const JudgedVoters& voters, const Comparator& comparator,
                                  Theorem theorem, double log_markov, double log_supremum,
                                  double delta) {
  const std::vector<double> comparisons = comparator.evaluate(voters.risk, voters.true_risk);
  const double divergence = renyi_divergence(voters.posterior, voters.prior, theorem.alpha);
  return {mean_under(voters.posterior, comparisons),
          theorem.budget(divergence, log_prior_moment(voters.prior, comparisons, theorem)),
          theorem.budget(divergence, log_markov - std::log(delta)),
          theorem.budget(divergence, log_supremum - std::log(delta))};
}

}  // namespace pacbayes
