#pragma once

#include <throng/space.hpp>

#include <cstdint>

// Values that change over a fade, as pure functions of the frame.

namespace throng::tools {

/// The frames over which something changes. With none, it jumps.
struct Fade {
  std::int64_t start = 0;
  std::int64_t frames = 0;

  bool is_over(std::int64_t frame) const { return frame >= start + frames; }
  /// From 0 to 1.
  double share(std::int64_t frame) const;
};

/// A number that changes at an even rate.
class Dial {
 public:
  /// From whatever it is when the fade starts.
  void head_for(float value, Fade fade);
  float value(std::int64_t frame) const;

 private:
  float from_ = 0;
  float to_ = 0;
  Fade fade_;
};

/// A straight line at an even speed.
class Path {
 public:
  /// From wherever it is when the fade starts.
  void head_for(Vec3 position, Fade fade);
  Vec3 position(std::int64_t frame) const;
  /// In units a second. A jump has none.
  Vec3 velocity(std::int64_t frame, int sample_rate) const;

 private:
  Vec3 from_;
  Vec3 to_;
  Fade fade_;
};

/// Two unit vectors at a right angle.
struct Orientation {
  Vec3 forward{0, 0, -1};
  Vec3 up{0, 1, 0};
};

/// Also true if either has no length.
bool are_parallel(Vec3 a, Vec3 b);

/// A turn the shortest way at an even speed. A half turn goes to the left, around `up`.
class Turn {
 public:
  /// The vectors may be of any length. If they are parallel, up tips over as a head does.
  void head_for(Vec3 forward, Vec3 up, Fade fade);
  Orientation orientation(std::int64_t frame) const { return after(fade_.share(frame)); }

 private:
  Orientation after(double share) const;

  Orientation from_;
  /// Forward swings around the axis, while up rolls around forward. In radians.
  Vec3 axis_{0, 1, 0};
  double swing_ = 0;
  double roll_ = 0;
  Fade fade_;
};

}  // namespace throng::tools
