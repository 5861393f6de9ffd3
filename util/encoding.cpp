#include "ludolab/util/encoding.hpp"

#include <algorithm>
#include <string_view>

#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kSampleBytes = 1 << 16;

std::string next_block(std::istream& bytes) {
  std::string block(kSampleBytes, '\0');
  block.resize(bytes.read(block.data(), std::ssize(block)).gcount());
  return block;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

/// How a sample reads in one encoding.
struct Reading {
  Reading(const std::string& encoding, std::string_view sample) {
    constexpr std::string_view kClues = "平进進退车車马馬炮兵卒象棋红紅黑胜勝的";
    Decoder decoder(encoding);
    const std::string text = decoder.decode(sample);
    errors = decoder.wrong_bytes();
    foreign_characters = count_characters(text) - errors -
                         std::ranges::count_if(text, [](char byte) { return (byte & 0x80) == 0; });
    for (std::size_t clue = 0; clue < kClues.size(); clue += 3) {
      clues += text.find(kClues.substr(clue, 3)) != std::string::npos ? 1 : 0;
    }
  }

  std::size_t errors;
  std::size_t foreign_characters;
  int clues = 0;
};

/// How many more of the characters are among the commonest of GBK than among those of Big5.
int leaning_to_gbk(std::string_view sample) {
  int leaning = 0;
  for (std::size_t at = 0; at + 1 < sample.size(); ++at) {
    if (const auto lead = static_cast<unsigned char>(sample[at]); lead >= 0x80) {
      const auto trail = static_cast<unsigned char>(sample[++at]);
      leaning += lead >= 0xb0 && lead <= 0xd7 && trail >= 0xa1 ? 1 : 0;
      leaning -= lead >= 0xa4 && lead <= 0xc6 ? 1 : 0;
    }
  }
  return leaning;
}

/// Accented Latin letters nearly always stand alone.
bool has_wide_characters(std::string_view sample) {
  return std::ranges::adjacent_find(
             sample, [](char one, char next) { return (one & next & 0x80) != 0; }) != sample.end();
}

}  // namespace

std::string guess_encoding(std::istream& bytes, bool may_be_chinese) {
  std::string sample = next_block(bytes);
  if (sample.starts_with("\xff\xfe") || (sample.size() > 3 && sample[1] == 0 && sample[3] == 0)) {
    return "UTF-16LE";
  }
  if (sample.starts_with("\xfe\xff") || (sample.size() > 3 && sample[0] == 0 && sample[2] == 0)) {
    return "UTF-16BE";
  }
  while (!sample.empty() && is_ascii(sample)) {
    sample = next_block(bytes);
  }
  sample += next_block(bytes);
  // A few wrong bytes don't make it another encoding.
  if (const Reading utf8("UTF-8", sample); utf8.foreign_characters >= 4 * utf8.errors) {
    return "UTF-8";
  }
  if (may_be_chinese) {
    const Reading simplified("GB18030", sample);
    const Reading traditional("BIG5", sample);
    if (simplified.clues != traditional.clues) {
      return simplified.clues > traditional.clues ? "GB18030" : "BIG5";
    }
    // Names alone may have no clue.
    if (has_wide_characters(sample) && std::min(simplified.errors, traditional.errors) == 0) {
      const bool is_gbk =
          simplified.errors == 0 && (traditional.errors > 0 || leaning_to_gbk(sample) >= 0);
      return is_gbk ? "GB18030" : "BIG5";
    }
  }
  return "WINDOWS-1252";
}

}  // namespace ludolab::records
