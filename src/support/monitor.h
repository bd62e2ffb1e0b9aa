#ifndef PACBAYES_SUPPORT_MONITOR_H
#define PACBAYES_SUPPORT_MONITOR_H

#include <chrono>
#include <functional>
#include <utility>

namespace pacbayes {

// The core's only line to the user: long loops call tick(), which passes progress on at most ten
// times a second. The listener stops the work by throwing. Only the thread that made the monitor
// may tick it.
class Monitor {
 public:
  using Listener = std::function<void(double)>;

  Monitor() = default;
  explicit Monitor(Listener listener) : listener_(std::move(listener)) {}

  // `done` is the share of the work that is finished, in [0, 1].
  void tick(double done) {
    done_ = done;
    tick();
  }

  // Gives the user a chance to interrupt, with no news of progress.
  void tick() {
    if (!listener_ || Clock::now() - last_ < std::chrono::milliseconds(100)) return;
    listener_(done_);
    last_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Listener listener_;
  Clock::time_point last_ = Clock::now();
  double done_ = 0;
};

}  // namespace pacbayes

#endif
