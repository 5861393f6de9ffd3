#pragma once

#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "ludolab/util/eigen.hpp"

namespace ludolab {

/// Goes down a convex function by limited-memory BFGS (Nocedal, 1980), a step at a time.
class Lbfgs {
 public:
  using Vector = Eigen::VectorXd;
  /// Gives the height at a point, and writes the slope.
  using Function = std::function<double(const Vector&, Vector&)>;
  /// Divides a slope by a guess at the curvature.
  using Scaler = std::function<Vector(const Vector&)>;

  Lbfgs(Function function, Scaler scaler, Vector start)
      : function_(std::move(function)),
        scaler_(std::move(scaler)),
        point_(std::move(start)),
        slope_(point_.size()),
        height_(function_(point_, slope_)) {}

  [[nodiscard]] const Vector& point() const { return point_; }

  /// Returns how far it came down, which is 0 at the bottom.
  double step() {
    constexpr int kMostHalvings = 40;
    constexpr double kShareOfThePromise = 1e-4;
    Vector change = -downhill();
    Vector slope(point_.size());
    for (int halving = 0; halving < kMostHalvings && change.dot(slope_) < 0; ++halving) {
      const double height = function_(point_ + change, slope);
      if (height <= height_ + kShareOfThePromise * change.dot(slope_)) {
        point_ += change;
        remember({change, slope - slope_});
        slope_ = slope;
        return std::exchange(height_, height) - height;
      }
      change /= 2;
    }
    return 0;
  }

 private:
  struct Lesson {
    Vector change;
    Vector slope_change;
    double product = change.dot(slope_change);
  };

  void remember(Lesson lesson) {
    constexpr std::size_t kLessons = 8;
    if (lesson.product > 0) {
      trust_ = lesson.product / lesson.slope_change.dot(scaler_(lesson.slope_change));
      lessons_.push_front(std::move(lesson));
    }
    if (lessons_.size() > kLessons) {
      lessons_.pop_back();
    }
  }

  [[nodiscard]] Vector downhill() const {
    Vector direction = slope_;
    std::vector<double> shares;
    for (const Lesson& lesson : lessons_) {
      shares.push_back(lesson.change.dot(direction) / lesson.product);
      direction -= shares.back() * lesson.slope_change;
    }
    direction = trust_ * scaler_(direction);
    for (std::size_t index = lessons_.size(); index-- > 0;) {
      const Lesson& lesson = lessons_[index];
      direction +=
          (shares[index] - lesson.slope_change.dot(direction) / lesson.product) * lesson.change;
    }
    return direction;
  }

  Function function_;
  Scaler scaler_;
  Vector point_;
  Vector slope_;
  double height_;
  double trust_ = 1;            ///< in the scaler
  std::deque<Lesson> lessons_;  ///< the latest first
};

}  // namespace ludolab
