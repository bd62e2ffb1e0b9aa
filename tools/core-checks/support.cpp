#include <atomic>
#include <chrono>
#include <climits>
#include <cmath>
#include <stdexcept>
#include <thread>

#include "check.h"
#include "support/fingerprint.h"
#include "support/log_space.h"
#include "support/parallel.h"
#include "support/random.h"

namespace pacbayes {
namespace {

// Saved objects hold these numbers, so they are the same on every platform and never change.
const Check hashes("row hashes", [] {
  const double doubles[] = {0.1, -0.0, std::nan(""), -infinity, 5e-324, 1e300};
  const int integers[] = {1, -7, INT_MIN, 0, INT_MAX, 3}, codes[] = {1, 2, 3, INT_MIN, 2, 1};
  // Whether a char has a sign depends on the platform.
  const std::vector<HashedColumn> columns{
      {doubles, nullptr, false, {}},
      {nullptr, integers, false, {}},
      {nullptr, codes, true, {hash_label("a"), hash_label("\xc3\xa9t\xc3\xa9"), hash_label("")}}};
  const std::vector<double> wanted{3315810613631841, 854532046899596,  3618011810816676,
                                   516794136216786,  3108173254947007, 1634670680260482};
  std::vector<double> found(wanted.size());
  hash_rows(columns, found.size(), found.data());
  for (std::size_t i = 0; i < found.size(); ++i) expect_near(found[i], wanted[i], 0, "a hash");
  const Fingerprint print = fingerprint_rows(columns, found.size(), 2);
  expect_near(print.checksum, 4040793288031396, 0, "the checksum");
  expect_near(print.input_checksum, 1110603491267826, 0, "the checksum of the inputs");
  expect(print.hashes == std::vector<double>{516794136216786, 854532046899596},
         "the smallest hashes");
});

const Check streams("random numbers", [] {
  Random random(2016, 3);
  expect_near(random.uniform(), 0.49411629580640837, 0, "a uniform");
  expect_near(static_cast<double>(random.index(1000003)), 575138, 0, "an index");
  expect_near(random.normal(), -0.49599239547398299, 1e-14, "a normal");
});

const Check tasks("parallel_for() runs each task once", [] {
  Monitor monitor;
  for (const int threads : {1, 2, 5}) {
    for (const std::size_t size : {0, 1, 3, 1000}) {
      std::vector<std::atomic<int>> runs(size);
      parallel_for(size, threads, monitor, [&](std::size_t task, std::size_t worker) {
        expect(worker < static_cast<std::size_t>(threads), "a worker's number");
        ++runs.at(task);
      });
      for (const auto& count : runs) expect(count == 1, "a task's runs");
    }
  }
});

// The caller waits in its task, so that the exception has to cross from another thread.
const Check failures("parallel_for() passes on a helper's exception", [] {
  if (std::thread::hardware_concurrency() == 1) return;  // Then a team has no helper.
  Monitor monitor;
  std::atomic<bool> has_helped{false};
  try {
    parallel_for(64, 2, monitor, [&](std::size_t, std::size_t worker) {
      if (worker > 0) {
        has_helped = true;
        throw std::domain_error("from a helper");
      }
      for (int wait = 0; wait < 500 && !has_helped; ++wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    });
  } catch (const std::domain_error&) {
    return;
  }
  expect(false, has_helped ? "it was lost" : "no helper ran");
});

}  // namespace
}  // namespace pacbayes
