// A whole game on Looplab's core: keep the ball up with the arrow keys, and quit with Esc. It runs
// under any of the four loops, prints its figures at the end, and writes them to frames.csv.
//
// Usage: 10_sdl_game [single|multi|pipelined|jobs] [modelled]
// With `modelled` it plays 10 s on the virtual clock, and each step costs 8 ms.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cmath>
#include <iostream>

#include "engine/loop/frame_rate_limiter.hpp"
#include "engine/loop/policy/accumulator.hpp"
#include "engine/loop/smooth_state.hpp"
#include "engine/meter/frame_meter.hpp"
#include "engine/meter/timed_game.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"

using namespace looplab;
using namespace std::chrono_literals;

constexpr float width = 640;  // in pixels, like all that follows
constexpr float height = 480;
constexpr float paddle_y = height - 30;
constexpr float paddle_reach = 50;
constexpr float radius = 8;

struct World {
  void step(float dt, int steer) {
    paddle_x = std::clamp(paddle_x + static_cast<float>(steer) * 500 * dt, paddle_reach,
                          width - paddle_reach);
    x += speed_x * dt;
    y += speed_y * dt;
    if (x < radius) speed_x = std::abs(speed_x);
    if (x > width - radius) speed_x = -std::abs(speed_x);
    if (y < radius) speed_y = std::abs(speed_y);
    if (y < paddle_y - radius || speed_y < 0) return;

    const bool hit = std::abs(x - paddle_x) < paddle_reach + radius;
    if (!hit && y < height - radius) return;
    speed_y = -speed_y;
    hits = hit ? hits + 1 : 0;
  }

  float paddle_x = width / 2;
  float x = 100;
  float y = 60;
  float speed_x = 190;
  float speed_y = 310;
  int hits = 0;  // in a row
};

class PaddleGame final : public Game {
 public:
  PaddleGame(SDL_Renderer* renderer, Clock& clock, Stepping stepping)
      : renderer_(renderer), clock_(clock), world_(World(), clock, stepping) {}

  // The frame half, on the main thread.

  bool read_input() override {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const bool escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
      if (escape || event.type == SDL_QUIT) playing = false;
    }
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    steer_read_ = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    return playing;
  }

  void acquire() override { world_.acquire(); }

  void draw(Time moment) override {
    const auto [from, to, alpha, time_drawn] = world_.draw(moment);
    time_drawn_ = time_drawn;
    SDL_SetRenderDrawColor(renderer_, 20, 24, 32, 255);
    SDL_RenderClear(renderer_);
    SDL_SetRenderDrawColor(renderer_, 86, 180, 233, 255);
    fill(std::lerp(from.paddle_x, to.paddle_x, alpha), paddle_y + 5, paddle_reach, 5);
    for (int hit = 1; hit <= to.hits; ++hit) fill(static_cast<float>(14 * hit), 14, 4, 4);
    SDL_SetRenderDrawColor(renderer_, 230, 159, 0, 255);
    fill(std::lerp(from.x, to.x, alpha), std::lerp(from.y, to.y, alpha), radius, radius);
  }

  std::optional<Seconds> time_drawn() const override { return time_drawn_; }
  void present() override { SDL_RenderPresent(renderer_); }

  // The world half, on whichever thread the loop chooses.

  void apply_input(Time /*now*/) override { steer_ = steer_read_; }

  void step(Seconds dt) override {
    world_.step(dt).step(static_cast<float>(dt.count()), steer_);
    if (clock_.is_modelled()) clock_.spend(8ms);
  }

  void publish(Time ends_at) override { world_.publish(ends_at); }

  bool playing = true;

 private:
  void fill(float x, float y, float half_width, float half_height) {
    const SDL_FRect box{x - half_width, y - half_height, 2 * half_width, 2 * half_height};
    SDL_RenderFillRectF(renderer_, &box);
  }

  SDL_Renderer* renderer_;
  Clock& clock_;
  Seconds time_drawn_{};
  // All that crosses between the halves: keys one way, and the world the other.
  std::atomic<int> steer_read_ = 0;
  SmoothState<World> world_;
  int steer_ = 0;
};

void play(SDL_Renderer* renderer, const LoopKind& kind, Clock& clock) {
  PaddleGame game(renderer, clock, kind.stepping);
  FrameMeter meter("frames.csv", clock);
  TimedGame timed(game, meter);

  AccumulatorPolicy policy;
  Timestep timestep(policy, 50, clock.now());
  FrameRateLimiter pacer(clock, {.cap = 144}, clock.now());
  const std::unique_ptr<Loop> loop = kind.make({timed, timestep, pacer, clock}, 2);
  while (game.playing && !(clock.is_modelled() && clock.now() > 10s)) loop->frame();

  std::cout << kind.label << ": " << meter.report().text();
}

int main(int count, char** arguments) try {
  const std::string_view name = count > 1 ? arguments[1] : "multi";
  const auto kind = std::ranges::find(loop_kinds(), name, &LoopKind::name);
  const bool modelled = count > 2 && std::string_view(arguments[2]) == "modelled";
  if (kind == loop_kinds().end() || count > (modelled ? 3 : 2))
    throw std::runtime_error("usage: 10_sdl_game [single|multi|pipelined|jobs] [modelled]");

  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(static_cast<int>(width), static_cast<int>(height), 0, &window,
                                  &renderer) != 0)
    throw std::runtime_error(SDL_GetError());
  SDL_SetWindowTitle(window, "Paddle");

  VirtualClock virtual_clock;
  RealClock real_clock;
  play(renderer, *kind, modelled ? static_cast<Clock&>(virtual_clock) : real_clock);
  SDL_Quit();
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
