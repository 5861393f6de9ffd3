#include "ludolab/cli/cli.hpp"

#include <new>
#include <string_view>

#include "ludolab/cli/dispatch.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongInput = 2;

}  // namespace

int exit_status(const std::vector<std::string>& args, const Context& context) {
  const auto fail = [&](int status, std::string_view message) {
    context.err << "ludolab: " << message << '\n';
    return status;
  };
  try {
    dispatch(args, context);
    return context.out.flush() ? 0 : fail(kFailed, "cannot write the output");
  } catch (const InputError& error) {
    return fail(kWrongInput, error.what());
  } catch (const Interrupted& error) {
    return fail(kInterruptedStatus, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "out of memory; try a smaller hash or fewer threads");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}

int run(const Registry& registry, const std::vector<std::string>& args, std::istream& in,
        std::ostream& out, std::ostream& err) {
  return exit_status(args, {registry, in, out, err});
}

}  // namespace ludolab::cli
