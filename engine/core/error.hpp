// The one exception type. Its message is a single line, written for the user.
#pragma once

#include <stdexcept>
#include <string>

namespace looplab {

enum class ErrorCode {
  bad_value,         ///< a flag or setting that cannot be used
  bad_file,          ///< an input file that is missing or invalid
  bad_path,          ///< an output file that cannot be opened
  write_failed,      ///< an open file stopped taking data, as on a full disk
  interrupted,       ///< stopped before it was complete
  replay_differs,    ///< a state was not the recorded one
  too_slow,          ///< a capture is under its baseline by more than the tolerance
  endless_spawning,  ///< ticks would not stop adding ticks
  no_window,         ///< no display, or no OpenGL 3.3
  wrong_thread,      ///< a world was touched by a thread that does not own it
  not_finite,        ///< a body's motion became infinite or not a number
};

class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace looplab
