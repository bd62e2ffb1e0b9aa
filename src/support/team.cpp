#include "support/team.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

#if defined(__linux__) && defined(__GLIBC__)
#define PACBAYES_AFFINITY
#include <pthread.h>
#include <sched.h>
#endif

namespace pacbayes {
namespace {

// In a virtual machine, Linux tends to queue a new thread behind its maker and leave an idle core
// asleep for milliseconds, which is most of a small fit. So the thread is barred from this core for
// an instant, and is then as free as the caller. Where that fails, it merely starts later.
void move_to_another_core([[maybe_unused]] std::thread& thread) {
#ifdef PACBAYES_AFFINITY
  cpu_set_t allowed;
  const int here = sched_getcpu();
  if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(here, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

// Whether `is_ready()` comes true within a moment. Polling saves the cost of waking from sleep,
// which is more than the usual gap between two steps. After the first microseconds it yields the
// core, in case the thread that it waits for needs it.
template <typename Ready>
bool poll(const Ready& is_ready) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  while (!is_ready()) {
    const auto waited = Clock::now() - start;
    if (waited > std::chrono::microseconds(300)) return false;
    if (waited > std::chrono::microseconds(20)) std::this_thread::yield();
  }
  return true;
}

}  // namespace

Team::Team(std::size_t threads) {
  if (threads <= 1) return;
  const std::size_t cores = std::thread::hardware_concurrency();
  if (cores > 0) threads = std::min(threads, cores);
  runs_ = std::vector<Run>(threads);
  helpers_.reserve(threads);
  for (std::size_t worker = 1; worker < threads; ++worker) {
    try {
      move_to_another_core(helpers_.emplace_back(&Team::help, this, worker));
    } catch (const std::system_error&) {
      break;  // The threads that did start take over its share.
    }
  }
}

Team::~Team() {
  is_over_ = true;
  announce();
  for (std::thread& helper : helpers_) helper.join();
}

void Team::announce() {
  ++news_;
  if (sleeping_ == 0) return;
  const std::lock_guard<std::mutex> lock(mutex_);
  has_news_.notify_all();
}

void Team::share(const Job& job) {
  job_ = job;
  for (std::size_t worker = 0; worker < size(); ++worker) {
    Run& run = runs_[worker];
    run.first = job.tasks * worker / size();
    run.next.store(run.first, std::memory_order_relaxed);
    run.end = job.tasks * (worker + 1) / size();
  }
  is_open_ = true;
  announce();
  take_tasks(0);
  is_open_ = false;
  while (!poll([this] { return busy_ == 0; })) {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  std::exception_ptr failure;
  for (Run& run : runs_) {
    if (auto own = std::exchange(run.failure, nullptr); !failure) failure = own;
  }
  if (failure) std::rethrow_exception(failure);
}

void Team::take_tasks(std::size_t worker) try {
  for (std::size_t turn = 0; turn < size(); ++turn) {
    Run& run = runs_[(worker + turn) % size()];
    // Whoever begins a run stays until it is all taken.
    if (turn > 0 && job_.is_short && run.next != run.first) continue;
    for (std::size_t task = run.next++; task < run.end; task = run.next++) {
      job_.call(job_.work, task, worker);
    }
  }
} catch (...) {
  runs_[worker].failure = std::current_exception();
  for (Run& run : runs_) run.next = run.end;
}

void Team::help(std::size_t worker) {
  std::size_t seen = 0;
  const auto has_news = [&] { return news_ != seen; };
  for (;;) {
    if (!poll(has_news)) {
      std::unique_lock<std::mutex> lock(mutex_);
      ++sleeping_;
      has_news_.wait(lock, has_news);
      --sleeping_;
    }
    seen = news_;
    if (is_over_) return;
    ++busy_;
    if (is_open_) take_tasks(worker);
    --busy_;
  }
}

}  // namespace pacbayes
