# Run at every build. It rewrites OUTPUT only when the version changes, so as not to relink.
set(version "${RELEASE}")
if(EXISTS "${SOURCE_DIR}/.git")
  execute_process(COMMAND git -C "${SOURCE_DIR}" describe --always --dirty --abbrev=12 --exclude=*
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(commit)
    string(APPEND version "+${commit}")
  endif()
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include "ludolab/workflows/machine.hpp"

std::string_view ludolab::version() { return "@version@"; }
]])
