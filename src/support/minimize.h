#ifndef PACBAYES_SUPPORT_MINIMIZE_H
#define PACBAYES_SUPPORT_MINIMIZE_H

#include <functional>
#include <vector>

namespace pacbayes {

// Gives the value at `point`, and writes its derivatives to `slopes`, which is as long.
using Objective =
    std::function<double(const std::vector<double>& point, std::vector<double>& slopes)>;

// Moves `point` downhill by limited-memory BFGS and gives the value there. It stops after
// `most_steps`, or once two steps running gain less than `tolerance`. A step changes no coordinate
// by more than 1, and is taken only if it lowers the value, so a NaN is never accepted.
double minimize(const Objective& objective, std::vector<double>& point, int most_steps,
                double tolerance);

}  // namespace pacbayes

#endif
