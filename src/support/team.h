#ifndef PACBAYES_SUPPORT_TEAM_H
#define PACBAYES_SUPPORT_TEAM_H

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace pacbayes {

// The package's only threads. They stay between jobs, since boosting has thousands that are each
// too short to pay for starting one, and are joined with the team's end, which keeps a forked
// process safe. An idle helper polls for a moment and then sleeps, and the caller never waits for
// one that has not taken a task.
class Team {
 public:
  // At most `threads`, counting the caller, and no more than the machine has.
  explicit Team(std::size_t threads);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  std::size_t size() const { return helpers_.size() + 1; }

  // Calls work(task, worker) for each task in [0, tasks); the caller is worker 0. `cost` is about
  // how many simple operations that takes in all. Only worker 0 may call R. If a task throws, those
  // not yet begun are dropped, and the caller gets the exception.
  template <typename Work>
  void run(std::size_t tasks, std::size_t cost, const Work& work) {
    if (helpers_.empty() || cost < least_shared_cost) {
      for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
      return;
    }
    share({tasks, cost < least_long_cost, &work,
           [](const void* erased, std::size_t task, std::size_t worker) {
             (*static_cast<const Work*>(erased))(task, worker);
           }});
  }

 private:
  static constexpr std::size_t least_shared_cost = 8000;
  static constexpr std::size_t least_long_cost = 250000;

  struct Job {
    std::size_t tasks = 0;
    bool is_short = false;
    const void* work = nullptr;
    void (*call)(const void*, std::size_t, std::size_t) = nullptr;
  };

  // Each worker starts on its own run of the tasks, the same in every step, so that their data stay
  // in its cache. It then helps with the others' runs: in a short job only with those not yet
  // begun, since moving the data would take longer than waiting.
  struct Run {
    std::atomic<std::size_t> next{0};
    std::size_t first = 0;
    std::size_t end = 0;
    std::exception_ptr failure;  // Of the worker.
    char padding[96] = {};       // Keeps the next run out of this one's line of the cache.
  };

  void share(const Job& job);
  void announce();
  void take_tasks(std::size_t worker);
  void help(std::size_t worker);

  // A helper reads the job and the runs only after it has counted itself busy and then found the
  // job open. The caller changes them only after it has closed the job and then found none busy.
  Job job_;
  std::vector<Run> runs_;
  std::atomic<bool> is_open_{false};
  std::atomic<bool> is_over_{false};
  std::atomic<std::size_t> news_{0};
  std::atomic<std::size_t> busy_{0};
  std::atomic<std::size_t> sleeping_{0};
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::vector<std::thread> helpers_;
};

}  // namespace pacbayes

#endif
