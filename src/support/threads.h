#ifndef PACBAYES_SUPPORT_THREADS_H
#define PACBAYES_SUPPORT_THREADS_H

#include <thread>

#if defined(__linux__) && defined(__GLIBC__)
#define PACBAYES_AFFINITY
#include <pthread.h>
#include <sched.h>
#endif

namespace pacbayes {

// In a virtual machine, Linux tends to queue a new thread behind its maker and leave an idle core
// asleep for milliseconds, which is most of a small fit. So the thread is barred from this core for
// an instant, and is then as free as the caller. Where that fails, it merely starts later.
inline void move_to_another_core([[maybe_unused]] std::thread& thread) {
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

}  // namespace pacbayes

#endif
