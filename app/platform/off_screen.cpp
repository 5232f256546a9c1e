#include "app/platform/off_screen.hpp"

#include <epoxy/gl.h>
#include <stb_image_write.h>

#include "engine/core/error.hpp"

namespace looplab {

OffScreen::OffScreen(int width, int height) {
  glGenRenderbuffers(1, &pixels_);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels_);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers(1, &target_);
  glBindFramebuffer(GL_FRAMEBUFFER, target_);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_);
}

OffScreen::~OffScreen() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &target_);
  glDeleteRenderbuffers(1, &pixels_);
}

Image read_drawn_pixels(int width, int height) {
  Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
  // WebGL reads no other format. What blending has left in the alpha means nothing.
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) image.pixels[alpha] = 255;
  return image;
}

std::string png_of(const Image& image) {
  constexpr int channels = 4;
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
