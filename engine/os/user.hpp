// The user's folders, language and time zone.
#pragma once

#include <ctime>
#include <filesystem>
#include <string>

namespace looplab::os {

// Each of these three is empty if the user has none.
std::filesystem::path home_folder();
/// Where programs keep their logs and unsaved work.
std::filesystem::path state_folder();
/// Where programs keep their preferences.
std::filesystem::path config_folder();

/// Where the user expects what they save, unless they name a place.
std::filesystem::path documents_folder();
std::filesystem::path temporary_folder();

/// Such as "ja"; empty if it is not set.
std::string language();

std::tm local_time();

}  // namespace looplab::os
