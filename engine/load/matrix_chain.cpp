// This file's compiler flags are pinned in engine/CMakeLists.txt.
#include "engine/load/load.hpp"

#include <algorithm>

namespace looplab {
namespace {

using Matrix = MatrixChain::Matrix;

// Each element waits for the one before, by adding 0 times it. That changes no value, but it makes
// the cost depend on little more than the clock speed. Left to overlap, the sums took anything from
// 16 to 27 ns on one machine, depending on what the core's other hardware thread was doing.
[[gnu::noinline]] Matrix product_of(const Matrix& a, const Matrix& b) {
  Matrix product;
  float last = 0;
#pragma GCC unroll 4
  for (int row = 0; row < 4; ++row) {
#pragma GCC unroll 4
    for (int column = 0; column < 4; ++column) {
      const int at = row * 4;
      const float sum = a[at] * b[column] + a[at + 1] * b[column + 4] + a[at + 2] * b[column + 8] +
                        a[at + 3] * b[column + 12];
      last = product[at + column] = sum + last * 0;
    }
  }
  return product;
}

/// Multiplication by the unit quaternion (w, x, y, z). It is a rotation, so its powers neither
/// grow to infinity nor shrink into denormals, which would change the cost.
constexpr Matrix rotation(float w, float x, float y, float z) {
  return {w, -x, -y, -z, x, w, -z, y, y, z, w, -x, z, -y, x, w};
}

}  // namespace

MatrixChain::MatrixChain() : rotation_(rotation(0.8F, 0.4F, 0.4F, 0.2F)), product_(rotation_) {}

void MatrixChain::multiply(int count) {
  // In floats it is not quite a rotation, so start again before the error can build up.
  constexpr int longest_chain = 1'000'000;
  for (; count > 0; count -= longest_chain) {
    product_ = rotation_;
    for (int i = std::min(count, longest_chain); i > 0; --i) {
      product_ = product_of(product_, rotation_);
    }
  }
}

}  // namespace looplab
