#include "ludolab/cli/bench/results_file.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

#include <fmt/core.h>

#include "ludolab/cli/json.hpp"
#include "ludolab/stats/trimmed_means.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab::cli {
namespace {

constexpr std::string_view kBenchFormat = "ludolab-bench";
constexpr std::uint64_t kBenchVersion = 1;
constexpr std::size_t kLargestBenchFile = 4 << 20;
constexpr std::size_t kSignatureDigits = 16;

/// An object of the file, whose members are checked as they are read.
class BenchObject {
 public:
  explicit BenchObject(const nlohmann::json& object) : object_(object) {}

  [[nodiscard]] std::string text(std::string_view key) const {
    return member(key, "a line of text", [](const nlohmann::json& value) {
      return value.is_string() && is_printable(value.get<std::string>());
    });
  }

  [[nodiscard]] std::uint64_t count(std::string_view key, std::uint64_t least,
                                    std::uint64_t most) const {
    return member(key, fmt::format("a whole number from {} to {}", least, most),
                  [&](const nlohmann::json& value) {
                    return value.is_number_unsigned() && value.get<std::uint64_t>() >= least &&
                           value.get<std::uint64_t>() <= most;
                  });
  }

  [[nodiscard]] std::uint64_t hash(std::string_view key) const {
    const std::string digits = text(key);
    const char* const end = digits.data() + digits.size();
    std::uint64_t hash = 0;
    if (digits.size() != kSignatureDigits ||
        std::from_chars(digits.data(), end, hash, 16).ptr != end) {
      throw InputError(fmt::format("'{}' must be {} hexadecimal digits", key, kSignatureDigits));
    }
    return hash;
  }

  [[nodiscard]] RateSamples samples(std::string_view key) const {
    const auto is_rate = [](const nlohmann::json& item) { return item.is_number() && item >= 0; };
    return member(key, fmt::format("a list of {} or more rates", kFewestYuenSamples),
                  [&](const nlohmann::json& value) {
                    return value.is_array() && value.size() >= kFewestYuenSamples &&
                           std::all_of(value.begin(), value.end(), is_rate);
                  });
  }

  template <class Test>
  [[nodiscard]] const nlohmann::json& member(std::string_view key, std::string_view expected,
                                             Test is_right) const {
    const auto found = object_.find(key);
    if (found == object_.end()) {
      throw InputError(fmt::format("'{}' is missing", key));
    }
    if (!is_right(*found)) {
      throw InputError(fmt::format("'{}' must be {}", key, expected));
    }
    return *found;
  }

 private:
  const nlohmann::json& object_;
};

GameSpeeds parse_game_speeds(const BenchObject& entry) {
  GameSpeeds speeds{.game = entry.text("game"),
                    .signature = entry.hash("signature"),
                    .perft_depth = static_cast<int>(entry.count("perft_depth", 1, kMaxDepth)),
                    .perft_nodes = entry.count("perft_nodes", 0, INT64_MAX)};
  for (std::size_t rate = 0; rate < kBenchRates.size(); ++rate) {
    speeds.rates[rate] = entry.samples(kBenchRates[rate].key);
  }
  return speeds;
}

nlohmann::json parse_bench_json(const std::string& text) {
  constexpr std::string_view kForeign = "it is not a file that 'bench --save' wrote";
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    if (text.find(kBenchFormat) == std::string::npos) {
      throw InputError(std::string(kForeign));
    }
    const std::string_view message = error.what();
    throw InputError("its JSON is damaged: " + printable(message.substr(message.find(' ') + 1)));
  }
  if (!json.contains("format") || json["format"] != kBenchFormat) {
    throw InputError(std::string(kForeign));
  }
  return json;
}

BenchResults parse_bench_results(const std::string& text) {
  const nlohmann::json json = parse_bench_json(text);
  const BenchObject file(json);
  if (const std::uint64_t version = file.count("version", 1, INT32_MAX); version > kBenchVersion) {
    throw InputError(fmt::format("it has version {}, and this ludolab reads up to version {}",
                                 version, kBenchVersion));
  }
  BenchResults results{.program = file.text("program"),
                       .processor = file.text("processor"),
                       .threads = static_cast<int>(file.count("threads", 1, INT32_MAX)),
                       .reference = file.samples("reference_per_second")};
  const auto is_list = [](const nlohmann::json& value) {
    return value.is_array() && !value.empty();
  };
  for (const nlohmann::json& entry : file.member("games", "a list of games", is_list)) {
    results.games.push_back(with_context(fmt::format("game {}", results.games.size() + 1),
                                         [&] { return parse_game_speeds(BenchObject(entry)); }));
  }
  return results;
}

}  // namespace

BenchResults read_bench_results(const std::string& path) {
  const std::string text = read_text_file(path, kLargestBenchFile);
  return with_context("--compare " + quote(path), [&] { return parse_bench_results(text); });
}

BenchResultsFile::BenchResultsFile(const std::string& path)
    : OutputFile("--save", path,
                 [](const std::string& file) {
                   std::ignore = parse_bench_results(read_text_file(file, kLargestBenchFile));
                 },
                 {}) {}

void BenchResultsFile::write(const BenchResults& results) const {
  Json games = Json::array();
  for (const GameSpeeds& speeds : results.games) {
    Json entry = {{"game", speeds.game},
                  {"signature", fmt::format("{:0{}x}", speeds.signature, kSignatureDigits)},
                  {"perft_depth", speeds.perft_depth},
                  {"perft_nodes", speeds.perft_nodes}};
    for (std::size_t rate = 0; rate < kBenchRates.size(); ++rate) {
      entry[kBenchRates[rate].key] = speeds.rates[rate];
    }
    games.push_back(entry);
  }
  const Json file = {{"format", kBenchFormat},
                     {"version", kBenchVersion},
                     {"program", results.program},
                     {"processor", results.processor},
                     {"threads", results.threads},
                     {"reference_per_second", results.reference},
                     {"games", games}};
  OutputFile::write(file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace ludolab::cli
