#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"

namespace ludolab {

/// Whether two paths lead to the same place, where no file need exist yet.
bool is_same_file(const std::string& one, const std::string& other);

/// An output file. It must be new, empty or already of the same kind, so that a command never
/// overwrites its own inputs or other work.
class OutputFile {
 public:
  enum class Kind { kDialogue, kReport, kSvg };

  /// Throws an InputError that names `flag` if the file may not be written. `others` are the
  /// command's other outputs, which need not exist yet.
  OutputFile(std::string flag, std::string path, Kind kind,
             const std::vector<std::string>& others = {});

  /// Makes the `--out` file for one game's opening book.
  static OutputFile for_a_book(const LoadedGame& game, const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Checks the file again, since the work may have taken long, and then replaces it whole.
  void write(std::string_view text) const;

 protected:
  /// `check_content` throws an InputError that says why the file is not of the right kind.
  OutputFile(std::string flag, std::string path,
             std::function<void(const std::string&)> check_content,
             const std::vector<std::string>& others);

  /// Whether the path is a regular file that is not empty.
  [[nodiscard]] bool has_content() const;

 private:
  void check() const;

  std::string flag_;
  std::string path_;
  std::function<void(const std::string&)> check_content_;
};

/// The `--out` file for one game's weights. The game must outlive it.
class WeightsFile : OutputFile {
 public:
  WeightsFile(const LoadedGame& game, const std::string& path,
              const std::vector<std::string>& others);

  using OutputFile::path;
  /// Whether its name makes it a network's file.
  [[nodiscard]] bool is_for_a_network() const;
  /// Throws an InputError if the weights, which it calls `name`, are a network and the file is not
  /// for one.
  void check_can_hold(const Weights& weights, std::string_view name) const;
  /// Returns the weights as they would be read back from the file.
  [[nodiscard]] Weights as_stored(const Weights& weights) const;

  [[nodiscard]] std::optional<Weights> read() const;
  void write(const Weights& weights) const;

 private:
  const LoadedGame& game_;
};

}  // namespace ludolab
