// The overload: `dst = dst * src` on 4x4 matrices, as in the published experiment.
#pragma once

#include <array>

namespace looplab {

class MatrixChain {
 public:
  using Matrix = std::array<float, 16>;

  MatrixChain();

  /// Each product needs the last, and the result is kept, so none can be optimised away.
  void multiply(int count);

  const Matrix& result() const { return product_; }

 private:
  Matrix rotation_;
  Matrix product_;
};

}  // namespace looplab
