// A seeded monkey at the real window. It goes once through every setting, key and tool, and then
// acts at random. LOOPLAB_MONKEY_SEED and LOOPLAB_MONKEY_MINUTES change the seed and make it go on.
// It chooses among the controls in view, so timing can change its route: to repeat a run, replay
// the steps that it prints.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "app/tools/actions.hpp"
#include "app/tools/tool.hpp"
#include "engine/core/random.hpp"
#include "engine/settings/setting.hpp"
#include "tests/monkey/player.hpp"
#include "tests/support/each_engine.hpp"

namespace looplab::test {
namespace {

int number_in(const char* variable, int otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::stoi(value) : otherwise;
}

/// As xdotool names it.
std::string key_name(SDL_Keycode key) {
  if (key == SDLK_RETURN || key == SDLK_ESCAPE || key == SDLK_DELETE || key > SDLK_DELETE)
    return SDL_GetKeyName(key);
  return fmt::format("0x{:x}", key);
}

class Monkey {
 public:
  explicit Monkey(int seed) : seeds_(seed), random_(seeds_.next()) {
    fmt::print("seed {}\n", seed);
    step(
        "start foam --objects 20 --ui-scale 0.625 --main-factor 1.1 --sim-factor 1.1 --device "
        "phone");
  }

  /// Returns the settings that it has seen change.
  std::set<std::string_view> tour_settings() {
    for (const char* tab : {"Foam", "Loop", "Display", "Load", "Ticks", "World"}) {
      click_once_shown(fmt::format("controls:{}", tab));
      tour_offered({});
    }
    click_once_shown("controls:Loop");
    for (const auto& [mode, label] : {std::pair{"jobs", "Jobs"}, {"single", "Single thread"}}) {
      click_once_shown("mode:list");
      click_once_shown(fmt::format("choice:{}", label));
      step(fmt::format("await mode = {}", mode));
      step("frames 6");
      changed_.insert("mode");
      tour_offered({});
    }
    click_once_shown("controls:Load");
    step("frames 6");
    tour_offered({});
    open_a_game();
    for (const char* tab : {"controls:Loop", "controls:Display", "controls:World"}) {
      click_once_shown(tab);
      tour_offered({});
    }
    return changed_;
  }

  void tour_tools() {
    click_once_shown("page:Build");
    for (const ToolInfo& tool : all_tools()) {
      act("key " + key_name(tool.key));
      step(fmt::format("await tool = {}", tool.label.english()));
      drag("scene");
    }
  }

  /// Pulls handles, chooses from menus and moves dividers, among the bodies of a machine.
  void tour_editing() {
    act("key F3");
    click_once_shown("gallery:Rally");
    click_once_shown("page:Build");
    act("key space q");
    for (int i = 0; i < 24; ++i) {
      reseed();
      if (i % 4 == 0) act(i % 8 == 0 ? "key ctrl+a" : "key ctrl+z");
      if (i % 4 != 0) click("body");
      pull(fmt::format("handle:{}", random_.below(5)));
      act_at(shows("body") && i % 5 != 0 ? "body" : "scene", anywhere(), "click 3");
      use_a_control();
      if (i % 6 == 0) pull(i % 12 == 0 ? "divider:build plots" : "divider:build");
    }
  }

  /// Goes to each place where a game is made, played, graphed and swept, and acts at random there.
  void tour_a_game() {
    const auto stay = [this](int actions) {
      for (int i = 0; i < actions; ++i) use_a_control();
    };
    open_a_game();
    for (const char* control :
         {"page:Build", "plots:Graph", "graphs:Your own", "Add a quantity:list", "choice:Energy",
          "inspector:Game", "tool:Select", "body", "Play game"})
      click_once_shown(control);
    step("await playing = yes");
    act("keydown Right key space");
    own_controls_only_ = true;
    stay(25);
    act("keyup Right key Escape Escape");
    for (const char* control : {"page:Experiments", "New"}) click_once_shown(control);
    step("await runs planned = 10");
    stay(15);
    own_controls_only_ = false;
  }

  /// Opens a capture of each kind, acts at random on their page, and leaves one as the load.
  void tour_captures() {
    int open = 0;
    for (const char* name : {"mangohud.csv", "looplab.csv", "capframex.json", "presentmon.csv"}) {
      step(fmt::format("drop tests/samples/capture-{}", name));
      step(fmt::format("await captures = {}", ++open));
    }
    step("frames 3");
    click_once_shown("Try in Sandbox");
    step("await load = capture-presentmon.csv");
    click_once_shown("page:Captures");
    for (int i = 0; i < 25; ++i) {
      use_a_control();
      leave_dialog();
    }
  }

