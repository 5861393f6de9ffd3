#include "ludolab/core/spec.hpp"

#include <fmt/core.h>

#include "ludolab/core/word_file.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

bool needs_escape(char letter) { return letter == ',' || letter == '\\'; }

std::vector<std::string> split_at_bare_commas(std::string_view text) {
  std::vector<std::string> parts(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ',') {
      parts.emplace_back();
      continue;
    }
    if (text[at] == '\\' && at + 1 < text.size() && needs_escape(text[at + 1])) {
      ++at;
    }
    parts.back() += text[at];
  }
  return parts;
}

}  // namespace

Spec Spec::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  Spec spec{lowercase(trim(text.substr(0, colon))), {}};
  if (colon == std::string_view::npos) {
    return spec;
  }
  for (const std::string& part : split_at_bare_commas(text.substr(colon + 1))) {
    const std::size_t equals = part.find('=');
    if (equals == std::string::npos) {
      throw InputError(
          fmt::format("in {}, {} is not of the form option=value", quote(text), quote(part)));
    }
    spec.settings.push_back({std::string(trim(part.substr(0, equals))), part.substr(equals + 1)});
  }
  return spec;
}

void Spec::set(const Setting& setting) {
  std::erase_if(settings,
                [&](const Setting& old) { return equal_ignoring_case(old.name, setting.name); });
  settings.push_back(setting);
}

Spec Spec::brief() const {
  Spec spec = *this;
  for (Setting& setting : spec.settings) {
    setting.value.resize(without_packed_words(setting.value).size());
  }
  return spec;
}

std::string Spec::text() const {
  std::string result = name;
  char separator = ':';
  for (const Setting& setting : settings) {
    result += separator;
    for (const char letter : setting.name + '=' + setting.value) {
      if (needs_escape(letter)) {
        result += '\\';
      }
      result += letter;
    }
    separator = ',';
  }
  return result;
}

}  // namespace ludolab
