#ifndef PACBAYES_SUPPORT_PARALLEL_H
#define PACBAYES_SUPPORT_PARALLEL_H

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>

#include "support/monitor.h"
#include "support/team.h"

namespace pacbayes {

// Team::run() for one long job. The caller ticks the monitor between its tasks, so a task should
// take well under a second.
template <typename Work>
void parallel_for(std::size_t tasks, Team& team, Monitor& monitor, const Work& work) {
  std::atomic<std::size_t> done{0};
  team.run(tasks, std::numeric_limits<std::size_t>::max(),
           [&](std::size_t task, std::size_t worker) {
             work(task, worker);
             const double share = static_cast<double>(++done) / static_cast<double>(tasks);
             if (worker == 0) monitor.tick(share);
           });
}

// The same, on a team of its own.
template <typename Work>
void parallel_for(std::size_t tasks, int threads, Monitor& monitor, const Work& work) {
  Team team(std::min(tasks, static_cast<std::size_t>(std::max(threads, 1))));
  parallel_for(tasks, team, monitor, work);
}

}  // namespace pacbayes

#endif