  /// Keys come from a shuffled deck, so that none is left out.
  void press_a_key() {
    if (keys_.empty()) {
      for (const Shortcut& shortcut : shortcuts())
        keys_.push_back(fmt::format("{}{}{}", shortcut.ctrl ? "ctrl+" : "",
                                    shortcut.shift ? "shift+" : "", key_name(shortcut.keys[0])));
      for (const ToolInfo& tool : all_tools()) keys_.push_back(key_name(tool.key));
      keys_.insert(keys_.end(), {"Return", "Tab", "g"});
      random_.shuffle(keys_);
    }
    act("key " + keys_.back());
    keys_.pop_back();
  }

  void tour_keys() {
    do {
      press_a_key();
      leave_dialog();
    } while (!keys_.empty());
  }

  void act_at_random() {
    reseed();
    const std::size_t roll = random_.below(100);
    if (roll < 50 || shows("Up")) {
      use_a_control();
    } else if (roll < 68) {
      press_a_key();
    } else if (roll < 72) {
      act_at(shows("body") ? "body" : "scene", anywhere(), "click 3");
    } else if (roll < 76) {
      pull(least_used_control());
    } else if (roll < 88) {
      drag(shows("scene") ? "scene" : least_used_control());
    } else if (roll < 92) {
      act(fmt::format("click {}", 4 + random_.below(2)));
    } else if (roll < 93) {
      act(fmt::format("search --name Looplab windowsize {} {}", 640 + random_.below(385),
                      400 + random_.below(369)));
    } else {
      act("key Escape 0");  // or the load would pile up
    }
  }

  void finish() {
    player_.play("end");
    fmt::print("{} steps, on {} different controls\n", player_.log().size(), uses_.size());
  }

 private:
  const Desktop& desktop() const { return player_.desktop(); }
  bool shows(const std::string& control) const { return player_.place(control).has_value(); }

  /// An action that draws more numbers in one run than in another must not change all later ones.
  void reseed() { random_ = Random(seeds_.next()); }

  void open_a_game() {
    act("key F3");
    click_once_shown("gallery:Jump");
    step("await tally Score = 0");
  }

  void step(const std::string& text) {
    player_.play(text);
    if (!player_.window_open()) player_.play("restart");
  }

  void act(const std::string& words) { step("send " + words); }

  /// With the pointer at that share of the control's size, unless the control has gone meanwhile.
  void act_at(const std::string& control, Vec2 share, const std::string& words) {
    if (const std::optional<Rect> rect = player_.place(control)) {
      act(fmt::format("mousemove {:.0f} {:.0f} {} @{}",
                      std::max(rect->min.x + share.x * rect->width(), 0.0F),
                      std::max(rect->min.y + share.y * rect->height(), 0.0F), words, control));
    } else {
      act("mousemove 640 2 " + words);
    }
  }

  Vec2 anywhere() { return {random_.between(0.1F, 0.9F), random_.between(0.1F, 0.9F)}; }

  void click(const std::string& control) { act_at(control, anywhere(), "click 1"); }

  /// For a set route, where the control may come some frames after the action that brings it.
  void click_once_shown(const std::string& control) {
    step("find " + control);
    act_at(control, {0.5F, 0.5F}, "click 1");
  }

  void drag(const std::string& control) {
    const int button = random_.below(8) == 0 ? 3 : 1;
    act_at(control, anywhere(), fmt::format("mousedown {}", button));
    act_at(control, anywhere(), fmt::format("mouseup {}", button));
  }

  /// From the control to anywhere in the scene.
  void pull(const std::string& control) {
    act_at(control, {0.5F, 0.5F}, "mousedown 1");
    act_at("scene", anywhere(), "mouseup 1");
  }

  void type(const std::string& control, std::string_view text) {
    std::string keys;
    for (const char c : text) keys += key_name(c) + ' ';
    act_at(control, {0.5F, 0.2F},
           "click 1");  // a panel's edge may hide the bottom of its last field
    act("key ctrl+a BackSpace " + keys + "Return");
    step("frames 6");  // a key takes a frame
  }

  void use_a_control() {
    constexpr std::array texts{"0",   "1",   "-1",  "2.5",  "0.01", "30",
                               "200", "1e9", "nan", "%s%n", "1,5",  ""};
    reseed();
    const std::string control = least_used_control();
    ++uses_[control];
    if (control.ends_with(":entry")) {
      type(control, texts.at(random_.below(texts.size())));
    } else {
      click(control);
    }
  }

