#include "ludolab/eval/linear/table_code.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr double kStepsInAUnit = 2048;
constexpr std::size_t kLineLength = 100;

/// A digit has five bits of a number, lowest first. Its sixth says that more follow.
constexpr std::string_view kCodeDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned kMore = 32;
constexpr int kMostBits = 35;

void append_number(std::string& text, std::uint64_t number) {
  for (; number >= kMore; number /= kMore) {
    text += kCodeDigits[kMore + number % kMore];
  }
  text += kCodeDigits[number];
}

std::uint64_t take_coded_number(std::string_view& text) {
  static constexpr auto kValues = [] {
    std::array<std::int8_t, 256> values{};
    values.fill(-1);
    for (std::int8_t value = 0; const char digit : kCodeDigits) {
      values[static_cast<unsigned char>(digit)] = value++;
    }
    return values;
  }();
  std::uint64_t number = 0;
  for (int shift = 0; shift < kMostBits; shift += 5) {
    if (text.empty()) {
      throw InputError("it is cut short");
    }
    const auto digit = static_cast<unsigned char>(kValues[static_cast<unsigned char>(text[0])]);
    if (digit >= kCodeDigits.size()) {
      throw InputError(fmt::format("{} is not a digit of a table", quote(text.substr(0, 1))));
    }
    text.remove_prefix(1);
    number |= std::uint64_t{digit % kMore} << shift;
    if (digit < kMore) {
      return number;
    }
  }
  throw InputError("it has a number that is too large");
}

}  // namespace

double round_for_a_table(double weight) {
  return std::round(weight * kStepsInAUnit) / kStepsInAUnit + 0.0;
}

std::string encode_table(std::span<const double> weights, int phases) {
  const auto change_at = [&](std::size_t index) {
    const auto steps = [&](std::size_t at) { return std::llround(weights[at] * kStepsInAUnit); };
    return steps(index) - (index % phases == 0 ? 0 : steps(index - 1));
  };
  std::string digits;
  for (std::size_t index = 0; index < weights.size();) {
    const std::int64_t change = change_at(index++);
    append_number(digits, change < 0 ? -2 * change - 1 : 2 * change);
    if (change == 0) {
      const std::size_t first = index;
      while (index < weights.size() && change_at(index) == 0) {
        ++index;
      }
      append_number(digits, index - first);
    }
  }
  std::string text;
  for (std::size_t start = 0; start < digits.size(); start += kLineLength) {
    text.append(digits, start, kLineLength) += '\n';
  }
  return text;
}

void decode_table(std::string_view text, int phases, std::span<double> weights) {
  std::string digits(text);
  std::erase_if(digits, [](char letter) { return letter >= '\0' && letter <= ' '; });
  std::string_view rest = digits;
  std::uint64_t unchanged = 0;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    weights[index] = index % phases == 0 ? 0 : weights[index - 1];
    if (unchanged > 0) {
      --unchanged;
    } else if (const auto number = static_cast<std::int64_t>(take_coded_number(rest));
               number == 0) {
      unchanged = take_coded_number(rest);
    } else {
      const std::int64_t change = number % 2 == 0 ? number / 2 : -(number + 1) / 2;
      weights[index] += static_cast<double>(change) / kStepsInAUnit;
    }
  }
  if (!rest.empty() || unchanged > 0) {
    throw InputError("it has more weights than the game's table");
  }
}

}  // namespace ludolab
