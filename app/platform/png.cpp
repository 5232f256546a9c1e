#include "app/platform/png.hpp"

#include <stb_image_write.h>

#include "engine/core/error.hpp"

namespace looplab {

std::string png_of(const Image& image) {
  constexpr int channels = 3;
  const int stride = image.width * channels;
  const std::uint8_t* top_row = image.pixels.data() + image.pixels.size() - stride;
  const auto collect = [](void* bytes, void* data, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
  };
  std::string bytes;
  if (stbi_write_png_to_func(collect, &bytes, image.width, image.height, channels, top_row,
                             -stride) == 0) {
    throw Error(ErrorCode::write_failed, "cannot encode the picture as PNG");
  }
  return bytes;
}

}  // namespace looplab