  /// Only what is on top can be used. It never climbs out of its own folder.
  std::string least_used_control() {
    std::vector<std::string> names = desktop().controls();
    const auto keep_from = [&](std::string_view start) {
      const auto first = std::ranges::find_if(
          names, [&](const std::string& name) { return name.starts_with(start); });
      if (first != names.end()) names.erase(names.begin(), first);
    };
    for (const char* start : {"Up", "choice:"}) keep_from(start);
    if (!desktop().state("question").empty())
      names.erase(names.begin(), names.end() - std::min<std::ptrdiff_t>(3, std::ssize(names)));
    std::erase(names, "Up");
    std::erase_if(names, [this](const std::string& name) {
      return own_controls_only_ &&
             (name.starts_with("page:") || name.starts_with("plots:") ||
              name.starts_with("tool:") || name == "File" || name == "Start" ||
              name.ends_with("…") || name.starts_with("Export") || name.starts_with("save plot"));
    });
    if (names.empty()) return "scene";
    // Unlike a shuffle, this leaves the others in order when one control comes or goes.
    std::ranges::sort(names, {}, [salt = random_.next()](const std::string& name) {
      return Random(salt ^ std::hash<std::string>()(name)).next();
    });
    names.resize(std::min<std::size_t>(names.size(), 12));
    return *std::ranges::min_element(
        names, {}, [&](const std::string& name) { return uses_.contains(name) ? uses_[name] : 0; });
  }

  void leave_dialog() {
    if (shows("Recover")) click("Recover");
    if (shows("Cancel") || desktop().state("help") == "yes") act("key Escape");
  }

  static std::string control_of(const Setting& setting, std::size_t choice = 0) {
    if (setting.name == "engine")
      return fmt::format("engine:{}", about(all_engines.at(choice)).name);
    if (setting.field.toggle) return std::string(setting.name);
    return fmt::format("{}:{}", setting.name,
                       setting.choices.empty() ? "entry" : setting.choices[choice]);
  }

  /// A value may bring more settings into view. Each ends as it began, to keep the rest in view.
  void tour_offered(std::set<std::string_view> barred) {
    std::vector<const Setting*> offered;
    for (const Setting& setting : all_settings()) {
      if (!changed_.contains(setting.name) && shows(control_of(setting)) &&
          barred.insert(setting.name).second)
        offered.push_back(&setting);
    }
    for (const Setting* setting : offered) {
      const std::string name(setting->name);
      const double first = setting->parse(desktop().state(name));
      const std::size_t count = std::max<std::size_t>(setting->choices.size(), 2);
      for (std::size_t i = 1; i <= count; ++i) {
        if (setting->choices.empty()) {
          type(control_of(*setting),
               setting->format(i == count ? first
                                          : std::min(std::max(first, setting->range.low) + 1,
                                                     setting->range.high)));
        } else {
          click(control_of(*setting, (static_cast<std::size_t>(first) + i) % count));
          step("frames 6");
        }
        if (setting->parse(desktop().state(name)) != first) changed_.insert(setting->name);
        tour_offered(barred);
      }
    }
  }

  Random seeds_;
  Random random_;
  Player player_;
  std::vector<std::string> keys_;
  std::map<std::string, int> uses_;
  std::set<std::string_view> changed_;
  bool own_controls_only_ = false;  ///< those that keep it on this page, with no dialog
};

TEST(Monkey, EverySettingChangesThroughItsControl) {
  Monkey monkey(1);
  const std::set<std::string_view> changed = monkey.tour_settings();
  for (const Setting& setting : all_settings()) {
    // Xvfb refuses vsync.
    if (setting.group == SettingGroup::run || setting.name == "vsync") continue;
    if (setting.name == "solver-threads" && has_box2d_2()) continue;  // it has no control then
    EXPECT_THAT(changed, testing::Contains(setting.name));
  }
  monkey.finish();
}

TEST(Monkey, NoToolKeyOrClickCrashesOrHangsTheWindow) {
  const auto end = std::chrono::steady_clock::now() +
                   std::chrono::minutes(number_in("LOOPLAB_MONKEY_MINUTES", 0));
  Monkey monkey(number_in("LOOPLAB_MONKEY_SEED", 2016));
  monkey.tour_tools();
  monkey.tour_captures();
  monkey.tour_keys();
  for (int i = 0; i < 150 || std::chrono::steady_clock::now() < end; ++i) monkey.act_at_random();
  monkey.finish();
}

TEST(Monkey, NoHandleMenuOrDividerCrashesOrHangsTheWindow) {
  const auto end = std::chrono::steady_clock::now() +
                   std::chrono::minutes(number_in("LOOPLAB_MONKEY_MINUTES", 0));
  int seed = number_in("LOOPLAB_MONKEY_SEED", 2016);
  do {
    Monkey monkey(seed++);
    monkey.tour_editing();
    monkey.finish();
  } while (std::chrono::steady_clock::now() < end);
}

TEST(Monkey, NothingInAGameAGraphOrASweepCrashesOrHangsTheWindow) {
  const auto end = std::chrono::steady_clock::now() +
                   std::chrono::minutes(number_in("LOOPLAB_MONKEY_MINUTES", 0));
  int seed = number_in("LOOPLAB_MONKEY_SEED", 2016);
  do {
    Monkey monkey(seed++);
    monkey.tour_a_game();
    monkey.finish();
  } while (std::chrono::steady_clock::now() < end);
}

}  // namespace
}  // namespace looplab::test
