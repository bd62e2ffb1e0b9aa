#ifndef PACBAYES_CORE_CHECKS_CHECK_H
#define PACBAYES_CORE_CHECKS_CHECK_H

// Checks of the core against plain versions, for platforms on which there is no R to run the tests.
// tools/portability.sh builds every file in this folder, so a new check needs only
//   const Check name("what it checks", [] { expect(...); });

#include <cstddef>
#include <string>
#include <vector>

namespace pacbayes {

struct Check {
  Check(const char* name, void (*run)());
};

// A failure ends its check, and the others go on.
void expect(bool is_met, const std::string& what);

// A NaN is near nothing.
void expect_near(double found, double wanted, double tolerance, const std::string& what);

// Uniform on (-reach, reach), and the same in every run.
std::vector<double> random_values(std::size_t size, double reach = 1);

}  // namespace pacbayes

#endif
