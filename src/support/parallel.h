#ifndef PACBAYES_SUPPORT_PARALLEL_H
#define PACBAYES_SUPPORT_PARALLEL_H

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "support/monitor.h"
#include "support/threads.h"

namespace pacbayes {

// Calls work(task, worker) once for each task in [0, tasks), where worker < threads names the
// thread, for its scratch space. The caller is worker 0 and ticks the monitor between its tasks,
// so a task should take well under a second. All threads are joined before this returns or
// throws, which keeps it safe in a forked process. `work` must not call R.
template <typename Work>
void parallel_for(std::size_t tasks, int threads, Monitor& monitor, const Work& work) {
  const std::size_t workers =
      std::max<std::size_t>(1, std::min(tasks, static_cast<std::size_t>(std::max(threads, 1))));
  std::atomic<std::size_t> next{0};
  std::vector<std::exception_ptr> failures(workers);
  const auto run = [&](std::size_t worker) {
    try {
      for (std::size_t task = next++; task < tasks; task = next++) {
        work(task, worker);
        if (worker == 0) monitor.tick(static_cast<double>(task + 1) / static_cast<double>(tasks));
      }
    } catch (...) {
      failures[worker] = std::current_exception();
      next = tasks;
    }
  };
  std::vector<std::thread> helpers;
  helpers.reserve(workers - 1);
  for (std::size_t worker = 1; worker < workers; ++worker) {
    try {
      move_to_another_core(helpers.emplace_back(run, worker));
    } catch (const std::system_error&) {
      break;  // The threads that did start take over its share.
    }
  }
  run(0);
  for (std::thread& helper : helpers) helper.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace pacbayes

#endif
