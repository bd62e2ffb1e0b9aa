#include "gibbs/sampler.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "support/log_space.h"

namespace pacbayes {
namespace {

// Shares of the effective sample size.
constexpr double exact_share = 0.99;  // A Gaussian start that keeps this needs no heavier tails.
constexpr double plain_share = 0.25;  // A start that keeps this needs no tempering.
constexpr double kept_share = 0.8;    // At each rise in temperature.

// A fresh draw, at step 1, is rarely accepted from the tails and corners that the shape misses.
constexpr double longest_step = 0.6;
constexpr double wanted_acceptance = 0.3;
constexpr double wanted_memory = 0.3;   // See memory_of().
constexpr double wanted_error = 0.012;  // Of the log evidence, where `cheap_effort` can buy it.
constexpr double cheap_effort = 2.5e5;  // In evaluations of the loss.
constexpr double least_rise = 0.3;      // In the log evidence, from one start to the next.
constexpr int most_starts = 8;
constexpr std::size_t most_stages = 2000;

struct Stage {
  double t = 0;
  Shape shape;
  std::vector<double> steps;  // One per move.
};

// What a pilot run settles, and what it found.
struct Plan {
  std::vector<Stage> stages;
  bool is_plain = false;  // Importance sampling: one stage, and no moves.
  double variance = 0;    // Of a run's log evidence, times its particles, if the moves mix.
  double log_evidence = 0;
  Matrix points;
};

// Tails this heavy cost a tenth of the effective sample size if the target is Gaussian.
double heavy_tails(const Shape& shape) { return static_cast<double>(shape.centre.size()) + 4; }

// The effective sample size over the count. It is infinite if every point is ruled out.
double effective_share(const Particles& particles, double rise) {
  double squares = 0;
  for (const double weight : particles.weigh(rise).weights) squares += weight * weight;
  return 1 / (squares * static_cast<double>(particles.costs().size()));
}

// The loss has no known scale, so the rise from `t` is bisected in its logarithm.
double next_temperature(const Particles& particles, double t) {
  const double wanted = kept_share * effective_share(particles, 0);
  if (effective_share(particles, 1 - t) >= wanted) return 1;
  double low = std::log(std::numeric_limits<double>::min());
  double high = std::log(1 - t);
  while (high - low > 0.01) {
    const double middle = (low + high) / 2;
    (effective_share(particles, std::exp(middle)) >= wanted ? low : high) = middle;
  }
  return std::min(t + std::exp(high), 1.0);
}

// The points, with their costs as one more column.
Matrix traits_of(const Particles& particles) {
  Matrix traits = particles.points();
  traits.values.insert(traits.values.end(), particles.costs().begin(), particles.costs().end());
  ++traits.columns;
  return traits;
}

// The correlation between `before` and `after` in the column where it is highest.
double memory_of(const Matrix& before, const Matrix& after) {
  const auto count = static_cast<double>(before.rows);
  double highest = 0;
  for (std::size_t j = 0; j < before.columns; ++j) {
    double mean = 0;
    double spread = 0;
    double change = 0;
    for (std::size_t i = 0; i < before.rows; ++i)
      mean += (before(i, j) + after(i, j)) / (2 * count);
    for (std::size_t i = 0; i < before.rows; ++i) {
      const double a = before(i, j) - mean;
      const double b = after(i, j) - mean;
      spread += a * a + b * b;
      change += (a - b) * (a - b);
    }
    if (spread > 1e-20 * mean * mean * count) highest = std::max(highest, 1 - change / spread);
  }
  return highest;
}

// Moves the particles until they have forgotten where they stood, and notes the steps in `stage`.
void mix(Particles& particles, Stage& stage, double& step, std::size_t most, Monitor& monitor) {
  const Matrix before = traits_of(particles);
  while (stage.steps.size() < most && memory_of(before, traits_of(particles)) > wanted_memory) {
    stage.steps.push_back(step);
    const double accepted = particles.move(stage.shape, step, stage.t);
    step = std::clamp(step * std::exp(2 * (accepted - wanted_acceptance)), 1e-6, longest_step);
    monitor.tick();
  }
}

bool is_prior(const Shape& start) {
  const Shape prior = standard_shape(start.centre.size());
  return start.centre == prior.centre && start.factor.values == prior.factor.values;
}

// Gives the start of the `path` heavier tails, unless it is the prior or fits as it is.
Particles first_particles(Path& path, std::size_t count, Random& random) {
  Particles particles(count, path, random);
  if (!is_prior(path.start) && effective_share(particles, 1) < exact_share) {
    path.start.freedom = heavy_tails(path.start);
    particles = Particles(count, path, random);
  }
  if (effective_share(particles, 0) == infinity) {
    throw std::runtime_error("`risk` is infinite at every draw from the prior, or from `start`.");
  }
  return particles;
}

Plan run_pilot(Path& path, const SamplerSettings& settings, Random random, Monitor& monitor) {
  Particles particles = first_particles(path, settings.pilot, random);
  Plan plan;
  plan.is_plain = effective_share(particles, 1) >= plain_share;
  Stage stage{0, path.start, {}};
  double step = longest_step;
  while (stage.t < 1) {
    if (plan.stages.size() == most_stages) {
      throw std::runtime_error(
          "The sampler did not reach `lambda` in 2000 temperatures. Lower `lambda`, move the prior "
          "nearer to the low risks, or check that `risk` is bounded below and not random.");
    }
    const double t = plan.is_plain ? 1 : next_temperature(particles, stage.t);
    const double share = effective_share(particles, t - stage.t);
    const FinitePosterior weighted = particles.weigh(t - stage.t);
    plan.variance += 1 / share - 1;
    plan.log_evidence += weighted.log_evidence;
    particles.resample(weighted.weights);
    // Copies from the last resampling have not quite parted.
    const double worth = (1 - wanted_memory) * share * static_cast<double>(settings.pilot);
    stage = {t, fit_shape(particles.points(), worth, stage.shape), {}};
    stage.shape.freedom = heavy_tails(stage.shape);
    if (!plan.is_plain && (settings.wants_draws || t < 1)) {
      mix(particles, stage, step, settings.most_moves, monitor);
    }
    plan.stages.push_back(stage);
  }
  plan.points = particles.points();
  return plan;
}

std::size_t choose_particles(const Plan& plan, const SamplerSettings& settings) {
  double calls = 1;
  for (const Stage& stage : plan.stages) calls += static_cast<double>(stage.steps.size());
  const double draws =
      std::clamp(plan.variance / (wanted_error * wanted_error), 0.0, cheap_effort / calls);
  return std::clamp(static_cast<std::size_t>(draws) / settings.runs, settings.least_particles,
                    settings.most_particles);
}

// Takes the particles through the stages, and returns their estimate of ln Z.
double follow(const std::vector<Stage>& stages, Particles& particles, Monitor& monitor) {
  double t = 0;
  double log_evidence = 0;
  for (const Stage& stage : stages) {
    const FinitePosterior weighted = particles.weigh(stage.t - t);
    log_evidence += weighted.log_evidence;
    if (log_evidence == -infinity) break;
    particles.resample(weighted.weights);
    t = stage.t;
    for (const double step : stage.steps) {
      particles.move(stage.shape, step, t);
      monitor.tick();
    }
  }
  return log_evidence;
}

}  // namespace

Sample sample_gibbs(Path path, const SamplerSettings& settings, Monitor& monitor) {
  const Plan plan = run_pilot(path, settings, Random(settings.seed, 0), monitor);
  const std::size_t count = choose_particles(plan, settings);
  Sample sample;
  for (const Stage& stage : plan.stages) sample.temperatures.push_back(stage.t);
  sample.points = Matrix(settings.runs * count, plan.points.columns);
  for (std::size_t run = 0; run < settings.runs; ++run) {
    monitor.tick(static_cast<double>(run + 2) / static_cast<double>(settings.runs + 2));
    Random random(settings.seed, run + 1);
    Particles particles(count, path, random);
    sample.log_evidence.push_back(follow(plan.stages, particles, monitor));
    place(sample.points, run * count, particles.points());
    sample.risks.insert(sample.risks.end(), particles.risks().begin(), particles.risks().end());
  }
  return sample;
}

// Particles that lag lose evidence, so the start has settled once that stops rising. A target that
// needed tempering may have tails that its Gaussian misses, such as a funnel's. A wider start costs
// a few temperatures and keeps them. Pilots from the prior have seen those tails, so their Gaussian
// stays as it is if it fits.
Shape refine_start(Path path, const SamplerSettings& settings, Monitor& monitor) {
  const bool has_seen_tails = is_prior(path.start);
  double reached = -infinity;
  for (int round = 0; round < most_starts; ++round) {
    const Plan plan = run_pilot(path, settings, Random(settings.seed, round), monitor);
    if (plan.is_plain && (round == 0 || has_seen_tails)) return path.start;
    path.start =
        fit_shape(plan.points, static_cast<double>(settings.pilot), plan.stages.back().shape);
    if (plan.is_plain || plan.log_evidence < reached + least_rise) break;
    reached = plan.log_evidence;
  }
  return widen(path.start);
}

}  // namespace pacbayes
