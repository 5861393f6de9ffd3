#include "ludolab/workflows/output_file.hpp"

#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/eval/nnue/network_file.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {

namespace fs = std::filesystem;

namespace {

std::string head_of_file(const std::string& path) {
  std::string head(1 << 10, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(file.read(head.data(), std::ssize(head)).gcount());
  return head;
}

/// Recognises an engine dialogue log, whose lines begin with a time to six decimals.
bool begins_as_a_dialogue(std::string_view head) {
  const std::string_view time = head.substr(0, head.find(' '));
  return time.size() < head.size() && time.size() > 7 && time[time.size() - 7] == '.' &&
         parse_real(time);
}

void check_kind(OutputFile::Kind kind, const std::string& path) {
  const std::string head = head_of_file(path);
  const auto require = [&](bool is_ours, std::string_view what) {
    if (!is_ours) {
      throw InputError(fmt::format("it is no {} that ludolab wrote", what));
    }
  };
  switch (kind) {
    case OutputFile::Kind::kDialogue:
      return require(begins_as_a_dialogue(head), "dialogue with engines");
    case OutputFile::Kind::kReport:
      return require(head.starts_with("<!DOCTYPE html>\n<html lang='en'>") &&
                         head.find("<link rel='icon' href='data:,'><title>") != std::string::npos,
                     "report");
    case OutputFile::Kind::kSvg:
      return require(head.starts_with("<svg xmlns='http://www.w3.org/2000/svg' class='board'"),
                     "picture");
  }
}

}  // namespace

bool is_same_file(const std::string& one, const std::string& other) {
  const auto place_of = [](const std::string& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
  };
  return place_of(one) == place_of(other);
}

OutputFile::OutputFile(std::string flag, std::string path, Kind kind,
                       const std::vector<std::string>& others)
    : OutputFile(std::move(flag), std::move(path), std::bind_front(check_kind, kind), others) {
  if (lowercase(path_).ends_with(".toml") || Safetensors::is_named(path_)) {
    throw InputError(
        fmt::format("{} {} is a name for rules or weights; choose another", flag_, quote(path_)));
  }
}

OutputFile::OutputFile(std::string flag, std::string path,
                       std::function<void(const std::string&)> check_content,
                       const std::vector<std::string>& others)
    : flag_(std::move(flag)), path_(std::move(path)), check_content_(std::move(check_content)) {
  for (const std::string& other : others) {
    // SQLite keeps files of its own beside a log.
    for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
      if (is_same_file(path_, other + suffix)) {
        throw InputError(
            fmt::format("{} {} would overwrite the log {}", flag_, quote(path_), quote(other)));
      }
    }
  }
  check();
}

bool OutputFile::has_content() const {
  std::error_code ignored;
  const bool is_a_standard_stream = path_ == "/dev/stdout" || path_ == "/dev/stderr";
  return !is_a_standard_stream && fs::is_regular_file(path_, ignored) &&
         fs::file_size(path_, ignored) > 0;
}

void OutputFile::check() const {
  if (has_content()) {
    with_context(fmt::format("{} {} would overwrite other work", flag_, quote(path_)),
                 [&] { check_content_(path_); });
  }
  check_writable(path_);
}

void OutputFile::write(std::string_view text) const {
  check();
  write_text_file(path_, text);
}

OutputFile OutputFile::for_a_book(const LoadedGame& game, const std::string& path) {
  return {"--out",
          path,
          [name = Spec::parse(game.spec).name](const std::string& file) {
            const std::string head = head_of_file(file);
            if (!head.starts_with("# ludolab book, version ") ||
                head.find("\n# " + name + ':') != head.find('\n')) {
              throw InputError(fmt::format("it is not a book that ludolab wrote for {}", name));
            }
          },
          {}};
}

WeightsFile::WeightsFile(const LoadedGame& game, const std::string& path,
                         const std::vector<std::string>& others)
    : OutputFile(
          "--out", path,
          [&game](const std::string& file) {
            with_context("it has no weights for this game",
                         [&] { std::ignore = game.read_weights(file); });
          },
          others),
      game_(game) {}

bool WeightsFile::is_for_a_network() const { return Safetensors::is_named(path()); }

void WeightsFile::check_can_hold(const Weights& weights, std::string_view name) const {
  if (weights.network && !is_for_a_network()) {
    throw InputError(fmt::format("{} is a network, so --out must end in {}", quote(name),
                                 Safetensors::kExtension));
  }
}

Weights WeightsFile::as_stored(const Weights& weights) const {
  return is_for_a_network()
             ? game_.model_format().parse(network_bytes(weights, *game_.features), path())
             : weights;
}

std::optional<Weights> WeightsFile::read() const {
  return has_content() ? std::optional(game_.read_weights(path())) : std::nullopt;
}

void WeightsFile::write(const Weights& weights) const {
  OutputFile::write(is_for_a_network() ? network_bytes(weights, *game_.features)
                                       : game_.weights_format().text(weights));
}

}  // namespace ludolab
