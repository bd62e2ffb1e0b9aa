#ifndef PACBAYES_SUPPORT_MAXIMIZE_H
#define PACBAYES_SUPPORT_MAXIMIZE_H

#include <cmath>

namespace pacbayes {

struct Point {
  double x;
  double y;
};

// Climbs to a local maximum of f between `low` and `high`, from a point between them that is at
// least as high as both, until the bracket has shrunk by the factor `precision`. Steps go to the
// top of the parabola through the bracket, or by golden section where that makes slow progress.
template <typename Function>
Point maximize(const Function& f, Point low, Point best, Point high, double precision) {
  const double goal = precision * (high.x - low.x);
  double width_before = high.x - low.x;
  for (int step = 1; step <= 200 && high.x - low.x > goal; ++step) {
    const double left = best.x - low.x;
    const double right = high.x - best.x;
    const double wider = right > left ? right : -left;
    const double fall_left = (best.y - low.y) * right;
    const double fall_right = (best.y - high.y) * left;
    double move = (fall_left * right - fall_right * left) / (2 * (fall_left + fall_right));
    bool is_slow = false;
    if (step % 3 == 0) {
      is_slow = high.x - low.x > width_before / 4;
      width_before = high.x - low.x;
    }
    if (std::fabs(move) < goal / 3) {
      move = std::copysign(goal / 3, wider);
    } else if (is_slow || !(move > -left && move < right)) {
      move = 0.381966 * wider;
    }
    const double x = best.x + move;
    if (x == best.x) break;
    const Point trial{x, f(x)};
    if (trial.y > best.y) {
      (move > 0 ? low : high) = best;
      best = trial;
    } else {
      (move > 0 ? high : low) = trial;
    }
  }
  return best;
}

}  // namespace pacbayes

#endif
