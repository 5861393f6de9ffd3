#include "ludolab/records/problem_file.hpp"

#include "ludolab/records/notes.hpp"
#include "ludolab/records/record_reader.hpp"
#include "ludolab/records/transcripts.hpp"

namespace ludolab::records {
namespace {

ProblemSet read_problems_in(const RecordReader& file, const GameBinding& game,
                            const std::function<bool(const std::string&)>& is_this_game,
                            const ProblemCheck& check, std::optional<bool>& is_other) {
  const bool is_by_line = file.format().name == kTranscript.name;
  if (file.text() && has_problem_table(*file.text())) {
    return parse_problem_table(*game.rules, *file.text(), is_this_game, check, is_other);
  }
  ProblemSet set;
  set.notes = file.for_each_line([&](const Record& record, const Line& line) {
    Problem problem = problem_of(line, record.line);
    const Line start = problem.line_in(*game.rules);
    read_answer(start, record.operations, problem, is_other);
    check(problem, start);
    set.problems.push_back(std::move(problem));
  });
  if (is_by_line) {
    // In a problem set, the scores after a position are its answer, and comments are expected.
    std::erase_if(set.notes,
                  [](const std::string& note) { return note.starts_with(kCommentsNote); });
  }
  if (set.problems.empty()) {
    throw InputError("it has no problems of this game");
  }
  return set;
}

}  // namespace

ProblemSet read_problem_file(const std::filesystem::path& path, const GameBinding& game,
                             const std::function<bool(const std::string&)>& is_this_game,
                             const ProblemCheck& check) {
  const RecordReader file = RecordReader::of_small_file(path, game, kLargestProblemSet);
  std::optional<bool> is_other;
  ProblemSet set = read_problems_in(file, game, is_this_game, check, is_other);
  if (is_other == true) {
    // The answers before the first one that showed the coordinates may have been misread.
    set = read_problems_in(file, game, is_this_game, check, is_other);
    set.notes.emplace_back(kOtherCoordinatesNote);
  }
  return set;
}

}  // namespace ludolab::records
