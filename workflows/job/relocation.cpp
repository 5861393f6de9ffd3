#include "ludolab/workflows/job/relocation.hpp"

#include <utility>

namespace ludolab {

namespace fs = std::filesystem;

Relocation::Relocation(fs::path folder, const fs::path& old_log, const fs::path& new_log)
    : folder_(std::move(folder)),
      old_log_folder_(fs::weakly_canonical(folder_ / old_log).parent_path()),
      new_log_folder_(fs::weakly_canonical(fs::absolute(new_log)).parent_path()) {}

fs::path Relocation::input_folder() const {
  std::error_code ignored;
  fs::path found = new_log_folder_;
  if (const fs::path moved = new_log_folder_ / folder_.lexically_relative(old_log_folder_);
      fs::is_directory(folder_, ignored)) {
    found = folder_;
  } else if (fs::is_directory(moved, ignored)) {
    found = moved;
  }
  return fs::equivalent(found, ".", ignored) ? fs::path() : found;
}

std::string Relocation::output_path(const std::string& path) const {
  if (old_log_folder_ == new_log_folder_ || path.starts_with("/dev/")) {
    return input_folder() / path;
  }
  const fs::path given = folder_ / path;
  const fs::path before = fs::weakly_canonical(given.parent_path()) / given.filename();
  const fs::path relative = before.lexically_relative(old_log_folder_);
  const fs::path after = (new_log_folder_ / relative).lexically_normal();
  // A file outside the log's folder has moved too only if the parent folder was copied whole.
  const bool moved_with_log =
      *relative.begin() != ".." ||
      (old_log_folder_.filename() == new_log_folder_.filename() && after != before);
  return moved_with_log && fs::is_directory(after.parent_path())
             ? after
             : new_log_folder_ / before.filename();
}

}  // namespace ludolab
