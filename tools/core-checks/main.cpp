#include <cmath>
#include <cstdio>
#include <map>
#include <stdexcept>

#include "check.h"
#include "gibbs/kernels.h"
#include "support/random.h"
#include "support/special.h"
#include "votes/popcount.h"

namespace pacbayes {
namespace {

std::map<std::string, void (*)()>& checks() {
  static std::map<std::string, void (*)()> all;
  return all;
}

}  // namespace

// R supplies these to the package, so what calls them is left to R's tests.
double beta_tail(double, double, double) { throw std::logic_error("beta_tail() needs R"); }
double digamma(double) { throw std::logic_error("digamma() needs R"); }
double trigamma(double) { throw std::logic_error("trigamma() needs R"); }

Check::Check(const char* name, void (*run)()) {
  expect(checks().emplace(name, run).second, "two checks have one name");
}

void expect(bool is_met, const std::string& what) {
  if (!is_met) throw std::runtime_error(what);
}

void expect_near(double found, double wanted, double tolerance, const std::string& what) {
  if (found == wanted || std::fabs(found - wanted) <= tolerance) return;
  char numbers[80];
  std::snprintf(numbers, sizeof numbers, ": %.17g, not %.17g", found, wanted);
  expect(false, what + numbers);
}

std::vector<double> random_values(std::size_t size, double reach) {
  static Random random(1, 0);
  std::vector<double> values(size);
  for (double& value : values) value = reach * (2 * random.uniform() - 1);
  return values;
}

}  // namespace pacbayes

int main() {
  std::printf("Matrix kernels:");
  for (const auto& kernel : pacbayes::matrix_kernels()) std::printf(" %s", kernel.name);
  std::printf(". Popcount kernels:");
  for (const auto& kernel : pacbayes::popcount_kernels()) std::printf(" %s", kernel.name);
  std::printf(".\n");
  int failed = 0;
  for (const auto& [name, run] : pacbayes::checks()) {
    try {
      run();
    } catch (const std::exception& failure) {
      std::printf("FAILED %s: %s\n", name.c_str(), failure.what());
      ++failed;
    }
  }
  std::printf("%d of %d checks failed.\n", failed, static_cast<int>(pacbayes::checks().size()));
  return failed > 0 ? 1 : 0;
}
