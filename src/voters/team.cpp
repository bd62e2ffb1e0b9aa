#include "voters/team.h"

#include <algorithm>
#include <chrono>
#include <system_error>

namespace pacbayes::voters {
namespace {

// Returns with the mutex held once `is_ready()`. Polling first saves the cost of waking from
// sleep, which is more than the usual gap between two steps.
template <typename Ready>
std::unique_lock<std::mutex> await(std::mutex& mutex, std::condition_variable& signal,
                                   const Ready& is_ready) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::microseconds(200);
  std::unique_lock<std::mutex> lock(mutex, std::defer_lock);
  while (Clock::now() < deadline) {
    if (is_ready() && lock.try_lock()) break;
    std::this_thread::yield();
  }
  if (!lock.owns_lock()) lock.lock();
  signal.wait(lock, is_ready);
  return lock;
}

}  // namespace

Team::Team(std::size_t threads) {
  if (threads <= 1) return;
  const std::size_t cores = std::thread::hardware_concurrency();
  if (cores > 0) threads = std::min(threads, cores);
  helpers_.reserve(threads);
  for (std::size_t worker = 1; worker < threads; ++worker) {
    try {
      helpers_.emplace_back(&Team::help, this, worker);
    } catch (const std::system_error&) {
      break;  // The threads that did start take over its share.
    }
  }
}

Team::~Team() {
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    is_over_ = true;
    ++news_;
  }
  has_news_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Team::share(const Job& job) {
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    job_ = job;
    next_ = 0;
    has_job_ = true;
    ++news_;
  }
  has_news_.notify_all();
  take_tasks(0);
  const auto lock = await(mutex_, is_idle_, [this] { return busy_ == 0; });
  has_job_ = false;
}

void Team::take_tasks(std::size_t worker) {
  for (std::size_t task = next_++; task < job_.tasks; task = next_++) {
    job_.call(job_.work, task, worker);
  }
}

void Team::help(std::size_t worker) {
  std::size_t seen = 0;
  for (;;) {
    auto lock = await(mutex_, has_news_, [&] { return news_ != seen; });
    seen = news_;
    if (is_over_) return;
    if (!has_job_) continue;
    ++busy_;
    lock.unlock();
    take_tasks(worker);
    lock.lock();
    if (--busy_ == 0) is_idle_.notify_one();
  }
}

}  // namespace pacbayes::voters
