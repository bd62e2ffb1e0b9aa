#ifndef PACBAYES_VOTERS_TEAM_H
#define PACBAYES_VOTERS_TEAM_H

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

namespace pacbayes::voters {

// Threads that stay for the length of one fit. Boosting has thousands of parallel steps, each too
// short to pay for starting a thread as parallel_for() does. An idle helper yields its core for a
// moment and then sleeps, and the caller never waits for one that has not taken a task.
class Team {
 public:
  // At most `threads`, counting the caller, and no more than the machine has.
  explicit Team(std::size_t threads);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  std::size_t size() const { return helpers_.size() + 1; }

  // Calls work(task, worker) for each task in [0, tasks); the caller is worker 0. `cost` is about
  // how many simple operations that takes in all. `work` must neither throw nor call R.
  template <typename Work>
  void run(std::size_t tasks, std::size_t cost, const Work& work) {
    if (helpers_.empty() || cost < least_shared_cost) {
      for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
      return;
    }
    share({tasks, &work, [](const void* erased, std::size_t task, std::size_t worker) {
             (*static_cast<const Work*>(erased))(task, worker);
           }});
  }

 private:
  static constexpr std::size_t least_shared_cost = 50000;

  struct Job {
    std::size_t tasks = 0;
    const void* work = nullptr;
    void (*call)(const void*, std::size_t, std::size_t) = nullptr;
  };

  void share(const Job& job);
  void take_tasks(std::size_t worker);
  void help(std::size_t worker);

  // All but `next_` change only under the mutex; the atomic ones are also polled without it.
  Job job_;
  bool has_job_ = false;
  bool is_over_ = false;
  std::atomic<std::size_t> news_{0};
  std::atomic<std::size_t> busy_{0};
  std::atomic<std::size_t> next_{0};
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::condition_variable is_idle_;
  std::vector<std::thread> helpers_;
};

}  // namespace pacbayes::voters

#endif
